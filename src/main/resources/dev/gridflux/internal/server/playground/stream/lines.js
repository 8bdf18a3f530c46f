// Cuts a batch's bytes into lines.

const LINE_END = 10;
const SPACE = 32;
const BOM = [0xef, 0xbb, 0xbf];

/**
 * Yields `{bytes, number, share}` for each line that is not blank, where `share` is how much of the batch ends with it.
 * Of a line past `longestLine` it keeps only enough for the server to refuse, so memory is bounded.
 */
export async function* linesOf(batch, longestLine) {
  let [parts, size, number, share, shareBefore] = [[], 0, 0, 0, 0];

  function extend(part) {
    if (size <= longestLine + 1) {
      parts.push(part);
      size += part.length;
    }
  }

  function* finish(shareAtEnd) {
    const bytes = new Uint8Array(size);
    parts.reduce((at, part) => (bytes.set(part, at), at + part.length), 0);
    [parts, size] = [[], 0];
    number++;
    if (bytes.subarray(BOM.every((byte, at) => bytes[at] === byte) ? BOM.length : 0).some(byte => byte > SPACE)) {
      yield { bytes, number, share: shareAtEnd };
    }
  }

  for await (const chunk of batch.chunks(used => (share = used))) {
    let from = 0;
    for (let end; (end = chunk.indexOf(LINE_END, from)) >= 0; from = end + 1) {
      extend(chunk.subarray(from, end));
      yield* finish(shareBefore + ((share - shareBefore) * end) / chunk.length);
    }
    extend(chunk.subarray(from));
    shareBefore = share;
  }
  yield* finish(1);
}
