package dev.gridflux.internal.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.gridflux.api.Limits;
import dev.gridflux.api.SolverSettings;
import dev.gridflux.internal.Problems;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Workers against a real broker. Those that get signals are child JVMs, and the rest are threads. */
@Timeout(240)
class WorkerTest {
    private static final JsonMapper JSON = new JsonMapper();
    private static final HttpClient HTTP = HttpClient.newHttpClient();
    private static final String PLAIN = "org.apache.kafka.common.security.plain.PlainLoginModule required ";

    @TempDir
    static Path folder;

    private static int port;
    private static int saslPort;
    private static OAuthServer oauth;
    private static Jvm broker;

    private final Deque<AutoCloseable> started = new ArrayDeque<>();
    private Topics topics;

    @BeforeAll
    static void choosePortsAndStartBroker() throws Exception {
        oauth = new OAuthServer();
        port = LocalBroker.bindAndRelease(0);
        saslPort = LocalBroker.bindAndRelease(0);
        startBroker();
    }

    private static void startBroker() throws IOException {
        int controller = LocalBroker.bindAndRelease(0);
        List<String> args = new ArrayList<>(List.of(
                String.valueOf(port),
                folder.toString(),
                "group.min.session.timeout.ms=1000",
                "controller.quorum.voters=1@127.0.0.1:" + controller,
                "listeners=PLAINTEXT://127.0.0.1:%d,SASL_PLAINTEXT://127.0.0.1:%d,CONTROLLER://127.0.0.1:%d"
                        .formatted(port, saslPort, controller),
                "listener.security.protocol.map=PLAINTEXT:PLAINTEXT,SASL_PLAINTEXT:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT",
                "sasl.enabled.mechanisms=PLAIN,OAUTHBEARER",
                "listener.name.sasl_plaintext.plain.sasl.jaas.config=" + PLAIN + "user_ana=\"sesame\";"));
        args.addAll(oauth.brokerSettings());
        broker = new Jvm(folder, oauth.jvmOption(), LocalBroker.class.getName(), args);
        broker.awaitLog("Kafka is listening");
    }

    @AfterAll
    static void stopBroker() {
        broker.close();
        oauth.close();
    }

    @AfterEach
    void stopEverythingElse() throws Exception {
        while (!started.isEmpty()) {
            started.pop().close();
        }
    }

    @Test
    void everyJobIsAnsweredThoughAWorkerIsKilledAndTheBrokerRestarts() throws Exception {
        createTopics(4, Map.of());
        String config = "kafka:\n  session.timeout.ms: 4000\n  heartbeat.interval.ms: 500\n";
        Jvm victim = child(port, config);
        Jvm survivor = child(port, config, "--http-port", "0");
        String http = survivor.awaitLog("metrics are at (\\S+)");
        topics.awaitMembers(2);

        // Each partition has a search in the middle, so the kill finds jobs both answered and not.
        int perPartition = 1500;
        for (int id = 0; id < 4 * perPartition; id++) {
            topics.send(id % 4, id / 4 == 1000 ? search(id, 1500) : corridor(id, lengthOf(id)));
        }
        topics.flush();
        topics.awaitResults(3000);
        victim.close();
        assertThat(topics.committed()).isLessThan(4L * perPartition);

        broker.terminate();
        await().atMost(Jvm.PATIENCE).until(() -> get(http + "/health/ready").statusCode() == 503);
        assertThat(get(http + "/health/live").statusCode()).isEqualTo(200);
        startBroker();

        List<ConsumerRecord<String, String>> results = topics.resultsOnceCommitted(4L * perPartition);
        System.out.println("Duplicates among " + results.size() + " results: " + (results.size() - 4 * perPartition));
        assertThat(results).allSatisfy(result -> {
            int id = id(result);
            assertThat(outcome(result)).isEqualTo(id / 4 == 1000 ? "timeout" : "length " + lengthOf(id));
        });
        assertThat(results.stream().collect(groupingBy(ConsumerRecord::partition)))
                .hasSize(4)
                .allSatisfy((partition, own) -> assertThat(
                                own.stream().map(WorkerTest::id).distinct().toList())
                        .isEqualTo(IntStream.range(0, perPartition)
                                .mapToObj(at -> 4 * at + partition)
                                .toList()));
        await().atMost(Jvm.PATIENCE).until(() -> get(http + "/health/ready").statusCode() == 200);
        assertThat(survivor.log()).containsOnlyOnce("No Kafka broker answers");
        assertThat(survivor.log().lines()).hasSizeLessThan(30);
    }

