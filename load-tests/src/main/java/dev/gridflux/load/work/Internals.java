package dev.gridflux.load.work;

import dev.gridflux.api.Job;
import dev.gridflux.api.JobException;
import dev.gridflux.api.Limits;
import dev.gridflux.internal.Problems;
import dev.gridflux.internal.client.JobForms;
import dev.gridflux.internal.client.KeepLines;
import dev.gridflux.internal.json.Output;
import dev.gridflux.internal.json.PieceWriter;
import dev.gridflux.internal.problems.Answer;
import dev.gridflux.internal.problems.Task;
import dev.gridflux.internal.problems.puzzle.Recipe;
import dev.gridflux.internal.wire.JobReader;
import dev.gridflux.internal.wire.KeptField;
import dev.gridflux.internal.wire.Line;
import dev.gridflux.spi.Deadline;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * The product's generators, reader and solvers, without a pipeline around them. No other class here imports from {@code
 * dev.gridflux.internal}, so a change there has one file to follow it.
 */
public final class Internals {
    private static final Limits LIMITS = Limits.defaults();
    private static final JobReader READER = new JobReader(Problems.CATALOG, LIMITS);

    private static final JobForms FORMS = new JobForms(Problems.OF_THE_MAP, Problems::keptName);

    private Internals() {}

    /** A kept field that jobs name. */
    public record NamedField(KeptField field) {
        public String name() {
            return field.name();
        }

        /** A job that names it, with the field in place of the name. */
        public byte[] carriedBy(byte[] job) {
            return field.carriedBy(Line.of(0, job)).toByteArray();
        }
    }

    /** The fields that some lines have kept. Any thread may call it. */
    public static final class KeptSoFar {
        private final KeepLines lines =
                new KeepLines(Problems::keptName, Runtime.getRuntime().maxMemory() / 8);

        public void note(byte[] job) {
            lines.note(Line.of(0, job));
        }

        public @Nullable NamedField namedBy(byte[] job) {
            return named(lines.namedBy(Line.of(0, job)));
        }
    }

    /** The job's line, with a kept field's name in place of the field. */
    public static byte[] lineOf(Job<?> job) {
        return FORMS.naming(job, FORMS.keptField(job));
    }

    public static @Nullable NamedField fieldOf(Job<?> job) {
        return named(FORMS.keptField(job));
    }

    private static @Nullable NamedField named(@Nullable KeptField field) {
        return field == null ? null : new NamedField(field);
    }

    /** A job that is read and ready to solve, any number of times. */
    public record ValidJob(Task<?> task) {
        public Solution solve() {
            return solve(() -> false);
        }

        public Solution solve(Deadline deadline) {
            return new Solution(task.solve(deadline));
        }
    }

    /** An answer in memory. */
    public record Solution(Answer answer) {
        /** The {@code result} object. */
        public String json() {
            return "{" + answer.json().finish(new Output()) + "}";
        }

        public JsonNode member(String name) {
            return Jobs.JSON.readTree(json()).path(name);
        }

        /** Writes the JSON as the server hands it to a socket. */
        public void writeInPieces(Consumer<Object> socket) {
            PieceWriter writer = answer.json();
            Output out = new Output();
            boolean done;
            do {
                done = writer.writeTo(out);
                socket.accept(out.take());
            } while (!done);
        }
    }

    /** Parses and validates a job line as the server does. */
    public static ValidJob read(byte[] line) {
        return new ValidJob(READER.read(line).validate(LIMITS));
    }

    public static Solution solve(byte[] line) {
        return read(line).solve();
    }

    /** The name of the problem that a job means by this name or alias. A plug-in's name stays. */
    public static String problemName(String nameOrAlias) {
        try {
            return Problems.CATALOG.problem(nameOrAlias).name();
        } catch (JobException notBuiltIn) {
            return nameOrAlias.toLowerCase(Locale.ROOT);
        }
    }

    static byte[] generateField(
            String kind,
            int rows,
            int columns,
            @Nullable Double density,
            @Nullable List<String> moves,
            RandomGenerator random) {
        return generate("escape", new Recipe(kind, rows, columns, density, moves, null, null), random);
    }

    static byte[] generateLetters(int side, @Nullable Integer words, RandomGenerator random) {
        return generate("wordsearch", new Recipe(null, side, side, null, null, null, words), random);
    }

    private static byte[] generate(String problem, Recipe recipe, RandomGenerator random) {
        return Problems.builtIn(problem).generate(recipe, random).job().toJson();
    }
}
