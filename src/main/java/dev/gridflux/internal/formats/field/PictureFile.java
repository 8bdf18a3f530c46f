package dev.gridflux.internal.formats.field;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import dev.gridflux.api.ErrorCode;
import dev.gridflux.api.JobException;
import dev.gridflux.internal.json.Bytes;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** Decodes a picture, or refuses one that Java would not read as a viewer shows it. */
public final class PictureFile {
    /** The JPEG reader only warns of these, and fills the rest with grey. */
    private static final Pattern DAMAGE = Pattern.compile("(?i)truncated|premature|corrupt");

    /** A PNG that may be cut before its first zero, or PBM, PGM or PPM, which may have none. */
    private static final Pattern START =
            Pattern.compile("\\x89PNG|P[1-6]\\s++(?:#.*+\\s++)*+\\d++\\s++(?:#.*+\\s++)*+\\d");

    /** Where a TIFF header follows: in a TIFF, a JPEG and a PNG. */
    private static final Pattern EXIF = Pattern.compile("(?:^|Exif\\x00\\x00|eXIf)(?=II\\*\\x00|MM\\x00\\*)");

    private static final int HEAD_BYTES = 1 << 16;
    private static final int ORIENTATION_TAG = 274;

    /** ImageIO puts the rows of a lower interlaced GIF in the wrong order. */
    private static final int LEAST_INTERLACED_ROWS = 5;

    private PictureFile() {}

    /** Text has no zero byte unless it is UTF-16, which keeps a grid that starts with BM from passing for a BMP. */
    public static boolean isPicture(byte[] content) throws IOException {
        boolean known = START.matcher(head(content)).lookingAt();
        if (known || Bytes.indexOf(content, 0, content.length, '\0') < 0) {
            return known;
        }
        try (ImageInputStream in = open(content)) {
            return ImageIO.getImageReaders(in).hasNext();
        }
    }

    /** The size is checked before the pixels are unpacked. */
    static BufferedImage decode(byte[] content, String name, int maxCells) {
        try (ImageInputStream in = open(content)) {
            Iterator<ImageReader> readers = ImageIO.getImageReaders(in);
            if (!readers.hasNext()) {
                throw new EOFException();
            }
            ImageReader reader = readers.next();
            try {
                reader.setInput(in, true, true);
                if ((long) reader.getWidth(0) * reader.getHeight(0) <= maxCells) {
                    requireAsShown(reader, content);
                    return read(reader);
                }
            } finally {
                reader.dispose();
            }
        } catch (IOException | RuntimeException damaged) {
            throw JobException.of(
                    ErrorCode.INVALID_JOB,
                    name + " is a picture that cannot be read: "
                            + requireNonNullElse(damaged.getMessage(), "it is cut short"));
        }
        throw JobException.of(
                ErrorCode.TOO_LARGE, name + " has more than " + maxCells + " pixels, the limit --max-cells");
    }

    private static BufferedImage read(ImageReader reader) throws IOException {
        List<String> warnings = new ArrayList<>();
        reader.addIIOReadWarningListener((source, warning) -> warnings.add(warning));
        BufferedImage image = reader.read(0);
        if (warnings.stream().anyMatch(DAMAGE.asPredicate())) {
            throw new IOException(warnings.get(0));
        }
        return image;
    }

    private static void requireAsShown(ImageReader reader, byte[] content) throws IOException {
        if (orientation(content) > 1) {
            throw new IOException("its orientation has viewers turn or mirror it; save it as PNG, as it is shown");
        }
        if (reader.getFormatName().equals("gif")
                && reader.getImageMetadata(0)
                                .getAsTree("javax_imageio_gif_image_1.0")
                                .getFirstChild()
                        instanceof IIOMetadataNode frame) {
            ByteBuffer screen = ByteBuffer.wrap(content).order(ByteOrder.LITTLE_ENDIAN);
            if (reader.getWidth(0) < screen.getChar(6) || reader.getHeight(0) < screen.getChar(8)) {
                throw new IOException("its first frame is offset, and covers only part of it; save it as PNG");
            }
            if (reader.getHeight(0) < LEAST_INTERLACED_ROWS
                    && frame.getAttribute("interlaceFlag").equalsIgnoreCase("true")) {
                throw new IOException("it is an interlaced GIF of very few rows; save it as PNG");
            }
        }
    }

    /** 1 is upright. */
    private static int orientation(byte[] content) {
        Matcher exif = EXIF.matcher(head(content));
        if (!exif.find()) {
            return 1;
        }
        ByteBuffer tiff = ByteBuffer.wrap(content).position(exif.end()).slice();
        tiff.order(tiff.get(0) == 'I' ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
        int directory = tiff.getInt(4);
        return IntStream.range(0, tiff.getChar(directory))
                .map(index -> directory + 2 + 12 * index)
                .filter(entry -> tiff.getChar(entry) == ORIENTATION_TAG)
                .map(entry -> tiff.getChar(entry + 8))
                .findFirst()
                .orElse(1);
    }

    private static String head(byte[] content) {
        return new String(content, 0, Math.min(content.length, HEAD_BYTES), ISO_8859_1);
    }

    private static ImageInputStream open(byte[] content) {
        return new MemoryCacheImageInputStream(new ByteArrayInputStream(content));
    }
}
