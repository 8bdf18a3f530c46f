package dev.gridflux.internal.problems.wordsearch;

import dev.gridflux.internal.formats.grid.Grid;
import dev.gridflux.internal.formats.words.Words;
import dev.gridflux.internal.json.Output;
import dev.gridflux.internal.json.PieceWriter;
import dev.gridflux.internal.problems.Answer;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The answer to {@code read}: the members of a job that asks the same, with each cell and each word a string. */
final class PuzzleAsRead implements Answer {
    private static final int BYTES_PER_SYMBOL = 64 + 2 * Grid.MAX_CELL_CHARS;

    private final Grid grid;
    private final int cells;
    private final Words words;
    private final String ends;

    PuzzleAsRead(Grid grid, @Nullable Words words, @Nullable WordTask word) {
        this.grid = grid;
        cells = grid.rows() * grid.columns();
        this.words = words != null ? words : Words.of(List.of());
        ends = word == null ? "" : member("from", word.from()) + member("to", word.to());
    }

    private static String member(String name, Point cell) {
        return ",\"" + name + "\":[" + cell.x() + "," + cell.y() + "]";
    }

    @Override
    public PieceWriter json() {
        return PieceWriter.sequence(
                each(
                        cells,
                        (out, cell) -> out.raw(cell == 0 ? "\"grid\":[[" : cell % grid.columns() == 0 ? "],[" : ",")
                                .string(grid.symbol(grid.symbolAt(cell)))),
                PieceWriter.whole(out -> out.raw("]]")),
                each(
                        words.count(),
                        (out, word) -> out.raw(word == 0 ? ",\"words\":[" : ",").string(words.get(word))),
                PieceWriter.whole(out -> out.raw(words.count() == 0 ? "" : "]").raw(ends)));
    }

    private static PieceWriter each(int count, ObjIntConsumer<Output> item) {
        return new PieceWriter() {
            private int next;

            @Override
            public boolean writeTo(Output out) {
                while (next < count && !out.isFull()) {
                    item.accept(out, next++);
                }
                return next == count;
            }
        };
    }

    @Override
    public PieceWriter text() {
        return out -> true;
    }

    @Override
    public long maxWrittenBytes() {
        long[] symbolBytes = IntStream.range(0, grid.symbolCount())
                .mapToObj(grid::symbol)
                .mapToLong(symbol -> Words.escapedBytes(symbol, 0, symbol.length()))
                .toArray();
        return 32
                + ends.length()
                + 2L * grid.rows()
                + IntStream.range(0, cells)
                        .mapToLong(cell -> 3 + symbolBytes[grid.symbolAt(cell)])
                        .sum()
                + IntStream.range(0, words.count())
                        .mapToLong(word -> 3 + words.escapedBytes(word))
                        .sum();
    }

    @Override
    public long heldBytes() {
        return 2L * cells + (long) BYTES_PER_SYMBOL * grid.symbolCount() + words.heldBytes();
    }
}
