package dev.gridflux.internal.problems.escape.search.cost;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.internal.formats.field.BitGrid;
import dev.gridflux.internal.formats.field.EscapeInput;
import dev.gridflux.internal.formats.field.Terrain;
import dev.gridflux.internal.problems.escape.map.RouteMap;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnitsTest {
    @ParameterizedTest
    @CsvSource({"2,2", "1024,9", "4096,255"})
    void orderTheClosestCostsAsTheRootDoesAndFitAnyRoute(int side, int dearest) {
        BitGrid grid = new BitGrid(side, side);
        grid.setFree(0, 0, 3);
        grid.setFree(1, 0, 3);
        Units units = Units.of(RouteMap.of(new EscapeInput(
                grid, List.of(), null, List.of(), true, new Terrain(new byte[0], null, 1, dearest), "")));

        assertThat(Math.multiplyExact(units.diagonal(), grid.cellCount() * dearest))
                .isLessThan(1L << Units.COST_BITS);
        assertThat(units.straight()).isGreaterThan(30_000_000);
        // Each convergent of the root lies on the other side of it.
        for (long straight = 1, diagonal = 1, sign = 1; diagonal < units.straight(); sign = -sign) {
            assertThat(Long.signum(diagonal * units.diagonal() - straight * units.straight()))
                    .isEqualTo(sign);
            straight += 2 * diagonal;
            diagonal = straight - diagonal;
        }
    }
}
