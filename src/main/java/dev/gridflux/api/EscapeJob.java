package dev.gridflux.api;

import dev.gridflux.internal.json.CellChanges;
import dev.gridflux.internal.json.Members;
import dev.gridflux.internal.json.Output;
import dev.gridflux.internal.notation.Move;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Asks for a best route on a field: from a start to a goal, or else from its first row to its last.
 *
 * <pre>{@code
 * EscapeJob job = EscapeJob.of("OXO", "XXX", "OOO").withMoves("2S 1V", "2S 1E");
 * }</pre>
 */
public final class EscapeJob extends AbstractJob<EscapeJob, Route> {
    private static final Members PROBLEM = Members.of("escape");

    private EscapeJob(Members members) {
        super(members);
    }

    /** A field by its rows, from the top. {@code O o 0 .} are free cells and {@code X x #} are blocked. */
    public static EscapeJob of(List<String> rows) {
        return new EscapeJob(PROBLEM.with("grid", rows));
    }

    /** The same as {@link #of(List)}. */
    public static EscapeJob of(String... rows) {
        return of(List.of(rows));
    }

    /**
     * A field as bits, row by row: the first cell is the highest bit, 1 is blocked, and each row is padded to whole
     * bytes. That is the body of a PBM file.
     */
    public static EscapeJob ofBits(int rows, int columns, byte[] bits) {
        return new EscapeJob(PROBLEM.with("grid", BitsGrid.of(rows, columns, ByteBuffer.wrap(bits))));
    }

    /** A field by what entering each cell costs, up to 65,535. Zero and negative numbers are blocked. */
    public static EscapeJob ofCosts(int[][] rows) {
        Output json = new Output().raw('[');
        for (int row = 0; row < rows.length; row++) {
            json.raw(row == 0 ? "[" : ",[");
            for (int column = 0; column < rows[row].length; column++) {
                (column == 0 ? json : json.raw(',')).number(Math.max(0, rows[row][column]));
            }
            json.raw(']');
        }
        return new EscapeJob(
                PROBLEM.with("grid", new Members.Json(List.of(json.raw(']').take())))
                        .with("costs", "numbers"));
    }

    /** A field and its moves in the text format. The route then has an {@link Route#output output}. */
    public static EscapeJob ofText(String text) {
        return new EscapeJob(PROBLEM.with("input", text));
    }

    /**
     * Sets up to 16 special moves, such as {@code 5N 2V}: five rows north and two columns west, over whatever lies
     * between. A job made {@linkplain #ofText of text} holds its moves already, and fails if given these too.
     */
    public EscapeJob withMoves(List<String> moves) {
        return withInField("moves", moves);
    }

    /** The same as {@link #withMoves(List)}. */
    public EscapeJob withMoves(String... moves) {
        return withMoves(List.of(moves));
    }

    /** Names the blocked characters, or whole cells between commas as in {@code 17,-1}, and makes all others free. */
    public EscapeJob withBlocked(String characters) {
        return withInField("blocked", characters);
    }

    /** Allows the four diagonal steps. Each costs the root of 2 times a straight one, and needs both cells beside it free. */
    public EscapeJob withDiagonal(boolean diagonal) {
        return withInField("diagonal", diagonal);
    }

    /** What entering a cell of each character costs, from 1 to 255. Such cells are free, and other free cells cost 1. */
    public EscapeJob withCosts(Map<Character, Integer> costs) {
        return withInField("costs", new TreeMap<>(Map.copyOf(costs)));
    }

    /**
     * Has a {@link JobSolver} send the field only when a server lacks it, for this job and all that are made from it. The
     * field is the cells, the moves, the diagonals and the costs, so set those first. A {@link Route} then has no
     * {@link Route#output output}. {@link #toJson} still gives the whole job.
     */
    public EscapeJob kept() {
        return with("kept", new Members.Memo());
    }

    /** A changed field is another one to keep. */
    private EscapeJob withInField(String name, Object value) {
        EscapeJob changed = with(name, value);
        return members().get("kept") == null ? changed : changed.kept();
    }

    /**
     * Changes a cell: 0 blocks it, and up to 65,535 frees it at that cost. This takes about constant time, and the job that it is
     * called on stays as it was. A {@linkplain #kept kept} field is not sent again for a change; any other takes 100,000.
     */
    public EscapeJob withCell(int row, int column, int cost) {
        CellChanges earlier = members().get("set") instanceof CellChanges changes ? changes : CellChanges.NONE;
        return with("set", earlier.with(row, column, cost));
    }

