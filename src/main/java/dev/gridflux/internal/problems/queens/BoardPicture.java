package dev.gridflux.internal.problems.queens;

import static dev.gridflux.internal.formats.Errors.counted;

import dev.gridflux.internal.problems.puzzle.Svg;
import dev.gridflux.internal.problems.queens.search.Chessboard;

/** Draws a board, one unit a cell, with a caption. The pieces are paths: few fonts have chess glyphs. */
final class BoardPicture {
    // Both in a box of 100 by 100.
    private static final String QUEEN = "M28 70 17 33 35 52 33 24 45 49 50 19 55 49 67 24 65 52 83 33 72 70Z"
            + "M28 73h44l4 7v5H24v-5Z"
            + ball(17, 31, 5)
            + ball(33, 22, 5)
            + ball(50, 17, 5)
            + ball(67, 22, 5)
            + ball(83, 31, 5);
    private static final String PAWN =
            ball(50, 35, 11) + "M39 45h22v6h-5c0 10 4 18 10 24l4 4v6H30v-6l4-4c6-6 10-14 10-24h-5Z";

    private static final double BOARD_PIXELS = 560;

    private BoardPicture() {}

    static String draw(QueensPuzzle puzzle, BoardAnswer answer) {
        Chessboard board = answer.board();
        int size = puzzle.size();
        double margin = size / 20.0;
        String caption = counted(puzzle.queens(), "queen") + " on " + size + "\u00d7" + size + ": "
                + (board == null
                        ? "no solution, at most " + puzzle.mostQueens() + " can fit"
                        : counted(board.pawnCount(), "pawn"))
                + (answer.isOptimal() ? "" : ", at least " + answer.lowerBound() + " needed");
        Svg svg = new Svg(caption, size + 2 * margin, size + 3 * margin, BOARD_PIXELS / size);
        svg.open("g", "transform", "translate(" + Svg.number(margin) + " " + Svg.number(margin) + ")");
        svg.shape("path", "d", darkSquares(size), "fill", Svg.SHADE);
        svg.shape(
                "rect", "width", size, "height", size, "fill", "none", "stroke", Svg.INK, "stroke-width", margin / 16);
        if (board != null) {
            drawPieces(svg, board, Chessboard.QUEEN, QUEEN, Svg.INK);
            drawPieces(svg, board, Chessboard.PAWN, PAWN, Svg.HIGHLIGHT);
        }
        // Browsers round very small font sizes, so the caption is set in pixels and scaled.
        svg.open("g", "transform", placed(size / 2.0, size + 1.25 * margin, size / BOARD_PIXELS));
        svg.text("text", caption, "font-size", 20, "text-anchor", "middle", "fill", Svg.INK);
        return svg.close("g").close("g").finish();
    }

    private static String darkSquares(int size) {
        StringBuilder path = new StringBuilder();
        for (int row = 0; row < size; row++) {
            for (int column = 1 - row % 2; column < size; column += 2) {
                path.append('M').append(column).append(' ').append(row).append("h1v1h-1z");
            }
        }
        return path.toString();
    }

    private static void drawPieces(Svg svg, Chessboard board, char piece, String outline, String colour) {
        for (int row = 0; row < board.size(); row++) {
            for (int column = 0; column < board.size(); column++) {
                if (board.at(row, column) == piece) {
                    svg.shape("path", "transform", placed(column, row, 0.01), "fill", colour, "d", outline);
                }
            }
        }
    }

    private static String placed(double x, double y, double scale) {
        return "translate(" + Svg.number(x) + " " + Svg.number(y) + ") scale(" + (float) scale + ")";
    }

    private static String ball(int x, int y, int radius) {
        String halfTurn = "a" + radius + " " + radius + " 0 1 1 ";
        return "M" + (x - radius) + " " + y + halfTurn + 2 * radius + " 0" + halfTurn + -2 * radius + " 0Z";
    }
}
