package dev.gridflux.playground;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.Gridflux;
import dev.gridflux.api.JobServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.firefox.FirefoxDriver;
import org.openqa.selenium.firefox.FirefoxOptions;
import org.openqa.selenium.firefox.GeckoDriverService;

/** Each view's main job in a second browser. The other tests steer Chromium through a protocol that Firefox lacks. */
class FirefoxTest {
    private static FirefoxDriver browser;
    private static JobServer server;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() {
        Browser.require("firefox-esr", "geckodriver");
        server = Gridflux.serve(PageFixture.FREE_PORTS);
        FirefoxOptions options = new FirefoxOptions()
                .setBinary(Browser.onPath("firefox-esr").toPath())
                .addArguments("-headless")
                // So that it reaches nothing but the server.
                .addPreference("network.dns.disabled", true);
        browser = new FirefoxDriver(
                new GeckoDriverService.Builder()
                        .usingDriverExecutable(Browser.onPath("geckodriver"))
                        .build(),
                options);
    }

    @AfterAll
    static void stop() {
        if (browser != null) {
            browser.quit();
        }
        if (server != null) {
            server.close();
        }
    }

    private static WebElement find(String selector) {
        return browser.findElement(By.cssSelector(".view:not([hidden]) " + selector));
    }

    private static void awaitOutcome(String text) {
        PageFixture.eventually(() -> assertThat(browser.findElements(By.cssSelector(".view:not([hidden]) .outcome")))
                .anyMatch(outcome -> outcome.getText().contains(text)));
    }

    private void open(String view, String ready, byte[] file) throws IOException {
        browser.get(server.httpUri() + "#" + view);
        PageFixture.eventually(
                () -> assertThat(browser.findElement(By.id(view)).isDisplayed()).isTrue());
        awaitOutcome(ready);
        find("[type=file]").sendKeys(Files.write(folder.resolve("file"), file).toString());
    }

    @Test
    void aFieldIsOpenedDrawnOnAndKeptOverAReload() throws IOException {
        open("escape", "answered in", PageFixture.gzipped("O\nO\nO"));
        awaitOutcome("3 cells");
        find("canvas").click();
        awaitOutcome("No route");

        browser.navigate().refresh();

        awaitOutcome("No route");
    }

    @Test
    void queensAndWordsAreSolved() throws IOException {
        open("queens", "answered in", PageFixture.gzipped("9 8"));
        awaitOutcome("9 queens on 8");
        open("wordsearch", "answered in", PageFixture.gzipped("C A T\nO W L\n\ncat, dog"));
        awaitOutcome("Found 1 of 2");
    }

    @Test
    void aFileIsStreamed() throws IOException {
        open(
                "stream",
                "Nothing sent",
                PageFixture.gzipped("{\"problem\":\"queens\",\"input\":\"4 4\"}\n".repeat(2000)));

        awaitOutcome("2,000 jobs");
    }
}
