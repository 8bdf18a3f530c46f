// Files as people save them: perhaps gzipped, and in UTF-8 or UTF-16.

const BASE64_PIECE = 1 << 15;

export function toBase64(bytes) {
  let binary = '';
  for (let at = 0; at < bytes.length; at += BASE64_PIECE) {
    binary += String.fromCharCode.apply(null, bytes.subarray(at, at + BASE64_PIECE));
  }
  return btoa(binary);
}

export function fromBase64(text) {
  const binary = atob(text);
  return new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at));
}

export const gzipped = text => new Response(new Blob([text]).stream().pipeThrough(new CompressionStream('gzip'))).arrayBuffer();

/** A file's content in chunks, gunzipped if need be. `onShare` hears how much of it each chunk completes. */
export async function* chunksOf(file, onShare = () => {}) {
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  const isGzipped = first === 0x1f && second === 0x8b;
  // Slices are small where they may unpack to a thousand times their size.
  const slices = slicesOf(file, isGzipped ? 1 << 14 : 1 << 19);
  const reader = (isGzipped ? slices.pipeThrough(new DecompressionStream('gzip')) : slices).getReader();
  // A gzip file ends with the size of its content, modulo 4 GiB.
  const size = isGzipped && file.size >= 4 ? new DataView(await file.slice(-4).arrayBuffer()).getUint32(0, true) : file.size;
  let used = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    used += next.value.length;
    onShare(used / (size + 2 ** 32 * Math.max(0, Math.ceil((used - size) / 2 ** 32))));
    yield next.value;
  }
}

function slicesOf(file, sliceBytes) {
  let at = 0;
  return new ReadableStream({
    async pull(controller) {
      const slice = await file.slice(at, at + sliceBytes).arrayBuffer();
      at += slice.byteLength;
      if (slice.byteLength > 0) {
        controller.enqueue(new Uint8Array(slice));
      } else {
        controller.close();
      }
    },
  }, { highWaterMark: 0 });
}

/** The same text as UTF-8 with no BOM. UTF-8 itself passes unchecked, so that a bad byte spoils one line only. */
export async function* asUtf8(chunks) {
  let convert;
  for await (const chunk of chunks) {
    if (convert) {
      yield convert(chunk);
    } else {
      convert = converterFor(chunk);
      yield convert(chunk[0] === 0xef && chunk[1] === 0xbb && chunk[2] === 0xbf ? chunk.subarray(3) : chunk);
    }
  }
}

/** Without a BOM, UTF-16 shows as a zero byte beside the first character, if that is ASCII. */
function converterFor([first, second]) {
  const isLittleEndian = (first === 0xff && second === 0xfe) || (first > 0 && second === 0);
  const isBigEndian = (first === 0xfe && second === 0xff) || (first === 0 && second > 0);
  if (!isLittleEndian && !isBigEndian) {
    return chunk => chunk;
  }
  const decoder = new TextDecoder(isLittleEndian ? 'utf-16le' : 'utf-16be', { fatal: true });
  return chunk => new TextEncoder().encode(decoder.decode(chunk, { stream: true }));
}
