package dev.gridflux.internal.problems.wordsearch;

import dev.gridflux.internal.formats.grid.Characters;
import dev.gridflux.internal.formats.grid.Grid;
import dev.gridflux.internal.problems.puzzle.Svg;
import dev.gridflux.internal.problems.wordsearch.search.Place;
import java.util.ArrayList;
import java.util.List;

/**
 * Draws a grid with its matches as rounded strokes, over a legend of the words. A grid whose letters would be too small
 * to read is drawn as a map of the strokes alone, so the file is small whatever the job.
 */
final class WordSearchPicture {
    private static final List<String> COLOURS =
            List.of(Svg.ACCENT, Svg.HIGHLIGHT, "#059669", "#c026d3", "#ca8a04", "#0891b2", "#dc2626", "#7c3aed");
    private static final String MUTED = "#64748b";

    private static final int MOST_LETTERED_SIDE = 100;
    private static final int MOST_STROKES = 10_000;
    private static final int MOST_LEGEND_WORDS = 60;
    private static final int MOST_WORD_CHARACTERS = 24;
    private static final int MOST_CELL_CHARACTERS = 4;
    private static final double MARGIN = 36;
    private static final double LINE_HEIGHT = 24;

    private final Grid grid;
    private final Origin origin;
    private final boolean lettered;
    private final double cell;
    private final List<Stroke> strokes = new ArrayList<>();
    private final List<Label> legend = new ArrayList<>();
    private int found;
    private int missing;
    private long matches;

    private record Stroke(long place, String colour) {}

    private record Label(String word, String colour) {}

    WordSearchPicture(Grid grid, Origin origin) {
        this.grid = grid;
        this.origin = origin;
        int side = Math.max(grid.rows(), grid.columns());
        lettered = side <= MOST_LETTERED_SIDE;
        cell = lettered ? Math.max(16, Math.min(44, 900 / side)) : 1000.0 / side;
    }

    void addFound(String word, long... places) {
        String colour = COLOURS.get(found++ % COLOURS.size());
        matches += places.length;
        for (int i = 0; i < places.length && strokes.size() < MOST_STROKES; i++) {
            strokes.add(new Stroke(places[i], colour));
        }
        label(word, colour);
    }

    void addMissing(String word) {
        missing++;
        label(word, MUTED);
    }

    private void label(String word, String colour) {
        if (legend.size() < MOST_LEGEND_WORDS) {
            legend.add(new Label(shortened(word, MOST_WORD_CHARACTERS), colour));
        }
    }

    String toSvg() {
        double boardWidth = Math.max(2, grid.columns() * cell);
        double boardHeight = Math.max(2, grid.rows() * cell);
        double labelWidth = 28
                + 10
                        * legend.stream()
                                .mapToDouble(label -> width(label.word()))
                                .max()
                                .orElse(0);
        String summary = summary();
        double width = Math.max(Math.max(boardWidth, labelWidth), 7 * summary.length());
        int perLine = (int) (width / labelWidth);
        double legendTop = MARGIN + boardHeight + MARGIN + 14;
        int legendLines = (legend.size() + perLine - 1) / perLine;
        double summaryTop = legendTop + legendLines * LINE_HEIGHT;
        Svg svg = new Svg("Word search", width + 2 * MARGIN, summaryTop + LINE_HEIGHT, 1);
        svg.shape(
                "rect",
                "x",
                MARGIN,
                "y",
                MARGIN,
                "width",
                boardWidth,
                "height",
                boardHeight,
                "rx",
                6,
                "fill",
                "#fff",
                "stroke",
                Svg.SHADE);
        drawAxes(svg, boardHeight);
        drawStrokes(svg);
        if (lettered) {
            drawLetters(svg);
        }
        for (int i = 0; i < legend.size(); i++) {
            int line = i / perLine;
            drawLabel(svg, legend.get(i), MARGIN + (i % perLine) * labelWidth, legendTop + line * LINE_HEIGHT);
        }
        return svg.text("text", summary, "x", MARGIN, "y", summaryTop, "font-size", 12, "fill", MUTED)
                .finish();
    }

    private String summary() {
        return grid.columns() + " \u00d7 " + grid.rows()
                + (found + missing > 1 || missing > 0 ? ", " + found + " of " + (found + missing) + " words found" : "")
                + (found + missing > legend.size() ? ", the first " + legend.size() + " listed" : "")
                + (matches > strokes.size() ? ", " + strokes.size() + " of " + matches + " matches drawn" : "");
    }

