package dev.gridflux.internal.problems.wordsearch;

import dev.gridflux.internal.formats.words.Words;
import dev.gridflux.internal.json.Output;
import dev.gridflux.internal.json.PieceWriter;
import dev.gridflux.internal.problems.Answer;
import dev.gridflux.internal.problems.wordsearch.search.Place;
import java.util.Arrays;
import java.util.Optional;

/** The answer to {@code find}: each word's places, none if it is missing. */
public final class FindAnswer implements Answer {
    private static final int JSON_AROUND_A_MATCH = "{'word':'','from':[,],'to':[,]},".length();
    private static final int TEXT_AROUND_A_MATCH = "    \\n".length();

    private final Words words;
    private final long[][] places;
    private final int rows;
    private final int columns;
    private final Origin origin;

    FindAnswer(Words words, long[][] places, int rows, int columns, Origin origin) {
        this.words = words;
        this.places = places;
        this.rows = rows;
        this.columns = columns;
        this.origin = origin;
    }

    @Override
    public PieceWriter json() {
        return PieceWriter.sequence(
                PieceWriter.whole(out -> out.raw("\"matches\":[")),
                new Items(true, false, ",", (out, word, place) -> {
                    cell(out.raw("{\"word\":").string(word).raw(",\"from\":["), Place.firstCell(place), ',');
                    cell(out.raw("],\"to\":["), Place.lastCell(place), ',').raw("]}");
                }),
                PieceWriter.whole(out -> out.raw("],\"missing\":[")),
                new Items(false, true, ",", (out, word, place) -> out.string(word)),
                PieceWriter.whole(out -> out.raw(']')));
    }

    @Override
    public PieceWriter text() {
        return new Items(true, true, "", (out, word, place) -> {
            out.text(word).raw(' ');
            if (place == Items.MISSING) {
                out.raw('-').newline();
            } else {
                cell(out, Place.firstCell(place), ' ').raw(' ');
                cell(out, Place.lastCell(place), ' ').newline();
            }
        });
    }

    /** What was read, so that a word taken for a row shows. */
    @Override
    public Optional<String> remark() {
        long found = places.length - missingCount();
        return Optional.of(rows + "\u00d7" + columns + " grid, " + places.length
                + (places.length == 1 ? " word, " : " words, ") + found + " found");
    }

    public long missingCount() {
        return Arrays.stream(places).filter(some -> some.length == 0).count();
    }

    Words words() {
        return words;
    }

    private Output cell(Output out, int cell, char separator) {
        return out.number(cell % columns).raw(separator).number(origin.flip(cell / columns, rows));
    }

    @Override
    public long maxWrittenBytes() {
        int digits = 2
                * (Integer.toString(rows - 1).length()
                        + Integer.toString(columns - 1).length());
        long bytes = 32;
        for (int word = 0; word < places.length; word++) {
            long twice = 2 * words.escapedBytes(word);
            bytes += places[word].length == 0
                    ? twice + 8
                    : places[word].length * (twice + 2L * digits + JSON_AROUND_A_MATCH + TEXT_AROUND_A_MATCH);
        }
        return bytes;
    }

    @Override
    public long heldBytes() {
        return words.heldBytes()
                + Arrays.stream(places).mapToLong(some -> 24 + 8L * some.length).sum();
    }

    void drawOn(WordSearchPicture picture) {
        for (int word = 0; word < places.length; word++) {
            if (places[word].length == 0) {
                picture.addMissing(words.get(word));
            } else {
                picture.addFound(words.get(word), places[word]);
            }
        }
    }

    private interface ItemWriter {
        void write(Output out, String word, long place);
    }

    /** Writes an item for each match, for each missing word, or for both. */
    private final class Items implements PieceWriter {
        static final long MISSING = -1;

        private final boolean matches;
        private final boolean missing;
        private final String separator;
        private final ItemWriter writer;
        private boolean started;
        private int word;
        private int item;

        Items(boolean matches, boolean missing, String separator, ItemWriter writer) {
            this.matches = matches;
            this.missing = missing;
            this.separator = separator;
            this.writer = writer;
        }

        @Override
        public boolean writeTo(Output out) {
            for (; word < places.length; word++, item = 0) {
                long[] found = places[word];
                int items = found.length == 0 ? (missing ? 1 : 0) : (matches ? found.length : 0);
                for (; item < items; item++) {
                    if (out.isFull()) {
                        return false;
                    }
                    writer.write(
                            started ? out.raw(separator) : out,
                            words.get(word),
                            found.length == 0 ? MISSING : found[item]);
                    started = true;
                }
            }
            return true;
        }
    }
}
