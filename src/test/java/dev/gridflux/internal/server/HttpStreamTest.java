package dev.gridflux.internal.server;

import static dev.gridflux.testing.Lines.WORD;
import static dev.gridflux.testing.Lines.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.gridflux.testing.Lines;
import dev.gridflux.testing.Puppet;
import dev.gridflux.testing.RawClient;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.http.MediaType;
import org.springframework.http.client.reactive.ReactorClientHttpConnector;
import org.springframework.web.reactive.function.client.WebClient;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Sinks;
import reactor.netty.http.client.HttpClient;
import reactor.test.StepVerifier;
import tools.jackson.databind.JsonNode;

class HttpStreamTest extends StreamContract {
    /** Reads while it writes, which the JDK's client does not. */
    @Override
    List<JsonNode> exchange(String ndjson) {
        return Lines.replies(HttpClient.newConnection()
                        .post()
                        .uri(server.httpUri().resolve("/v1/stream"))
                        .send(Lines.chunks(ndjson, 50_000).map(Unpooled::wrappedBuffer))
                        .responseContent()
                        .asByteArray())
                .collectList()
                .block();
    }

    @Test
    void springsWebClientGetsEachResultBeforeItSendsTheNextJob() {
        Sinks.Many<Map<String, Object>> jobs = Sinks.many().unicast().onBackpressureBuffer();
        jobs.tryEmitNext(Map.of("problem", "queens", "queens", 4, "size", 4));

        Flux<Integer> sizes = WebClient.builder()
                .clientConnector(new ReactorClientHttpConnector(HttpClient.newConnection()))
                .build()
                .post()
                .uri(server.httpUri().resolve("/v1/stream"))
                .contentType(MediaType.APPLICATION_NDJSON)
                .body(jobs.asFlux(), Map.class)
                .retrieve()
                .bodyToFlux(JsonNode.class)
                .map(result -> result.at("/result/board").size())
                .doOnNext(size -> {
                    if (size < 8) {
                        jobs.tryEmitNext(Map.of("problem", "queens", "queens", size + 1, "size", size + 1));
                    } else {
                        jobs.tryEmitComplete();
                    }
                });

        StepVerifier.create(sizes).expectNext(4, 5, 6, 7, 8).verifyComplete();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            200 | 'size':300000
            400 | 'size':-1
            400 | 'size':
            413 | 'size':9000000
            422 | 'hold':true,'timeoutMs':5
            500 | 'bug':true
            """)
    void oneJobsOutcomeIsItsStatus(int status, String members) throws Exception {
        HttpResponse<String> response = request("/v1/job", Puppet.job(members).replace(",", ",\r\n  "));

        assertThat(response.statusCode()).isEqualTo(status);
        assertThat(Lines.parse(response.body()))
                .singleElement()
                .extracting(line -> line.get("status").asString())
                .isEqualTo(status == 200 ? "ok" : "error");
    }

    @Test
    void solvingTimeGoesToTheProblemThatTookIt() throws Exception {
        String endless = json("{'problem':'queens','queens':60,'size':20,'timeoutMs':300}\n");
        exchange(WORD + endless + WORD);
        System.gc();

        await().untilAsserted(() -> assertThat(request("/metrics", null).body())
                .containsPattern("gridflux_solving_seconds_total\\{problem=\"queens\"} (0\\.[3-9]|[1-9]\\d*\\.\\d+\\n)")
                .contains("gridflux_solving_seconds_total{problem=\"escape\"} 0.0\n")
                .contains("process_cpu_time_ns_total", "jvm_gc_pause_seconds_max"));
    }

    @Test
    void oneJobMustBeExactlyOne() throws Exception {
        assertThat(request("/v1/job", "").statusCode()).isEqualTo(400);
        assertThat(request("/v1/job", WORD + WORD).statusCode()).isEqualTo(400);
        assertThat(request("/v1/job", Lines.END).statusCode()).isEqualTo(400);
        assertThat(request("/v1/job", Puppet.padded(3 << 20, "")).statusCode()).isEqualTo(413);
    }

    @Test
    void prettyMetaComesBackOnOneLineWithItsDigits() throws Exception {
        String body = request("/v1/job", Puppet.job("'meta':{\n 'n': 1.50e400,\n 's': 'a  b'\n}"))
                .body();

        assertThat(body).startsWith(json("{'meta':{'n':1.50e400,'s':'a  b'},'line':1,"));
    }

    @Test
    void anHttp10ClientGetsNoChunks() throws IOException {
        RawClient client = closeLater(new RawClient(server.httpUri()))
                .send("POST /v1/job HTTP/1.0\r\nContent-Length: " + WORD.length() + "\r\n\r\n" + WORD);
        client.skipHeaders();

        assertThat(Lines.outline(client.readToEnd())).containsExactly("1 ok");
    }

    @Test
    void aLostRequestStopsItsJob() throws IOException {
        String job = Puppet.job("'hold':true,'search':false,'timeoutMs':300000");
        RawClient client = new RawClient(server.httpUri())
                .send("POST /v1/job HTTP/1.1\r\nHost: localhost\r\nContent-Length: " + job.length() + "\r\n\r\n" + job);
        await().until(() -> puppet.running() == 1);

        client.close();

        awaitNothingLeft();
    }

    @Test
    void explainsAWrongPathMethodOrOrder() throws Exception {
        assertThat(request("/v1/jobs", WORD).statusCode()).isEqualTo(404);
        assertThat(request("/v1/job", null).statusCode()).isEqualTo(405);
        assertThat(request("/v1/job", null).headers().firstValue("Allow")).hasValue("POST, OPTIONS");
        assertThat(request("/v1/info", WORD).headers().firstValue("Allow")).hasValue("GET, HEAD, OPTIONS");
        assertThat(request("/v1/ws", null).statusCode()).isEqualTo(426);
        assertThat(request("/v1/stream?order=random", WORD).body()).contains("input or completion");
        assertThat(request("/v1/stream", "").body()).isEmpty();
    }

    @Test
    void metricsCountJobsAndHoldNoUsersText() throws Exception {
        request("/v1/stream", WORD + WORD + json("{'problem':'my-secret'}\n"));

        assertThat(request("/metrics", null).body())
                .contains("gridflux_jobs_total{outcome=\"ok\",problem=\"wordsearch\"} 2.0")
                .contains("gridflux_jobs_total{outcome=\"invalid_job\",problem=\"unknown\"} 1.0")
                .contains(
                        "gridflux_stage_seconds_bucket{stage=\"queue\"",
                        "gridflux_memory_used_bytes",
                        "gridflux_connections 1.0")
                .doesNotContain("my-secret");
        assertThat(Lines.JSON
                        .readTree(request("/v1/info", null).body())
                        .at("/limits/maxLineBytes")
                        .asInt())
                .isEqualTo(2 << 20);
    }
}