    @Test
    void sigtermFinishesWhatItCanAndLeavesTheRestToTheNextWorker() throws Exception {
        createTopics(2, Map.of());
        topics.send(0, corridor(0, 3));
        topics.send(0, search(1, 9000));
        topics.send(0, corridor(2, 4));
        topics.send(1, corridor(3, 5));
        topics.send(1, search(4, 1500));
        topics.flush();
        Jvm first = child(saslPort, login("sesame"), "--drain-timeout-ms=3500");
        topics.awaitResults(2);

        assertThat(first.terminate()).isEqualTo(143);

        assertThat(first.log()).doesNotContain("WARN", "ERROR", "sesame");
        assertThat(topics.results()).map(WorkerTest::id).containsExactlyInAnyOrder(0, 3, 4);
        assertThat(topics.committed()).isEqualTo(3);
        Limits impatient = Limits.defaults().withTimeout(Duration.ofMillis(100)).withMaxTimeout(Duration.ofMillis(500));
        thread(SolverSettings.defaults().withLimits(impatient), Map.of());
        assertThat(topics.resultsOnceCommitted(5))
                .map(result -> id(result) + " " + outcome(result))
                .containsExactlyInAnyOrder("0 length 3", "1 timeout", "2 length 4", "3 length 5", "4 timeout");
    }

    @Test
    void aKeepIsInEffectForTheLaterRecordsOfItsPartition() throws Exception {
        createTopics(1, Map.of());
        String row = "\"" + "O".repeat(700) + "\"";
        String keep = "{\"problem\":\"escape\",\"op\":\"keep\",\"grid\":[" + (row + ",").repeat(699) + row + "]}";
        String query = "{\"problem\":\"escape\",\"kept\":\"%s\",\"start\":[1,1],\"goal\":[1,3]}";
        topics.send(0, keep);
        for (int count = 0; count < 300; count++) {
            topics.send(0, query.formatted(Problems.keptName(keep.getBytes(UTF_8))));
        }
        topics.send(0, query.formatted("elsewhere"));
        topics.flush();
        thread(SolverSettings.defaults(), Map.of());

        List<ConsumerRecord<String, String>> results = topics.resultsOnceCommitted(302);
        assertThat(results.subList(1, 301)).map(WorkerTest::outcome).containsOnly("length 3");
        assertThat(results.get(301).value()).contains("not_kept", "use the op routes");
    }

    @Test
    void aLongSearchPausesItsPartitionAloneAndKeepsTheWorkerInItsGroup() throws Exception {
        createTopics(2, Map.of());
        Jvm worker = child(
                port,
                "memoryBytes: 16777216\ntoken: hush\nhttpPort: 0\nkafka:\n  consumer:\n    max.poll.interval.ms: 3000\n");
        String metrics = worker.awaitLog("metrics are at (\\S+)") + "/metrics";
        List<String> members = topics.awaitMembers(1);
        topics.send(0, search(0, 8000));
        for (int id = 1; id < 100; id++) {
            topics.send(new ProducerRecord<>(topics.jobs, 0, "k".repeat(200_000), corridor(id, 2)));
        }
        topics.flush();
        topics.send(1, corridor(100, 2));

        assertThat(topics.awaitResults(1)).map(WorkerTest::id).containsExactly(100);
        assertThat(get(metrics).statusCode()).isEqualTo(401);
        await().atMost(Jvm.PATIENCE)
                .untilAsserted(() -> assertThat(
                                get(metrics, "Authorization", "Bearer hush").body())
                        .contains("gridflux_kafka_lag 100.0", "gridflux_kafka_paused_partitions 1.0")
                        .containsPattern("gridflux_kafka_fetched_bytes [12]\\d{6}\\.0"));
        assertThat(topics.resultsOnceCommitted(101)).hasSize(101);
        assertThat(topics.awaitMembers(1)).isEqualTo(members);
    }

