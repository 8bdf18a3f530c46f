package dev.gridflux.playground;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.Gridflux;
import dev.gridflux.api.JobException;
import dev.gridflux.api.ServerSettings;
import dev.gridflux.internal.Problems;
import dev.gridflux.internal.formats.field.FieldPicture;
import dev.gridflux.internal.problems.puzzle.Svg;
import dev.gridflux.testing.Lines;
import dev.gridflux.testing.Pictures;
import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.Keys;

/** What must hold in Chromium and in Firefox alike. Each test has a server that has seen no field. */
abstract class InEachBrowser extends AnyBrowserFixture {
    private static final String LETTERS = "CATS\nOWLX\nWZQY\nHENK";

    private void openField(String members) {
        open("escape");
        paste(Lines.json("{'problem':'escape'," + members + "}"));
    }

    /** Of a 3 by 3 field, counted from 1. */
    private void clickCell(int row, int column) {
        actions()
                .moveToElement(find("canvas"), (column - 2) * CELL, (row - 2) * CELL)
                .click()
                .perform();
    }

    /** Near a corner of the cell, clear of a route or a marker. */
    private String shadeOf(int row, int column) {
        return pixel((column - 2) * CELL - 42, (row - 2) * CELL - 42);
    }

    private void restart(ServerSettings settings) {
        server = Gridflux.serve(settings.withHttpPort(server.httpUri().getPort()));
    }

    @Test
    void aFieldIsOpenedDrawnOnAndKeptOverAReload() throws IOException {
        open("escape");
        choose("file", gzipped("O\nO\nO"));
        awaitText(".headline", "3 cells");
        clickCell(2, 2);
        awaitText(".headline", "No route");
        browser.navigate().refresh();
        awaitText(".headline", "No route");
    }

    @Test
    void aDrawingInItsFirstStoredFormOpensAndCanBePainted() {
        open("queens");
        browser.executeAsyncScript("""
                const field = { rows: 3, columns: 3, bits: Uint8Array.of(0, 0b11000000, 0) };
                const present = { field, moves: '2S', start: [1, 1], goal: null };
                indexedDB.open('gridflux-playground').onsuccess = ({ target: { result } }) => {
                  const store = result.transaction('histories', 'readwrite').objectStore('histories');
                  store.clear();
                  store.put({ past: [{ ...present, moves: '' }], present }, 'escape');
                  store.transaction.oncomplete = () => arguments[0]();
                };
                """);

        load(server.httpUri() + "#escape");
        awaitText(".outcome", "2 cells", "1 jump");
        find(".undo").click();
        awaitText(".outcome", "5 cells", "0 jumps");
        clickCell(2, 3);
        awaitText(".headline", "No route");
    }

    @Test
    void aPuzzleIsNoListAndAListNoPuzzle() throws IOException {
        open("wordsearch");
        paste(LETTERS + "\n\ncat, owl, hen, cow");
        awaitText(".outcome", "Found 4 of 4", "4 × 4");

        paste("QCATQ\nQOWLQ\nHENQQ\n\ncat, owl, hen, cow");
        awaitText(".outcome", "Found 3 of 4", "3 × 5");

        choose("list.txt", "cat\nowl\nyak".getBytes(UTF_8));
        awaitText(".outcome", "Found 2 of 3", "3 × 5");

        paste("qcatq\nhenqq\na");
        awaitText(".outcome", "Found 3 of 3", "3 × 5");
        paste("TACRRRR\nLWOMMMM\nNEHKKK\n\ncat, owl, hen, qq");
        awaitText(".headline", "Not opened");

        server.close();
        awaitText("#status", "Reconnecting");
        paste("hen\ncat");
        restart(FREE_PORTS);
        awaitText(".outcome", "Found 2 of 2", "3 × 5");
    }

