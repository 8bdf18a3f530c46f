package dev.gridflux.load.launch;

import static java.util.Objects.requireNonNull;

import dev.gridflux.load.net.Transport;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A server in a JVM of its own, on free loopback ports. What it logs after its addresses goes to standard error. */
public final class ServerProcess implements AutoCloseable {
    private static final Pattern ADDRESS = Pattern.compile("(tcp|ws|http)://127\\.0\\.0\\.1:\\d+\\S*");
    private static final Pattern PEAK = Pattern.compile("VmHWM:\\s*(\\d+) kB");
    private static final int START_SECONDS = 120;

    private final Process process;
    private final Map<Transport, URI> addresses = new ConcurrentHashMap<>();
    private final CompletableFuture<Boolean> listening = new CompletableFuture<>();

    private ServerProcess(String heap, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(
                List.of("-Xmx" + heap, "-XX:+ExitOnOutOfMemoryError", "-cp", System.getProperty("java.class.path")));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = ChildProcesses.java(command).redirectErrorStream(true);
        builder.environment().put("GRIDFLUX_LOG_LEVEL", "WARN");
        process = ChildProcesses.start(builder);
        Thread follower = new Thread(this::followOutput, "server-output");
        follower.setDaemon(true);
        follower.start();
        if (!listening.completeOnTimeout(false, START_SECONDS, TimeUnit.SECONDS).join()) {
            close();
            throw new IllegalArgumentException("the server did not start with a heap of " + heap);
        }
    }

    public static ServerProcess gridflux(String heap) throws IOException {
        return new ServerProcess(
                heap, "dev.gridflux.cli.Main", "serve", "--host=127.0.0.1", "--tcp-port=0", "--http-port=0");
    }

    /** Runs a main class that serves through a {@code LineServer}. */
    public static ServerProcess of(Class<?> main, String heap, String... arguments) throws IOException {
        Stream<String> start = Stream.of("-Dlogback.configurationFile=load-logback.xml", main.getName());
        return new ServerProcess(
                heap, Stream.concat(start, Stream.of(arguments)).toArray(String[]::new));
    }

    public URI address(Transport transport) {
        return requireNonNull(addresses.get(transport));
    }

    /** The most memory that the process has had resident, which only Linux tells. */
    public String peakMemory() throws IOException {
        Path status = Path.of("/proc", Long.toString(process.pid()), "status");
        Matcher peak = PEAK.matcher(Files.exists(status) ? Files.readString(status) : "");
        return peak.find() ? Long.parseLong(peak.group(1)) / 1024 + " MiB" : "unknown";
    }

    private void followOutput() {
        try (BufferedReader output = process.inputReader()) {
            for (String line = output.readLine(); line != null; line = output.readLine()) {
                Matcher address = ADDRESS.matcher(line);
                if (!listening.isDone() && address.find()) {
                    URI uri = URI.create(address.group());
                    addresses.put(Transport.of(uri), uri);
                } else if (!isGreeting(line)) {
                    System.err.println("server: " + line);
                }
                if (addresses.size() == Transport.values().length) {
                    listening.complete(true);
                }
            }
        } catch (IOException stopped) {
            // Stopping the process closes the stream.
        }
        listening.complete(false);
    }

    private static boolean isGreeting(String line) {
        return Stream.of("Gridflux ", "Try it", "  echo ", "Draining").anyMatch(line::startsWith);
    }

    @Override
    public void close() {
        ChildProcesses.stop(process);
    }
}
