package dev.gridflux.load.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gridflux.load.gatling.LoadRun;
import dev.gridflux.load.gatling.Plan;
import dev.gridflux.load.gatling.Summary;
import dev.gridflux.load.work.Jobs;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.net.ProxySelector;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The main class of Gatling's JVM: {@code SCENARIO SIMULATION FOLDER}. See {@link GatlingProcess}. */
public final class GatlingMain {
    static final String PLAN = "plan.json";
    static final String SUMMARY = "summary.json";

    private final PrintStream terminal = System.out;
    private final String simulation;
    private final Path folder;
    private final Plan plan;

    private GatlingMain(String simulation, Path folder) {
        this.simulation = simulation;
        this.folder = folder;
        plan = Jobs.JSON.readValue(folder.resolve(PLAN), Plan.class);
    }

    public static void main(String[] arguments) {
        // A proxy would resolve the names that this JVM cannot.
        ProxySelector.setDefault(ProxySelector.of(null));
        int status;
        try {
            status = new GatlingMain(arguments[1], Path.of(arguments[2])).run(Scenario.valueOf(arguments[0]));
        } catch (Exception e) {
            Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
            if (cause instanceof IllegalArgumentException) {
                System.err.println(cause.getMessage());
            } else {
                e.printStackTrace();
            }
            status = Commands.COULD_NOT_START;
        }
        System.exit(status);
    }

    private int run(Scenario scenario) throws IOException, InterruptedException {
        Summary summary;
        Path reported;
        if (scenario == Scenario.CAPACITY) {
            // Gatling's tables would bury the line that each step prints.
            System.setOut(new PrintStream(folder.resolve("output.txt").toFile(), UTF_8));
            // All steps share this JVM, so that only the warm-up pays for a cold compiler.
            CapacitySearch.Step found = new CapacitySearch(
                            plan, terminal, (name, step) -> LoadRun.execute(simulation, step, folder.resolve(name)))
                    .run();
            summary = found.summary();
            reported = folder.resolve(found.name());
        } else {
            summary = simulate();
            reported = folder;
        }
        Jobs.JSON.writeValue(folder.resolve(SUMMARY), summary);
        terminal.printf(
                "%s %s. Report: %s%n",
                scenario == Scenario.CUSTOM ? simulation : scenario,
                summary.passed() ? "passed" : "FAILED",
                report(reported));
        return summary.passed() ? 0 : 1;
    }

    private Summary simulate() throws InterruptedException {
        Summary summary = LoadRun.execute(simulation, plan, folder);
        terminal.printf("%n%s%n", summary.describe());
        if (summary.failedByGenerator(plan)) {
            terminal.println(summary.generator().describe());
        }
        return summary;
    }

    private static String report(Path below) throws IOException {
        try (Stream<Path> files = Files.find(below, 2, (file, attributes) -> file.endsWith("index.html"))) {
            return files.findFirst().map(Path::toString).orElse("none");
        }
    }
}
