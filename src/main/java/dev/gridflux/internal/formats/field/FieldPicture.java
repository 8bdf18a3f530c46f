package dev.gridflux.internal.formats.field;

import static java.util.Objects.requireNonNullElse;

import dev.gridflux.api.ErrorCode;
import dev.gridflux.api.EscapeJob;
import dev.gridflux.api.JobException;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A picture as a field: a pixel is a cell, and is blocked if it is darker than a threshold when laid over white. */
public final class FieldPicture {
    private static final int MID_GREY = 128;

    /** A tone with this part of all pixels is a region, and no blur. */
    private static final int PIXELS_PER_FLAT_TONE = 20;

    private static final int LEAST_CONTRAST = 24;

    private final int width;
    private final byte[] greys;
    private final int threshold;

    /**
     * How to read a picture.
     *
     * @param threshold null for mid grey, if the picture leaves no doubt
     * @param ends the rows and columns, from 1, that the user has named; null if none, so that a margin may be cut off
     */
    public record Choices(
            int maxCells,
            @Nullable Integer threshold,
            @Nullable List<List<Integer>> ends) {}

    /** The last row and column are just outside it. */
    private record Area(int top, int left, int bottom, int right) {
        boolean contains(int row, int column) {
            return row >= top && row < bottom && column >= left && column < right;
        }

        long size() {
            return (long) (bottom - top) * (right - left);
        }

        Area rows(int from, int to) {
            return new Area(from, left, to, right);
        }

        Area columns(int from, int to) {
            return new Area(top, from, bottom, to);
        }
    }

    private FieldPicture(BufferedImage image, int threshold) {
        this.threshold = threshold;
        width = image.getWidth();
        greys = new byte[width * image.getHeight()];
        for (int at = 0; at < greys.length; at++) {
            greys[at] = (byte) grey(colour(image, at % width, at / width));
        }
    }

    public static EscapeJob read(byte[] content, String name, Choices choices) {
        BufferedImage image = PictureFile.decode(content, name, choices.maxCells);
        FieldPicture picture = new FieldPicture(image, requireNonNullElse(choices.threshold, MID_GREY));
        if (choices.threshold == null) {
            picture.requireTwoTones(name);
        }
        Area whole = new Area(0, 0, image.getHeight(), image.getWidth());
        Area maze = picture.maze(whole);
        Area walled = requireNonNullElse(maze, whole);
        if (choices.ends == null) {
            if (maze == null ? picture.hasWayRound(whole) : picture.darkPixels(maze) < picture.darkPixels(whole)) {
                throw JobException.of(
                        ErrorCode.INVALID_JOB,
                        name
                                + " has a margin that may be part of the field or only lie round it; crop the picture to its"
                                + " walls, or name the ends with --start and --goal");
            }
            return picture.toJob(walled, walled::contains);
        }
        // The user counts the picture's own pixels, so the margin stays, and is blocked unless an end lies in it.
        Outline.Pixels inside = maze != null ? maze::contains : picture.insideOfCurvedWall(whole);
        boolean hasEnds = choices.ends.stream().allMatch(end -> inside.contain(end.get(0) - 1, end.get(1) - 1));
        return picture.toJob(whole, hasEnds ? inside : whole::contains);
    }

    /** The whole, unless a margin lies round such a wall. A box is tried first, since it leaves arrows outside. */
    private Outline.Pixels insideOfCurvedWall(Area whole) {
        if (!hasWayRound(whole)) {
            return whole::contains;
        }
        Area band = darkestBand(whole);
        Outline outline =
                new Outline((row, column) -> band.contains(row, column) && isDark(row, column), whole.bottom, width);
        return 2 * darkPixels(band) > darkPixels(whole) && outline.isWall() ? outline::contains : whole::contains;
    }

    private EscapeJob toJob(Area field, Outline.Pixels open) {
        int rowBytes = (field.right - field.left + 7) / 8;
        byte[] bits = new byte[(field.bottom - field.top) * rowBytes];
        for (int row = field.top; row < field.bottom; row++) {
            for (int column = field.left; column < field.right; column++) {
                int x = column - field.left;
                if (isDark(row, column) || !open.contain(row, column)) {
                    bits[(row - field.top) * rowBytes + x / 8] |= (byte) (0x80 >>> (x % 8));
                }
            }
        }
        return EscapeJob.ofBits(field.bottom - field.top, field.right - field.left, bits);
    }

