package dev.gridflux.playground;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.openqa.selenium.firefox.FirefoxDriver;
import org.openqa.selenium.firefox.FirefoxOptions;
import org.openqa.selenium.firefox.GeckoDriverService;

class FirefoxTest extends InEachBrowser {
    private static FirefoxDriver firefox;

    @BeforeAll
    static void start() {
        Browser.require("firefox-esr", "geckodriver");
        FirefoxOptions options = new FirefoxOptions()
                .setBinary(Browser.onPath("firefox-esr").toPath())
                .addArguments("-headless", "--width=1280", "--height=1000")
                // So that it reaches nothing but the server.
                .addPreference("network.dns.disabled", true);
        firefox = new FirefoxDriver(
                new GeckoDriverService.Builder()
                        .usingDriverExecutable(Browser.onPath("geckodriver"))
                        .build(),
                options);
    }

    @AfterAll
    static void stop() {
        if (firefox != null) {
            firefox.quit();
        }
    }

    @BeforeEach
    void useBrowser() {
        browser = firefox;
    }
}
