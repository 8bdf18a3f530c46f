package dev.gridflux.cli.batch;

import dev.gridflux.internal.client.Reply;
import dev.gridflux.internal.wire.Line;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;

/**
 * Follows a results file's runs of rising {@code line}, and merges them into one. A batch in input order makes one run,
 * and each resume that fills gaps may add another.
 */
final class ResultRuns {
    /** A file with more was written in completion order, and is left in that. */
    private static final int MAX_RUNS = 32;

    /** How many results come before each run. */
    private final List<Long> starts = new ArrayList<>(List.of(0L));

    private long count;
    private long lastLine;

    private record Head(Reply result, LineReader reader, long left) {}

    /** Notes the file's next result. */
    void add(long line) {
        if (line < lastLine && starts.size() <= MAX_RUNS) {
            starts.add(count);
        }
        lastLine = line;
        count++;
    }

    boolean needMerging() {
        return starts.size() > 1 && starts.size() <= MAX_RUNS;
    }

    void merge(Path file, LineWriter out) throws IOException {
        List<LineReader> readers = new ArrayList<>();
        try {
            Queue<Head> heads = new PriorityQueue<>(
                    Comparator.comparingLong(head -> head.result().line()));
            for (int run = 0; run < starts.size(); run++) {
                LineReader reader = new LineReader(file, Reply.MAX_HELD_BYTES);
                readers.add(reader);
                for (long skipped = 0; skipped < starts.get(run); skipped++) {
                    reader.next();
                }
                long end = run + 1 < starts.size() ? starts.get(run + 1) : count;
                advance(reader, end - starts.get(run), heads);
            }
            for (Head head; (head = heads.poll()) != null; advance(head.reader(), head.left(), heads)) {
                out.write(head.result(), head.result().line());
            }
        } finally {
            readers.forEach(LineReader::close);
        }
    }

    private static void advance(LineReader reader, long left, Queue<Head> heads) throws IOException {
        if (left > 0) {
            Line line = reader.next();
            if (line == null) {
                throw new IOException("the results file has lost lines while the batch ran");
            }
            heads.add(new Head(new Reply(line), reader, left - 1));
        }
    }
}
