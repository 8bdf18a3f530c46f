package dev.gridflux.testing;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import javax.imageio.ImageIO;

public final class Pictures {
    /** A maze of 9 cells inside a margin that would give a route of 7. */
    public static final String MARGINED = "......./.#.###./.#...#./.###.#./.#...#./.#.###./.......";

    /** For every reader of pictures: margins, marks in them, walls that form no box, and light tones. */
    public static final List<String> HARD_CASES = List.of(
            "#.#/#.#",
            ".../...",
            "###/#.#/###",
            "....../.####./......",
            MARGINED,
            "#....../......./" + MARGINED,
            "..###../......./" + MARGINED,
            MARGINED.replace("/.#...#./.###", "/##...#./.###"),
            "..#.#../.#...#./..#.#..",
            "........./.#..#..#./....#..../.#..#..#./.........",
            "?.?/?../??.",
            "#.#/#?#/#.#",
            "#" + ".".repeat(39) + "/?.?" + ".".repeat(37));

    private Pictures() {}

    /** A slash ends a row, and the pixels are black (#), grey (?) or white. */
    public static byte[] of(String rows, String format) throws IOException {
        List<String> lines = List.of(rows.split("/"));
        BufferedImage image = new BufferedImage(lines.get(0).length(), lines.size(), BufferedImage.TYPE_BYTE_GRAY);
        for (int y = 0; y < image.getHeight(); y++) {
            for (int x = 0; x < image.getWidth(); x++) {
                image.getRaster()
                        .setSample(
                                x,
                                y,
                                0,
                                Map.of('#', 0, '?', 180, '.', 255)
                                        .get(lines.get(y).charAt(x)));
            }
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ImageIO.write(image, format, bytes);
        return bytes.toByteArray();
    }
}
