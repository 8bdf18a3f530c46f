package dev.gridflux.cli.puzzle;

import dev.gridflux.api.ErrorCode;
import dev.gridflux.api.JobException;
import dev.gridflux.cli.Terminal;
import dev.gridflux.cli.UsageException;
import dev.gridflux.cli.input.Encodings;
import dev.gridflux.cli.input.GzipFile;
import dev.gridflux.internal.Problems;
import dev.gridflux.internal.formats.field.FieldPicture;
import dev.gridflux.internal.formats.field.PictureFile;
import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.json.Members;
import dev.gridflux.internal.problems.puzzle.PuzzleProblem;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;

/** A file that holds one puzzle, as text or as a picture, perhaps packed. Its content tells which, not its name. */
public final class PuzzleFile {
    /** A file is the user's own, so only the limit on cells is kept tight. */
    public static final int MAX_BYTES = 128 << 20;

    private final String name;
    private final byte[] content;

    private PuzzleFile(String name, byte[] content) {
        this.name = name;
        this.content = content;
    }

    public static PuzzleFile read(Terminal terminal, String file) throws IOException {
        String name = file.equals(Terminal.STANDARD_INPUT) ? "the input" : file;
        try (InputStream in = terminal.open(file)) {
            return new PuzzleFile(name, readAll(GzipFile.unpackIfPacked(in, name), name));
        }
    }

    /** The problem that an argument names. */
    public static PuzzleProblem problem(String name) {
        try {
            return Problems.builtIn(name);
        } catch (JobException unknown) {
            throw new UsageException(unknown.getMessage());
        }
    }

    private static byte[] readAll(InputStream in, String name) throws IOException {
        try (in) {
            byte[] content = in.readNBytes(MAX_BYTES + 1);
            if (content.length > MAX_BYTES) {
                throw JobException.of(
                        ErrorCode.TOO_LARGE, name + " is longer than the limit of " + MAX_BYTES + " bytes");
            }
            return content;
        }
    }

    String name() {
        return name;
    }

    public String text() throws IOException {
        return Encodings.readText(new ByteArrayInputStream(content), name, MAX_BYTES);
    }

    public boolean isPicture() throws IOException {
        return PictureFile.isPicture(content);
    }

    /** The job {@code solve}. Only {@code escape} takes a picture. */
    public Members toJob(String problem, int maxCells) throws IOException {
        return toJob(problem, new FieldPicture.Choices(maxCells, null, null));
    }

    Members toJob(String problem, FieldPicture.Choices choices) throws IOException {
        return problem.equals("escape") && isPicture()
                ? Members.of(problem)
                        .withAll(JsonValue.parse(
                                FieldPicture.read(content, name, choices).toJson()))
                : Members.of(problem).with("input", text());
    }
}
