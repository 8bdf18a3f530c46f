package dev.gridflux.cli;

import dev.gridflux.api.FindJob;
import dev.gridflux.api.JobException;
import dev.gridflux.cli.puzzle.OneJob;
import dev.gridflux.cli.puzzle.PuzzleFile;
import dev.gridflux.cli.puzzle.WordOptions;
import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.problems.wordsearch.FindAnswer;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "find",
        description = "Finds the words of a word search. Prints WORD X Y X Y for each, or WORD - if it is missing.",
        footer = "%nExample:%n  printf 'C A T\\nO W L\\n\\ncat\\nowl\\n' | java -jar gridflux.jar find")
final class FindCommand extends Subcommand {
    @Parameters(arity = "0..1", paramLabel = "FILE", description = "The grid and its words. Default: standard input.")
    private String file = Terminal.STANDARD_INPUT;

    @Mixin
    private WordOptions words;

    @Option(names = "--limit", paramLabel = "N", description = "Places per word, up to 100. Default: 1.")
    private int limit = 1;

    @Option(names = "--origin", paramLabel = "CORNER", description = "bottom-left (the default) or top-left.")
    private String origin = "bottom-left";

    @Mixin
    private OneJob job;

    @Override
    public Integer call() throws IOException {
        if (!List.of("bottom-left", "top-left").contains(origin)) {
            throw new UsageException("--origin must be bottom-left or top-left, not " + Errors.quote(origin));
        }
        FindJob find = words.toJob(PuzzleFile.read(terminal(), file).text(), terminal());
        find = (origin.equals("top-left") ? find.withOriginTopLeft() : find).withLimit(limit);
        FindAnswer answer = solve(find);
        terminal().write(answer.text());
        answer.remark().ifPresent(terminal().err()::println);
        if (answer.missingCount() > 0 && !words.ignoresAccents() && accentsHideAWord(find, answer)) {
            terminal().err().println("--ignore-accents would find a missing word");
        }
        return 0;
    }

    private FindAnswer solve(FindJob find) {
        return (FindAnswer) job.fromJson(find.toJson()).solve();
    }

    private boolean accentsHideAWord(FindJob find, FindAnswer answer) {
        byte[] json = find.toJson();
        if (IntStream.range(0, json.length).allMatch(at -> json[at] >= 0)) {
            return false;
        }
        try {
            return solve(find.withIgnoreAccents()).missingCount() < answer.missingCount();
        } catch (JobException noHint) {
            return false;
        }
    }
}
