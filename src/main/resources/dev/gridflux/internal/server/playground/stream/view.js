// The stream view: a file of jobs, or a sample, on a socket of its own. A run goes on while another view is shown.
import { paint, Surface } from '../canvas/surface.js';
import { download, setText } from '../common/dom.js';
import { ExportPanel } from '../common/export-panel.js';
import { counted, duration, joined, number } from '../common/format.js';
import { fileBatch, sampleBatch } from './batches.js';
import { showFailures } from './failures.js';
import { drawPlot } from './plot.js';
import { Results } from './results.js';
import { StreamRun } from './run.js';
import { Timeline } from './timeline.js';

const REFRESH_MS = 200;
const PICTURE_SIZE = { width: 900, height: 500 };

export class StreamView {
  #server;
  #surface;
  #exportPanel;
  #run = null;
  /** How many results the last download held. */
  #saved = 0;
  #timeline = new Timeline();

  constructor(section, { server }) {
    this.section = section;
    this.#server = server;
    this.#exportPanel = new ExportPanel(this.#find('.export'));
    this.#surface = new Surface(this.#find('canvas'), (context, colour) => drawPlot(context, colour, this.#surface, this.#timeline));
    const chooser = this.#find('[type=file]');
    chooser.addEventListener('change', () => {
      this.open([...chooser.files]);
      chooser.value = '';
    });
    this.#find('form').addEventListener('submit', event => {
      event.preventDefault();
      this.#start(sampleBatch(this.#find('#kind').value, this.#find('#count').valueAsNumber));
    });
    const buttons = {
      '.choose': () => chooser.click(),
      '#stop': () => this.#run.stop(),
      '#save-results': () => {
        this.#saved = this.#run.results.count;
        download(this.#run.results.all.toBlob(), 'results.ndjson');
      },
      '#save-failures': () => download(this.#run.results.failed.toBlob(), 'failures.ndjson'),
      '.save-picture': () => this.#savePicture(),
    };
    for (const [selector, run] of Object.entries(buttons)) {
      this.#find(selector).addEventListener('click', run);
    }
    addEventListener('beforeunload', event => this.#unsaved > 0 && event.preventDefault());
  }

  /** The sample's results are nobody's work. */
  get #unsaved() {
    return this.#run?.batch.isSample === false ? this.#run.results.count - this.#saved : 0;
  }

  open(files) {
    if (files.length === 1) {
      this.#start(fileBatch(files[0]));
    } else if (files.length > 1) {
      setText(this.#find('#stream-error'), `Stream one file at a time, not ${files.length}.`);
    }
  }

  #find(selector) {
    return this.section.querySelector(selector);
  }

  async #start(batch) {
    if (this.#run?.isOver === false) {
      setText(this.#find('#stream-error'), `Stop ${this.#run.batch.name} first.`);
      return;
    }
    if (this.#unsaved > 0 && !confirm(`Discard ${counted(this.#unsaved, 'result')} that you have not downloaded?`)) {
      return;
    }
    this.#saved = 0;
    this.#run = new StreamRun(batch, this.#server);
    this.#timeline = new Timeline();
    setText(this.#find('#stream-error'), '');
    showFailures(this.#find('.failures'), new Results());
    this.#exportPanel.show('command', batch.command);
    this.#refresh();
    this.#find('.outcome').focus();
    const timer = setInterval(() => this.#refresh(), REFRESH_MS);
    await this.#run.run();
    clearInterval(timer);
    this.#refresh();
  }

  #refresh() {
    const { sent, results, progress, isOver, fault } = this.#run;
    const timeline = this.#timeline;
    timeline.add(sent, results.count);
    const rate = isOver ? timeline.meanRate : timeline.recentRate;
    const counters = { sent, answered: results.count, failed: results.failedCount, rate: Number(rate.toFixed(rate < 10 ? 1 : 0)) };
    for (const [id, value] of Object.entries(counters)) {
      setText(this.#find(`#${id}`), number(value));
    }
    this.#find('progress').value = progress;
    if (isOver && document.activeElement === this.#find('#stop')) {
      this.#find('.outcome').focus();
    }
    this.#find('#stop').hidden = isOver;
    this.#find('#save-results').disabled = results.count === 0;
    this.#find('.stage').classList.toggle('failed', results.failedCount > 0 || (isOver && fault !== ''));
    const answered = `${counted(results.count, 'job')} of ${this.#run.batch.name} answered in ${duration(1000 * timeline.now.seconds)}`;
    setText(this.#find('.headline'), headlineOf(this.#run));
    setText(this.#find('.detail'), isOver ? joined(answered, fault) : this.#run.batch.name);
    showFailures(this.#find('.failures'), results);
    this.#surface.redraw();
  }

  #savePicture() {
    const canvas = document.createElement('canvas');
    paint(canvas, PICTURE_SIZE, 2, (context, colour) => drawPlot(context, colour, PICTURE_SIZE, this.#timeline));
    canvas.toBlob(blob => download(blob, 'stream.png'));
  }
}

function headlineOf({ state, results: { count, failedCount } }) {
  const done = failedCount > 0 ? `${number(failedCount)} of ${counted(count, 'job')} failed` : 'Done';
  return { waiting: 'Waiting for the server…', streaming: 'Streaming…', stopped: 'Stopped', failed: 'Not finished', done }[state];
}
