package dev.gridflux.playground;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.internal.problems.puzzle.Svg;
import java.util.List;
import org.junit.jupiter.api.Test;

class QueensViewTest extends PageFixture {
    @Test
    void theBoardFollowsMAndN() {
        open("queens");
        type("#n", "3");
        awaitText(".outcome", "No solution", "at most 4");
        type("#m", "4");
        awaitText(".headline", "Fewest pawns: 5");
        eventually(() -> assertThat(List.of(pixel(0, 28), pixel(CELL, CELL + 28)))
                .as("a pawn and a queen")
                .containsExactly(Svg.HIGHLIGHT, Svg.INK));
        type("#m", "-4");
        awaitText("#m + .error", "-4");
        eventually(() -> assertThat(pixel(0, 28)).as("the old board is gone").isEqualTo(Svg.PAPER));
        paste("9 8");
        awaitText(".outcome", "Fewest pawns: 1", "9 queens on 8 × 8");
    }

    @Test
    void aCrowdedBoardIsShownWithItsBound() {
        open("queens");
        type("#seconds", "0.2");
        find("[data-queens='50']").click();
        awaitText(".outcome", "Best found", "50 queens on 16 × 16");
        String bound = text(RESULT).replaceAll(".*\"lowerBound\":(\\d+).*", "$1");
        assertThat(text(".detail")).contains("no board has fewer than " + bound);
    }
}
