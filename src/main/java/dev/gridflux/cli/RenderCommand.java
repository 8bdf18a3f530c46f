package dev.gridflux.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gridflux.api.ErrorCode;
import dev.gridflux.api.JobException;
import dev.gridflux.cli.input.JobLayout;
import dev.gridflux.cli.puzzle.FieldOptions;
import dev.gridflux.cli.puzzle.OneJob;
import dev.gridflux.cli.puzzle.PuzzleFile;
import dev.gridflux.cli.puzzle.WordOptions;
import dev.gridflux.internal.json.Members;
import dev.gridflux.internal.json.Output;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "render",
        description = "Solves one job, maze or word search, and draws it as SVG.",
        footer = "%nExample:%n  java -jar gridflux.jar generate escape | java -jar gridflux.jar render > route.svg")
final class RenderCommand extends Subcommand {
    private static final Pattern JOB = Pattern.compile("\\s*+(?:\\[\\s*+)?\\{\\s*+(?:}|\"[^\"]*+\"\\s*+:)");

    /** Of cells, marks and moves. */
    private static final String FIELD_LETTERS = "OXSAEGBNVW";

    private static final int LEAST_PUZZLE_LETTERS = 3;

    @Parameters(
            arity = "0..1",
            paramLabel = "FILE",
            description = "One job as JSON, or what solve and find read. Default: standard input.")
    private String file = Terminal.STANDARD_INPUT;

    @Option(
            names = "--problem",
            paramLabel = "PROBLEM",
            description = "The problem of a text. Default: escape or wordsearch, by its letters.")
    private @Nullable String problem;

    @Mixin
    private FieldOptions field;

    @Mixin
    private WordOptions words;

    @Mixin
    private OneJob job;

    @Override
    public Integer call() throws IOException {
        terminal()
                .write(job.fromJson(jobOf(PuzzleFile.read(terminal(), file)))
                        .draw(terminal().err()::println)
                        .getBytes(UTF_8));
        return 0;
    }

    private byte[] jobOf(PuzzleFile saved) throws IOException {
        String text = saved.isPicture() ? "" : saved.text();
        if (JOB.matcher(text).lookingAt()) {
            if (words.isGiven() || field.isGiven()) {
                throw new UsageException("the file is a job, which takes fields in place of these options");
            }
            return onlyJob(text.getBytes(UTF_8));
        }
        String name = problem != null ? PuzzleFile.problem(problem).name() : guessProblem(saved, text);
        field.requireSuited(name);
        if (words.isGiven() && !name.equals("wordsearch")) {
            throw new UsageException("--words and --ignore-accents do not apply to " + name);
        }
        Members draft = job.draft(name, saved, field, terminal());
        boolean hasList = name.equals("wordsearch")
                && (words.isGiven() || !job.read(draft).toMap().containsKey("from"));
        return hasList ? words.toJob(text, terminal()).toJson() : draft.toJson();
    }

    /** What is no field is a word search, unless it has too few letters for one: it is then a field with a fault. */
    private String guessProblem(PuzzleFile saved, String text) throws IOException {
        if (words.isGiven() || field.isGiven() || saved.isPicture()) {
            return words.isGiven() ? "wordsearch" : "escape";
        }
        try {
            job.read(job.draft("escape", saved));
            return "escape";
        } catch (JobException fault) {
            long otherLetters = text.codePoints()
                    .filter(c -> Character.isLetter(c) && FIELD_LETTERS.indexOf(Character.toUpperCase(c)) < 0)
                    .distinct()
                    .limit(LEAST_PUZZLE_LETTERS)
                    .count();
            if (otherLetters < LEAST_PUZZLE_LETTERS || text.stripLeading().startsWith("type ")) {
                throw JobException.of(
                        fault.code(), "read as escape, " + fault.getMessage() + "; for another problem, add --problem");
            }
            return "wordsearch";
        }
    }

    private static byte[] onlyJob(byte[] text) {
        JobLayout layout = new JobLayout();
        Output lines = new Output().raw(layout.convert(text, text.length)).raw(layout.finish());
        List<String> jobs =
                lines.toString().lines().filter(line -> !line.isBlank()).toList();
        if (jobs.size() > 1) {
            throw JobException.of(ErrorCode.INVALID_JOB, "a picture shows one job, but the input has " + jobs.size());
        }
        return jobs.get(0).getBytes(UTF_8);
    }
}
