package dev.gridflux.playground;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;
import org.openqa.selenium.chrome.ChromeDriver;

@ExtendWith(Browser.class)
class ChromiumTest extends InEachBrowser {
    @BeforeEach
    void useBrowser(ChromeDriver shared) {
        browser = shared;
    }

    @Override
    void beforeLeaving() {
        assertThat(takeConsole()).allMatch(message -> message.contains("WebSocket connection to"));
    }
}