    private void requireTwoTones(String name) {
        int[] counts = new int[256];
        for (byte grey : greys) {
            counts[Byte.toUnsignedInt(grey)]++;
        }
        int[] tones = IntStream.range(0, counts.length)
                .filter(grey -> counts[grey] > 0)
                .toArray();
        int darkest = tones[0];
        int lightest = tones[tones.length - 1];
        if (darkest < lightest && darkest < MID_GREY == lightest < MID_GREY) {
            throw JobException.of(
                    ErrorCode.INVALID_JOB,
                    name + " has only the greys " + darkest + " to " + lightest
                            + " of 255, all on one side of mid grey; add --threshold " + (darkest + lightest + 1) / 2
                            + " to block the darker ones");
        }
        // The lightest tone may be small, as a room is in an unmapped world.
        int paper = IntStream.of(tones)
                .filter(grey -> counts[grey] > greys.length / (10 * PIXELS_PER_FLAT_TONE))
                .max()
                .orElse(0);
        int[] between = IntStream.rangeClosed(MID_GREY, paper - LEAST_CONTRAST).toArray();
        int middle = IntStream.of(between)
                .reduce((one, next) -> counts[next] > counts[one] ? next : one)
                .orElse(0);
        // Thin light walls are no region, but they outnumber a dark title.
        if (between.length > 0
                && (counts[middle] > greys.length / PIXELS_PER_FLAT_TONE
                        || IntStream.of(between).map(grey -> counts[grey]).sum()
                                > Arrays.stream(counts, 0, MID_GREY).sum())) {
            throw JobException.of(
                    ErrorCode.INVALID_JOB,
                    name + " has a third tone, the grey " + middle
                            + " of 255, which may be free or blocked; add --threshold " + (middle + 1)
                            + " to block it, or --threshold " + MID_GREY + " to leave it free");
        }
    }

    /** A box with an outer wall and most of the dark pixels. A light row parts it from a title, and an arrow is thin beside a wall. */
    private @Nullable Area maze(Area whole) {
        Area band = darkestBand(whole);
        Area box = trimmed(band.top, band.bottom, trimmed(0, width, band::columns)::rows);
        long dark = darkPixels(box);
        return isWalled(box) && 2 * dark > darkPixels(whole) && 10 * dark > 9 * darkPixels(band) ? box : null;
    }

    /** Of the runs of rows that each have a dark pixel, the one with the most. */
    private Area darkestBand(Area whole) {
        Area darkest = whole;
        long most = 0;
        long sum = 0;
        for (int from = 0, row = 0; row < whole.bottom; row++) {
            long dark = darkPixels(whole.rows(row, row + 1));
            from = dark == 0 ? row + 1 : from;
            sum = dark == 0 ? 0 : sum + dark;
            darkest = sum > most ? whole.rows(from, row + 1) : darkest;
            most = Math.max(most, sum);
        }
        return darkest;
    }

    /** From the first row or column that is half as dark as the darkest, to the last. */
    private Area trimmed(int from, int to, BiFunction<Integer, Integer, Area> lines) {
        long[] dark = IntStream.range(from, to)
                .mapToLong(at -> darkPixels(lines.apply(at, at + 1)))
                .toArray();
        long most = Arrays.stream(dark).max().orElseThrow();
        IntSummaryStatistics walls = IntStream.range(from, to)
                .filter(at -> 2 * dark[at - from] >= most)
                .summaryStatistics();
        return lines.apply(walls.getMin(), walls.getMax() + 1);
    }

    /** Whether its four sides are mostly dark, and it has room inside. */
    private boolean isWalled(Area box) {
        Area inner = new Area(box.top + 1, box.left + 1, box.bottom - 1, box.right - 1);
        return inner.top < inner.bottom
                && darkPixels(inner) < inner.size()
                && Stream.of(
                                box.rows(box.top, inner.top),
                                box.rows(inner.bottom, box.bottom),
                                box.columns(box.left, inner.left),
                                box.columns(inner.right, box.right))
                        .allMatch(side -> 2 * darkPixels(side) > side.size());
    }

    /** Whether a route from the top could pass all walls on either side. */
    private boolean hasWayRound(Area whole) {
        return darkPixels(whole) > 0
                && darkPixels(whole.columns(0, 1)) + darkPixels(whole.columns(width - 1, width)) == 0;
    }

    private long darkPixels(Area area) {
        long count = 0;
        for (int row = area.top; row < area.bottom; row++) {
            for (int column = area.left; column < area.right; column++) {
                count += isDark(row, column) ? 1 : 0;
            }
        }
        return count;
    }

    private boolean isDark(int row, int column) {
        return Byte.toUnsignedInt(greys[row * width + column]) < threshold;
    }

    /** As stored. {@code getRGB} takes a grey for linear light and brightens it, which no viewer does. */
    private static int colour(BufferedImage image, int x, int y) {
        ColorModel model = image.getColorModel();
        if (model.getColorSpace().getType() != ColorSpace.TYPE_GRAY) {
            return image.getRGB(x, y);
        }
        float[] parts = model.getNormalizedComponents(image.getRaster().getDataElements(x, y, null), null, 0);
        int alpha = model.hasAlpha() ? Math.round(255 * parts[1]) : 255;
        return alpha << 24 | Math.round(255 * parts[0]) * 0x010101;
    }

    private static int grey(int argb) {
        int alpha = argb >>> 24;
        int brightness = 299 * (argb >> 16 & 0xFF) + 587 * (argb >> 8 & 0xFF) + 114 * (argb & 0xFF);
        return (alpha * brightness + (255 - alpha) * 255_000) / 255_000;
    }
}
