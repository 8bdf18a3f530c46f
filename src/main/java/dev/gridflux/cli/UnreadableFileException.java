package dev.gridflux.cli;

import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;

/** A file that cannot be opened, or an archive that cannot be unpacked. */
public final class UnreadableFileException extends UsageException {
    private final boolean cutShort;

    public UnreadableFileException(String name, IOException cause) {
        super("cannot read " + describe(name, cause));
        cutShort = cause instanceof EOFException;
    }

    public boolean isCutShort() {
        return cutShort;
    }

    private static String describe(String name, IOException cause) {
        if (cause instanceof FileNotFoundException) {
            return String.valueOf(cause.getMessage());
        }
        return name + ": " + (cause instanceof EOFException ? "the archive is cut short" : cause.getMessage());
    }
}
