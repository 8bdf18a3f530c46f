package dev.gridflux.internal.formats.grid;

/** What the cells of a grid are. That tells them from decoration in two places. */
public enum CellKind {
    /** Any number beside letters may be a label, and a cell is never blank. */
    LETTERS,
    /** 0 and 1 are cells wherever they stand, and a blank cell is read as {@link #BLANK}. */
    FIELD;

    /** Stands for a space between quotes or bars, which would otherwise be taken for a separator. */
    public static final char BLANK = '\u2423';
}