    @ParameterizedTest
    @ValueSource(strings = {"classic", "consumer"})
    void aWorkerThatJoinsAndLeavesRepeatsNothing(String protocol) throws Exception {
        createTopics(2, Map.of());
        Map<String, String> kafka = protocol.equals("classic")
                ? Map.of("heartbeat.interval.ms", "300")
                : Map.of("group.protocol", protocol);
        thread(SolverSettings.defaults(), kafka);
        topics.awaitMembers(1);
        AtomicBoolean enough = new AtomicBoolean();
        CompletableFuture<Integer> sent = CompletableFuture.supplyAsync(() -> {
            int id = 0;
            for (; !enough.get(); id++) {
                topics.send(id % 2, corridor(id, 2));
                LockSupport.parkNanos(1_000_000);
            }
            return id;
        });
        try (AutoCloseable second = thread(SolverSettings.defaults(), kafka)) {
            topics.awaitMembers(2);
            topics.awaitResults(topics.results().size() + 200);
        } finally {
            enough.set(true);
        }

        assertThat(topics.resultsOnceCommitted(sent.get()).stream()
                        .map(WorkerTest::id)
                        .sorted()
                        .toList())
                .isEqualTo(IntStream.range(0, sent.get()).boxed().toList());
    }

    @Test
    void everyRecordGetsAResultWithItsKeyAndHeaders() throws Exception {
        createTopics(1, Map.of());
        String[] jobs = {
            null,
            "",
            "\n",
            "not json",
            "{\"end\":true}",
            corridor(0, 2) + "\n" + corridor(0, 2),
            " ".repeat(5000),
            "\uFEFF" + corridor(0, 2).replace(",", ",\r\n") + "\r\n"
        };
        List<Header> headers = List.of(new RecordHeader("trace", new byte[] {0, -1}), new RecordHeader("trace", null));
        for (int at = 0; at < jobs.length; at++) {
            topics.send(new ProducerRecord<>(topics.jobs, 0, "key" + at, jobs[at], headers));
        }
        thread(SolverSettings.defaults().withLimits(Limits.defaults().withMaxLineBytes(4096)), Map.of());

        List<ConsumerRecord<String, String>> results = topics.resultsOnceCommitted(jobs.length);

        assertThat(results)
                .map(WorkerTest::outcome)
                .containsExactly(
                        "malformed_json",
                        "malformed_json",
                        "malformed_json",
                        "malformed_json",
                        "invalid_job",
                        "malformed_json",
                        "too_large",
                        "length 2");
        assertThat(results).allSatisfy(result -> {
            assertThat(result.key()).isEqualTo("key" + result.offset());
            assertThat(result.headers()).containsExactlyElementsOf(headers);
            assertThat(result.value()).doesNotContain("\"line\"", "\n");
        });
    }

