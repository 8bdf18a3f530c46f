package dev.gridflux;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.gridflux.api.JobServer;
import dev.gridflux.api.ServerSettings;
import dev.gridflux.api.SolverSettings;
import dev.gridflux.testing.Certificate;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The client is a process of its own, since only then can a file stand for the name server. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "it needs the loopback addresses past 127.0.0.1")
class ServersBehindANameTest {
    private static final byte[] JOBS =
            "{\"problem\":\"queens\",\"queens\":9,\"size\":8}\n".repeat(40).getBytes(UTF_8);

    @TempDir
    Path folder;

    private final List<Pod> pods = new ArrayList<>();
    private Certificate certificate;
    private Process send;
    private int sent;

    private record Pod(String address, JobServer server, MeterRegistry meters) {
        double answered() {
            return meters.get("gridflux.jobs").counters().stream()
                    .mapToDouble(Counter::count)
                    .sum();
        }
    }

    @BeforeEach
    void makeCertificate() throws Exception {
        certificate = Certificate.make(folder, "pods", Certificate.EC, "DNS:solvers.test");
    }

    @AfterEach
    void stop() {
        if (send != null) {
            send.destroyForcibly();
        }
        pods.forEach(pod -> pod.server.close());
    }

    @ParameterizedTest
    @ValueSource(strings = {"tls", "wss"})
    void theyScaleUpAndRollOverWithNoJobLost(String scheme) throws Exception {
        Pod first = startPod();
        list("solvers.test", first);
        startSending(scheme, "solvers.test");
        feedUntilItAnswers(first);

        Pod second = startPod();
        list("solvers.test", first, second);
        feedUntilItAnswers(second);

        Pod third = startPod();
        list("solvers.test", second, third);
        first.server.close();
        feedUntilItAnswers(third);
        list("nothing.test", third);
        second.server.close();
        feed();
        send.getOutputStream().close();

        assertThat(send.waitFor()).as(Files.readString(folder.resolve("err"))).isZero();
        assertThat(Files.readAllLines(folder.resolve("out")))
                .hasSize(sent)
                .allMatch(line -> line.contains("\"pawns\":1"));
    }

    @Test
    void theCertificateMustBeForTheName() throws Exception {
        list("other.test", startPod(), startPod());
        startSending("tls", "other.test");
        feed();
        send.getOutputStream().close();

        assertThat(send.waitFor()).isNotZero();
        assertThat(folder.resolve("err")).content().contains("other.test", "127.0.0.2");
        assertThat(pods).map(Pod::answered).containsOnly(0.0);
    }

    private Pod startPod() {
        String address = "127.0.0." + (pods.size() + 1);
        MeterRegistry meters = new SimpleMeterRegistry();
        JobServer server = Gridflux.serve(ServerSettings.defaults()
                .withHost(address)
                .withTcpPort(pods.isEmpty() ? 0 : port("tls"))
                .withHttpPort(pods.isEmpty() ? 0 : port("wss"))
                .withTls(certificate.cert(), certificate.key())
                .withSolver(SolverSettings.defaults().withMemoryBytes(32 << 20).withMeterRegistry(meters)));
        pods.add(new Pod(address, server, meters));
        return pods.get(pods.size() - 1);
    }

    private int port(String scheme) {
        JobServer first = pods.get(0).server;
        return (scheme.equals("tls") ? first.tcpUri() : first.httpUri()).getPort();
    }

    private void list(String name, Pod... listed) throws IOException {
        String lines =
                Stream.of(listed).map(pod -> pod.address + " " + name + "\n").collect(Collectors.joining());
        Files.move(Files.writeString(folder.resolve("next"), lines), folder.resolve("hosts"), ATOMIC_MOVE);
    }

    private void startSending(String scheme, String name) throws IOException {
        send = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Djdk.net.hosts.file=" + folder.resolve("hosts"),
                        "-cp",
                        System.getProperty("java.class.path"),
                        "dev.gridflux.cli.Main",
                        "send",
                        "dns+" + scheme + "://" + name + ":" + port(scheme),
                        "--ca-file",
                        certificate.cert().toString())
                .redirectOutput(folder.resolve("out").toFile())
                .redirectError(folder.resolve("err").toFile())
                .start();
    }

    private void feedUntilItAnswers(Pod pod) {
        await().atMost(Duration.ofSeconds(60)).pollInSameThread().until(() -> {
            feed();
            return pod.answered() > 0;
        });
    }

    private void feed() throws IOException {
        send.getOutputStream().write(JOBS);
        send.getOutputStream().flush();
        sent += 40;
    }
}
