package dev.gridflux.internal.formats.field;

import static java.util.Objects.requireNonNullElse;

import dev.gridflux.api.ErrorCode;
import dev.gridflux.api.EscapeJob;
import dev.gridflux.api.JobException;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.util.IntSummaryStatistics;
import java.util.List;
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
        Area walled = requireNonNullElse(picture.outerWall(), whole);
        if (choices.ends == null) {
            return picture.toJob(walled, walled);
        }
        // The user counts the picture's own pixels, so the margin stays, and is blocked unless an end lies in it.
        boolean inside = choices.ends.stream().allMatch(end -> walled.contains(end.get(0) - 1, end.get(1) - 1));
        return picture.toJob(whole, inside ? walled : whole);
    }

    private EscapeJob toJob(Area field, Area open) {
        int rowBytes = (field.right - field.left + 7) / 8;
        byte[] bits = new byte[(field.bottom - field.top) * rowBytes];
        for (int row = field.top; row < field.bottom; row++) {
            for (int column = field.left; column < field.right; column++) {
                int x = column - field.left;
                if (isDark(row, column) || !open.contains(row, column)) {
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
        IntSummaryStatistics flat = IntStream.range(MID_GREY, counts.length)
                .filter(grey -> counts[grey] > greys.length / PIXELS_PER_FLAT_TONE)
                .summaryStatistics();
        int middle = flat.getMin();
        // The lightest tone may be small, as a room is in an unmapped world.
        if (flat.getCount() > 0
                && IntStream.range(0, MID_GREY).anyMatch(grey -> counts[grey] > 0)
                && IntStream.range(middle + LEAST_CONTRAST, counts.length)
                        .anyMatch(grey -> counts[grey] > greys.length / (10 * PIXELS_PER_FLAT_TONE))) {
            throw JobException.of(
                    ErrorCode.INVALID_JOB,
                    name + " has a third tone, the grey " + middle
                            + " of 255, which may be free or blocked; add --threshold " + (middle + 1)
                            + " to block it, or --threshold " + MID_GREY + " to leave it free");
        }
    }

    /** The box around all dark pixels, if its four sides are mostly dark and it has room inside. */
    private @Nullable Area outerWall() {
        IntSummaryStatistics rows = darkPixels().map(at -> at / width).summaryStatistics();
        IntSummaryStatistics columns = darkPixels().map(at -> at % width).summaryStatistics();
        if (rows.getCount() == 0) {
            return null;
        }
        Area box = new Area(rows.getMin(), columns.getMin(), rows.getMax() + 1, columns.getMax() + 1);
        Area inner = new Area(box.top + 1, box.left + 1, box.bottom - 1, box.right - 1);
        boolean walled = Stream.of(
                        new Area(box.top, box.left, inner.top, box.right),
                        new Area(inner.bottom, box.left, box.bottom, box.right),
                        new Area(box.top, box.left, box.bottom, inner.left),
                        new Area(box.top, inner.right, box.bottom, box.right))
                .allMatch(side -> 2 * freePixels(side) < (long) (side.bottom - side.top) * (side.right - side.left));
        return walled && freePixels(inner) > 0 ? box : null;
    }

    private long freePixels(Area area) {
        return IntStream.range(area.top, area.bottom)
                .mapToLong(row -> IntStream.range(area.left, area.right)
                        .filter(column -> !isDark(row, column))
                        .count())
                .sum();
    }

    private IntStream darkPixels() {
        return IntStream.range(0, greys.length).filter(at -> isDark(0, at));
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
