package dev.gridflux.cli;

import static dev.gridflux.testing.Lines.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.gridflux.cli.input.GzipFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The command and its servers as processes of their own, which are killed. */
@Timeout(300)
class KilledBatchTest {
    private static final int JOBS = 6000;

    @TempDir
    Path folder;

    private final List<Process> processes = new ArrayList<>();

    @AfterEach
    void stopThem() {
        processes.forEach(process -> process.destroyForcibly().onExit().join());
    }

    private Process start(Object... args) throws IOException {
        Stream<Object> java = Stream.of(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                "-Xmx256m",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName());
        Process process = new ProcessBuilder(Stream.concat(java, Stream.of(args))
                        .map(String::valueOf)
                        .toList())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(
                        ProcessBuilder.Redirect.appendTo(folder.resolve("log").toFile()))
                .start();
        processes.add(process);
        return process;
    }

    private Process serve(int port) throws IOException {
        return start("serve", "--host", "127.0.0.1", "--tcp-port", port, "--http-port", 0);
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    /** Each twentieth job runs into its deadline, so the batch takes a while on any machine. */
    private static String job(int number) {
        return json(
                number % 20 == 0
                        ? "{'problem':'queens','input':'60 20','timeoutMs':20}\n"
                        : "{'problem':'wordsearch','grid':['" + (10_000 + number) + "'],'from':[0,0],'to':[4,0]}\n");
    }

    private static void awaitGrowth(Path file, long bytes) {
        long before = file.toFile().length();
        await().atMost(Duration.ofMinutes(2))
                .pollInterval(Duration.ofMillis(5))
                .until(() -> file.toFile().length() > before + bytes);
    }

    @ParameterizedTest
    @ValueSource(strings = {"out.ndjson", "out.ndjson.gz"})
    void killedAtRandomMomentsItGetsTheResultsOfACleanRun(String name) throws Exception {
        String text = IntStream.range(0, JOBS).mapToObj(KilledBatchTest::job).collect(joining());
        Path jobs = Files.writeString(folder.resolve("jobs.ndjson"), text);
        Path out = folder.resolve(name);
        Path failed = folder.resolve("failed.ndjson");
        int[] ports = {freePort(), freePort()};
        Process[] servers = {serve(ports[0]), serve(ports[1])};
        String urls = "tcp://127.0.0.1:" + ports[0] + ",tcp://127.0.0.1:" + ports[1];
        Object[] send = {"send", urls, jobs, "--out", out, "--resume", "--failed", failed, "--retry-for-ms", 200_000};
        Random random = new Random(15);
        int step = name.endsWith(".gz") ? 2000 : 20_000;

        for (int round = 0; round < 2; round++) {
            Process command = start(send);
            awaitGrowth(out, random.nextInt(step));
            int victim = random.nextInt(servers.length);
            servers[victim].destroyForcibly().waitFor();
            servers[victim] = serve(ports[victim]);
            awaitGrowth(out, random.nextInt(step));
            command.destroyForcibly().waitFor();
            cutAndPad(out, random);
            killBeforeItsFirstResult(jobs, out);
        }
        Process interrupted = start("run", jobs, "--out", out, "--resume");
        awaitGrowth(out, random.nextInt(step));
        interrupted.destroy();
        interrupted.waitFor();
        assertThat(unpacked(out)).endsWith("}\n");
        assertThat(folder.resolve("log")).content().containsPattern("interrupted after \\d+ results; .* --resume");

        assertThat(start(send).waitFor()).isEqualTo(1);
        assertThat(unpacked(out)).isEqualTo(Run.of(text, "run").out());
        assertThat(failed).hasContent(job(0).repeat(JOBS / 20));
    }

    private static void cutAndPad(Path file, Random random) throws IOException {
        try (RandomAccessFile bytes = new RandomAccessFile(file.toFile(), "rw")) {
            bytes.setLength(bytes.length() - random.nextLong(bytes.length() / 4));
            bytes.setLength(bytes.length() + random.nextLong(2) * random.nextInt(5000));
        }
    }

    /** The server accepts and never greets. The command connects only once it has opened its files. */
    private void killBeforeItsFirstResult(Path jobs, Path out) throws Exception {
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Process command = start("send", "tcp://127.0.0.1:" + silent.getLocalPort(), jobs, "--out", out, "--resume");
            try (Socket connected = silent.accept()) {
                command.destroyForcibly().waitFor();
            }
        }
    }

    private static String unpacked(Path file) throws IOException {
        try (InputStream in = GzipFile.unpackIfPacked(Files.newInputStream(file), file.toString())) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    @Test
    void resultsAndJobsTooLongForTheHeapPassThrough() throws Exception {
        String field = Run.of("", "generate", "escape", "--size", 3400, "--kind", "serpentine", "--moves", "", "--bits")
                .out();
        String tooLong = json("{'problem':'escape','grid':'" + "O".repeat(50 << 20) + "'}\n");
        Path jobs = Files.writeString(folder.resolve("jobs.ndjson"), job(1) + tooLong + field);
        Path out = folder.resolve("out.ndjson");
        Path failed = folder.resolve("failed.ndjson");
        Object[] run = {"run", jobs, "--out", out, "--resume", "--failed", failed, "--retry-failed"};

        for (int round = 0; round < 2; round++) {
            assertThat(start(run).waitFor())
                    .as(Files.readString(folder.resolve("log")))
                    .isEqualTo(1);

            List<String> results = Files.readAllLines(out);
            assertThat(results).hasSize(3);
            assertThat(results.get(1)).contains("too_large");
            assertThat(results.get(2).length()).isGreaterThan(60_000_000);
            assertThat(Files.readString(failed).equals(tooLong)).isTrue();
        }
    }
}
