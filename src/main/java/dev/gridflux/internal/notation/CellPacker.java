package dev.gridflux.internal.notation;

import dev.gridflux.internal.json.Bytes;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Turns a run of cell characters into bits, set where a cell is free, and checks them in the same pass.
 *
 * <p>A field nearly always uses one character for free cells and one for blocked ones. Those two differ in some bit,
 * which gives eight cells from one long; rebuilding the long from these bits shows that it held nothing else. Cells are
 * gathered into blocks that fit the fastest cache, where the JIT can do this with vector instructions. A block with other
 * characters is read one by one, and those become the new pair. Used by one thread.
 */
public final class CellPacker {
    public static final String FREE_CELLS = "Oo0.";
    public static final String BLOCKED_CELLS = "Xx#";

    private static final int BLOCK_WORDS = 64;
    private static final byte FREE = 1;
    private static final byte BLOCKED = 2;
    private static final byte[] KINDS = new byte[256];

    static {
        FREE_CELLS.chars().forEach(c -> KINDS[c] = FREE);
        BLOCKED_CELLS.chars().forEach(c -> KINDS[c] = BLOCKED);
    }

    private final long[] words;
    private final byte[] block;
    private final long[] eights;
    private int blockBytes;
    private int packedWords;
    private boolean allCells = true;
    private byte free = 'O';
    private byte blocked = 'X';

    /** Fills {@code words}, with the first cell in the lowest bit of the first. */
    public CellPacker(long[] words) {
        this.words = words;
        block = new byte[64 * Math.min(words.length, BLOCK_WORDS)];
        eights = new long[block.length / 8];
    }

    public static boolean isCell(int character) {
        return character >= 0 && character < KINDS.length && KINDS[character] != 0;
    }

    /** How many cells follow one another in {@code [from, to)}. */
    public static int countCells(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to && isCell(bytes[at])) {
            at++;
        }
        return at - from;
    }

    /** Adds {@code count} cells, and then blocked ones up to {@code stride}. Returns false once a byte was no cell. */
    public boolean addRow(ByteBuffer bytes, int from, int count, int stride) {
        for (int done = 0; done < stride && allCells; ) {
            int part = Math.min(block.length - blockBytes, (done < count ? count : stride) - done);
            if (done < count) {
                bytes.get(from + done, block, blockBytes, part);
            } else {
                Arrays.fill(block, blockBytes, blockBytes + part, blocked);
            }
            done += part;
            blockBytes += part;
            if (blockBytes == block.length) {
                packBlock();
            }
        }
        return allCells;
    }

    /** Writes the last words. Returns false if any byte was no cell. */
    public boolean finish() {
        if (blockBytes > 0) {
            Arrays.fill(block, blockBytes, block.length, blocked);
            packBlock();
        }
        return allCells;
    }

    private void packBlock() {
        int count = (blockBytes + 63) / 64;
        // The JIT vectorizes a loop over a long array, and not one over a view of bytes.
        ByteBuffer.wrap(block).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer().get(eights);
        if (keepTellingBits(eights, Bytes.ONES * blocked, Bytes.ONES * (free ^ blocked))) {
            interleave(eights, words, packedWords, count);
            transpose(words, packedWords, packedWords + count);
        } else {
            packOneByOne(count);
        }
        packedWords += count;
        blockBytes = 0;
    }

    /** Leaves 1 in the byte of a free cell and 0 in that of a blocked one. Returns false if there was any other byte. */
    private static boolean keepTellingBits(long[] eights, long allBlocked, long difference) {
        int telling = Long.numberOfTrailingZeros(difference);
        long mismatches = 0;
        for (int i = 0; i < eights.length; i++) {
            long eight = eights[i] ^ allBlocked;
            long bits = (eight >>> telling) & Bytes.ONES;
            mismatches |= eight ^ (((bits << 8) - bits) & difference);
            eights[i] = bits;
        }
        return mismatches == 0;
    }

    private static void interleave(long[] eights, long[] words, int firstWord, int count) {
        for (int at = 0, word = firstWord; at < 8 * count; at += 8, word++) {
            long low = eights[at] + 2 * eights[at + 1] + 4 * eights[at + 2] + 8 * eights[at + 3];
            long high = eights[at + 4] + 2 * eights[at + 5] + 4 * eights[at + 6] + 8 * eights[at + 7];
            words[word] = low + 16 * high;
        }
    }

    private void packOneByOne(int count) {
        byte oldFree = free;
        byte oldBlocked = blocked;
        for (int word = 0; word < count; word++) {
            long cells = 0;
            for (int i = 0; i < 64; i++) {
                byte character = block[64 * word + i];
                byte kind = KINDS[character & 0xFF];
                cells |= (long) (kind & FREE) << i;
                if (character != oldFree && character != oldBlocked) {
                    allCells &= kind != 0;
                    free = kind == FREE ? character : free;
                    blocked = kind == BLOCKED ? character : blocked;
                }
            }
            words[packedWords + word] = cells;
        }
    }

    /** In each word, bit {@code i} of byte {@code j} becomes bit {@code j} of byte {@code i}. */
    private static void transpose(long[] words, int from, int to) {
        for (int i = from; i < to; i++) {
            long pairs = Bytes.swapBits(words[i], 0x00AA00AA00AA00AAL, 7);
            words[i] = Bytes.swapBits(Bytes.swapBits(pairs, 0x0000CCCC0000CCCCL, 14), 0xF0F0F0F0L, 28);
        }
    }
}
