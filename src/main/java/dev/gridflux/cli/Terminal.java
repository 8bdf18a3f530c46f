package dev.gridflux.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gridflux.internal.json.PieceWriter;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * What a command sees of the world outside.
 *
 * @param showsProgress whether a person is watching standard error, and results go elsewhere
 */
public record Terminal(
        InputStream in, OutputStream out, PrintStream err, Map<String, String> variables, boolean showsProgress) {
    /** The file name that means standard input. */
    public static final String STANDARD_INPUT = "-";

    static Terminal system() {
        // Not System.out, which would hide a full disk or a closed pipe.
        return new Terminal(
                System.in,
                new FileOutputStream(FileDescriptor.out),
                new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
                System.getenv(),
                isTerminal(2) && !isTerminal(1));
    }

    /** The file's own bytes, packed or not. */
    public InputStream open(String file) {
        try {
            return file.equals(STANDARD_INPUT) ? in : new FileInputStream(file);
        } catch (FileNotFoundException e) {
            throw new UnreadableFileException(file, e);
        }
    }

    /** What a message calls the file. */
    public static String nameOf(String file) {
        return file.equals(STANDARD_INPUT) ? "standard input" : file;
    }

    /** Refuses a missing file before any work is done on the others. */
    public void requireReadable(List<String> files) {
        for (String file : files) {
            if (!file.equals(STANDARD_INPUT) && (!new File(file).canRead() || new File(file).isDirectory())) {
                throw new UsageException("cannot read " + file + ": it is missing, a folder, or forbidden");
            }
        }
    }

    public void write(byte[] bytes) {
        write(PieceWriter.whole(piece -> piece.raw(bytes)));
    }

    public void write(PieceWriter writer) {
        try {
            writer.writeAll(out);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot write the output: " + e.getMessage(), e);
        }
    }

    /** Java 17 can only tell whether input and output are both terminals, so this asks the file system. */
    private static boolean isTerminal(int descriptor) {
        try {
            String device = Path.of("/dev/fd/" + descriptor).toRealPath().toString();
            return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty");
        } catch (IOException | InvalidPathException e) {
            return false;
        }
    }
}