    private void drawAxes(Svg svg, double boardHeight) {
        int every = 1;
        for (int turn = 0; every * cell < (lettered ? 20 : 80); turn++) {
            every = turn % 2 == 0 ? every * 5 : every * 2;
        }
        svg.open("g", "font-size", 10, "fill", MUTED, "text-anchor", "middle");
        double baseline = origin == Origin.TOP_LEFT ? MARGIN - 8 : MARGIN + boardHeight + 16;
        for (int x = 0; x < grid.columns(); x += every) {
            svg.text("text", Integer.toString(x), "x", centre(x), "y", baseline);
        }
        for (int y = 0; y < grid.rows(); y += every) {
            svg.text("text", Integer.toString(y), "x", MARGIN / 2 + 4, "y", centre(origin.flip(y, grid.rows())) + 3.5);
        }
        svg.close("g");
    }

    private void drawStrokes(Svg svg) {
        double thickness = lettered ? 0.74 * cell : Math.max(0.74 * cell, strokes.size() > 100 ? 1.5 : 6);
        svg.open("g", "stroke-linecap", "round", "stroke-width", thickness, "stroke-opacity", lettered ? 0.3 : 0.85);
        for (Stroke stroke : strokes) {
            int first = Place.firstCell(stroke.place());
            int last = Place.lastCell(stroke.place());
            svg.shape("path", "d", "M" + point(first) + "L" + point(last), "stroke", stroke.colour());
        }
        svg.close("g");
        if (lettered) {
            // A ring shows where each word starts.
            svg.open("g", "fill", "none", "stroke-width", cell / 28);
            for (Stroke stroke : strokes) {
                int first = Place.firstCell(stroke.place());
                svg.shape(
                        "circle",
                        "cx",
                        centre(first % grid.columns()),
                        "cy",
                        centre(first / grid.columns()),
                        "r",
                        thickness / 2,
                        "stroke",
                        stroke.colour());
            }
            svg.close("g");
        }
    }

    private void drawLetters(Svg svg) {
        svg.open("g", "font-size", cell / 2, "fill", Svg.INK, "text-anchor", "middle");
        for (int row = 0; row < grid.rows(); row++) {
            for (int column = 0; column < grid.columns(); column++) {
                String text = shortened(grid.symbol(grid.symbolAt(row, column)), MOST_CELL_CHARACTERS);
                double y = centre(row) + 0.18 * cell;
                if (width(text) <= 2) {
                    svg.text("text", text, "x", centre(column), "y", y);
                } else {
                    svg.text("text", text, "x", centre(column), "y", y, "font-size", cell / width(text));
                }
            }
        }
        svg.close("g");
    }

    private static void drawLabel(Svg svg, Label label, double x, double y) {
        boolean isMissing = label.colour().equals(MUTED);
        svg.shape(
                "circle",
                "cx",
                x + 5,
                "cy",
                y - 5,
                "r",
                4.5,
                "fill",
                isMissing ? "none" : label.colour(),
                "stroke",
                label.colour());
        svg.text(
                "text",
                label.word(),
                "x",
                x + 16,
                "y",
                y,
                "font-size",
                14,
                "fill",
                isMissing ? MUTED : Svg.INK,
                "text-decoration",
                isMissing ? "line-through" : "none");
    }

    private String point(int index) {
        return Svg.number(centre(index % grid.columns())) + " " + Svg.number(centre(index / grid.columns()));
    }

    private double centre(int rowOrColumn) {
        return MARGIN + (rowOrColumn + 0.5) * cell;
    }

    /** Roughly, in Latin letters: East Asian characters and emoji are wider. */
    private static double width(String text) {
        Characters characters = new Characters(text);
        double width = 0;
        for (int at = 0; at < text.length(); at = characters.characterEnd(at, text.length())) {
            width += text.charAt(at) >= 0x1100 ? 1.5 : 1;
        }
        return width;
    }

    private static String shortened(String text, int mostCharacters) {
        Characters characters = new Characters(text);
        int end = 0;
        for (int count = 0; count < mostCharacters && end < text.length(); count++) {
            end = characters.characterEnd(end, Math.min(text.length(), end + Grid.MAX_CELL_CHARS));
        }
        return end == text.length() ? text : text.substring(0, end) + "\u2026";
    }
}