    @Test
    void ignoringAccentsIsForOnePuzzle() {
        open("wordsearch");
        paste("M A Ç Ã\nO W L X\n\nmaca, owl");
        awaitText(".headline", "Found 1 of 2");
        find("#ignore-accents").click();
        awaitText(".headline", "Found 2 of 2");

        paste("C A F É S\nH E N X Y\n\ncafe, hen, yak");

        awaitText(".headline", "Found 1 of 3");
        assertThat(find("#ignore-accents").isSelected()).isFalse();
    }

    @Test
    void aJobThatTheServerWouldRefuseIsNotSolvedAsAnother() {
        openField("'grid':['OO','OO'],'diagonal':1");
        awaitText(".outcome", "Not opened", "diagonal");
        paste(Lines.json("{'problem':'escape','grid':['OO'],'goal':[1,2],'nearest':'maybe'}"));
        awaitText(".outcome", "Not opened", "nearest");
        paste(Lines.json("{'problem':'escape','op':'reach','grid':['OO'],'start':[1,1],'goal':[1,2]}"));
        awaitText(".outcome", "Not opened", "either start");
    }

    @Test
    void aChangeThatLeavesTheJobAloneKeepsItsAnswerAndItsReach() {
        openField("'grid':['OO','XX','OO']");
        awaitText(".outcome", "No route", "Go to the nearest cell");
        String result = text(RESULT);

        // Without a goal it does not go into the job.
        find("#nearest").click();

        awaitText(".outcome", "No route", "Go to the nearest cell");
        assertThat(text(RESULT)).isEqualTo(result);
    }

    @Test
    void aJumpOfOneCellIsAJump() {
        openField("'grid':['OO','OO'],'diagonal':true,'moves':['1S 1E'],'start':[1,1],'goal':[2,2]");
        awaitText(".outcome", "Cheapest route: 1", "1 jump");
    }

    @Test
    void picturesAreReadAsTheCommandLineReadsThem() throws IOException {
        open("escape");
        for (String pixels : Pictures.HARD_CASES) {
            byte[] picture = Pictures.of(pixels, "png");
            choose("picture.png", picture);
            try {
                byte[] job = FieldPicture.read(picture, "it", new FieldPicture.Choices(10_000, null, null))
                        .toJson();
                eventually(() ->
                        assertThat(text(".detail")).contains("answered in").doesNotContain("19 × 37"));
                String opened = text(JOB);
                find(".undo").click();
                awaitText(".detail", "19 × 37");
                paste(new String(job, UTF_8));
                awaitText(JOB, opened);
            } catch (JobException refusal) {
                Matcher threshold = Pattern.compile("--threshold (\\d+)").matcher(refusal.getMessage());
                awaitText(".action", threshold.find() ? "Threshold " + threshold.group(1) : "the margin");
            }
            find(".undo").click();
            awaitText(".detail", "19 × 37");
        }
    }

    @Test
    void aRefusedPictureHasItsRemedies() throws IOException {
        open("escape");
        choose("light.png", Pictures.of("?.?/?../??.", "png"));
        awaitText(".outcome", "Not opened", "180 to 255");
        find(".action").click();
        awaitText(".headline", "4 cells");
        type("#threshold", "100" + Keys.TAB);
        awaitText(JOB, "[\"OOO\",\"OOO\",\"OOO\"]");

        choose("marked.png", Pictures.of("#....../......./" + Pictures.MARGINED, "png"));
        awaitText(".action", "Cut the margin off");
        find(".action").click();
        awaitText(".outcome", "9 cells", "5 × 5");
    }

    @Test
    void aCopiedTabLeavesItsOriginalAlone() {
        openField("'grid':['O','O','O']");
        awaitText(".headline", "3 cells");
        String original = browser.getWindowHandle();

        browser.executeScript("open(location.href)");
        eventually(() -> assertThat(browser.getWindowHandles()).hasSize(2));
        browser.getWindowHandles().stream().filter(tab -> !tab.equals(original)).forEach(browser.switchTo()::window);
        awaitText(".headline", "3 cells");
        paste("O\nO");
        awaitText(".headline", "2 cells");
        browser.navigate().refresh();
        awaitText(".headline", "2 cells");
        browser.close();

        browser.switchTo().window(original).navigate().refresh();
        awaitText(".headline", "3 cells");
    }

