package dev.gridflux.playground;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WindowType;

/** Steps that could lose a user's work, or mislead. */
class KeepingWorkTest extends PageFixture {
    @Test
    void eachTabKeepsItsOwnPuzzle() {
        open("escape");
        paste("O\nO\nO");
        awaitText(".headline", "3 cells");
        String first = browser.getWindowHandle();
        browser.switchTo().newWindow(WindowType.TAB).get(server.httpUri().toString());
        awaitText(".headline", "3 cells");
        paste("O\nO");
        awaitText(".headline", "2 cells");
        browser.close();

        browser.switchTo().window(first).navigate().refresh();

        awaitText(".headline", "3 cells");
    }

    @Test
    void namedWallsApplyAtOnceAndToOnePuzzle() {
        open("escape");
        paste("0 1 0\n0 1 1\n1 1 0");
        awaitText(".outcome", "No route", "1 is a wall");

        type("#blocked", "0" + Keys.TAB);
        awaitText(".headline", "3 cells");
        paste("#.\n.#");

        awaitText(".headline", "No route");
        assertThat(value("#blocked")).isEmpty();
    }

    @Test
    void terrainAndDiagonalsAreShown() {
        open("escape");
        paste(
                "{\"problem\":\"escape\",\"grid\":[\"O~O\",\"OOO\",\"OOO\"],\"costs\":{\"~\":9},\"start\":[1,1],\"goal\":[1,3]}");
        awaitText(".headline", "Cheapest route: 4");
        eventually(() -> assertThat(pixel(0, -CELL)).isNotEqualTo(pixel(0, CELL)));

        find("#diagonal").click();

        awaitText(".outcome", "Cheapest route: 2.83", "0 jumps");
    }

    @Test
    void aGridAndItsListMayComeOneAfterTheOther() {
        open("wordsearch");
        paste("C A T S\nO W L X\nW Z Q Y");
        awaitText(".outcome", "Type words", "3 \u00d7 4");
        paste("cat\ncow\nbat");
        awaitText(".headline", "Found 2 of 3");
        paste("C A T S\nO W L X\nW B A T");
        awaitText(".headline", "Found 3 of 3");

        actions()
                .moveToElement(find("canvas"), -CELL - CELL / 2, 0)
                .clickAndHold()
                .moveByOffset(2 * CELL, 0)
                .release()
                .perform();

        awaitText("#pick", "OWL");
    }

    @Test
    void onAPhoneThePictureStaysPutAndTheAnswerInView() {
        emulatePhone();
        open("escape");
        String place = "return document.querySelector('#escape canvas').getBoundingClientRect().top + scrollY";
        Object before = browser.executeScript(place);
        paste("3 3 OOO XOX OOO");
        awaitText(".headline", "3 cells");
        assertThat(browser.executeScript(place)).isEqualTo(before);

        // Its advice needs more room, and more again when there is no route.
        paste("0 0 0\n1 0 1\n0 0 0");
        awaitText(".outcome", "3 cells", "1 is a wall");
        before = browser.executeScript(place);
        actions()
                .moveToElement(find("canvas"))
                .clickAndHold()
                .moveByOffset(9, 0)
                .perform();
        awaitText(".headline", "No route");
        assertThat(browser.executeScript(place)).isEqualTo(before);
        actions().release().perform();

        browser.executeScript("scrollTo(0, 700)");

        eventually(() -> assertThat(browser.executeScript(
                        "return document.querySelector('#escape .outcome p').getBoundingClientRect().top === 0"))
                .isEqualTo(true));
    }
}
