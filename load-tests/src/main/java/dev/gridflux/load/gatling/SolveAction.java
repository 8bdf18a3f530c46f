package dev.gridflux.load.gatling;

import static java.util.Objects.requireNonNullElse;

import com.typesafe.scalalogging.Logger;
import dev.gridflux.load.client.Reply;
import dev.gridflux.load.work.WrongResult;
import io.gatling.commons.stats.KO$;
import io.gatling.commons.stats.OK$;
import io.gatling.commons.validation.Failure;
import io.gatling.commons.validation.Validation;
import io.gatling.core.CoreComponents;
import io.gatling.core.action.Action;
import io.gatling.core.action.BlockExit;
import io.gatling.core.check.Check;
import io.gatling.core.check.CheckResult;
import io.gatling.core.controller.Controller$Command$Crash;
import io.gatling.core.session.Session;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.Option;

/** Sends a user's jobs when they are due, and reports each as one request. It runs on the user's event loop. */
@SuppressWarnings("FutureReturnValueIgnored") // Every future ends in the next action, or stops the run.
record SolveAction(
        @Nullable Function1<Session, Validation<String>> requestName,
        Function1<Session, Validation<Object>> jobs,
        List<Check<byte[]>> checks,
        GridfluxProtocol.Components protocol,
        CoreComponents core,
        Action next)
        implements Action {
    private static final Logger LOGGER = Logger.apply(SolveAction.class);

    /** What became of a job, and when. Without a reply it is lost, and {@code loss} says why. */
    private record Outcome(
            String name,
            JobLine job,
            long due,
            long time,
            @Nullable Reply reply,
            String loss) {}

    @Override
    public void execute(Session session) {
        Option<BlockExit> exit = BlockExit.mustExit(session);
        if (exit.isDefined()) {
            exit.get().exitBlock(core.statsEngine(), core.clock().nowMillis());
            return;
        }
        long due = session.attributes().getOrElse(Timetable.DUE, System::nanoTime);
        Session user = session.remove(Timetable.DUE);
        String name = null;
        try {
            name = requestName == null ? null : resolve(requestName, user);
            sendWhenDue(user, name, batchOf(resolve(jobs, user)), due);
        } catch (IllegalArgumentException noJob) {
            long now = core.clock().nowMillis();
            next.$bang(log(user, requireNonNullElse(name, name()), now, now, "not sent: " + noJob.getMessage()));
        }
    }

    private static <T> T resolve(Function1<Session, Validation<T>> expression, Session session) {
        Validation<T> resolved = expression.apply(session);
        if ((Object) resolved instanceof Failure failure) {
            throw new IllegalArgumentException(failure.message());
        }
        return resolved.toOption().get();
    }

    private static List<JobLine> batchOf(Object value) {
        return value instanceof List<?> batch ? batch.stream().map(JobLine::of).toList() : List.of(JobLine.of(value));
    }

    private void sendWhenDue(Session session, @Nullable String name, List<JobLine> batch, long due) {
        session.eventLoop()
                .schedule(() -> send(session, name, batch, due), due - System.nanoTime(), TimeUnit.NANOSECONDS);
    }

    private void send(Session session, @Nullable String name, List<JobLine> batch, long due) {
        protocol.counts().sent(batch.size(), due, protocol.readsSlowly());
        List<CompletableFuture<Reply>> replies =
                protocol.client().send(batch.stream().map(JobLine::json).toList());
        CompletableFuture<Session> reported = CompletableFuture.completedFuture(session);
        for (int i = 0; i < batch.size(); i++) {
            JobLine job = batch.get(i);
            reported = reported.thenCombineAsync(
                    outcome(requireNonNullElse(name, job.problem()), job, due, replies.get(i)),
                    this::report,
                    session.eventLoop());
        }
        reported.thenAccept(next::$bang).exceptionally(this::stopRun);
    }

    /** Counts a loss off the event loop, which is gone if {@code maxDuration} has stopped the run. */
    private CompletableFuture<Outcome> outcome(String name, JobLine job, long due, CompletableFuture<Reply> result) {
        return result.thenCompose(reply -> protocol.misses().mend(job, reply))
                .orTimeout(protocol.lostAfter().toNanos(), TimeUnit.NANOSECONDS)
                .handle((reply, failure) -> {
                    if (failure == null) {
                        return new Outcome(name, job, due, reply.arrived(), reply, "");
                    }
                    protocol.counts().lost();
                    return new Outcome(name, job, due, System.nanoTime(), null, Clients.describe(failure));
                });
    }

    private Session report(Session session, Outcome outcome) {
        Reply reply = outcome.reply();
        if (reply == null) {
            return log(session, outcome, "lost: " + outcome.loss());
        }
        protocol.counts().answered(outcome.due(), outcome.time(), protocol.readsSlowly());
        if (!reply.isOk()) {
            protocol.counts().error(reply.errorCode());
            return log(session, outcome, "error: " + reply.errorCode());
        }
        try {
            return log(check(session, outcome.job(), reply.json()), outcome, null);
        } catch (WrongResult e) {
            protocol.counts().wrong(1);
            return log(session, outcome, "wrong: " + e.getMessage());
        }
    }

    /** Returns the session with whatever the checks saved. */
    private Session check(Session session, JobLine job, byte[] result) {
        job.verify(result);
        Map<Object, Object> prepared = Check.newPreparedCache();
        Session checked = session;
        for (Check<byte[]> check : checks) {
            Validation<CheckResult> outcome = check.check(result, checked, prepared);
            if ((Object) outcome instanceof Failure failure) {
                throw new WrongResult(failure.message());
            }
            checked = outcome.toOption().get().update(checked);
        }
        return checked;
    }

    private Session log(Session session, Outcome outcome, @Nullable String failure) {
        if (failure == null && protocol.readsSlowly()) {
            return session;
        }
        long end = core.clock().nowMillis() - TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - outcome.time());
        long start = end - Math.round((outcome.time() - outcome.due()) / 1e6);
        return log(session, outcome.name(), start, end, failure);
    }

    private Session log(Session session, String name, long start, long end, @Nullable String failure) {
        core.statsEngine()
                .logResponse(
                        session.scenario(),
                        session.groups(),
                        name,
                        start,
                        end,
                        failure == null ? OK$.MODULE$ : KO$.MODULE$,
                        Option.empty(),
                        Option.apply(failure));
        return (failure == null ? session : session.markAsFailed()).logGroupRequestTimings(start, end);
    }

    /** A fault of the simulation itself. Going on would leave a user waiting for ever, or a job uncounted. */
    private @Nullable Void stopRun(Throwable fault) {
        Exception cause = fault instanceof Exception exception ? exception : new IllegalStateException(fault);
        core.controller().$bang(new Controller$Command$Crash(cause));
        return null;
    }

    @Override
    public String name() {
        return "solve";
    }

    @Override
    public Logger logger() {
        return LOGGER;
    }

    @Override
    public void com$typesafe$scalalogging$StrictLogging$_setter_$logger_$eq(Logger ignored) {}
}
