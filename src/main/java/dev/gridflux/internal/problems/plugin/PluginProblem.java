package dev.gridflux.internal.problems.plugin;

import static java.util.Objects.requireNonNull;

import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.JobMembers;
import dev.gridflux.internal.problems.Operation;
import dev.gridflux.internal.problems.Problem;
import dev.gridflux.spi.ProblemPlugin;
import java.security.CodeSource;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A plug-in as a problem with the one operation {@code solve}. Whatever the early stages need of it is asked here,
 * once, so that all of its code for a job runs in {@link PluginTask#solve}, where it can hold up nobody else.
 */
public final class PluginProblem<Q, A> implements Problem {
    /** Each of a job's members is looked up among all of these. */
    private static final int MOST_FIELDS = 56;

    /** More than any budget, and far from overflowing in a sum. */
    private static final long MOST_WORKING_BYTES = 1L << 60;

    private final ProblemPlugin<Q, A> plugin;
    private final String name;
    private final QuestionReader<Q> reader;
    private final NavigableMap<Long, Long> workingBytesBySize = new TreeMap<>();

    private PluginProblem(ProblemPlugin<Q, A> plugin) {
        this.plugin = plugin;
        name = requireNonNull(plugin.name(), "name() gave null");
        // It is written into results and metrics unescaped, and looked up in lower case.
        if (!name.matches("[a-z][a-z0-9._-]{0,39}") || name.equals("none")) {
            throw new IllegalArgumentException("its name must be a lower-case letter, then up to 39 of those, digits,"
                    + " '.', '_' and '-', and other than none; not " + Errors.quote(name));
        }
        reader = new QuestionReader<>(requireNonNull(plugin.questionType(), "questionType() gave null"));
        if (reader.fields().size() > MOST_FIELDS) {
            throw new IllegalArgumentException(
                    "its question has more than " + MOST_FIELDS + " fields; group some in a record of their own");
        }
        requireObject(requireNonNull(plugin.answerType(), "answerType() gave null"));
        for (long size = 64; size < 2L * Integer.MAX_VALUE; size += size / 4) {
            workingBytesBySize.put(size, Math.max(0, Math.min(plugin.workingBytes(size), MOST_WORKING_BYTES)));
        }
    }

    /** Throws an {@link IllegalArgumentException} that says why, if the plug-in cannot be served. */
    public static Problem of(ProblemPlugin<?, ?> plugin) {
        try {
            return new PluginProblem<>(plugin);
        } catch (RuntimeException | LinkageError e) {
            String why = e instanceof IllegalArgumentException ? e.getMessage() : e.toString();
            throw new IllegalArgumentException(
                    "the plug-in " + plugin.getClass().getName() + " is unusable: " + why, e);
        }
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public List<Operation<?>> operations() {
        return List.of(new Operation<>(
                "solve",
                reader.fields(),
                this::workingBytes,
                (members, limits) -> new PluginTask<>(plugin, reader, reader.copy(members), limits.maxResultBytes())));
    }

    @Override
    public String toString() {
        CodeSource jar = plugin.getClass().getProtectionDomain().getCodeSource();
        return "the plug-in " + plugin.getClass().getName() + (jar == null ? "" : " in " + jar.getLocation());
    }

    /** The plug-in's bound for the next larger size that was asked, and the task's copy of the question. */
    private long workingBytes(JobMembers job) {
        long size = reader.fields().stream().mapToLong(job::sizeBytes).sum();
        return size + requireNonNull(workingBytesBySize.ceilingEntry(size)).getValue();
    }

    private static void requireObject(Class<?> answer) {
        if (answer.isPrimitive()
                || answer.isArray()
                || Stream.of(Number.class, CharSequence.class, Boolean.class, Enum.class, Collection.class)
                        .anyMatch(plain -> plain.isAssignableFrom(answer))) {
            throw new IllegalArgumentException(
                    "a result is a JSON object, so wrap its answer, a " + answer.getSimpleName() + ", in a record");
        }
    }
}
