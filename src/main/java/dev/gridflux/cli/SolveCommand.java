package dev.gridflux.cli;

import dev.gridflux.api.JobException;
import dev.gridflux.cli.puzzle.AnswerFolder;
import dev.gridflux.cli.puzzle.FieldOptions;
import dev.gridflux.cli.puzzle.OneJob;
import dev.gridflux.cli.puzzle.PuzzleFile;
import dev.gridflux.internal.json.Members;
import dev.gridflux.internal.problems.Answer;
import dev.gridflux.internal.problems.Problem;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "solve",
        description = "Solves puzzles, from their text format to their text format.",
        footer = "%nExample:%n  echo 9 8 | java -jar gridflux.jar solve queens")
final class SolveCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "PROBLEM", description = "escape, queens or wordsearch.")
    private String problem = "";

    @Parameters(
            index = "1..*",
            paramLabel = "FILE",
            description = "Text, or for escape a picture. Several need --out-dir. Default: standard input.")
    private List<String> files = List.of();

    @Option(
            names = "--out-dir",
            paramLabel = "DIR",
            description = "Writes the answer of each file NAME.in to DIR/NAME.out.")
    private @Nullable Path outDir;

    @Option(names = "--best-effort", description = "For queens: at the deadline, prints the best board found.")
    private boolean bestEffort;

    @Mixin
    private FieldOptions field;

    @Mixin
    private OneJob job;

    @Override
    public Integer call() throws IOException {
        Problem named = PuzzleFile.problem(problem);
        if (bestEffort && !named.features().contains("bestEffort")) {
            throw new UsageException("--best-effort does not apply to " + named.name());
        }
        field.requireSuited(named.name());
        if (outDir != null) {
            return solveEach(named, new AnswerFolder(outDir, files));
        }
        if (files.size() > 1) {
            throw new UsageException("several files need --out-dir, the folder for their answers");
        }
        terminal()
                .write(solve(
                                named,
                                files.isEmpty() ? Terminal.STANDARD_INPUT : files.get(0),
                                terminal().err()::println)
                        .text());
        return 0;
    }

    private int solveEach(Problem named, AnswerFolder folder) throws IOException {
        int status = 0;
        for (String file : files) {
            Answer answer;
            try {
                answer = solve(named, file, remark -> terminal().err().println(file + ": " + remark));
            } catch (JobException | UnreadableFileException | IOException e) {
                terminal().err().println(file + ": " + e.getMessage());
                status = Main.JOB_FAILED;
                continue;
            }
            folder.write(file, answer);
        }
        return status;
    }

    private Answer solve(Problem named, String file, Consumer<String> remarks) throws IOException {
        Members draft = job.draft(named.name(), PuzzleFile.read(terminal(), file), field, terminal());
        return job.fromJson((bestEffort ? draft.with("bestEffort", true) : draft).toJson())
                .solve(remarks);
    }
}
