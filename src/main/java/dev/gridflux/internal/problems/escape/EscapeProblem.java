package dev.gridflux.internal.problems.escape;

import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.Fields;
import dev.gridflux.internal.problems.Operation;
import dev.gridflux.internal.problems.puzzle.Check;
import dev.gridflux.internal.problems.puzzle.Puzzle;
import dev.gridflux.internal.problems.puzzle.PuzzleProblem;
import dev.gridflux.internal.problems.puzzle.Recipe;
import dev.gridflux.internal.problems.puzzle.Sample;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** Cristian Dospra's "Brutar": cross a field from its first row to its last, by steps and special moves. */
public final class EscapeProblem implements PuzzleProblem {
    /** What a job says of its field and moves, and of the form of its routes. */
    private static final List<String> COMMON_FIELDS =
            List.of("grid", "moves", "path", "input", "blocked", "kept", "avoid", "diagonal", "costs");

    public static final Operation<EscapeQuery> SOLVE =
            new Operation<>("solve", fields("start", "goal", "goals"), EscapeQuery::read);

    static final Operation<RoutesQuery> ROUTES = new Operation<>("routes", fields("queries"), RoutesQuery::new);

    static final Operation<Keep> KEEP = new Operation<>("keep", Keep.FIELDS, Keep::read);

    static final Operation<?> READ = new Operation<>(
            "read", List.of("grid", "moves", "input", "blocked", "costs", "start", "goal"), EscapeQuery::readOnly);

    /** Judges the answer to {@code routes} if the job has queries, and otherwise the answer to {@code solve}. */
    static final Operation<Check<?>> CHECK = Check.of(
            new Operation<Puzzle<?>>("solve", fields("start", "goal", "goals", "queries"), EscapeProblem::readJudged));

    private static List<String> fields(String... more) {
        return Stream.concat(COMMON_FIELDS.stream(), Stream.of(more)).toList();
    }

    private static Operation<? extends Puzzle<?>> judged(Fields fields) {
        return fields.optional("queries") == null ? SOLVE : ROUTES;
    }

    private static Puzzle<?> readJudged(Fields fields, Limits limits) {
        for (String end : List.of("start", "goal", "goals")) {
            if (fields.optional(end) != null && fields.optional("queries") != null) {
                throw Errors.invalid(end, end + " cannot be given together with queries, each of which has its own");
            }
        }
        return judged(fields).validator().apply(fields, limits);
    }

    @Override
    public String name() {
        return "escape";
    }

    @Override
    public List<String> aliases() {
        return List.of("brutar");
    }

    @Override
    public Operation<? extends Puzzle<?>> solve() {
        return SOLVE;
    }

    @Override
    public List<Operation<?>> moreOperations() {
        return List.of(CHECK, ROUTES, READ, KEEP);
    }

    @Override
    public List<String> features() {
        return List.of("bits", "steps", "routes", "read", "keep", "avoid", "diagonal", "costs", "goals");
    }

    @Override
    public Sample generate(Recipe recipe, RandomGenerator random) {
        return FieldGenerator.generate(recipe, random);
    }
}
