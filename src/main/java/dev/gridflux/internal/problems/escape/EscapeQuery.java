package dev.gridflux.internal.problems.escape;

import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.Fields;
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

    EscapeQuery(Fields fields, Limits limits) {
        Places.checkGoals(fields);
        job = MapJob.read(fields, limits);
        ends = Places.ends(fields, job.field());
    }

    @Override
    public EscapeAnswer solve(Deadline deadline) {
        return solveOn(TaskThread.alone(deadline));
    }

    @Override
    public EscapeAnswer solveOn(TaskThread thread) {
        Router.Found found = job.newRouter().route(ends, thread);
        EscapeAnswer answer = new EscapeAnswer(found.walk(), job.costOf(found.walk()), found.reason(), job.format());
        thread.claim(answer.heldBytes());
        return answer;
    }

    @Override
    public Optional<String> describe(EscapeAnswer answer) {
        return Optional.of(FieldReport.of(job.field(), ends, answer.reason()));
    }

    @Override
    public void judge(Submission submission, Supplier<EscapeAnswer> best) {
        RouteChecker checker = new RouteChecker(job.map(), ends, job.form());
        RouteChecker.Claim claim = submission.read(checker::readText, RouteChecker.MEMBERS, checker::readObject);
        checker.requireLegal(claim);
        EscapeAnswer answer = best.get();
        claim.requireBest(answer.length(), answer.cost());
    }

    @Override
    public String draw(EscapeAnswer answer) {
        return RoutePicture.draw(job.map().withoutAvoided(), answer.walk());
    }
}
