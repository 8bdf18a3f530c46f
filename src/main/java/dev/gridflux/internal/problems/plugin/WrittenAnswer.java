package dev.gridflux.internal.problems.plugin;

import dev.gridflux.api.ErrorCode;
import dev.gridflux.api.JobException;
import dev.gridflux.internal.json.Output;
import dev.gridflux.internal.json.PieceWriter;
import dev.gridflux.internal.json.PluginJson;
import dev.gridflux.internal.problems.Answer;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import tools.jackson.core.JacksonException;

/** A plug-in's answer, written while its job is solved: no later stage runs the plug-in's code or can fail on it. */
final class WrittenAnswer implements Answer {
    /** The few kilobytes that Jackson writes at a time. One array would be copied again and again as it grew. */
    private final List<byte[]> chunks = new ArrayList<>();

    private long size;

    /** Throws a {@link JobException} if the answer is longer than {@code maxBytes}, without writing the rest. */
    WrittenAnswer(Object answer, long maxBytes) {
        try {
            PluginJson.MAPPER.writeValue(new Sink(maxBytes), answer);
        } catch (JacksonException e) {
            throw size <= maxBytes
                    ? e
                    : JobException.of(
                            ErrorCode.TOO_LARGE,
                            "the result is longer than the limit of " + maxBytes + " bytes (maxResultBytes)");
        }
        if (chunks.isEmpty() || chunks.get(0)[0] != '{') {
            throw new IllegalStateException("the answer is null, or is not written as a JSON object");
        }
    }

    @Override
    public PieceWriter json() {
        return new PieceWriter() {
            private int next;

            @Override
            public boolean writeTo(Output out) {
                do {
                    byte[] chunk = chunks.get(next++);
                    // The result's line supplies the braces.
                    out.raw(chunk, next == 1 ? 1 : 0, next == chunks.size() ? chunk.length - 1 : chunk.length);
                } while (next < chunks.size() && !out.isFull());
                return next == chunks.size();
            }
        };
    }

    /** A plug-in has no text format. */
    @Override
    public PieceWriter text() {
        return out -> true;
    }

    @Override
    public long maxWrittenBytes() {
        return size;
    }

    @Override
    public long heldBytes() {
        return size;
    }

    private final class Sink extends OutputStream {
        private final long maxBytes;

        Sink(long maxBytes) {
            this.maxBytes = maxBytes;
        }

        @Override
        public void write(int b) throws IOException {
            write(new byte[] {(byte) b}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            // Jackson ends no chunk inside a character.
            byte[] chunk = Output.onOneLine(Arrays.copyOfRange(bytes, offset, offset + length));
            size += chunk.length;
            if (size > maxBytes) {
                throw new IOException("the answer is too long");
            }
            if (length > 0) {
                chunks.add(chunk);
            }
        }
    }
}
