package dev.gridflux.load.launch;

import dev.gridflux.load.gatling.Plan;
import dev.gridflux.load.gatling.Summary;
import dev.gridflux.load.net.Target;
import dev.gridflux.load.work.Jobs;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs {@link GatlingMain} in a JVM that has Gatling's libraries and can resolve no name but its targets', which keeps
 * Gatling's version check at home. The two exchange files in the run's folder.
 */
final class GatlingProcess {
    private static final Path ROOT = Path.of(System.getProperty("gridflux.root"));
    private static final Path TARGET = ROOT.resolve("load-tests/tools/target");

    private final Scenario scenario;
    private final Path folder;
    private Redirect output = Redirect.INHERIT;

    GatlingProcess(Scenario scenario) throws IOException {
        this.scenario = scenario;
        folder = Files.createTempDirectory(
                Files.createDirectories(ROOT.resolve("load-tests/target/gatling")), scenario + "-");
    }

    /** Sends what Gatling prints to a file, and returns that. */
    Path redirectOutput() {
        Path file = folder.resolve("output.txt");
        output = Redirect.to(file.toFile());
        return file;
    }

    /** Compiles a user's simulation, and returns the name of its class. */
    String compile(Path source) throws IOException {
        if (!Files.isReadable(source)) {
            throw new IllegalArgumentException("cannot read " + source);
        }
        ToolProvider javac = ToolProvider.findFirst("javac")
                .orElseThrow(() -> new IllegalArgumentException("compiling a simulation takes a JDK"));
        Path classes = Files.createDirectories(folder.resolve("classes"));
        String[] arguments = {
            "-proc:none", "-encoding", "UTF-8", "-cp", classPath(), "-d", classes.toString(), source.toString()
        };
        if (javac.run(System.out, System.err, arguments) != 0) {
            throw new IllegalArgumentException(source + " does not compile");
        }
        String classFile = source.getFileName().toString().replaceFirst("java$", "class");
        try (Stream<Path> files = Files.walk(classes)) {
            return files.filter(file -> file.endsWith(classFile))
                    .map(file -> classes.relativize(file).toString().replace(File.separatorChar, '.'))
                    .map(name -> name.replaceFirst("\\.class$", ""))
                    .findFirst()
                    .orElseThrow(() -> new IllegalArgumentException(source + " has no class of its own name"));
        }
    }

    /** Returns the exit status of {@code load-tests/run}. */
    int run(String simulation, Plan plan, @Nullable String token) throws IOException, InterruptedException {
        Jobs.JSON.writeValue(folder.resolve(GatlingMain.PLAN), plan);
        ProcessBuilder builder = ChildProcesses.java(List.of(
                        "-Xmx3g",
                        "--add-opens=java.base/java.lang=ALL-UNNAMED",
                        "-Djdk.net.hosts.file=" + Files.write(folder.resolve("hosts"), hosts(plan)),
                        "-Dlogback.configurationFile=load-logback.xml",
                        "-cp",
                        classPath(),
                        GatlingMain.class.getName(),
                        scenario.name(),
                        simulation,
                        folder.toString()))
                .inheritIO()
                .redirectOutput(output);
        if (token != null) {
            builder.environment().put("GRIDFLUX_TOKEN", token);
        }
        int status = ChildProcesses.start(builder).waitFor();
        return status == 0 || status == Commands.COULD_NOT_START ? status : 1;
    }

    Summary summary() {
        Path file = folder.resolve(GatlingMain.SUMMARY);
        return Files.exists(file) ? Jobs.JSON.readValue(file, Summary.class) : Summary.NOT_STARTED;
    }

    /** The product's jar comes after Gatling, so that Gatling gets the Netty that it was built with. */
    private String classPath() throws IOException {
        return String.join(
                File.pathSeparator,
                folder.resolve("classes").toString(),
                TARGET.resolve("classes").toString(),
                Files.readString(TARGET.resolve("gatling.classpath")).strip(),
                ROOT.resolve("target/gridflux.jar").toString());
    }

    private static List<String> hosts(Plan plan) {
        List<String> lines = new ArrayList<>();
        for (URI uri : Stream.concat(plan.targets().stream(), Stream.of(plan.slowReaderTarget()))
                .toList()) {
            String host = new Target(uri).host();
            try {
                lines.add(InetAddress.getByName(host).getHostAddress() + " " + host);
            } catch (UnknownHostException e) {
                throw new IllegalArgumentException("cannot use " + uri + ": the name " + host + " is unknown");
            }
        }
        return lines;
    }
}
