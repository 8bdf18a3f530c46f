package dev.gridflux.cli.batch;

import static java.util.Objects.requireNonNull;

import dev.gridflux.cli.Terminal;
import dev.gridflux.cli.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that {@code run} and {@code send} share. */
public final class BatchOptions {
    @Option(names = "--problem", paramLabel = "NAME", description = "Takes each file as one puzzle of this problem.")
    @Nullable
    String problem;

    @Option(names = "--out", paramLabel = "FILE", description = "Writes the results to a new file; gzip if *.gz.")
    @Nullable
    Path out;

    @Option(names = "--resume", description = "Goes on from what --out holds, or starts it. Redoes corrected jobs.")
    boolean resume;

    @Option(names = "--retry-failed", description = "With --resume: redoes every job that ended in an error.")
    boolean retryFailed;

    @Option(
            names = "--failed",
            paramLabel = "FILE",
            description = "Writes the jobs that ended in an error to a new file.")
    @Nullable
    Path failed;

    /** Refuses what would lose a file. */
    void check(List<String> jobFiles, long fromLine) throws IOException {
        if (resume && out == null) {
            throw new UsageException("--resume needs --out, the file to go on with");
        }
        if (retryFailed && !resume) {
            throw new UsageException("--retry-failed needs --resume");
        }
        if (resume && fromLine > 1) {
            throw new UsageException("give --resume or --from-line, not both");
        }
        if (out != null && Files.exists(out) && !Files.isRegularFile(out)) {
            throw new UsageException("--out needs a plain file, which " + out + " is not");
        }
        List<Path> written = new ArrayList<>();
        for (Path file : Stream.of(out, failed).filter(Objects::nonNull).toList()) {
            // What is no plain file, such as a pipe, loses nothing.
            if (Files.isRegularFile(file) || !Files.exists(file)) {
                written.add(target(file));
            }
        }
        if (written.size() == 2 && isSame(written.get(0), written.get(1))) {
            throw new UsageException("--out and --failed must be different files");
        }
        for (Path file : written) {
            for (String name : jobFiles) {
                if (isSame(Path.of(name.equals(Terminal.STANDARD_INPUT) ? "/dev/stdin" : name), file)) {
                    throw new UsageException("the jobs are read from " + name + ", so it cannot also be written");
                }
            }
        }
    }

    /** The file that writing to this path would write: a link to it is not to be replaced. */
    static Path target(Path file) throws IOException {
        if (Files.exists(file)) {
            return Files.isSymbolicLink(file) ? file.toRealPath() : file;
        }
        if (Files.isSymbolicLink(file)) {
            throw new UsageException("cannot write " + file + ": it is a link to " + Files.readSymbolicLink(file)
                    + ", which does not exist");
        }
        if (!Files.isDirectory(folder(file))) {
            throw new UsageException("cannot write " + file + ": its folder is missing");
        }
        return file;
    }

    private static boolean isSame(Path one, Path other) throws IOException {
        if (Files.exists(one) || Files.exists(other)) {
            return Files.exists(one) && Files.exists(other) && Files.isSameFile(one, other);
        }
        return Objects.equals(one.getFileName(), other.getFileName()) && isSame(folder(one), folder(other));
    }

    private static Path folder(Path file) {
        return requireNonNull(file.toAbsolutePath().getParent());
    }
}
