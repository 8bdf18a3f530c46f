package dev.gridflux.internal.notation;

import java.util.List;

/**
 * Rows of a field that were taken out of a job's line and are held as bits, from which their text can be had again. Each
 * row had the same gap before it. The two rows before them stay in the line, where they show what the gap means.
 *
 * @param offset the index in the shortened line at which they stood
 * @param parts each holds whole rows, with a word for each 64 cells, the first cell lowest and set if it is free
 */
public record BitRows(int offset, Pattern pattern, List<long[]> parts) {
    /** How each row was written. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Pattern(byte[] gap, int columns, byte free, byte blocked) {
        int rowBytes() {
            return gap.length + columns;
        }

        public int rowWords() {
            return (columns + 63) / 64;
        }
    }

    public int count() {
        int words = 0;
        for (long[] part : parts) {
            words += part.length;
        }
        return words / pattern.rowWords();
    }

    /** How many bytes their text took. */
    public int textBytes() {
        return count() * pattern.rowBytes();
    }

    /** The whole line, given the shortened one and the size of the whole. */
    public byte[] restore(byte[] shortened, int size) {
        byte[] line = new byte[size];
        System.arraycopy(shortened, 0, line, 0, offset);
        int at = offset;
        for (long[] part : parts) {
            for (int word = 0; word < part.length; word += pattern.rowWords(), at += pattern.rowBytes()) {
                writeRow(part, word, line, at);
            }
        }
        System.arraycopy(shortened, offset, line, at, size - at);
        return line;
    }

    private void writeRow(long[] words, int firstWord, byte[] line, int at) {
        System.arraycopy(pattern.gap, 0, line, at, pattern.gap.length);
        int first = at + pattern.gap.length;
        for (int column = 0; column < pattern.columns; column++) {
            long isFree = (words[firstWord + column / 64] >>> column) & 1;
            line[first + column] = (byte) (pattern.blocked + isFree * (pattern.free - pattern.blocked));
        }
    }
}