    @Test
    void abortedJobsAreSkippedAndTheCommitPassesTheMarkers() throws Exception {
        createTopics(1, Map.of());
        thread(SolverSettings.defaults(), Map.of());
        try (KafkaProducer<String, String> upstream = topics.producer("transactional.id", topics.group)) {
            upstream.initTransactions();
            for (int id = 0; id < 4; id++) {
                upstream.beginTransaction();
                upstream.send(new ProducerRecord<>(topics.jobs, corridor(id, 2)))
                        .get();
                if (id % 2 == 0) {
                    upstream.commitTransaction();
                } else {
                    upstream.abortTransaction();
                }
            }
        }

        assertThat(topics.resultsOnceCommitted(8)).map(WorkerTest::id).containsExactly(0, 2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"producer", "uncompressed"})
    void aResultThatDoesNotFitBecomesTooLargeInItsPlace(String topicCompression) throws Exception {
        createTopics(1, Map.of("max.message.bytes", "20000", "compression.type", topicCompression));
        thread(SolverSettings.defaults(), Map.of("producer.max.request.size", "2000000"));
        // The routes take about 25 kB, 1.7 MB and 3.4 MB, and the first fits only if it stays compressed.
        Map<Integer, Integer> lengths = Map.of(500, 2800, 1000, 160_000, 1001, 160_000, 1500, 300_000);
        for (int id = 0; id < 2000; id++) {
            topics.send(0, corridor(id, lengths.getOrDefault(id, 30)));
        }
        SplittableRandom random = new SplittableRandom(1);
        byte[] noise = new byte[30_000];
        random.nextBytes(noise);
        topics.send(
                new ProducerRecord<>(topics.jobs, 0, "key", corridor(2000, 2), List.of(new RecordHeader("h", noise))));
        topics.send(new ProducerRecord<>(topics.jobs, 0, HexFormat.of().formatHex(noise), corridor(2001, 2)));

        List<ConsumerRecord<String, String>> results = topics.resultsOnceCommitted(2002);

        assertThat(results.stream().map(WorkerTest::id).toList())
                .isEqualTo(IntStream.range(0, 2002).boxed().toList());
        assertThat(results)
                .filteredOn(result -> outcome(result).equals("length 30"))
                .hasSize(1996);
        assertThat(outcome(results.get(500)))
                .isEqualTo(topicCompression.equals("producer") ? "length 2800" : "too_large");
        assertThat(results.get(1000).value())
                .startsWith(
                        "{\"id\":1000,\"meta\":{\"status\":1.50},\"status\":\"error\",\"error\":{\"code\":\"too_large\"")
                .contains("max.message.bytes", "\\\"path\\\":false");
        assertThat(results.get(1500).value()).contains("too_large", "max.request.size", "\\\"path\\\":false");
        assertThat(results.get(2000).key()).isEqualTo("key");
        assertThat(results.get(2000).value()).contains("too_large", "job's headers were left out");
        assertThat(results.get(2001).value()).contains("too_large", "key and headers were left out");
    }

    @Test
    void aResultLongerThanASegmentIsTooLarge() throws Exception {
        createTopics(1, Map.of("max.message.bytes", "8000000", "segment.bytes", "1048576"));
        thread(SolverSettings.defaults(), Map.of("compression.type", "none", "producer.max.request.size", "8000000"));
        topics.send(0, corridor(0, 160_000));
        topics.send(0, corridor(1, 2));

        assertThat(topics.resultsOnceCommitted(2)).map(WorkerTest::outcome).containsExactly("too_large", "length 2");
    }

    @Test
    void aLimitThatIsLoweredUnderARunningWorkerLosesNoJob() throws Exception {
        createTopics(1, Map.of());
        thread(SolverSettings.defaults(), Map.of("compression.type", "none"));
        // Long enough for the worker to have read the first limit.
        topics.send(0, search(0, 1500));
        topics.resultsOnceCommitted(1);
        topics.limitResults(5000);
        for (int id = 1; id < 50; id++) {
            topics.send(0, corridor(id, id == 40 ? 5000 : 2));
        }

        List<ConsumerRecord<String, String>> results = topics.resultsOnceCommitted(50);

        assertThat(results.stream().map(WorkerTest::id).distinct()).hasSize(50);
        assertThat(results)
                .filteredOn(result -> id(result) == 40)
                .map(WorkerTest::outcome)
                .containsExactly("too_large");
    }

    @ParameterizedTest
    @ValueSource(strings = {"classic", "consumer"})
    void aPollIsBoundedInBytesAndSkipsNothing(String protocol) throws Exception {
        createTopics(2, Map.of());
        for (int id = 0; id < 20; id++) {
            topics.send(id % 2, " ".repeat(600_000));
        }
        topics.flush();
        PollByteLimiter pollLimiter = new PollByteLimiter();
        List<String> seen = new ArrayList<>();

        try (var consumer = pollLimiter.consumer(Map.of(
                "bootstrap.servers",
                "127.0.0.1:" + port,
                "auto.offset.reset",
                "earliest",
                "fetch.max.wait.ms",
                "50",
                "group.protocol",
                protocol))) {
            consumer.assign(List.of(new TopicPartition(topics.jobs, 0), new TopicPartition(topics.jobs, 1)));
            while (seen.size() < 20) {
                var polled = pollLimiter.poll(consumer, Jvm.PATIENCE);
                assertThat(polled.count()).isBetween(1, 2);
                polled.forEach(job -> seen.add(job.partition() + "@" + job.offset()));
                polled.nextOffsets()
                        .forEach((partition, next) ->
                                assertThat(seen).contains(partition.partition() + "@" + (next.offset() - 1)));
            }
        }

        assertThat(seen).hasSize(20).doesNotHaveDuplicates();
    }

