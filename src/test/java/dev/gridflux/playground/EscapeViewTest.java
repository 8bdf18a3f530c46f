package dev.gridflux.playground;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.internal.problems.puzzle.Svg;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.WheelInput;

class EscapeViewTest extends PageFixture {
    @Test
    void theRouteFollowsThePaintAndTheMoves() {
        openEmptyField();
        drag(0, 1, 2, 1);
        awaitText(".headline", "No route");
        awaitText(JOB, "[\"OOO\",\"XXX\",\"OOO\"]");

        find("canvas").sendKeys(Keys.ARROW_RIGHT, Keys.SPACE);
        awaitText(RESULT, "\"path\":[[1,2],[2,2],[3,2]]");
        eventually(() -> assertThat(pixel(0, 0)).isEqualTo(Svg.ACCENT));

        type("#moves", "2Q");
        awaitText("#moves + .error", "'2Q'");
        assertThat(find("#moves").getDomAttribute("aria-invalid")).isEqualTo("true");
        eventually(() -> assertThat(pixel(0, 0)).as("the old route is gone").isEqualTo(Svg.PAPER));
        type("#moves", "2S");
        awaitText(".outcome", "2 cells", "1 jump");
        assertThat(text("#moves + .error")).isEmpty();
    }

    @Test
    void theEndsArePlacedDraggedAndCleared() {
        openEmptyField();
        find("[value=start]").click();
        actions().moveToElement(find("canvas"), -CELL, 0).click().perform();
        awaitText(JOB, "\"start\":[2,1]");
        find("canvas").sendKeys(Keys.ARROW_RIGHT, Keys.ARROW_RIGHT, Keys.ARROW_UP, "g");
        awaitText(JOB, "\"start\":[2,1],\"goal\":[1,3]");
        awaitText(".headline", "4 cells");

        find("[value=walls]").click();
        drag(0, 1, 0, 2);
        awaitText(JOB, "\"start\":[3,1]", "[\"OOO\",\"OOO\",\"OOO\"]");
        awaitText(".headline", "5 cells");

        type("#goal input", "7");
        awaitText("#goal + .error", "7");
        find("#goal button").click();
        find("#start button").click();
        awaitText(JOB, "{\"problem\":\"escape\",\"moves\"");
        awaitText(".headline", "3 cells");
    }

    @Test
    void aDrawingSurvivesAReloadAPresetAndAnEmptyText() {
        openEmptyField();
        drag(0, 1, 2, 1);
        awaitText(JOB, "[\"OOO\",\"XXX\",\"OOO\"]");
        String drawing = text(JOB);

        find(".text").clear();
        find(".solve-text").click();
        awaitText(".open-error", "Type or paste");
        browser.navigate().refresh();
        awaitText(JOB, drawing);

        find("[data-preset=maze]").click();
        awaitText(".detail", "19 × 37");
        browser.navigate().refresh();
        awaitText(".detail", "19 × 37");
        find(".undo").click();
        awaitText(JOB, drawing);
        actions().keyDown(Keys.CONTROL).sendKeys("z").keyUp(Keys.CONTROL).perform();
        awaitText(JOB, "[\"OOO\",\"OOO\",\"OOO\"]");
        find(".redo").click();
        awaitText(JOB, drawing);
    }

    @Test
    void aLargeFieldZoomsAboutThePointerAndFitsAgain() {
        open("escape");
        find("[data-preset=large]").click();
        awaitText(".detail", "1,000 × 1,000");
        assertThat(text(COMMAND)).contains("--data-binary @job.ndjson");
        assertThat(find(".note").isDisplayed()).isTrue();
        awaitReason("too long for a link");
        WebElement canvas = find("canvas");
        int whole = columnAt(100);

        for (int turn = 0; turn < 3; turn++) {
            actions()
                    .scrollFromOrigin(WheelInput.ScrollOrigin.fromElement(canvas, 100, 0), 0, -400)
                    .perform();
        }
        eventually(() -> assertThat(columnAt(200) - columnAt(100)).isBetween(1, 30));
        assertThat(columnAt(100)).isBetween(whole - 2, whole + 2);

        int grabbed = columnAt(0);
        find("[value=pan]").click();
        actions().dragAndDropBy(canvas, 100, 0).perform();
        assertThat(columnAt(100)).isEqualTo(grabbed);
        canvas.sendKeys("0");
        assertThat(columnAt(100)).isEqualTo(whole);
    }

    /** A browser stores a value of this size apart from small ones, and hands it back later. */
    @Test
    void aLargeFieldSurvivesAReload() {
        open("escape");
        find("[data-preset=large]").click();
        awaitText(".detail", "1,000 × 1,000");
        String job = text(JOB);
        browser.navigate().refresh();
        awaitText(JOB, job);
    }

    @Test
    void theViewFitsARouteThatCameAsSteps() {
        open("escape");
        paste("{\"problem\":\"escape\",\"start\":[90,80],\"goal\":[90,82],\"grid\":\""
                + ("O".repeat(100) + "\\n").repeat(100) + "\"}");
        awaitText(RESULT, "\"steps\":\"EE\"");
        find(".fit-route").click();
        assertThat(List.of(columnAt(-CELL), columnAt(0), columnAt(CELL))).containsExactly(80, 81, 82);
        eventually(() -> assertThat(pixel(0, 0)).isEqualTo(Svg.ACCENT));
    }

    private void awaitReason(String reason) {
        eventually(() -> assertThat(find(LINK).getDomAttribute("data-reason")).contains(reason));
    }

    /** With walls in no place, the route keeps to one column, and its ends leave the middle row free to draw on. */
    private void openEmptyField() {
        open("");
        paste("3 3 OOO OOO OOO");
        awaitText(".headline", "3 cells");
    }

    /** Between cells of a 3 by 3 field, counted from 0. */
    private void drag(int fromColumn, int fromRow, int toColumn, int toRow) {
        actions()
                .moveToElement(find("canvas"), (fromColumn - 1) * CELL, (fromRow - 1) * CELL)
                .clickAndHold()
                .moveByOffset((toColumn - fromColumn) * CELL, (toRow - fromRow) * CELL)
                .release()
                .perform();
    }

    private int columnAt(int x) {
        actions().moveToElement(find("canvas"), x, 1).moveByOffset(0, -1).perform();
        return Integer.parseInt(text(".place").replaceAll(".*column (\\d+).*", "$1"));
    }
}
