package dev.gridflux.internal.problems.escape;

import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.JobMembers;
import dev.gridflux.internal.problems.TaskThread;
import dev.gridflux.internal.problems.escape.route.Ends;
import dev.gridflux.internal.problems.puzzle.Puzzle;
import dev.gridflux.internal.problems.puzzle.Submission;
import dev.gridflux.spi.Deadline;
import java.util.Optional;
import java.util.function.Supplier;

/** A valid job that asks for one route. */
public final class EscapeQuery implements Puzzle<EscapeAnswer> {
    private final MapJob job;
    private final Ends ends;

    EscapeQuery(JobMembers members, Limits limits) {
        CellMembers.checkGoals(members);
        job = MapJob.read(members, limits);
        ends = job.ends(members);
    }

    @Override
    public EscapeAnswer solve(Deadline deadline) {
        return solveOn(TaskThread.alone(deadline));
    }

    @Override
    public EscapeAnswer solveOn(TaskThread thread) {
        Router router = job.newRouter();
        Router.Found found = router.route(ends, thread);
        if (job.takesNearest() && NearestRoute.helps(found.reason())) {
            found = new NearestRoute(job.map(), router, thread).find(ends);
        }
        EscapeAnswer answer = new EscapeAnswer(found.walk(), job.summaryOf(found, ends, thread), job.format());
        thread.claim(answer.heldBytes());
        return answer;
    }

    @Override
    public Optional<String> describe(EscapeAnswer answer) {
        return Optional.of(FieldReport.of(job.field(), ends, answer.summary().reason())
                + (answer.summary().gap() == 0
                        ? ""
                        : "\nNo route reaches the goal, so this one ends as near to it as any can."));
    }

    @Override
    public void judge(Submission submission, Supplier<EscapeAnswer> best) {
        RouteChecker checker = new RouteChecker(job, ends);
        RouteChecker.Claim claim = submission.read(checker::readText, RouteChecker.MEMBERS, checker::readObject);
        checker.requireLegal(claim);
        claim.requireBest(best.get().summary());
    }

    @Override
    public String draw(EscapeAnswer answer) {
        return RoutePicture.draw(job.map().changedField(), answer.walk(), answer.summary());
    }
}
