package dev.gridflux.internal.problems.escape;

import static dev.gridflux.internal.formats.Errors.counted;
import static dev.gridflux.internal.problems.puzzle.Svg.number;
import static java.util.Objects.requireNonNullElse;

import dev.gridflux.internal.formats.field.BitGrid;
import dev.gridflux.internal.formats.field.EscapeInput;
import dev.gridflux.internal.formats.field.Span;
import dev.gridflux.internal.problems.escape.route.ReachAnswer;
import dev.gridflux.internal.problems.escape.route.RouteSummary;
import dev.gridflux.internal.problems.escape.route.Walk;
import dev.gridflux.internal.problems.puzzle.Svg;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.IntBinaryOperator;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Draws a field with its route: steps as solid lines, jumps as dashed arcs. So that the file stays small, a large field
 * is a bitmap, and a route with very many turns is painted into that bitmap, in the same two colours.
 */
final class RoutePicture {
    private static final String WALL = "#94a3b8";
    private static final String LARGE_FIELD_WALL = "#b6c2d2";
    private static final String[] TERRAIN = {Svg.PAPER, "#d9b77c", "#a8742a", "#5c3a0c"};

    private static final String WAYPOINT = "#15803d";
    private static final String[] DISTANCES = {
        Svg.PAPER, "#fdf0a6", "#e2eaa4", "#c2e0a8", "#9ed4b0", "#7ac5ba", "#58b2c0", "#3f9bc0", "#3280b8", "#2c63a8",
        "#284690"
    };

    private static final int MOST_VECTOR_CELLS = 20_000;
    private static final int MOST_STROKES = 20_000;
    private static final int MOST_ROUTES = 50;
    private static final int MOST_BITMAP_SIDE = 2048;

    // In pixels.
    private static final double LARGEST_CELL = 32;
    private static final double LONGEST_SIDE = 1000;
    private static final double SHORTEST_SIDE = 24;
    private static final double LEAST_WIDTH = 440;
    private static final double MARGIN = 16;
    private static final double CAPTION = 28;

    private final EscapeInput field;
    private final BitGrid grid;
    private final double cellWidth;
    private final double cellHeight;
    private final double pen;
    private final Svg svg;

    private RoutePicture(EscapeInput field, String caption) {
        this.field = field;
        grid = field.grid();
        double cell = Math.min(LARGEST_CELL, LONGEST_SIDE / Math.max(grid.rows(), grid.columns()));
        cellWidth = Math.max(cell, SHORTEST_SIDE / grid.columns());
        cellHeight = Math.max(cell, SHORTEST_SIDE / grid.rows());
        pen = Math.max(1.5, cell / 7);
        double width = Math.max(LEAST_WIDTH, fieldWidth() + 2 * MARGIN);
        double height = fieldHeight() + 2 * MARGIN + CAPTION;
        svg = new Svg(caption, width, height, 1);
        svg.text(
                "text",
                caption,
                "x",
                width / 2,
                "y",
                height - MARGIN + 2,
                "text-anchor",
                "middle",
                "font-size",
                14,
                "fill",
                Svg.INK);
        svg.open("g", "transform", "translate(" + number((width - fieldWidth()) / 2) + " " + number(MARGIN) + ")");
    }

    static String draw(EscapeInput field, @Nullable Walk walk, RouteSummary route) {
        String cost = route.cost() == null
                ? ""
                : String.format(Locale.ROOT, "; cost %.2f", route.cost().value());
        String caption =
                walk == null ? "no route" : summary(walk) + cost + (route.gap() == 0 ? "" : "; short of the goal");
        return new RoutePicture(field, size(field.grid()) + caption)
                .finish(walk == null ? List.of() : List.of(walk), List.of(route));
    }

    /** Shades the cells in reach by their distances, which it must have. */
    static String draw(EscapeInput field, ReachAnswer reach, List<Span> hub, boolean isInward) {
        double[] distances = requireNonNullElse(reach.distances(), new double[0]);
        double furthest = DoubleStream.of(distances).max().orElse(0);
        RoutePicture picture = new RoutePicture(
                field,
                size(field.grid())
                        + counted(reach.count(), "cell")
                        + String.format(Locale.ROOT, " in reach, from 0 (yellow) to %.2f (blue)", furthest));
        picture.drawField(List.of());
        int shades = DISTANCES.length - 1;
        Png png = picture.sample((row, column) -> reach.contains(row, column)
                ? Math.min(shades, 1 + (int) (shades * distances[reach.indexOf(row, column)] / furthest))
                : 0);
        picture.drawImage(png.withClearFirstColour().toDataUri(DISTANCES), 0.9);
        hub.stream()
                .limit(MOST_ROUTES)
                .forEach(end -> picture.mark(
                        isInward ? "end" : "start",
                        isInward ? "E" : "S",
                        field.grid().rowOf(end.from()),
                        field.grid().columnOf(end.from()),
                        isInward ? Svg.INK : Svg.ACCENT));
        return picture.svg.close("g").finish();
    }

