package dev.gridflux.internal.formats.grid;

import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.JobMember;
import dev.gridflux.internal.formats.JobMembers;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An immutable rectangle of at least one cell. Rows and columns count from 0 at the top left.
 *
 * <p>Each distinct cell text is a <em>symbol</em>, numbered from 0 in order of first appearance. A cell takes one byte,
 * or two in a grid of more than 256 symbols, whatever the grid's shape.
 */
public final class Grid {
    public static final int MAX_SYMBOLS = 32_768;

    /** The longest cell, in UTF-16 units. The longest emoji takes 15. */
    public static final int MAX_CELL_CHARS = 64;

    public static final String ADVICE_FOR_BOOLEANS =
            "; numbers will do: write 1 for a blocked cell, and 0 for a free one";

    /** Decoding and removing decorations each take three copies of the text, at two bytes a character. */
    private static final int BYTES_PER_MEMBER_BYTE = 6;

    private static final int BYTES_PER_SYMBOL = 112;

    /** Reading so short a member fits in the 256 KiB that a running job need not count, so only the grid that is kept counts. */
    private static final int SHORT_MEMBER_BYTES = 2048;

    /** A cell, and a third of a symbol's string. */
    private static final int KEPT_BYTES_PER_MEMBER_BYTE = 20;

    private final int rows;
    private final int columns;
    private final byte[] low;
    private final byte @Nullable [] high;
    private final String[] symbols;
    private final boolean isSeparated;

    /** {@code low} and {@code high} hold the two bytes of each cell's symbol, row by row, and may have room to spare. */
    Grid(int rows, int columns, byte[] low, byte @Nullable [] high, String[] symbols, boolean isSeparated) {
        this.isSeparated = isSeparated;
        this.rows = rows;
        this.columns = columns;
        this.low = low;
        this.high = high;
        this.symbols = symbols;
    }

    /** Reads an array of row strings, an array of arrays of cells, or one string; or throws a {@code JobException}. */
    public static Grid read(JobMember member, JobMembers members, Limits limits) {
        Grid plain = readIfPlain(member, limits);
        return plain != null ? plain : GridMember.of(member).read(CellKind.LETTERS, members, limits);
    }

    /** The fast path alone: null unless the rows are strings of ASCII cells, packed or one space apart. */
    public static @Nullable Grid readIfPlain(JobMember member, Limits limits) {
        Grid plain = PlainRows.read(member.value(), limits.maxCells());
        return plain == null ? null : PlainRows.numbered(plain.rows, plain.columns, plain.low);
    }

    /** Whether this character, among packed cells, can only be a cell. */
    public static boolean isPlainCell(char character) {
        return character >= '!'
                && character <= '~'
                && "\\,;".indexOf(character) < 0
                && !Decorations.isMarkup(character);
    }

    /** As {@link #read}, for a caller that only looks cells up: the symbols may be in any order, and some unused. */
    public static Grid readUnnumbered(JobMember member, JobMembers members, Limits limits) {
        Grid plain = PlainRows.read(member.value(), limits.maxCells());
        return plain != null ? plain : GridMember.of(member).read(CellKind.LETTERS, members, limits);
    }

    /** Reads plain text that holds a grid and nothing else. Errors name the member {@code memberName}. */
    public static Grid parse(String text, String memberName, Limits limits) {
        return parse(text, 0, text.length(), memberName, limits);
    }

    /** The same for a part of the text. */
    public static Grid parse(String text, int from, int to, String memberName, Limits limits) {
        return GridReader.parse(text, from, to, memberName, limits);
    }

    /** An upper bound on the memory for decoding a member of this many bytes of JSON, reading it and holding its grid. */
    public static long workingBytes(long memberBytes) {
        if (memberBytes <= SHORT_MEMBER_BYTES) {
            return KEPT_BYTES_PER_MEMBER_BYTE * memberBytes;
        }
        // All but a few symbols, which fit in a job's fixed allowance, take three bytes or more to write.
        return BYTES_PER_MEMBER_BYTE * memberBytes + BYTES_PER_SYMBOL * Math.min(memberBytes / 3, MAX_SYMBOLS);
    }

    public int rows() {
        return rows;
    }

    public int columns() {
        return columns;
    }

    /** True only if no row was packed, so that its cells could have been longer. */
    public boolean isSeparated() {
        return isSeparated;
    }

    public int symbolAt(int row, int column) {
        return symbolAt(row * columns + column);
    }

    /** The symbol of the cell at {@code row * columns() + column}. */
    public int symbolAt(int cell) {
        return high == null ? low[cell] & 0xFF : (high[cell] & 0xFF) << 8 | (low[cell] & 0xFF);
    }

    /** The text of a symbol, as it was typed. */
    public String symbol(int symbol) {
        return symbols[symbol];
    }

    /** How many symbols there are. Each occurs in the grid, unless that was {@linkplain #readUnnumbered not numbered}. */
    public int symbolCount() {
        return symbols.length;
    }

    static byte[] trimmed(byte[] cells, int count) {
        return cells.length - count < 4096 ? cells : Arrays.copyOf(cells, count);
    }
}
