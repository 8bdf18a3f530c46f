package dev.gridflux.playground;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.api.SolverSettings;
import dev.gridflux.testing.Relay;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

class StreamViewTest extends PageFixture {
    private static String job(int id) {
        return "{\"id\":" + id + ",\"problem\":\"queens\",\"input\":\"1 1\"}\n";
    }

    /** Each job's id is its line. */
    private static String jobs(int count) {
        return IntStream.rangeClosed(1, count).mapToObj(StreamViewTest::job).collect(Collectors.joining());
    }

    @Test
    void failuresAreCountedByCodeAndListedWithTheirLines() throws IOException {
        SolverSettings solver = SolverSettings.defaults();
        open("stream", FREE_PORTS.withSolver(solver.withLimits(solver.limits().withMaxLineBytes(100_000))));
        String batch = job(1) + "\r\n"
                + "{\"id\":\"<b>x</b>\",\"meta\":{\"line\":9},\"problem\":\"nope\"}\r\n"
                + "not JSON\n"
                + "{\"id\":9007199254740993,\"problem\":\"queens\"}\n"
                + "x".repeat(2_000_000) + "\n"
                + job(7).strip();
        choose("mixed.ndjson", batch.getBytes(UTF_16));

        awaitText(".headline", "4 of 6 jobs failed");
        assertThat(texts(".codes li")).containsExactly("invalid_job 2", "malformed_json 1", "too_large 1");
        assertThat(texts("td:nth-child(1)")).containsExactly("3", "4", "5", "6");
        assertThat(texts("td:nth-child(2)")).containsExactly("<b>x</b>", "", "9007199254740993", "");
        assertThat(text("td:nth-child(4)")).contains("nope");
        assertThat(lines("#save-failures", "failures.ndjson"))
                .hasSize(4)
                .first()
                .asString()
                .contains("\"meta\":{\"line\":9},\"line\":3,");
        assertThat(lines("#save-results", "results.ndjson"))
                .hasSize(6)
                .last()
                .asString()
                .startsWith("{\"id\":7,\"line\":7,\"status\":\"ok\"");
        assertThat(text(COMMAND)).contains("send", "'./mixed.ndjson' > './mixed.ndjson.results'");
    }

    @Test
    void aRunOutlivesALostConnectionAndAnswersEachJobOnce() throws IOException {
        int count = 8_000;
        serve(FREE_PORTS);
        try (Relay relay = newRelay()) {
            load(relay.address() + "#stream");
            awaitText("#status", "Connected");
            relay.freezeAfter(150_000);
            choose("jobs.ndjson.gz", gzipped(jobs(count)));
            eventually(() -> assertThat(text("#answered")).isNotEqualTo("0"));
            awaitText(".headline", "Waiting for the server");
            assertThat(Double.parseDouble(value("progress"))).isStrictlyBetween(0.0, 0.5);

            relay.cutConnections();
            relay.thaw();
            awaitText(".outcome", "Done", "8,000 jobs");
            assertThat(text("#rate")).isNotEqualTo("0");
            List<String> results = lines("#save-results", "results.ndjson");
            assertThat(results).hasSize(count);
            for (int line = 1; line <= count; line++) {
                assertThat(results.get(line - 1))
                        .startsWith("{\"id\":" + line + ",\"line\":" + line + ",\"status\":\"ok\"");
            }
            assertThat(takeConsole()).allMatch(message -> message.contains("WebSocket connection to"));
            browser.get("about:blank");
        }
    }

    @Test
    void stoppingKeepsTheResultsSoFar() throws IOException {
        open("stream", FREE_PORTS);
        drop("slow.ndjson", jobs(2) + "{\"problem\":\"queens\",\"input\":\"50 16\",\"timeoutMs\":60000}\n");
        awaitText("#answered", "2");
        find("#stop").click();
        awaitText(".outcome", "Stopped", "2 jobs");
        assertThat(lines("#save-results", "results.ndjson")).hasSize(2);
    }

    @Test
    void aBatchThatIsNotRunToItsEndSaysSo() throws IOException {
        open("stream", FREE_PORTS);
        drop("whole.ndjson", jobs(2) + "{\"end\":true}\n\n");
        awaitText(".outcome", "Done", "2 jobs");

        replaceResults(() -> drop("early.ndjson", jobs(2) + "{\"end\":true}\n" + job(4)));
        awaitText(".outcome", "Not finished", "line 3 ends the stream");

        replaceResults(() -> drop("cancel.ndjson", "{\"hello\":{}}\n" + job(2) + "{\"cancel\":2}\n"));
        awaitText(".outcome", "Not finished", "1 job", "line 3 is a cancel");
        lines("#save-results", "results.ndjson");
        byte[] whole = gzipped(jobs(500));
        choose("cut.gz", Arrays.copyOf(whole, whole.length / 2));
        awaitText(".outcome", "Not finished", "cut short");
    }

    @Test
    void theSamplesAreHeldBackWhileTheServerTakesNothing() throws IOException {
        serve(FREE_PORTS);
        try (Relay relay = newRelay()) {
            load(relay.address() + "#stream");
            type("#count", "2" + Keys.ENTER);
            awaitText(".outcome", "Done", "2 jobs");
            assertThat(lines("#save-results", "results.ndjson")).allMatch(line -> line.contains("\"missing\":[]"));

            relay.freezeAfter(2000);
            find("#kind").sendKeys(Keys.END);
            type("#count", "150" + Keys.ENTER);
            eventually(() -> assertThat(text("#sent")).isNotEqualTo("0"));
            awaitText(".headline", "Waiting for the server");
            assertThat(Integer.parseInt(text("#sent"))).isLessThan(150);
            relay.thaw();
            awaitText(".outcome", "Done", "150 jobs");
            browser.get("about:blank");
            assertThat(takeConsole()).allMatch(message -> message.contains("WebSocket connection to"));
        }
    }

    /** The page must ask first. */
    private void replaceResults(Runnable start) {
        browser.executeScript("window.asked = ''; window.confirm = question => Boolean(window.asked = question)");
        start.run();
        assertThat((String) browser.executeScript("return window.asked")).contains("not downloaded");
    }

    private List<String> lines(String button, String name) throws IOException {
        return new String(download(button, name), UTF_8).lines().toList();
    }

    private List<String> texts(String selector) {
        return browser.findElements(By.cssSelector(selector)).stream()
                .map(WebElement::getText)
                .toList();
    }
}
