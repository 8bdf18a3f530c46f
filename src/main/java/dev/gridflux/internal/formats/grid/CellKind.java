package dev.gridflux.internal.formats.grid;

/** What the cells of a grid are. That tells them from decoration. */
public enum CellKind {
    /** Any number beside letters may be a label, and a cell is never blank. */
    LETTERS,
    /** 0 and 1 are cells wherever they stand, and a blank cell is read as {@link #BLANK}. */
    FIELD,

    /** A field whose job names numbers, so that any number may be a cell. */
    NUMBERS;

    /** Stands for a space between quotes or bars, which would otherwise be taken for a separator. */
    public static final char BLANK = '\u2423';
}
