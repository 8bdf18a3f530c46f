// What the stream view can send. A batch has a `name`, the `command` that does the same, and
// `chunks(onShare)`, which yields its bytes from the start and tells what share of them is used up.
import { asUtf8, chunksOf } from '../common/bytes.js';
import { GRIDFLUX, sendCommand } from '../common/commands.js';
import { randomBelow } from '../common/math.js';
import { toRows } from '../escape/field.js';
import { maze } from '../escape/presets.js';

const SIDE = 1000;
const WORDS = 200;

export const fileBatch = file => ({
  name: file.name,
  isSample: false,
  command: sendCommand(file.name),
  chunks: onShare => asUtf8(chunksOf(file, onShare)),
});

/** Jobs of a megabyte each. They share one grid, so that making one is quicker than solving it. */
export function sampleBatch(kind, count) {
  const { make, options } = SAMPLES[kind];
  return {
    name: 'the sample',
    isSample: true,
    command: `${GRIDFLUX} generate ${options} --size ${SIDE} --count ${count} | ${sendCommand()}`,
    *chunks(onShare) {
      const { rows, fields } = make();
      const encoder = new TextEncoder();
      const tail = encoder.encode(`,"grid":${JSON.stringify(rows)}}\n`);
      for (let id = 1; id <= count; id++) {
        onShare(id / count);
        yield encoder.encode(JSON.stringify({ id, ...fields() }).slice(0, -1));
        yield tail;
      }
    },
  };
}

function wordSearches() {
  const letters = new TextDecoder().decode(new Uint8Array(SIDE * SIDE).map(() => 65 + randomBelow(26)));
  const rows = Array.from({ length: SIDE }, (_, row) => letters.slice(row * SIDE, (row + 1) * SIDE));
  const word = () => {
    const start = randomBelow(SIDE - 8);
    return rows[randomBelow(SIDE)].slice(start, start + 8);
  };
  return { rows, fields: () => ({ problem: 'wordsearch', op: 'find', words: Array.from({ length: WORDS }, word) }) };
}

function mazes() {
  return { rows: toRows(maze(SIDE, SIDE)), fields: () => ({ problem: 'escape', path: false, start: [2 + 2 * randomBelow(SIDE / 2 - 1), 2] }) };
}

const SAMPLES = {
  words: { make: wordSearches, options: `wordsearch --words ${WORDS}` },
  maze: { make: mazes, options: 'escape --kind maze' },
};
