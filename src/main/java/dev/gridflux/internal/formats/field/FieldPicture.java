package dev.gridflux.internal.formats.field;

import dev.gridflux.api.ErrorCode;
import dev.gridflux.api.EscapeJob;
import dev.gridflux.api.JobException;
import dev.gridflux.internal.json.Bytes;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** A picture as a field: a pixel is a cell, and is blocked if it is darker than mid grey when laid over white. */
public final class FieldPicture {
    /** The JPEG reader only warns of these, and fills the rest with grey. */
    private static final Pattern DAMAGE = Pattern.compile("(?i)truncated|premature|corrupt");

    /** ImageIO puts the rows of a lower interlaced GIF in the wrong order. */
    private static final int LEAST_INTERLACED_ROWS = 5;

    private FieldPicture() {}

    /** Text has no zero byte unless it is UTF-16, which keeps a grid that starts with BM from passing for a BMP. */
    public static boolean isPicture(byte[] content) throws IOException {
        if (Bytes.indexOf(content, 0, content.length, '\0') < 0) {
            return false;
        }
        try (ImageInputStream in = open(content)) {
            return ImageIO.getImageReaders(in).hasNext();
        }
    }

    public static EscapeJob read(byte[] content, String name, int maxCells) throws IOException {
        BufferedImage image = decode(content, name, maxCells);
        int rowBytes = (image.getWidth() + 7) / 8;
        byte[] bits = new byte[image.getHeight() * rowBytes];
        for (int y = 0; y < image.getHeight(); y++) {
            for (int x = 0; x < image.getWidth(); x++) {
                if (isDark(colour(image, x, y))) {
                    bits[y * rowBytes + x / 8] |= (byte) (0x80 >>> (x % 8));
                }
            }
        }
        return EscapeJob.ofBits(image.getHeight(), image.getWidth(), bits);
    }

    /** The size is checked before the pixels are unpacked. */
    private static BufferedImage decode(byte[] content, String name, int maxCells) throws IOException {
        try (ImageInputStream in = open(content)) {
            ImageReader reader = ImageIO.getImageReaders(in).next();
            List<String> warnings = new ArrayList<>();
            reader.addIIOReadWarningListener((source, warning) -> warnings.add(warning));
            reader.setInput(in, true, true);
            try {
                if ((long) reader.getWidth(0) * reader.getHeight(0) <= maxCells) {
                    if (reader.getHeight(0) < LEAST_INTERLACED_ROWS && isInterlacedGif(reader)) {
                        throw new IOException("it is an interlaced GIF of very few rows; save it as PNG");
                    }
                    BufferedImage image = reader.read(0);
                    if (warnings.stream().anyMatch(DAMAGE.asPredicate())) {
                        throw new IOException(warnings.get(0));
                    }
                    return image;
                }
            } catch (IOException | RuntimeException damaged) {
                throw JobException.of(
                        ErrorCode.INVALID_JOB, name + " is a picture that cannot be read: " + damaged.getMessage());
            } finally {
                reader.dispose();
            }
        }
        throw JobException.of(
                ErrorCode.TOO_LARGE, name + " has more than " + maxCells + " pixels, the limit --max-cells");
    }

    private static boolean isInterlacedGif(ImageReader reader) throws IOException {
        return reader.getFormatName().equals("gif")
                && reader.getImageMetadata(0)
                                .getAsTree("javax_imageio_gif_image_1.0")
                                .getFirstChild()
                        instanceof IIOMetadataNode descriptor
                && descriptor.getAttribute("interlaceFlag").equalsIgnoreCase("true");
    }

    private static ImageInputStream open(byte[] content) {
        return new MemoryCacheImageInputStream(new ByteArrayInputStream(content));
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

    private static boolean isDark(int argb) {
        int alpha = argb >>> 24;
        int brightness = 299 * (argb >> 16 & 0xFF) + 587 * (argb >> 8 & 0xFF) + 114 * (argb & 0xFF);
        return alpha * brightness + (255 - alpha) * 255_000 < 255 * 128_000;
    }
}