    /** Makes the unit a square of this side, up to 64. Its position is its top left cell, and it pays the dearest that it covers. */
    public EscapeJob withSize(int side) {
        return with("size", side);
    }

    /** Whether a route ends at the reachable cell nearest to its goal, if that is blocked or cut off. It is then {@linkplain Route#isPartial partial}. */
    public EscapeJob withNearest(boolean nearest) {
        return with("nearest", nearest);
    }

    /** Asks for the route's {@link Route#waypoints waypoints} in place of its path. */
    public EscapeJob withWaypoints() {
        return with("path", "waypoints");
    }

    /** Blocks up to 100,000 cells for this job alone. */
    public EscapeJob withAvoid(List<Cell> cells) {
        return with("avoid", pairs(cells));
    }

    /** Ends at whichever of these cells is cheapest to reach, in place of a goal. */
    public EscapeJob withGoals(List<Cell> cells) {
        return copy(members().without("goal").with("goals", pairs(cells)));
    }

    private static List<List<Integer>> pairs(List<Cell> cells) {
        return cells.stream().map(cell -> List.of(cell.row(), cell.column())).toList();
    }

    /** Starts at this cell, counted from 1 at the top left, and not anywhere in the first row. */
    public EscapeJob withStart(int row, int column) {
        return with("start", List.of(row, column));
    }

    /** Ends at this cell, counted from 1 at the top left, and not anywhere in the last row. */
    public EscapeJob withGoal(int row, int column) {
        return copy(members().without("goals").with("goal", List.of(row, column)));
    }

    /** Whether the route lists its cells, as it does by default. Without them it still has its length. */
    public EscapeJob withPath(boolean path) {
        return with("path", path);
    }

    /**
     * Writes the field as {@linkplain #ofBits bits}, in a sixth of the bytes, if it is rows of one length that hold
     * nothing but cells. Any other job stays as it is, so the result is the same either way. A {@link JobSolver} does
     * this by itself where it can: it is for a transport of your own.
     */
    public EscapeJob withBits() {
        return copy(withBits(members()));
    }

    static Members withBits(Members job) {
        Members.Json bits =
                job.get("grid") instanceof List<?> rows && job.get("blocked") == null && job.get("costs") == null
                        ? BitsGrid.pack(rows)
                        : null;
        return bits == null ? job : job.with("grid", bits);
    }

    /**
     * Has the route written as a letter for each move, unless the job is text or asks for no path. It is read into the same
     * {@link Route}, but only {@linkplain #readResult by a job} with the same moves, for which the letters stand. A
     * {@link JobSolver} does this by itself where it can: it is for a transport of your own.
     */
    public EscapeJob withSteps() {
        return copy(withSteps(members()));
    }

    static Members withSteps(Members job) {
        boolean noPath = job.get("path") instanceof Boolean path ? !path : "waypoints".equals(job.get("path"));
        // The moves of a text are not known here, so its letters could not be read.
        return noPath || job.get("input") != null ? job : job.with("path", "steps");
    }

    /**
     * A job that asks for many routes on this job's field, with its moves, and with its labels, deadline and form of
     * path.
     *
     * @param queries up to 100,000; this job must have no start or goal of its own
     */
    public RoutesJob routes(List<RouteQuery> queries) {
        return RoutesJob.of(members(), queries);
    }

    /** A job that asks for every cell that this job's start can reach, or else for every cell that can reach a goal. */
    public ReachJob reach() {
        return new ReachJob(members().without("path", "nearest").with("op", "reach"));
    }

    /** A job that judges an answer to this one, given in the text format. Every shortest route is accepted. */
    public CheckJob check(String submission) {
        return CheckJob.of(members(), submission);
    }

    @Override
    EscapeJob copy(Members changed) {
        return new EscapeJob(changed);
    }

    @Override
    Route readAnswer(Reading result) {
        return new Route(result, specialMoves(members()));
    }

    /** The moves for which the letters of a route stand: none unless all can be read. */
    static List<Move> specialMoves(Members job) {
        List<Move> moves = new ArrayList<>();
        if (job.get("moves") instanceof List<?> texts) {
            for (Object text : texts) {
                Move move = Move.parse(text.toString());
                if (move == null) {
                    return List.of();
                }
                moves.add(move);
            }
        }
        return moves;
    }
}
