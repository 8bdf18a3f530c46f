package dev.gridflux.internal.problems.escape;

import static dev.gridflux.internal.problems.escape.EscapeMembers.Role.CHANGE;
import static dev.gridflux.internal.problems.escape.EscapeMembers.Role.END;
import static dev.gridflux.internal.problems.escape.EscapeMembers.Role.LIST;
import static dev.gridflux.internal.problems.escape.EscapeMembers.Role.MAP;
import static dev.gridflux.internal.problems.escape.EscapeMembers.Role.NAME;
import static dev.gridflux.internal.problems.escape.EscapeMembers.Role.OUTPUT;
import static dev.gridflux.internal.problems.escape.EscapeMembers.Role.QUERY;
import static dev.gridflux.internal.problems.escape.EscapeMembers.names;

import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.JobMembers;
import dev.gridflux.internal.formats.field.EscapeInput;
import dev.gridflux.internal.formats.field.EscapeReader;
import dev.gridflux.internal.problems.Answer;
import dev.gridflux.internal.problems.Operation;
import dev.gridflux.internal.problems.Task;
import dev.gridflux.internal.problems.escape.route.FieldAsRead;
import dev.gridflux.internal.problems.escape.route.TerrainAsRead;
import dev.gridflux.internal.problems.puzzle.Check;
import dev.gridflux.internal.problems.puzzle.Puzzle;
import dev.gridflux.internal.problems.puzzle.PuzzleProblem;
import dev.gridflux.internal.problems.puzzle.Recipe;
import dev.gridflux.internal.problems.puzzle.Sample;
import java.util.List;
import java.util.random.RandomGenerator;

/** Routes on a field. With no ends it is Cristian Dospra's "Brutar": cross from the first row to the last, by steps and jumps. */
public final class EscapeProblem implements PuzzleProblem {
    /** Its name, then its aliases. */
    static final List<String> NAMES = List.of("escape", "route", "brutar");

    public static final Operation<EscapeQuery> SOLVE =
            new Operation<>("solve", names(MAP, NAME, END, CHANGE, QUERY, OUTPUT), EscapeQuery::new);

    static final Operation<RoutesQuery> ROUTES =
            new Operation<>("routes", names(MAP, NAME, CHANGE, QUERY, LIST, OUTPUT), RoutesQuery::new);

    static final Operation<Keep> KEEP = new Operation<>("keep", names(MAP, NAME, CHANGE), Keep::new);
    static final Operation<ReachQuery> REACH =
            new Operation<>("reach", names(MAP, NAME, END, CHANGE, QUERY, EscapeMembers.Role.REACH), ReachQuery::new);

    static final Operation<?> READ = new Operation<>("read", names(MAP, END), EscapeProblem::readOnly);

    /** Judges the answer to {@code routes} if the job has queries, and otherwise the answer to {@code solve}. */
    static final Operation<Check<?>> CHECK = Check.of(new Operation<Puzzle<?>>(
            "solve", names(MAP, NAME, END, CHANGE, QUERY, LIST, OUTPUT), EscapeProblem::readJudged));

    private static Task<Answer> readOnly(JobMembers members, Limits limits) {
        CellMembers.checkGoals(members);
        members.claim((long) CellMembers.BYTES_PER_LISTED_BYTE * members.sizeBytes("goals"));
        EscapeInput field = CellMembers.marks(members, EscapeReader.read(members, limits));
        // The answer holds it once more.
        members.claim(field.grid().bytes());
        return deadline -> field.terrain() == null ? new FieldAsRead(field) : new TerrainAsRead(field);
    }

    private static Puzzle<?> readJudged(JobMembers members, Limits limits) {
        for (String end : EscapeMembers.OF_ONE_QUERY) {
            if (members.optional(end) != null && members.optional("queries") != null) {
                throw Errors.invalid(end, end + " cannot be given together with queries, each of which has its own");
            }
        }
        Operation<? extends Puzzle<?>> judged = members.optional("queries") == null ? SOLVE : ROUTES;
        return judged.validator().apply(members, limits);
    }

    @Override
    public String name() {
        return NAMES.get(0);
    }

    @Override
    public List<String> aliases() {
        return NAMES.subList(1, NAMES.size());
    }

    @Override
    public Operation<? extends Puzzle<?>> solve() {
        return SOLVE;
    }

    @Override
    public List<Operation<?>> moreOperations() {
        return List.of(CHECK, ROUTES, READ, KEEP, REACH);
    }

    @Override
    public List<String> features() {
        return List.of(
                "bits",
                "steps",
                "routes",
                "read",
                "keep",
                "avoid",
                "diagonal",
                "costs",
                "goals",
                "carry",
                "set",
                "numbers",
                "nearest",
                "size",
                "waypoints",
                "reach");
    }

    @Override
    public Sample generate(Recipe recipe, RandomGenerator random) {
        return FieldGenerator.generate(recipe, random);
    }
}
