// Two charts on one time axis: jobs sent and answered, and below them the difference.

const LEFT = 42;
const RIGHT = 16;

const compact = new Intl.NumberFormat('en-US', { notation: 'compact' }).format;

/** Round marks from 0 to at least `most`. */
function ticks(most, wanted) {
  const rough = most / wanted;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find(factor => power * factor >= rough);
  return Array.from({ length: Math.ceil(most / step - 1e-9) + 1 }, (_, i) => Number((i * step).toPrecision(6)));
}

export function drawPlot(context, colour, { width, height }, { samples, mostInFlight }) {
  const span = Math.max(2, samples.at(-1).seconds);
  const x = seconds => LEFT + (seconds / span) * (width - LEFT - RIGHT);
  context.font = '11px system-ui, sans-serif';

  function chart(title, top, bottom, marks) {
    const y = value => bottom - (value / marks.at(-1)) * (bottom - top);
    for (const mark of marks) {
      context.fillStyle = colour('shade');
      context.fillRect(LEFT, Math.round(y(mark)), width - LEFT - RIGHT, 1);
      Object.assign(context, { fillStyle: colour('muted'), textAlign: 'right' });
      context.fillText(compact(mark), LEFT - 8, y(mark));
    }
    context.textAlign = 'left';
    context.fillText(title, LEFT, top - 10);
    return value => samples.map(sample => [x(sample.seconds), y(value(sample))]);
  }

  function trace(points) {
    context.beginPath();
    points.forEach(point => context.lineTo(...point));
  }

  function line(points, name) {
    trace(points);
    Object.assign(context, { strokeStyle: colour(name), lineWidth: 2 });
    context.stroke();
  }

  function band(upper, lower) {
    trace([...upper, ...[...lower].reverse()]);
    Object.assign(context, { fillStyle: colour('highlight'), globalAlpha: 0.18 });
    context.fill();
    context.globalAlpha = 1;
  }

  const split = 0.62 * height;
  const totals = chart('Jobs sent and answered', 22, split, ticks(Math.max(6, ...samples.map(sample => sample.sent)), 6));
  const [sent, answered] = [totals(sample => sample.sent), totals(sample => sample.answered)];
  band(sent, answered);
  line(sent, 'accent');
  line(answered, 'good');

  const gap = chart('In flight: sent and not yet answered', split + 36, height - 24, ticks(Math.max(10, mostInFlight), 3));
  const flying = gap(sample => sample.sent - sample.answered);
  band(flying, gap(() => 0));
  line(flying, 'highlight');

  Object.assign(context, { fillStyle: colour('muted'), textAlign: 'center' });
  for (const mark of ticks(span, width / 90).filter(seconds => seconds <= span)) {
    context.fillText(`${mark} s`, x(mark), height - 8);
  }
}
