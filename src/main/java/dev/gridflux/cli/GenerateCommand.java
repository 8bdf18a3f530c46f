package dev.gridflux.cli;

import dev.gridflux.api.EscapeJob;
import dev.gridflux.api.Job;
import dev.gridflux.cli.puzzle.PuzzleFile;
import dev.gridflux.internal.json.Output;
import dev.gridflux.internal.problems.puzzle.PuzzleProblem;
import dev.gridflux.internal.problems.puzzle.Recipe;
import dev.gridflux.internal.problems.puzzle.Sample;
import java.io.IOException;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "generate",
        description = "Makes reproducible jobs.",
        footer =
                "%nExample:%n  java -jar gridflux.jar generate escape --size 1000 --kind maze --count 5 > mazes.ndjson")
final class GenerateCommand extends Subcommand {
    @Parameters(paramLabel = "PROBLEM", description = "escape, queens or wordsearch.")
    private String problem = "";

    @Option(names = "--count", paramLabel = "N", description = "How many jobs. Default: 1.")
    private long count = 1;

    @Option(names = "--seed", paramLabel = "S", description = "The same seed gives the same jobs. Default: 1.")
    private long seed = 1;

    @Option(names = "--size", paramLabel = "N", description = "Rows and columns alike.")
    private @Nullable Integer size;

    @Option(names = "--rows", paramLabel = "N", description = "Rows, if they differ.")
    private @Nullable Integer rows;

    @Option(names = "--columns", paramLabel = "N", description = "Columns, if they differ.")
    private @Nullable Integer columns;

    @Option(
            names = "--kind",
            paramLabel = "KIND",
            description = "escape: random, maze, serpentine, rooms or unsolvable.")
    private @Nullable String kind;

    @Option(names = "--density", paramLabel = "SHARE", description = "escape: the share of blocked cells, from 0 to 1.")
    private @Nullable Double density;

    @Option(
            names = "--moves",
            paramLabel = "LIST",
            description = "escape: jump moves, as in '2S 1V,2S 1E'; '' for none.")
    private @Nullable String moves;

    @Option(names = "--bits", description = "escape: writes each field as bits, in a sixth of the bytes.")
    private boolean bits;

    @Option(names = "--queens", paramLabel = "M", description = "queens: how many.")
    private @Nullable Integer queens;

    @Option(names = "--words", paramLabel = "N", description = "wordsearch: hides N words, and makes a find job.")
    private @Nullable Integer words;

    @Option(
            names = "--text",
            description = "The problem's text format in place of NDJSON, with a blank line between jobs.")
    private boolean text;

    @Override
    public Integer call() throws IOException {
        if (count < 0) {
            throw new UsageException("--count must be 0 or more, not " + count);
        }
        if (bits && text) {
            throw new UsageException("--bits cannot be given together with --text, whose format has no bits");
        }
        PuzzleProblem chosen = PuzzleFile.problem(problem);
        Recipe recipe = recipe();
        RandomGenerator random = new SplittableRandom(seed);
        Output out = new Output();
        for (long id = 1; id <= count; id++) {
            Sample sample = UsageException.blamingUser(() -> chosen.generate(recipe, random));
            if (text) {
                out.raw(id > 1 ? "\n" : "").text(sample.text().get());
            } else {
                out.raw((bits ? asBits(sample.job()) : sample.job()).withId(id).toJson())
                        .newline();
            }
            if (out.isFull() || id == count) {
                terminal().write(out.take());
            }
        }
        return 0;
    }

    private Job<?> asBits(Job<?> job) {
        if (job instanceof EscapeJob field) {
            return field.withBits();
        }
        throw new UsageException("--bits does not apply to " + problem);
    }

    private Recipe recipe() {
        List<String> jumps = moves == null
                ? null
                : Pattern.compile(",")
                        .splitAsStream(moves)
                        .map(String::strip)
                        .filter(move -> !move.isEmpty())
                        .toList();
        return new Recipe(
                kind, rows == null ? size : rows, columns == null ? size : columns, density, jumps, queens, words);
    }
}
