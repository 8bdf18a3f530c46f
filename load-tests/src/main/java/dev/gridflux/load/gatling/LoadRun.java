package dev.gridflux.load.gatling;

import static java.util.Objects.requireNonNull;

import io.gatling.app.Gatling$;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A simulation that was started with a plan, as {@code load-tests/run} does. A JVM has one at a time. */
public final class LoadRun {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    /** Gatling constructs a simulation without arguments, so this is the only way to it. */
    private static volatile @Nullable LoadRun current;

    private final Plan plan;
    private final Clients clients = new Clients();
    private final Set<Long> earlierThreads =
            LongStream.of(THREADS.getAllThreadIds()).boxed().collect(Collectors.toSet());

    private LoadRun(Plan plan) {
        this.plan = plan;
    }

    /** Runs the simulation of that class name, and writes its report below {@code folder}. */
    public static Summary execute(String simulation, Plan plan, Path folder) throws InterruptedException {
        LoadRun run = new LoadRun(plan);
        current = run;
        try {
            int status = Gatling$.MODULE$.fromArgs(
                    new String[] {"--simulation", simulation, "--results-folder", folder.toString()});
            return run.finish(status == 0);
        } finally {
            run.clients.close();
        }
    }

    private Summary finish(boolean assertionsHeld) throws InterruptedException {
        // Gatling's own threads have ended. Their load shows as lag.
        long busiest = LongStream.of(THREADS.getAllThreadIds())
                .filter(id -> !earlierThreads.contains(id))
                .map(THREADS::getThreadCpuTime)
                .max()
                .orElse(0);
        clients.finish(plan.lostAfter());
        return clients.counts.summarize(assertionsHeld, busiest);
    }

    static boolean isRunning() {
        return current != null;
    }

    static LoadRun current() {
        return requireNonNull(
                current,
                "this needs the options of load-tests/run; elsewhere, use gridflux(uri) and your own assertions");
    }

    Plan plan() {
        return plan;
    }

    Clients clients() {
        return clients;
    }
}
