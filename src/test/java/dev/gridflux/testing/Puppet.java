package dev.gridflux.testing;

import dev.gridflux.internal.Problems;
import dev.gridflux.internal.formats.JobMembers;
import dev.gridflux.internal.json.PieceWriter;
import dev.gridflux.internal.problems.Answer;
import dev.gridflux.internal.problems.Catalog;
import dev.gridflux.internal.problems.Operation;
import dev.gridflux.internal.problems.Problem;
import dev.gridflux.internal.problems.puzzle.Puzzle;
import dev.gridflux.internal.problems.puzzle.PuzzleProblem;
import dev.gridflux.internal.problems.puzzle.Recipe;
import dev.gridflux.internal.problems.puzzle.Sample;
import dev.gridflux.internal.problems.puzzle.Submission;
import dev.gridflux.spi.Deadline;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/**
 * A problem that does as its job says. {@code hold} takes steps until {@link #release}, or as many as it {@code needs},
 * as a search unless {@code search} is false. {@code size} is the length of the answer, and {@code work} the memory
 * claimed. {@code bug} throws in solving, or in writing if it is {@code "write"}.
 */
public final class Puppet implements PuzzleProblem {
    private final AtomicInteger running = new AtomicInteger();
    private final Set<String> threads = ConcurrentHashMap.newKeySet();
    private final AtomicInteger started = new AtomicInteger();
    private final Runnable step;
    private volatile boolean released;

    /** A step leaves the processor to others. */
    public Puppet() {
        this(() -> LockSupport.parkNanos(200_000));
    }

    /** A step may advance a test's clock. */
    public Puppet(Runnable step) {
        this.step = step;
    }

    /** The real problems, and this one. */
    public Catalog catalog() {
        return new Catalog(Stream.concat(Problems.CATALOG.problems().stream(), Stream.of(this))
                .toArray(Problem[]::new));
    }

    /** A job line with these JSON members. */
    public static String job(String members) {
        return "{\"problem\":\"puppet\"" + (members.isEmpty() ? "" : ",") + members.replace('\'', '"') + "}\n";
    }

    /** A job line of at least this many bytes. */
    public static String padded(int bytes, String members) {
        return job("'pad':'" + "x".repeat(bytes) + "'" + (members.isEmpty() ? "" : ",") + members);
    }

    public void release() {
        released = true;
    }

    /** How many times a job has been started. */
    public int started() {
        return started.get();
    }

    /** How many jobs are being solved now. */
    public int running() {
        return running.get();
    }

    /** The threads that have validated, solved or written anything. */
    public Set<String> threads() {
        return threads;
    }

    @Override
    public String name() {
        return "puppet";
    }

    @Override
    public List<String> aliases() {
        return List.of();
    }

    @Override
    public Operation<Act> solve() {
        return new Operation<>(
                "solve",
                List.of("hold", "needs", "search", "size", "work", "bug", "pad"),
                jobMembers -> Math.max(
                        number(jobMembers, "work"),
                        jobMembers.optional("size") == null
                                ? 0
                                : jobMembers
                                                .required("size")
                                                .value()
                                                .wholeNumber()
                                                .orElse(0)
                                        / 10),
                (jobMembers, limits) -> new Act(jobMembers));
    }

    @Override
    public Sample generate(Recipe recipe, RandomGenerator random) {
        throw new UnsupportedOperationException();
    }

    private static int number(JobMembers jobMembers, String name) {
        return jobMembers.optional(name) == null ? 0 : jobMembers.required(name).integer(0, Integer.MAX_VALUE);
    }

    private void noteThread() {
        threads.add(Thread.currentThread().getName());
    }

    public final class Act implements Puzzle<Filler> {
        private final boolean hold;
        private final boolean search;
        private final boolean bug;
        private final boolean unwritable;
        private final int needs;
        private final int size;

        Act(JobMembers jobMembers) {
            noteThread();
            hold = jobMembers.optional("hold") != null;
            search = hold && jobMembers.optional("search") == null;
            unwritable = jobMembers.optional("bug") != null
                    && !jobMembers.required("bug").value().isTrue();
            bug = jobMembers.optional("bug") != null && !unwritable;
            size = number(jobMembers, "size");
            needs = number(jobMembers, "needs");
        }

        @Override
        public Filler solve(Deadline deadline) {
            noteThread();
            started.incrementAndGet();
            running.incrementAndGet();
            try {
                for (long steps = 0; hold && !released && (needs == 0 || steps < needs); steps++) {
                    deadline.check();
                    step.run();
                }
                if (bug) {
                    throw new IllegalStateException("a bug that the test asked for");
                }
                return new Filler(size, unwritable);
            } finally {
                running.decrementAndGet();
            }
        }

        @Override
        public boolean mayRunLong() {
            return search;
        }

        @Override
        public void judge(Submission submission, Supplier<Filler> best) {
            throw new UnsupportedOperationException();
        }
    }

    public final class Filler implements Answer {
        private final int size;

        private final boolean unwritable;

        Filler(int size, boolean unwritable) {
            this.unwritable = unwritable;
            this.size = size;
        }

        @Override
        public PieceWriter json() {
            AtomicInteger left = new AtomicInteger(size);
            PieceWriter letters = out -> {
                noteThread();
                if (unwritable) {
                    throw new IllegalStateException("a bug that the test asked for");
                }
                while (left.get() > 0 && !out.isFull()) {
                    out.raw("w".repeat(Math.min(1000, left.getAndAdd(-1000))));
                }
                return left.get() <= 0;
            };
            return PieceWriter.sequence(
                    PieceWriter.whole(out -> out.raw("\"word\":\"")), letters, PieceWriter.whole(out -> out.raw('"')));
        }

        @Override
        public PieceWriter text() {
            throw new UnsupportedOperationException();
        }

        @Override
        public long maxWrittenBytes() {
            return size + 16L;
        }

        @Override
        public long heldBytes() {
            return size / 10;
        }
    }
}
