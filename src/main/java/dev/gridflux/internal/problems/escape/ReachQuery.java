package dev.gridflux.internal.problems.escape;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.JobMember;
import dev.gridflux.internal.formats.JobMembers;
import dev.gridflux.internal.formats.field.BitGrid;
import dev.gridflux.internal.formats.field.Span;
import dev.gridflux.internal.problems.Deadlines;
import dev.gridflux.internal.problems.Task;
import dev.gridflux.internal.problems.TaskThread;
import dev.gridflux.internal.problems.escape.route.ReachAnswer;
import dev.gridflux.internal.problems.escape.search.cost.CellSearch;
import dev.gridflux.internal.problems.escape.search.cost.CostSearch;
import dev.gridflux.spi.Deadline;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Optional;

/** A valid job that asks for every cell that a start can reach, or that can reach a goal: the operation {@code reach}. */
final class ReachQuery implements Task<ReachAnswer> {
    /** A cell that costs just {@code maxCost} is within it, however the root of 2 is rounded. */
    private static final double TOLERANCE = 1e-7;

    private final MapJob job;
    private final List<Span> hub;
    private final boolean isInward;
    private final double maxCost;
    private final boolean wantsDistances;

    ReachQuery(JobMembers members, Limits limits) {
        CellMembers.checkGoals(members);
        job = MapJob.read(members, limits);
        BitGrid grid = job.map().grid();
        CostSearch.requireFits(grid);
        Span start = EscapeMembers.START.read(members, grid);
        Span goal = EscapeMembers.GOAL.read(members, grid);
        List<Span> goals = goal != null ? List.of(goal) : EscapeMembers.GOALS.read(members, grid);
        if ((start == null) == (goals == null)) {
            throw Errors.invalid("start", "reach takes either start, or else goal or goals");
        }
        isInward = goals != null;
        hub = goals != null ? goals : List.of(requireNonNull(start));
        maxCost = requireNonNullElse(EscapeMembers.MAX_COST.read(members, grid), Double.POSITIVE_INFINITY);
        wantsDistances = requireNonNullElse(EscapeMembers.DISTANCES.read(members, grid), false);
    }

    static double readMaxCost(JobMember member) {
        try {
            double cost =
                    new BigDecimal(member.value().excerpt().replace("\"", "").strip()).doubleValue();
            if (cost >= 0) {
                return cost;
            }
        } catch (NumberFormatException noNumber) {
            // Refused below.
        }
        throw member.expected("a number, 0 or more");
    }

    @Override
    public ReachAnswer solve(Deadline deadline) {
        return solveOn(TaskThread.alone(deadline));
    }

    @Override
    public ReachAnswer solveOn(TaskThread thread) {
        return explore(thread, wantsDistances);
    }

    private ReachAnswer explore(TaskThread thread, boolean withDistances) {
        return thread.search(pages -> {
            CellSearch search = job.newRouter().reach(hub, isInward, maxCost + TOLERANCE, pages, thread);
            BitGrid grid = job.map().grid();
            IntSummaryStatistics rows = new IntSummaryStatistics();
            IntSummaryStatistics columns = new IntSummaryStatistics();
            search.forEachSettled(cell -> {
                rows.accept(grid.rowOf(cell));
                columns.accept(grid.columnOf(cell));
            });
            if (rows.getCount() == 0) {
                return new ReachAnswer(0, 0, 0, 1, new byte[0], null);
            }
            thread.check();
            int width = columns.getMax() - columns.getMin() + 1;
            int size = (rows.getMax() - rows.getMin() + 1) * width;
            thread.claim(ReachAnswer.bytesFor(size, withDistances));
            double[] distances = withDistances ? new double[size] : null;
            ReachAnswer answer = new ReachAnswer(
                    (int) rows.getCount(), rows.getMin(), columns.getMin(), width, new byte[size], distances);
            Arrays.fill(answer.letters(), ReachAnswer.UNREACHED);
            byte[] letters = search.letters();
            search.forEachSettled(cell -> {
                int index = answer.indexOf(grid.rowOf(cell), grid.columnOf(cell));
                int move = search.moveOf(cell);
                answer.letters()[index] = move < 0 ? ReachAnswer.END : letters[move];
                if (distances != null) {
                    distances[index] = search.distanceOf(cell);
                }
            });
            return answer;
        });
    }

    @Override
    public Optional<String> describe(ReachAnswer answer) {
        return Optional.of(FieldReport.of(job.field()) + "; " + Errors.counted(answer.count(), "cell") + " in reach");
    }

    @Override
    public String draw(ReachAnswer answer) {
        ReachAnswer measured = wantsDistances ? answer : explore(TaskThread.alone(Deadlines.NEVER), true);
        return RoutePicture.draw(job.map().changedField(), measured, hub, isInward);
    }
}
