package dev.gridflux.internal.wire;

import dev.gridflux.api.ErrorCode;
import dev.gridflux.api.JobException;
import dev.gridflux.internal.json.Output;
import dev.gridflux.internal.json.PieceWriter;
import dev.gridflux.internal.problems.Answer;

/** A job's result, not yet written. */
public sealed interface ResultLine {
    /** More than the envelope's own names and punctuation take. */
    int ENVELOPE_BYTES = 160;

    /** Writes the line with its line end. */
    PieceWriter writer();

    /** An upper bound on what the writer writes. */
    long maxBytes();

    /** Roughly the memory that is kept alive until then. */
    long heldBytes();

    /** A result with the status {@code ok}. */
    record Ok(Labels labels, Answer answer, boolean withOutput) implements ResultLine {
        @Override
        public PieceWriter writer() {
            PieceWriter members = withOutput
                    ? PieceWriter.sequence(
                            answer.json(),
                            PieceWriter.whole(out -> out.raw(",\"output\":").openString()),
                            answer.text(),
                            PieceWriter.whole(Output::closeString))
                    : answer.json();
            return new PieceWriter() {
                private boolean opened;

                @Override
                public boolean writeTo(Output out) {
                    if (!opened) {
                        opened = true;
                        labels.open(out)
                                .raw("\"status\":\"ok\",\"problem\":\"")
                                .raw(labels.problem)
                                .raw("\",\"result\":{");
                    }
                    boolean done = members.writeTo(out);
                    if (done) {
                        out.raw("}}\n");
                    }
                    return done;
                }
            };
        }

        @Override
        public long maxBytes() {
            return ENVELOPE_BYTES + labels.sizeBytes() + answer.maxWrittenBytes();
        }

        @Override
        public long heldBytes() {
            return ENVELOPE_BYTES + labels.sizeBytes() + answer.heldBytes();
        }

        /** Itself, unless its line would be longer than this. */
        public Ok requireWithin(long limitBytes) {
            if (exceeds(limitBytes)) {
                throw JobException.of(
                        ErrorCode.TOO_LARGE,
                        "the result is longer than the limit of " + limitBytes
                                + " bytes (maxResultBytes); ask for less, as with \"path\":false");
            }
            return this;
        }

        /** Writes the line to nowhere if the bound leaves the answer open. */
        private boolean exceeds(long limitBytes) {
            if (maxBytes() <= limitBytes) {
                return false;
            }
            PieceWriter writer = writer();
            Output scratch = new Output();
            long written = -1;
            for (boolean done = false; !done && written <= limitBytes; scratch.setSize(0)) {
                done = writer.writeTo(scratch);
                written += scratch.size();
            }
            return written > limitBytes;
        }
    }

    /** A result with the status {@code error}. */
    record Failed(Labels labels, JobException error) implements ResultLine {
        @Override
        public PieceWriter writer() {
            return PieceWriter.whole(out -> {
                labels.open(out)
                        .raw("\"status\":\"error\",\"error\":{\"code\":")
                        .string(error.code().name());
                error.field().ifPresent(field -> out.raw(",\"field\":").string(field));
                out.raw(",\"message\":").string(error.getMessage());
                out.raw(",\"retryable\":").bool(error.isRetryable()).raw("}}\n");
            });
        }

        @Override
        public long maxBytes() {
            return 3 * heldBytes();
        }

        @Override
        public long heldBytes() {
            int characters =
                    error.getMessage().length() + error.field().orElse("").length();
            return ENVELOPE_BYTES + labels.sizeBytes() + 2L * characters;
        }
    }
}
