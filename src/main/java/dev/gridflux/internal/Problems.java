package dev.gridflux.internal;

import dev.gridflux.api.Limits;
import dev.gridflux.api.SolverSettings;
import dev.gridflux.internal.problems.Catalog;
import dev.gridflux.internal.problems.Problem;
import dev.gridflux.internal.problems.escape.EscapeMembers;
import dev.gridflux.internal.problems.escape.EscapeProblem;
import dev.gridflux.internal.problems.escape.Keep;
import dev.gridflux.internal.problems.plugin.PluginProblem;
import dev.gridflux.internal.problems.puzzle.PuzzleProblem;
import dev.gridflux.internal.problems.queens.QueensProblem;
import dev.gridflux.internal.problems.wordsearch.WordSearchProblem;
import dev.gridflux.internal.wire.JobReader;
import java.util.List;
import java.util.stream.Stream;

/** Every problem that Gridflux solves. Not in {@code Gridflux} itself, whose public members are promised for ever. */
public final class Problems {
    /** The built-in problems. */
    public static final Catalog CATALOG =
            new Catalog(new EscapeProblem(), new QueensProblem(), new WordSearchProblem());

    /** The members of a job that a kept field's name stands for. */
    public static final List<String> OF_THE_MAP = EscapeMembers.OF_THE_MAP;

    private Problems() {}

    /** The built-in problem with this name or alias. */
    public static PuzzleProblem builtIn(String name) {
        return (PuzzleProblem) CATALOG.problem(name);
    }

    /**
     * The built-in problems and the settings' plug-ins.
     *
     * @throws IllegalArgumentException if a plug-in is unusable, or its name is taken
     */
    public static Catalog catalog(SolverSettings settings) {
        return new Catalog(Stream.concat(
                        CATALOG.problems().stream(),
                        settings.problems().stream().map(PluginProblem::of))
                .toArray(Problem[]::new));
    }

    /** The name that any solver gives to the field of this job {@code keep}. Throws a {@code JobException} if it is invalid. */
    public static String keptName(byte[] job) {
        Limits limits = Limits.defaults().withMaxLineBytes(1 << 30).withMaxCells(1 << 27);
        return ((Keep) new JobReader(CATALOG, limits).read(job).validate(limits)).name();
    }
}
