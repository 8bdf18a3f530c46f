package dev.gridflux.playground;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.Gridflux;
import dev.gridflux.api.ServerSettings;
import dev.gridflux.testing.Relay;
import java.io.IOException;
import java.io.InputStream;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

class ConnectionTest extends PageFixture {
    @Test
    void stoppingOrEditingStopsALongSearch() {
        open("queens");
        type("#seconds", "60");
        for (Runnable stop : new Runnable[] {() -> find(".action").click(), () -> paste("6 5")}) {
            find("[data-queens='50']").click();
            awaitText(".headline", "Solving");
            eventually(() -> assertThat(metrics()).doesNotContain("gridflux_busy_threads 0.0"));
            stop.run();
            eventually(() -> assertThat(metrics()).contains("gridflux_busy_threads 0.0"));
            assertThat(text(".headline")).doesNotContain("Solving");
        }
        awaitText(".headline", "Fewest pawns: 3");
    }

    private String metrics() throws IOException {
        try (InputStream in = server.httpUri().resolve("/metrics").toURL().openStream()) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    @Test
    void aFileOpenedWhileTheServerIsDownIsSolvedWhenItIsBack() {
        open("queens");
        ServerSettings samePort = FREE_PORTS.withHttpPort(server.httpUri().getPort());
        server.close();
        awaitText("#status", "Reconnecting");
        drop("board.in", "6 5");
        awaitText(".outcome", "Waiting for the server", "board.in");

        server = Gridflux.serve(samePort);
        awaitText(".headline", "Fewest pawns: 3");
        assertThat(text("#status")).isEqualTo("Connected");
        assertThat(takeConsole()).allMatch(message -> message.contains("WebSocket connection to"));
    }

    @Test
    void theTokenIsAskedForAndNeverShown() {
        open("queens", FREE_PORTS.withToken("s3cret"));
        awaitText("#status", "Token needed");
        actions().sendKeys("wrong", Keys.ENTER).perform();
        awaitText("#token-error", "refused");
        actions().sendKeys("s3cret", Keys.ENTER).perform();
        awaitText(".headline", "Fewest pawns: 2");
        assertThat(find("#token").isDisplayed()).isFalse();
        assertThat(text(COMMAND)).contains("$GRIDFLUX_TOKEN");
        assertThat(browser.getPageSource()).doesNotContain("s3cret");
    }

    @Test
    void aFrozenServerIsNamedAndThePageRecovers() throws IOException {
        serve(FREE_PORTS);
        try (Relay relay = newRelay()) {
            load(relay.address() + "#queens");
            awaitText(".headline", "Fewest pawns: 2");

            relay.freeze();
            awaitText("#status", "Server not responding");
            type("#m", "9");
            awaitText(".headline", "Waiting for the server");

            relay.thaw();
            awaitText(".headline", "Fewest pawns: 1");
            assertThat(text("#status")).isEqualTo("Connected");
            browser.get("about:blank");
        }
    }
}
