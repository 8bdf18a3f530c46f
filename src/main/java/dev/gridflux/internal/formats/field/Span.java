package dev.gridflux.internal.formats.field;

/** The cells numbered {@code [from, to)}: a whole row or a single cell, where a route may start or end. */
public record Span(int from, int to) {
    public static Span of(int cell) {
        return new Span(cell, cell + 1);
    }

    public boolean contains(int cell) {
        return cell >= from && cell < to;
    }

    public boolean overlaps(int otherFrom, int otherTo) {
        return Math.max(from, otherFrom) < Math.min(to, otherTo);
    }

    public int size() {
        return to - from;
    }

    public int firstWord() {
        return from >>> 6;
    }

    public int lastWord() {
        return (to - 1) >>> 6;
    }

    /** The bits of a word that lie in this span. */
    public long maskOf(int word) {
        return Bits.range(from - (word << 6), to - (word << 6));
    }
}
