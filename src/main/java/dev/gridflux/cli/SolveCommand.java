package dev.gridflux.cli;

import dev.gridflux.cli.puzzle.FieldOptions;
import dev.gridflux.cli.puzzle.JobDraft;
import dev.gridflux.cli.puzzle.OneJob;
import dev.gridflux.cli.puzzle.PuzzleFile;
import dev.gridflux.internal.problem.Answer;
import dev.gridflux.internal.problem.Problem;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "solve",
        description = "Solves one puzzle, from its text format to its text format.",
        footer = "%nExample:%n  echo 9 8 | java -jar gridflux.jar solve queens")
final class SolveCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "PROBLEM", description = "escape, queens or wordsearch.")
    private String problem = "";

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "FILE",
            description = "Text, or for escape a picture. Default: standard input.")
    private String file = Terminal.STANDARD_INPUT;

    @Option(names = "--best-effort", description = "For queens: at the deadline, prints the best board found.")
    private boolean bestEffort;

    @Mixin
    private FieldOptions field;

    @Mixin
    private OneJob job;

    @Override
    public Integer call() throws IOException {
        Problem named = problem(problem);
        if (bestEffort && !named.features().contains("bestEffort")) {
            throw new UsageException("--best-effort does not apply to " + named.name());
        }
        field.requireSuited(named.name());
        JobDraft draft = field.addTo(job.draft(named.name(), PuzzleFile.read(terminal(), file)), job::read, terminal());
        Answer answer = job.fromJson((bestEffort ? draft.with("bestEffort", "true") : draft).toJson())
                .solve();
        terminal().write(answer.text());
        answer.remark().ifPresent(terminal().err()::println);
        return 0;
    }
}
