package dev.gridflux.internal.problems.escape;

import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.awt.image.Raster;
import java.awt.image.WritableRaster;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** A picture of up to sixteen colours, all of it in the first at the start. */
final class Png {
    private static final int BITS_PER_PIXEL = 4;

    private final WritableRaster pixels;
    private int clearColour = -1;

    Png(int width, int height) {
        pixels = Raster.createPackedRaster(DataBuffer.TYPE_BYTE, width, height, 1, BITS_PER_PIXEL, null);
    }

    void set(int x, int y, int colour) {
        pixels.setSample(x, y, 0, colour);
    }

    Png withClearFirstColour() {
        clearColour = 0;
        return this;
    }

    /** {@code colours} are written like {@code #1e293b}. */
    String toDataUri(String... colours) {
        int[] rgb = Stream.of(colours).mapToInt(Integer::decode).toArray();
        IndexColorModel palette =
                new IndexColorModel(BITS_PER_PIXEL, rgb.length, rgb, 0, false, clearColour, DataBuffer.TYPE_BYTE);
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (ImageOutputStream out = new MemoryCacheImageOutputStream(file)) {
            ImageIO.write(new BufferedImage(palette, pixels, false, null), "png", out);
        } catch (IOException notInMemory) {
            throw new UncheckedIOException(notInMemory);
        }
        return "data:image/png;base64," + Base64.getEncoder().encodeToString(file.toByteArray());
    }
}