    @Test
    void aRefusedLoginEndsTheWorkerWithoutShowingThePassword() throws Exception {
        createTopics(1, Map.of());

        Jvm worker = child(saslPort, login("barley"));

        assertThat(worker.exitStatus()).isEqualTo(2);
        assertThat(worker.log())
                .contains("gridflux worker: Authentication failed")
                .doesNotContain("barley", "\tat ");
    }

    @Test
    void logsInWithATokenFromAnOAuthServer() throws Exception {
        createTopics(1, Map.of());
        topics.send(0, corridor(0, 3));

        Jvm worker = child(saslPort, oauth.workerConfig());

        worker.awaitLog("Answering the jobs");
        assertThat(topics.awaitResults(1)).map(WorkerTest::outcome).containsExactly("length 3");
        assertThat(worker.log()).doesNotContain("sesame");
    }

    private void createTopics(int partitions, Map<String, String> resultsConfig) throws Exception {
        topics = new Topics("127.0.0.1:" + port, partitions, resultsConfig);
        started.push(topics);
    }

    private Jvm child(int brokerPort, String config, String... flags) throws IOException {
        Path file = Files.writeString(Files.createTempFile(folder, "worker", ".yaml"), config);
        List<String> args = new ArrayList<>(List.of(
                "worker",
                "--bootstrap=127.0.0.1:" + brokerPort,
                "--jobs=" + topics.jobs,
                "--results=" + topics.results,
                "--group=" + topics.group,
                "--config=" + file));
        args.addAll(List.of(flags));
        Jvm worker = new Jvm(folder, oauth.jvmOption(), "dev.gridflux.cli.Main", args);
        started.push(worker);
        return worker;
    }

    private AutoCloseable thread(SolverSettings solver, Map<String, String> kafka) {
        WorkerSettings settings = new WorkerSettings(
                "127.0.0.1:" + port,
                topics.jobs,
                topics.results,
                topics.group,
                new KafkaSettings(kafka),
                solver,
                Duration.ofSeconds(20));
        Worker worker = new Worker(Problems.CATALOG, settings, null);
        Future<?> running = CompletableFuture.runAsync(worker::run, task -> new Thread(task).start());
        started.push(() -> {
            worker.stop();
            running.get();
        });
        return started.peek();
    }

    private static String login(String password) {
        return """
                kafka:
                  security.protocol: SASL_PLAINTEXT
                  sasl.mechanism: PLAIN
                  sasl.jaas.config: %s username="ana" password="%s";
                """.formatted(PLAIN, password);
    }

    /** A field of one column, whose route has as many cells as it has rows. */
    private static String corridor(int id, int length) {
        return "{\"id\":%d,\"meta\":{\"status\":1.50},\"problem\":\"escape\",\"grid\":[%s\"O\"]}"
                .formatted(id, "\"O\",".repeat(length - 1));
    }

    private static int lengthOf(int id) {
        return 2 + id % 97;
    }

    /** A search that runs until its deadline. */
    private static String search(int id, int millis) {
        return "{\"id\":%d,\"problem\":\"queens\",\"queens\":200,\"size\":32,\"timeoutMs\":%d}".formatted(id, millis);
    }

    private static int id(ConsumerRecord<String, String> result) {
        return JSON.readTree(result.value()).get("id").asInt();
    }

    private static String outcome(ConsumerRecord<String, String> result) {
        JsonNode json = JSON.readTree(result.value());
        return json.has("error")
                ? json.at("/error/code").asString()
                : "length " + json.at("/result/path").size();
    }

    private static HttpResponse<String> get(String uri, String... header) throws IOException, InterruptedException {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(uri));
        return HTTP.send(
                (header.length == 0 ? request : request.headers(header)).build(), HttpResponse.BodyHandlers.ofString());
    }
}
