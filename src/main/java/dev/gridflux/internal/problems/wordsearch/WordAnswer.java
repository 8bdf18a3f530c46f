package dev.gridflux.internal.problems.wordsearch;

import dev.gridflux.internal.json.Output;
import dev.gridflux.internal.json.PieceWriter;
import dev.gridflux.internal.problems.Answer;

/** The answer to {@code solve}. */
record WordAnswer(String word) implements Answer {
    private static final int CHARS_AT_A_TIME = 1024;

    @Override
    public PieceWriter json() {
        if (word.length() <= CHARS_AT_A_TIME) {
            return out -> {
                out.raw("\"word\":").string(word);
                return true;
            };
        }
        return PieceWriter.sequence(
                PieceWriter.whole(out -> out.raw("\"word\":").openString()),
                letters(),
                PieceWriter.whole(Output::closeString));
    }

    @Override
    public PieceWriter text() {
        return PieceWriter.sequence(letters(), PieceWriter.whole(Output::newline));
    }

    private PieceWriter letters() {
        return new PieceWriter() {
            private int at;

            @Override
            public boolean writeTo(Output out) {
                while (at < word.length() && !out.isFull()) {
                    int end = Math.min(word.length(), at + CHARS_AT_A_TIME);
                    if (end < word.length() && Character.isLowSurrogate(word.charAt(end))) {
                        end++;
                    }
                    out.text(word.substring(at, end));
                    at = end;
                }
                return at == word.length();
            }
        };
    }

    @Override
    public long maxWrittenBytes() {
        return 16 + 2L * "\\u0000".length() * word.length();
    }

    @Override
    public long heldBytes() {
        return 64 + 2L * word.length();
    }
}