    /** Draws the first routes of so many queries: as many as can be told apart, and keep the file small. */
    static String draw(
            EscapeInput field, int queries, IntFunction<@Nullable Walk> routes, IntFunction<RouteSummary> summaries) {
        List<Walk> drawn = new ArrayList<>();
        int next = 0;
        for (int strokes = 0; next < queries && drawn.size() < MOST_ROUTES && strokes < MOST_STROKES; next++) {
            Walk walk = routes.apply(next);
            if (walk != null) {
                drawn.add(walk);
                strokes += strokeCount(walk);
            }
        }
        String asked = next < queries
                ? "the first " + next + " of " + queries + " queries"
                : queries == 1 ? "1 query" : queries + " queries";
        return new RoutePicture(field, size(field.grid()) + counted(drawn.size(), "route") + " for " + asked)
                .finish(drawn, IntStream.range(0, next).mapToObj(summaries).toList());
    }

    private static String size(BitGrid grid) {
        return grid.rows() + "\u00D7" + grid.columns() + ": ";
    }

    private static String summary(Walk walk) {
        int jumps = 0;
        for (int i = 0; i < walk.length() - 1; i++) {
            jumps += walk.isJumpAfter(i) ? 1 : 0;
        }
        return counted(walk.length(), "cell") + ", by " + counted(walk.length() - 1 - jumps, "step") + " (blue) and "
                + counted(jumps, "jump") + " (orange)";
    }

    private String finish(List<Walk> walks, List<RouteSummary> routes) {
        List<Walk> painted =
                walks.stream().filter(walk -> strokeCount(walk) > MOST_STROKES).toList();
        drawField(painted);
        routes.stream().map(RouteSummary::waypoints).filter(Objects::nonNull).forEach(this::drawWaypoints);
        walks.forEach(walk -> drawRoute(walk, painted.contains(walk)));
        return svg.close("g").finish();
    }

    private void drawWaypoints(int[] waypoints) {
        StringBuilder legs = new StringBuilder();
        StringBuilder dots = new StringBuilder();
        for (int i = 0; i < waypoints.length && waypoints.length <= MOST_STROKES; i += 2) {
            String point = point(x(waypoints[i + 1]), y(waypoints[i]));
            legs.append(i == 0 ? 'M' : 'L').append(point);
            dots.append('M').append(point).append("h0");
        }
        svg.open("g", "fill", "none", "stroke", WAYPOINT, "stroke-linecap", "round", "stroke-linejoin", "round")
                .shape("path", "class", "waypoints", "d", legs, "stroke-width", pen)
                .shape("path", "d", dots, "stroke-width", 3 * pen)
                .close("g");
    }

    private void drawField(List<Walk> painted) {
        if (grid.rows() * grid.columns() <= MOST_VECTOR_CELLS) {
            drawWalls();
        } else {
            drawBitmap(painted);
        }
        if (field.terrain() != null) {
            drawTerrain();
        }
        svg.shape("rect", "width", fieldWidth(), "height", fieldHeight(), "fill", "none", "stroke", WALL);
    }

    private void drawWalls() {
        StringBuilder runs = new StringBuilder();
        for (int row = 0; row < grid.rows(); row++) {
            for (int column = 0; column < grid.columns(); column++) {
                int from = column;
                while (column < grid.columns() && !grid.isFree(row, column)) {
                    column++;
                }
                if (column > from) {
                    runs.append("M" + from + " " + row + "H" + column + "v1H" + from + "z");
                }
            }
        }
        String scale = "scale(" + cellWidth + " " + cellHeight + ")";
        svg.shape("path", "d", runs, "transform", scale, "fill", WALL, "shape-rendering", "crispEdges");
    }

    private void drawBitmap(List<Walk> walks) {
        int width = Math.min(MOST_BITMAP_SIDE, grid.columns());
        int height = Math.min(MOST_BITMAP_SIDE, grid.rows());
        Png png = sample((row, column) -> grid.isFree(row, column) ? 0 : 1);
        for (Walk walk : walks) {
            for (int i = 0, row = walk.firstRow(), column = walk.firstColumn(); i < walk.length() - 1; i++) {
                row += walk.southAfter(i);
                column += walk.eastAfter(i);
                int colour = walk.isJumpAfter(i) ? 3 : 2;
                png.set(scaled(column, width, grid.columns()), scaled(row, height, grid.rows()), colour);
            }
        }
        drawImage(png.toDataUri(Svg.PAPER, LARGE_FIELD_WALL, Svg.ACCENT, Svg.HIGHLIGHT), 1);
    }

    /** Three shades of brown: the dearest cells, the cheapest above 1, and those between. */
    private void drawTerrain() {
        IntSummaryStatistics costs = IntStream.range(0, grid.rows() * grid.stride())
                .map(field::costOf)
                .filter(cost -> cost > 1)
                .summaryStatistics();
        Png png = sample((row, column) -> {
            int cost = field.costOf(grid.cell(row, column));
            return cost == 1 ? 0 : cost == costs.getMin() ? 1 : cost == costs.getMax() ? 3 : 2;
        });
        drawImage(png.withClearFirstColour().toDataUri(TERRAIN), 0.6);
    }

