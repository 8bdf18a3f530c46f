package dev.gridflux.playground;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;
import org.openqa.selenium.chrome.ChromeDriver;

/** Chromium, with what only it lets a test do. Its console, where CSP violations also go, must stay empty. */
@ExtendWith(Browser.class)
abstract class PageFixture extends AnyBrowserFixture {
    ChromeDriver chromium;

    @BeforeEach
    void useBrowser(ChromeDriver shared) {
        browser = chromium = shared;
        chromium.executeCdpCommand(
                "Browser.setDownloadBehavior",
                Map.of(
                        "behavior",
                        "allow",
                        "downloadPath",
                        folder.resolve("downloads").toString()));
    }

    @Override
    void beforeLeaving() {
        chromium.executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
        chromium.executeCdpCommand("Emulation.setTouchEmulationEnabled", Map.of("enabled", false));
        chromium.executeCdpCommand("Emulation.setEmulatedMedia", Map.of("features", List.of()));
        assertThat(takeConsole()).as("console").isEmpty();
    }

    void emulatePhone() {
        chromium.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", 320, "height", 640, "deviceScaleFactor", 1, "mobile", true));
        chromium.executeCdpCommand("Emulation.setTouchEmulationEnabled", Map.of("enabled", true));
    }

    /** Presses a button, and returns the file that it saves. */
    byte[] download(String button, String name) throws IOException {
        Path file = folder.resolve("downloads").resolve(name);
        find(button).click();
        eventually(() -> assertThat(file).isNotEmptyFile());
        byte[] content = Files.readAllBytes(file);
        Files.delete(file);
        return content;
    }
}