    @Test
    void editingTheTextOrTheWallsKeepsAllElse() {
        open("escape");
        paste("000\n000\n011");
        awaitText(".detail", "3 × 3");
        type("#moves", "2S");
        find("#diagonal").click();
        find("canvas").sendKeys("s");
        clickCell(2, 3);
        String rest = "\"start\":[1,1],\"diagonal\":true,\"moves\":[\"2S\"],\"grid\":";
        awaitText(JOB, rest + "[\"OOO\",\"OOX\",\"OXX\"]");

        type(".text", "000\n000\n001" + Keys.TAB);
        awaitText(JOB, rest + "[\"OOO\",\"OOX\",\"OOX\"]");
        type("#blocked", "0" + Keys.ENTER);
        awaitText(JOB, rest + "[\"XXX\",\"XXX\",\"XXO\"]");
        type("#blocked", "1" + Keys.ENTER);
        awaitText(JOB, rest + "[\"OOO\",\"OOO\",\"OOX\"]");

        find("[data-preset=empty]").click();
        awaitText(".detail", "19 × 37");
        assertThat(value(".text") + value("#blocked")).isEmpty();
        type("#blocked", "1" + Keys.ENTER);
        find("#diagonal").click();
        eventually(() -> assertThat(text(JOB)).doesNotContain("diagonal").hasSizeGreaterThan(19 * 37));
    }

    @Test
    void aRefusedTextStaysWithTheSettingsThatAreMadeMeanwhile() {
        open("escape");
        type(".text", "S.\n?G" + Keys.TAB);
        awaitText(".headline", "Not opened");
        find("#diagonal").click();

        assertThat(value(".text")).isEqualTo("S.\n?G");
        type(".text", "S.\n.G" + Keys.TAB);
        awaitText(".headline", "Cheapest route: 1.41");
    }

    @Test
    void aWaypointBeforeALastStepIsDrawn() {
        open("escape");
        assertThat(browser.executeAsyncScript("""
                import('./playground/escape/route.js').then(({ routeOf }) => {
                  const result = { solvable: true, waypoints: [[1, 6], [6, 8], [7, 9]] };
                  arguments[0](routeOf({ question: { moves: '' }, result: () => result }).legs.length);
                });
                """)).isEqualTo(2L);
    }

    @Test
    void wallsThatAreTypedBeforeAFileAreForThatFile() throws IOException {
        open("escape");
        paste("#.\n#.");
        awaitText(".detail", "2 × 2");
        type("#blocked", "0" + Keys.TAB);

        choose("next.txt", "101\n001".getBytes(UTF_8));

        awaitText(JOB, "[\"OXO\",\"XXO\"]");
        assertThat(value("#blocked")).isEqualTo("0");
        type("#blocked", "0");
        paste("100");
        awaitText(JOB, "[\"OXX\"]");
    }

    @Test
    void aStreamKeepsItsFieldAndAsksForATokenAfterARestart() {
        String keep = "{\"problem\":\"escape\",\"op\":\"keep\",\"grid\":[\"OO\"]}";
        String route = "{\"problem\":\"escape\",\"kept\":\"" + Problems.keptName(keep.getBytes(UTF_8)) + "\"}\n";
        String slow = "{\"problem\":\"queens\",\"input\":\"50 16\",\"bestEffort\":true,\"timeoutMs\":2500}\n";
        open("stream", FREE_PORTS);
        drop("jobs.ndjson", keep + "\n" + slow + route.repeat(2000));
        awaitText("#answered", "1");

        server.close();
        restart(FREE_PORTS.withToken("s3cret"));
        awaitText("#status", "Token needed");
        find("#token-text").sendKeys("s3cret", Keys.ENTER);

        awaitText(".outcome", "Done", "2,002 jobs");
    }