    /** A pixel for each cell, or for some of a large field's. */
    private Png sample(IntBinaryOperator colourAt) {
        int width = Math.min(MOST_BITMAP_SIDE, grid.columns());
        int height = Math.min(MOST_BITMAP_SIDE, grid.rows());
        Png png = new Png(width, height);
        for (int y = 0; y < height; y++) {
            int row = scaled(y, grid.rows(), height);
            for (int x = 0; x < width; x++) {
                png.set(x, y, colourAt.applyAsInt(row, scaled(x, grid.columns(), width)));
            }
        }
        return png;
    }

    private void drawImage(String uri, double opacity) {
        svg.shape(
                "image",
                "width",
                fieldWidth(),
                "height",
                fieldHeight(),
                "preserveAspectRatio",
                "none",
                "style",
                "image-rendering:pixelated" + (opacity < 1 ? ";opacity:" + opacity : ""),
                "href",
                uri);
    }

    private static int scaled(int value, int times, int per) {
        return (int) ((long) value * times / per);
    }

    private void drawRoute(Walk walk, boolean endsOnly) {
        StringBuilder steps = new StringBuilder();
        StringBuilder jumps = new StringBuilder();
        StringBuilder dots = new StringBuilder();
        // Dashes, and the dots at the ends of jumps, need room to be seen.
        boolean roomy = Math.min(cellWidth, cellHeight) >= 8;
        int row = walk.firstRow();
        int column = walk.firstColumn();
        for (int i = 0; i < walk.length() - 1; i++) {
            double fromX = x(column);
            double fromY = y(row);
            for (; continuesStraight(walk, i); i++) {
                row += walk.southAfter(i);
                column += walk.eastAfter(i);
            }
            row += walk.southAfter(i);
            column += walk.eastAfter(i);
            if (roomy && walk.isJumpAfter(i)) {
                dots.append("M" + point(fromX, fromY) + "h0M" + point(x(column), y(row)) + "h0");
            }
            if (!endsOnly) {
                stroke(
                        walk.isJumpAfter(i) ? jumps : steps,
                        fromX,
                        fromY,
                        x(column) - fromX,
                        y(row) - fromY,
                        walk.isJumpAfter(i));
            }
        }
        String dashes = roomy ? number(pen) + " " + number(2 * pen) : "none";
        svg.open("g", "fill", "none", "stroke-width", pen, "stroke-linecap", "round")
                .shape("path", "class", "steps", "d", steps, "stroke", Svg.ACCENT)
                .shape("path", "class", "jumps", "d", jumps, "stroke", Svg.HIGHLIGHT, "stroke-dasharray", dashes)
                .shape("path", "d", dots, "stroke", Svg.HIGHLIGHT, "stroke-width", 2.6 * pen)
                .close("g");
        mark("start", "S", walk.firstRow(), walk.firstColumn(), Svg.ACCENT);
        mark("end", "E", row, column, Svg.INK);
    }

    private void stroke(StringBuilder path, double x, double y, double across, double down, boolean arc) {
        path.append('M').append(point(x, y));
        if (arc) {
            path.append('q')
                    .append(point(across / 2 + down / 4, down / 2 - across / 4))
                    .append(' ');
        } else {
            path.append('l');
        }
        path.append(point(across, down));
    }

    private static String point(double x, double y) {
        return number(x) + " " + number(y);
    }

    private void mark(String name, String letter, int row, int column, String colour) {
        double radius = Math.max(8, 2.6 * pen);
        svg.shape(
                "circle", "class", name, "cx", x(column), "cy", y(row), "r", radius, "fill", colour, "stroke",
                Svg.PAPER);
        svg.text(
                "text",
                letter,
                "x",
                x(column),
                "y",
                y(row) + 0.42 * radius,
                "font-size",
                1.2 * radius,
                "font-weight",
                "bold",
                "text-anchor",
                "middle",
                "fill",
                Svg.PAPER);
    }

    private static int strokeCount(Walk walk) {
        int strokes = 0;
        for (int i = 0; i < walk.length() - 1; i++) {
            strokes += continuesStraight(walk, i) ? 0 : 1;
        }
        return strokes;
    }

    private static boolean continuesStraight(Walk walk, int index) {
        return index + 2 < walk.length()
                && !walk.isJumpAfter(index)
                && walk.southAfter(index) == walk.southAfter(index + 1)
                && walk.eastAfter(index) == walk.eastAfter(index + 1);
    }

    private double x(int column) {
        return (column + 0.5) * cellWidth;
    }

    private double y(int row) {
        return (row + 0.5) * cellHeight;
    }

    private double fieldWidth() {
        return grid.columns() * cellWidth;
    }

    private double fieldHeight() {
        return grid.rows() * cellHeight;
    }
}
