// The queens question: `{queens, size, seconds}`, each a number as typed, or null.
import { clamp } from '../common/math.js';
import { toLine } from '../common/server.js';

const LARGEST_SIZE = 32;

export const example = { queens: 10, size: 8, seconds: 3 };

export const exampleText = '9 8';

export function sizeOf({ size }) {
  const side = clamp(Math.round(size), 1, LARGEST_SIZE);
  return [side, side];
}

export function jobOf({ queens, size, seconds }) {
  return { problem: 'queens', queens, size, bestEffort: true, timeoutMs: seconds === null ? undefined : Math.round(1000 * seconds) };
}

export const jobsOf = question => ({ board: toLine(jobOf(question)) });

export function fromReadings([{ fields: { queens, size }, job }], previous) {
  return { queens, size, seconds: job.timeoutMs / 1000 || previous.seconds };
}
