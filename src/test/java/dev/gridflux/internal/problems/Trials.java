package dev.gridflux.internal.problems;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gridflux.api.Job;
import dev.gridflux.api.JobException;
import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.JobMembers;
import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.json.Output;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Runs a problem's operations directly, as the pipeline would. */
public final class Trials {
    private Trials() {}

    public static JobMembers fields(String json) {
        return JobMembers.of(JsonValue.parse(json));
    }

    public static <T extends Task<?>> T validate(Operation<T> operation, String json) {
        return operation.validator().apply(fields(json), Limits.defaults());
    }

    public static Answer solve(Operation<?> operation, String json) {
        return validate(operation, json).solve(Deadlines.NEVER);
    }

    /** The {@code result} object. */
    public static String json(Answer answer) {
        return answer.json().finish(new Output().raw('{')).raw('}').toString();
    }

    public static String text(Answer answer) {
        return answer.text().finish(new Output()).toString();
    }

    /** Solves a typed job, and reads the answer back as a library user would get it. */
    public static <A> A solve(Operation<?> operation, Job<A> job) {
        String result = json(solve(operation, new String(job.toJson(), UTF_8)));
        return job.readResult(("{\"status\":\"ok\",\"result\":" + result + "}").getBytes(UTF_8))
                .answer();
    }

    public static String quoted(String text) {
        return new Output().string(text).toString();
    }

    /** The most memory that a job claims at once, as far as it is valid. */
    public static long claimedBytes(Operation<?> operation, String json) {
        long[] claimed = {0, 0};
        try {
            var unused = operation
                    .validator()
                    .apply(
                            new JobMembers(
                                    JsonValue.parse(json).members(99),
                                    bytes -> claimed[1] = Math.max(claimed[1], claimed[0] += bytes)),
                            Limits.defaults());
        } catch (JobException invalid) {
            // It claims no more.
        }
        return claimed[1];
    }

    /** A thread outside any engine, which shares work with threads of its own and notes the most that a search took. */
    public static final class ParallelThread implements TaskThread {
        public volatile long mostPageBytes;

        @Override
        public boolean hasPassed() {
            return false;
        }

        @Override
        public void claim(long bytes) {}

        @Override
        public <T> T search(Function<Pages, T> search) {
            Pages pages = new Pages();
            pages.lend(bytes -> {
                mostPageBytes = bytes;
                return bytes;
            });
            return search.apply(pages);
        }

        @Override
        public void share(int most, Consumer<TaskThread> work) {
            IntStream.range(0, most).parallel().forEach(run -> work.accept(this));
        }

        @Override
        public void later(Consumer<TaskThread> work) {
            work.accept(this);
        }
    }
}
