package dev.gridflux.playground;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.Gridflux;
import dev.gridflux.api.JobServer;
import dev.gridflux.api.ServerSettings;
import dev.gridflux.testing.Relay;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.zip.GZIPOutputStream;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.remote.RemoteWebDriver;

/** A real server and a real browser. */
abstract class AnyBrowserFixture {
    static final ServerSettings FREE_PORTS =
            ServerSettings.defaults().withTcpPort(0).withHttpPort(0).withDrainTimeout(Duration.ofMillis(1));

    /** The side of a cell in a grid so small that it is drawn at the largest zoom. */
    static final int CELL = 96;

    static final String JOB = "[data-text=job]";
    static final String RESULT = "[data-text=result]";
    static final String COMMAND = "[data-text=command]";
    static final String LINK = "[data-text=link]";

    private static final Set<Integer> USED_PORTS = new HashSet<>();

    @TempDir
    Path folder;

    RemoteWebDriver browser;
    JobServer server;

    /** Last looks at the page. */
    void beforeLeaving() {}

    @AfterEach
    void leave() {
        try {
            beforeLeaving();
        } finally {
            browser.get("about:blank");
            if (server != null) {
                server.close();
            }
        }
    }

    /** Opens a view, and waits for its example to be solved. */
    void open(String view) {
        open(view, FREE_PORTS);
        awaitText(".detail", "answered in");
    }

    void open(String view, ServerSettings settings) {
        serve(settings);
        load(server.httpUri() + "#" + view);
    }

    /** On a port that no earlier test had, whose questions the browser would show. */
    void serve(ServerSettings settings) {
        server = Gridflux.serve(settings);
        if (!USED_PORTS.add(server.httpUri().getPort())) {
            server.close();
            serve(settings);
        }
    }

    Relay newRelay() throws IOException {
        Relay relay = new Relay(server.httpUri().getPort());
        if (USED_PORTS.add(URI.create(relay.address()).getPort())) {
            return relay;
        }
        relay.close();
        return newRelay();
    }

    /** Loads the page afresh, and waits for its scripts. */
    void load(String address) {
        browser.get("about:blank");
        browser.get(address);
        eventually(() -> assertThat(browser.findElements(By.cssSelector(".view:not([hidden])")))
                .hasSize(1));
    }

    /** Opens a file through the view's file chooser. */
    void choose(String name, byte[] content) throws IOException {
        find("[type=file]").sendKeys(Files.write(folder.resolve(name), content).toString());
    }

    void drop(String name, String content) {
        browser.executeScript("""
                const dataTransfer = new DataTransfer();
                dataTransfer.items.add(new File([arguments[1]], arguments[0]));
                document.body.dispatchEvent(Object.assign(new Event('drop', {bubbles: true, cancelable: true}), {dataTransfer}));
                """, name, content);
    }

    static byte[] gzipped(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }

    String value(String selector) {
        return find(selector).getDomProperty("value");
    }

    List<String> takeConsole() {
        return browser.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .toList();
    }

    /** An element of the view on show, or else of the page. */
    WebElement find(String selector) {
        return browser.findElement(By.cssSelector(scoped(selector)));
    }

    String text(String selector) {
        return (String) browser.executeScript(
                "return document.querySelector(arguments[0])?.textContent ?? ''", scoped(selector));
    }

    private static String scoped(String selector) {
        return selector.startsWith("#") ? selector : ".view:not([hidden]) " + selector;
    }

    void awaitText(String selector, String... parts) {
        eventually(() -> assertThat(text(selector)).as(selector).contains(parts));
    }

    static void eventually(ThrowingRunnable assertion) {
        Awaitility.await()
                .atMost(Duration.ofSeconds(40))
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(30))
                .untilAsserted(assertion);
    }

    void type(String selector, String text) {
        find(selector).sendKeys(Keys.CONTROL, "a");
        find(selector).sendKeys(text);
    }

    void paste(String text) {
        browser.executeScript("""
                const clipboardData = new DataTransfer();
                clipboardData.setData('text/plain', arguments[0]);
                document.body.dispatchEvent(Object.assign(new Event('paste', {bubbles: true}), {clipboardData}));
                """, text);
    }

    Actions actions() {
        return new Actions(browser, Duration.ZERO);
    }

    /** The colour on the canvas at an offset from its middle, as {@code #rrggbb}. */
    String pixel(int x, int y) {
        return (String) browser.executeScript("""
                const [canvas, x, y] = arguments;
                const copy = new OffscreenCanvas(1, 1).getContext('2d');
                copy.drawImage(canvas, -Math.round(canvas.width / 2 + x), -Math.round(canvas.height / 2 + y));
                const channels = [...copy.getImageData(0, 0, 1, 1).data.slice(0, 3)];
                return '#' + channels.map(channel => channel.toString(16).padStart(2, '0')).join('');
                """, find("canvas"), x, y);
    }
}
