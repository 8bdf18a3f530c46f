package dev.gridflux.load.gatling;

import static io.gatling.javaapi.core.CoreDsl.global;
import static io.gatling.javaapi.core.CoreDsl.scenario;

import dev.gridflux.api.Job;
import dev.gridflux.load.work.KnownJob;
import dev.gridflux.load.work.Workload;
import io.gatling.javaapi.core.Assertion;
import io.gatling.javaapi.core.ChainBuilder;
import io.gatling.javaapi.core.OpenInjectionStep;
import io.gatling.javaapi.core.PopulationBuilder;
import io.gatling.javaapi.core.Session;
import io.gatling.javaapi.core.internal.Expressions;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** What a simulation imports, beside Gatling's {@code CoreDsl}. {@code load-tests/Example.java} shows its use. */
public final class GridfluxDsl {
    private static final String JOB = "job";
    private static final int CONNECTIONS = 4;
    private static final Duration LOST_AFTER = Duration.ofMinutes(2);

    private GridfluxDsl() {}

    /** The options that the simulation was started with. */
    public static Plan plan() {
        return LoadRun.current().plan();
    }

    /** The protocol for the run's one target. */
    public static GridfluxProtocol gridflux() {
        if (plan().targets().size() > 1) {
            throw new IllegalArgumentException("this simulation takes one --target or --transport, not several");
        }
        return gridflux(plan().targets().get(0));
    }

    /** The protocol for a server. Under {@code load-tests/run} it must be one of the plan's targets. */
    public static GridfluxProtocol gridflux(URI target) {
        if (!LoadRun.isRunning()) {
            return new GridfluxProtocol(target, CONNECTIONS, Duration.ZERO, null, null, LOST_AFTER);
        }
        if (!plan().targets().contains(target) && !plan().slowReaderTarget().equals(target)) {
            throw new IllegalArgumentException("the simulation asks for " + target + ", which is not a --target");
        }
        return new GridfluxProtocol(target, CONNECTIONS, Duration.ZERO, null, plan().caFile(), plan().lostAfter());
    }

    /** An endless feeder that cycles through the jobs in these files, which are read as {@code run} reads them. */
    public static Iterator<Map<String, Object>> jobFiles(List<String> files) {
        return cycle(JobFileReader.read(files));
    }

    /** An endless feeder of generated jobs, whose every answer is checked. */
    public static Iterator<Map<String, Object>> generated(Workload workload) {
        return cycle(workload.jobs(LoadRun.isRunning() ? plan().seed() : 1).stream()
                .map(KnownJob::judgedInAdvance)
                .map(JobLine::of)
                .toList());
    }

    private static Iterator<Map<String, Object>> cycle(List<JobLine> jobs) {
        return Stream.iterate(0, index -> (index + 1) % jobs.size())
                .map(index -> Map.<String, Object>of(JOB, jobs.get(index)))
                .iterator();
    }

    /** Sends what a feeder put in the attribute {@code job}: one job, or after {@code feed(feeder, n)} a batch. */
    public static SolveBuilder solve() {
        return new SolveBuilder(null, Expressions.toAnyExpression("#{" + JOB + "}"), List.of());
    }

    /** Sends a job written as JSON, in which Gatling replaces each {@code #{attribute}}. */
    public static SolveBuilder solve(String json) {
        return new SolveBuilder(null, Expressions.toAnyExpression(json), List.of());
    }

    /** Sends a job built with the library. */
    public static SolveBuilder solve(Function<Session, Job<?>> job) {
        return new SolveBuilder(null, Expressions.javaObjectFunctionToExpression(job::apply), List.of());
    }

    /** As {@link #solve(String)}, under this name in the report. A feeder's job is {@code "#{job}"}. */
    public static SolveBuilder solve(String name, String json) {
        return solve(json).named(name);
    }

    /** As {@link #solve(Function)}, under this name in the report. */
    public static SolveBuilder solve(String name, Function<Session, Job<?>> job) {
        return solve(job).named(name);
    }

    /**
     * A scenario with {@code injectOpen}, in which each user's first job is timed from when the user was due. Gatling's
     * own injection starts the clock when it gets round to the user, which hides the load generator's stalls.
     */
    public static PopulationBuilder onSchedule(String name, ChainBuilder visit, OpenInjectionStep... arrivals) {
        Timetable timetable = new Timetable(List.of(arrivals));
        return scenario(name)
                .exec(session -> session.set(Timetable.DUE, timetable.nextDue()))
                .exec(visit)
                .injectOpen(arrivals);
    }

    /** {@code --max-p99-ms} and {@code --max-error-percent} as assertions. */
    public static List<Assertion> thresholds() {
        List<Assertion> assertions = new ArrayList<>();
        assertions.add(global().failedRequests().percent().lte(plan().maxErrorPercent()));
        Integer maxP99Ms = plan().maxP99Ms();
        if (maxP99Ms != null) {
            assertions.add(global().responseTime().percentile(99).lte(maxP99Ms));
        }
        return assertions;
    }
}
