package dev.gridflux.cli.puzzle;

import dev.gridflux.cli.Terminal;
import dev.gridflux.cli.UsageException;
import dev.gridflux.cli.input.GzipFile;
import dev.gridflux.internal.problems.Answer;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FilenameUtils;

/** The folder of {@code solve --out-dir}, which gets {@code NAME.out} for each puzzle. No file in it is replaced. */
public final class AnswerFolder {
    private final Path folder;

    /** Refuses at once what could not be written later. */
    public AnswerFolder(Path folder, List<String> puzzles) {
        this.folder = folder;
        if (puzzles.isEmpty() || puzzles.contains(Terminal.STANDARD_INPUT)) {
            throw new UsageException("--out-dir names each answer after its file, so it cannot take standard input");
        }
        Map<Path, String> puzzleOfAnswer = new HashMap<>();
        for (String puzzle : puzzles) {
            Path answer = answerTo(puzzle);
            String other = puzzleOfAnswer.put(answer, puzzle);
            if (other != null) {
                throw new UsageException(other + " and " + puzzle + " would both be answered in " + answer);
            }
            if (Files.exists(answer, LinkOption.NOFOLLOW_LINKS)) {
                throw new UsageException(answer + " exists: remove it, or name another --out-dir");
            }
        }
        if (!folder.toFile().mkdirs() && !Files.isDirectory(folder)) {
            throw new UsageException("cannot make the folder " + folder);
        }
    }

    /** The answer gets its name only once it is whole. */
    public void write(String puzzle, Answer answer) throws IOException {
        Path file = answerTo(puzzle);
        Path partial = file.resolveSibling(".new." + file.getFileName());
        try {
            try (OutputStream out = new FileOutputStream(partial.toFile())) {
                answer.text().writeAll(out);
            }
            Files.move(partial, file);
        } catch (IOException e) {
            Files.deleteIfExists(partial);
            throw new IOException("cannot write " + file + ": " + e.getMessage(), e);
        }
    }

    private Path answerTo(String puzzle) {
        String name = new File(puzzle).getName();
        String unpacked = GzipFile.isNamedAsOne(name) ? FilenameUtils.removeExtension(name) : name;
        return folder.resolve(FilenameUtils.removeExtension(unpacked) + ".out");
    }
}
