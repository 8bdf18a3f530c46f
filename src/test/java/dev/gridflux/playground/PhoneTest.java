package dev.gridflux.playground;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.internal.problems.puzzle.Svg;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.Point;
import org.openqa.selenium.Rectangle;

class PhoneTest extends PageFixture {
    @Test
    void aSwipeScrollsUnlessItIsToldToDraw() {
        emulatePhone();
        open("escape");
        find("[data-preset=empty]").click();
        eventually(() -> assertThat(text(JOB)).doesNotContain("X"));

        String empty = text(JOB);

        find("#finger-draws").sendKeys(Keys.SPACE);
        swipeUp();
        awaitText(JOB, "X");
        assertThat(scrolled()).isZero();
        find("#finger-draws").sendKeys(Keys.SPACE, Keys.chord(Keys.CONTROL, "z"));
        awaitText(JOB, empty);

        swipeUp();
        eventually(() -> assertThat(scrolled()).isPositive());
        assertThat(text(JOB)).isEqualTo(empty);
    }

    @Test
    void aPinchZoomsAndDrawsNothing() {
        emulatePhone();
        open("escape");
        paste("3 3 XXX XOX XXX");
        awaitText(".headline", "No route");
        find("#finger-draws").sendKeys(Keys.SPACE);
        eventually(() -> assertThat(pixel(0, 44)).isNotEqualTo(Svg.PAPER));
        touch(step -> List.of(new Point(-20 - 10 * step, 0), new Point(20 + 10 * step, 0)));
        eventually(() -> assertThat(pixel(0, 44)).isEqualTo(Svg.PAPER));
        assertThat(text(JOB)).contains("[\"XXX\",\"XOX\",\"XXX\"]");
    }

    private int scrolled() {
        return ((Number) browser.executeScript("return scrollY")).intValue();
    }

    private void swipeUp() {
        touch(step -> List.of(new Point(0, -20 * step)));
    }

    /** Puts fingers on the canvas, at offsets from its middle, and moves them in steps. */
    private void touch(IntFunction<List<Point>> fingersAtStep) {
        browser.executeScript("scrollTo(0, 0)");
        Rectangle canvas = find("canvas").getRect();
        for (int step = 0; step <= 4; step++) {
            List<Map<String, Integer>> points = new ArrayList<>();
            for (Point finger : fingersAtStep.apply(step)) {
                Point at = finger.moveBy(canvas.x + canvas.width / 2, canvas.y + canvas.height / 2);
                points.add(Map.of("id", points.size(), "x", at.x, "y", at.y));
            }
            dispatchTouch(step == 0 ? "touchStart" : "touchMove", points);
        }
        dispatchTouch("touchEnd", List.of());
    }

    private void dispatchTouch(String type, List<Map<String, Integer>> points) {
        chromium.executeCdpCommand("Input.dispatchTouchEvent", Map.of("type", type, "touchPoints", points));
    }

    @Test
    void everyViewFitsAPhoneInTheDark() {
        emulatePhone();
        open("queens");
        paste("0 1");
        eventually(() -> assertThat(pixel(0, 0)).isEqualTo(Svg.PAPER));
        chromium.executeCdpCommand(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", "dark"))));
        eventually(() -> assertThat(pixel(0, 0)).isEqualTo("#0f172a"));

        for (String view : List.of("escape", "queens", "wordsearch", "stream")) {
            browser.findElement(By.cssSelector("a[href='#" + view + "']")).sendKeys(Keys.ENTER);
            eventually(() -> assertThat(find("#" + view).isDisplayed()).isTrue());
            assertThat(find("#" + view).getRect().width).as(view).isGreaterThan(250);
            assertThat(browser.executeScript("return document.scrollingElement.scrollWidth"))
                    .as(view)
                    .isEqualTo(320L);
        }
    }
}
