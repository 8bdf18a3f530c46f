package dev.gridflux.load.launch;

import dev.gridflux.load.gatling.Plan;
import dev.gridflux.load.gatling.Summary;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Doubles or halves the rate until one step has passed and one has failed, and then bisects between them. */
final class CapacitySearch {
    static final int MAX_STEPS = 14;

    /** The search ends when the lowest rate that failed is at most this many times the highest that passed. */
    private static final double PRECISION = 1.1;

    private static final Duration LONGEST_WARM_UP = Duration.ofSeconds(5);

    /** Runs one step, and keeps its report under that name. */
    interface Simulator {
        Summary run(String name, Plan step) throws InterruptedException;
    }

    record Step(String name, double rate, Summary summary) {
        boolean losesOrSpoils() {
            return summary.lost() + summary.wrong() > 0;
        }
    }

    private final Plan plan;
    private final PrintStream terminal;
    private final Simulator simulator;
    private @Nullable Step highestPassed;
    private @Nullable Step lowestFailed;

    CapacitySearch(Plan plan, PrintStream terminal, Simulator simulator) {
        this.plan = plan;
        this.terminal = terminal;
        this.simulator = simulator;
    }

    /** Returns the highest step that passed, or the one that failed the run, with the capacity in its summary. */
    Step run() throws InterruptedException {
        Duration warmUp = Stream.of(plan.duration(), LONGEST_WARM_UP)
                .min(Comparator.naturalOrder())
                .orElseThrow();
        Step last = step("warm-up", Math.max(plan.rate(), 1), warmUp);
        double rate = plan.rate();
        for (int number = 1; number <= MAX_STEPS && rate > 0 && !last.losesOrSpoils(); number++) {
            last = step("step-" + number, rate, plan.duration());
            if (last.summary().passed()) {
                highestPassed = last;
            } else {
                lowestFailed = last;
            }
            rate = nextRate(last.rate());
        }
        return conclude(last);
    }

    private Step step(String name, double rate, Duration duration) throws InterruptedException {
        Summary summary = simulator.run(name, plan.withLoad(rate, duration));
        terminal.printf(
                Locale.ROOT,
                "%-7s at %8.1f/s %s: %s%n",
                name,
                rate,
                summary.passed() ? "passed" : "missed",
                summary.describe());
        return new Step(name, rate, summary);
    }

    /** Zero when the search is over. */
    private double nextRate(double last) {
        if (lowestFailed == null) {
            return 2 * last;
        }
        if (highestPassed == null) {
            return last >= 2 ? last / 2 : 0;
        }
        boolean close = lowestFailed.rate() <= PRECISION * highestPassed.rate();
        return close ? 0 : (lowestFailed.rate() + highestPassed.rate()) / 2;
    }

    private Step conclude(Step last) {
        Step failed = last.losesOrSpoils() ? last : lowestFailed;
        String limit = failed == null ? "none" : failed.summary().failedByGenerator(plan) ? "generator" : "server";
        double rate = highestPassed == null ? 0 : highestPassed.rate();
        if (last.losesOrSpoils()) {
            terminal.println("A result was lost or wrong, which ends the search and fails the run.");
        } else if (highestPassed == null) {
            terminal.println("No rate kept the thresholds.");
        } else {
            terminal.printf(
                    Locale.ROOT,
                    "Capacity: %s%.1f jobs a second%s.%n",
                    limit.equals("server") ? "" : "at least ",
                    rate,
                    plan.targets().size() > 1 ? " on each transport" : "");
        }
        if (failed == null) {
            terminal.println("All " + MAX_STEPS + " steps passed. Start from a higher --rate.");
        } else if (limit.equals("generator")) {
            terminal.println(failed.summary().generator().describe());
        }
        Step shown = highestPassed == null || last.losesOrSpoils() ? last : highestPassed;
        return new Step(shown.name(), shown.rate(), shown.summary().with(new Summary.Capacity(rate, limit)));
    }
}
