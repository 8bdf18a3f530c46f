package dev.gridflux.internal.server;

import static dev.gridflux.testing.Lines.END;
import static dev.gridflux.testing.Lines.WORD;
import static dev.gridflux.testing.Lines.outline;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.gridflux.testing.JdkWebSocket;
import dev.gridflux.testing.Lines;
import dev.gridflux.testing.Programs;
import dev.gridflux.testing.Puppet;
import dev.gridflux.testing.RawClient;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A real nginx on loopback, with the manual's configuration. */
class NginxTest extends ServerFixture {
    private static final String JOB = Puppet.padded(1_000_000, "'size':100000");

    private String http;
    private URI tcp;

    @BeforeEach
    void startBoth(@TempDir Path folder) throws IOException {
        String nginx = Programs.require("/usr/sbin/nginx");
        String streamModule = Programs.require("/usr/lib/nginx/modules/ngx_stream_module.so");
        start(FREE_PORTS.withMaxSpillBytes(100 << 20));
        try (ServerSocket one = freePort();
                ServerSocket other = freePort()) {
            http = "127.0.0.1:" + one.getLocalPort();
            tcp = URI.create("tcp://127.0.0.1:" + other.getLocalPort());
        }
        String manual = ManualPage.sample("proxies.md", "nginx")
                .replace("listen 8080", "listen " + http)
                .replace("listen 8070", "listen " + tcp.getAuthority())
                .replace(":7080;", ":" + server.httpUri().getPort() + ";")
                .replace(":7070;", ":" + server.tcpUri().getPort() + ";")
                .replace(
                        "http {",
                        "http { access_log off; client_body_temp_path body; proxy_temp_path proxy;"
                                + " fastcgi_temp_path unused; uwsgi_temp_path unused; scgi_temp_path unused;");
        Path config = Files.writeString(
                folder.resolve("nginx.conf"),
                "load_module " + streamModule + "; daemon off; master_process off; pid pid; events {}\n" + manual);
        Process process =
                new ProcessBuilder(nginx, "-p", folder.toString(), "-e", "log", "-c", config.toString()).start();
        closeLater(() -> process.destroyForcibly().waitFor());
        await().ignoreExceptions()
                .until(() -> request("http://" + http + "/health/ready", null).statusCode() == 200);
    }

    @Test
    void aPostedBatchGetsEveryResult() throws Exception {
        String body =
                request("http://" + http + "/v1/stream", JOB.repeat(20) + END).body();

        assertThat(outline(Lines.parse(body))).hasSize(21).endsWith("20 ok", "end done");
    }

    @Test
    void aBatchPastTheLimitIsRefused() throws Exception {
        HttpResponse<String> response = request("http://" + http + "/v1/stream", JOB.repeat(27));

        assertThat(response.statusCode()).isEqualTo(413);
        assertThat(response.body()).contains("maxSpillBytes");
    }

    @Test
    void thePlaygroundsWebSocketIsLetIn() {
        JdkWebSocket page =
                closeLater(new JdkWebSocket(URI.create("ws://" + http + "/v1/ws"), "Origin", "http://" + http));

        assertThat(outline(page.send(WORD + END).readToEnd())).containsExactly("1 ok", "end done");
    }

    @Test
    void theJavaClientIsLetInByAnyNameAndAtAnyOfItsAddresses(@TempDir Path folder) throws Exception {
        Path hosts = Files.writeString(folder.resolve("hosts"), "127.0.0.2 my_solver.test\n127.0.0.1 my_solver.test\n");
        Path jobs = Files.writeString(folder.resolve("jobs"), WORD);

        for (String url : List.of("ws://" + http, tcp.toString())) {
            Programs.run(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    "-Djdk.net.hosts.file=" + hosts,
                    "-cp",
                    System.getProperty("java.class.path"),
                    "dev.gridflux.cli.Main",
                    "send",
                    url.replace("127.0.0.1", "my_solver.test"),
                    jobs);
        }
    }

    @Test
    void aHalfCloseOnTcpLosesNothing() throws IOException {
        assertThat(outline(closeLater(new RawClient(tcp))
                        .sendInBackground(JOB, 20, true)
                        .readToEnd()))
                .hasSize(20)
                .endsWith("20 ok");
    }

    private static ServerSocket freePort() throws IOException {
        return new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    }
}
