package dev.gridflux.cli.puzzle;

import dev.gridflux.api.Limits;
import dev.gridflux.cli.Terminal;
import dev.gridflux.cli.UsageException;
import dev.gridflux.internal.Problems;
import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.json.Members;
import dev.gridflux.internal.json.Output;
import dev.gridflux.internal.problems.Answer;
import dev.gridflux.internal.problems.Problem;
import dev.gridflux.internal.problems.Task;
import dev.gridflux.internal.wire.Envelope;
import dev.gridflux.internal.wire.JobReader;
import java.io.IOException;
import java.time.Duration;
import java.util.function.Consumer;
import picocli.CommandLine.Option;

/** The options and the steps of every command that solves a single job, which needs no pipeline. */
public final class OneJob {
    @Option(names = "--timeout-ms", paramLabel = "MS", description = "The deadline. Default: 10000.")
    private long timeoutMs = Limits.defaults().timeout().toMillis();

    @Option(names = "--max-cells", paramLabel = "N", description = "The largest grid. Default: 16777216.")
    private int maxCells = Limits.defaults().maxCells();

    /** A valid job and its deadline. */
    public record Ready<A extends Answer>(Task<A> task, Duration timeout) {
        public A solve() {
            return task.solveWithin(timeout);
        }

        /** Also tells {@code remarks} what a person should know. */
        public A solve(Consumer<String> remarks) {
            A answer = solve();
            task.describe(answer).ifPresent(remarks);
            return answer;
        }

        public String draw(Consumer<String> remarks) {
            return task.draw(solve(remarks));
        }
    }

    /** The job {@code solve} of a saved puzzle. */
    public Members draft(String problem, PuzzleFile file) throws IOException {
        return file.toJob(problem, maxCells);
    }

    /** The same, with what the options add. */
    public Members draft(String problem, PuzzleFile file, FieldOptions options, Terminal terminal) throws IOException {
        return options.addTo(file.toJob(problem, options.pictureChoices(file, maxCells)), this::read, terminal);
    }

    public Ready<?> fromText(Problem problem, Terminal terminal, String file) throws IOException {
        return fromJson(draft(problem.name(), PuzzleFile.read(terminal, file)).toJson());
    }

    /** What the operation {@code read} makes of a job. */
    public JsonValue read(Members job) {
        return JsonValue.parse(result(fromJson(job.with("op", "read").toJson()).solve()));
    }

    /** The {@code result} object. */
    private static byte[] result(Answer answer) {
        return answer.json().finish(new Output().raw('{')).raw('}').toByteArray();
    }

    public Ready<?> fromJson(byte[] job) {
        Limits limits = UsageException.blamingUser(() -> Limits.defaults()
                .withMaxLineBytes(1 << 30)
                .withMaxCells(maxCells)
                .withTimeout(Duration.ofMillis(timeoutMs))
                .withMaxTimeout(Duration.ofDays(365)));
        Envelope request = new JobReader(Problems.CATALOG, limits).read(job);
        Task<?> task = request.validate(limits);
        return new Ready<>(task, request.timeout());
    }
}