    @Test
    void aStoppedSearchHasItsBestBoardToCopy() {
        open("queens");
        type("#seconds", "50");
        find("[data-queens='50']").click();
        awaitText(".detail", "best so far", " s");
        find(".action").click();

        awaitText(".outcome", "Stopped", "best so far");
        assertThat(text(RESULT)).contains("\"board\":[");
        assertThat(find("[data-copy=result]").isEnabled()).isTrue();
    }

    @Test
    void withNoRouteWhatIsInReachIsShadedAndTheNearestCellOffered() {
        // The jump leads only away from the middle row's last cell.
        openField("'grid':['OOX','OXO','XXX'],'moves':['1N 1W'],'goal':[2,3]");
        awaitText(".headline", "No route");
        eventually(() -> assertThat(shadeOf(2, 1)).isNotEqualTo(Svg.PAPER));
        assertThat(shadeOf(2, 3)).isEqualTo(Svg.PAPER);
        awaitText("#shades", "in reach");

        find(".action").click();

        awaitText(".outcome", "Partial route", "row 1, column 2");
        assertThat(find("#nearest").isSelected()).isTrue();
    }

    @Test
    void aStrokeOfTerrainIsASetOnAKeptField() {
        openField("'grid':['OOO','OOO','OOO'],'start':[1,1],'goal':[1,3]");
        awaitText(".headline", "3 cells");
        browser.executeScript("""
                const { send } = WebSocket.prototype;
                WebSocket.prototype.send = function (lines) { send.call(this, window.sent = lines); };
                """);
        type("#brush", "9");
        clickCell(1, 2);
        awaitText(".headline", "Cheapest route: 4");
        assertThat(text("#shades")).contains("costs 1", "costs 9");
        assertThat((String) browser.executeScript("return window.sent"))
                .contains("\"kept\":\"", "\"set\":[[1,2,9]]")
                .doesNotContain("grid");

        server.close();
        restart(FREE_PORTS);
        clickCell(2, 2);
        awaitText(".headline", "Cheapest route: 6");
    }

    @Test
    void aUnitsSizeWaypointsAndReachAreShownAndSaved() {
        openField("'grid':['OOO','OOO','OOO'],'set':[[3,3,0]],'start':[1,1],'goal':[1,3],'path':'waypoints'");
        awaitText(".outcome", "3 cells", "2 waypoints");
        type("#unit", "2");
        awaitText(".outcome", "No route", "no room for the unit");
        find("#shows [value=reach]").click();
        awaitText(".headline", "In reach: 3 cells");
        type("#unit", "1");
        type("#max-cost", "1");
        awaitText(JOB, "\"maxCost\":1");
        eventually(() -> assertThat(List.of(shadeOf(2, 1), shadeOf(2, 2))).containsOnlyOnce(Svg.PAPER));

        String job = text(JOB);
        find("[data-preset=maze]").click();
        awaitText(".detail", "start or the goal");
        paste(job);
        awaitText(JOB, job);
    }

    @Test
    void sidewaysTheAnswerStaysInViewAndWhole() {
        Dimension size = browser.manage().window().getSize();
        try {
            for (int width : new int[] {560, 930}) {
                browser.manage().window().setSize(new Dimension(width, 480));
                if (server == null) {
                    open("escape");
                }
                paste("0 1 0\n0 1 1\n1 1 0");
                awaitText(".outcome", "No route", "1 is a wall");
                for (int top : new int[] {0, 600}) {
                    browser.executeScript("scrollTo(0, arguments[0])", top);
                    eventually(() -> assertThat(browser.executeScript("""
                            const text = document.querySelector('#escape .outcome p');
                            const { top, bottom } = text.getBoundingClientRect();
                            return top >= 0 && bottom <= innerHeight && text.scrollHeight <= text.clientHeight;
                            """)).isEqualTo(true));
                }
            }
        } finally {
            browser.manage().window().setSize(size);
        }
    }
}
