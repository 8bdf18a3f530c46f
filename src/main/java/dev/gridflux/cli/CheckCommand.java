package dev.gridflux.cli;

import dev.gridflux.api.JobException;
import dev.gridflux.cli.input.GzipFile;
import dev.gridflux.cli.judge.Judge;
import dev.gridflux.cli.judge.TestlibReport;
import dev.gridflux.cli.puzzle.OneJob;
import dev.gridflux.cli.puzzle.PuzzleFile;
import dev.gridflux.internal.json.Output;
import dev.gridflux.internal.problems.puzzle.Judgement;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Unmatched;
import picocli.CommandLine.UnmatchedArgumentException;

@Command(
        name = "check",
        description = "Judges answers, accepting every right one.",
        customSynopsis = {
            "gridflux check PROBLEM INPUT SUBMISSION [JURY [REPORT [-appes]]]",
            "       gridflux check --each PROBLEM INPUT SUBMISSION...",
            "       gridflux check --kattis PROBLEM INPUT JURY FEEDBACK_DIR [FLAG...] < SUBMISSION"
        },
        footer = {
            "%nExit status:",
            "  0 accepted, 1 wrong, 2 malformed or missing",
            "  with --each: 0 if every file got a verdict, whatever it is",
            "  with --kattis: 42 accepted, 43 not",
            "  3 for every failure of the judge itself",
            "%nExample:%n  java -jar gridflux.jar check escape brutar.in brutar.out"
        },
        exitCodeOnInvalidInput = CheckCommand.JUDGE_FAILED,
        exitCodeOnExecutionException = CheckCommand.JUDGE_FAILED)
final class CheckCommand extends Subcommand {
    static final int JUDGE_FAILED = 3;
    private static final int KATTIS_ACCEPTED = 42;
    private static final int KATTIS_REJECTED = 43;

    @Parameters(index = "0", paramLabel = "PROBLEM", description = "escape, queens or wordsearch.")
    private String problem = "";

    @Parameters(index = "1", paramLabel = "INPUT", description = "The puzzle, in its text format.")
    private String input = "";

    @Parameters(index = "2..*", arity = "1..*", paramLabel = "FILE", description = "As shown above.")
    private List<String> files = List.of();

    @Option(names = "--each", description = "Prints an NDJSON verdict for each submission, and solves at most once.")
    private boolean each;

    @Option(names = "--kattis", description = "Acts as an ICPC output validator.")
    private boolean kattis;

    @Option(
            names = {"-appes", "-APPES"},
            description = "Writes REPORT as testlib's XML.")
    private boolean xml;

    @Option(
            names = {"--testset", "--group"},
            paramLabel = "NAME",
            description = "Taken as testlib takes them, and ignored.")
    List<String> testNames = new ArrayList<>();

    @Unmatched
    private List<String> unknownOptions = new ArrayList<>();

    @Mixin
    private OneJob job;

    @Override
    public Integer call() throws IOException {
        checkArguments();
        return each ? judgeEach(newJudge()) : kattis ? judgeAsValidator(newJudge()) : judgeAsChecker();
    }

    private void checkArguments() {
        // An ICPC judge passes a problem's own flags after the feedback folder.
        List<String> given = spec.commandLine().getParseResult().originalArgs();
        List<String> ours = kattis && files.size() >= 2 ? given.subList(0, given.indexOf(files.get(1))) : given;
        if (!Collections.disjoint(ours, unknownOptions)) {
            throw new UnmatchedArgumentException(spec.commandLine(), unknownOptions);
        }
        boolean fits =
                kattis ? !each && files.size() >= 2 : each ? !xml : files.size() == 3 || (files.size() < 3 && !xml);
        if (!fits) {
            throw new ParameterException(spec.commandLine(), "the arguments fit none of the three forms");
        }
        // Read twice, standard input would be empty the second time, and the contestant would get the blame.
        List<String> read = new ArrayList<>(kattis ? List.of(files.get(0), Terminal.STANDARD_INPUT) : files);
        read.add(input);
        if (Collections.frequency(read, Terminal.STANDARD_INPUT) > 1) {
            throw new UsageException("standard input can be read only once");
        }
    }

    private Judge<?> newJudge() throws IOException {
        return Judge.of(job.fromText(PuzzleFile.problem(problem), terminal(), input));
    }

    /** The verdict goes to standard error, where judges expect testlib's. */
    private int judgeAsChecker() throws IOException {
        Judgement judgement = files.size() == 3
                ? TestlibReport.at(files.get(2), xml, List.of(input, files.get(0), files.get(1)))
                        .record(this::judgeSubmission)
                : judgeSubmission();
        terminal().err().print(judgement.text().finish(new Output()));
        return switch (judgement.kind()) {
            case ACCEPTED -> 0;
            case WRONG -> 1;
            case MALFORMED -> 2;
        };
    }

    private Judgement judgeSubmission() throws IOException {
        Judge<?> judge = newJudge();
        if (files.size() > 1) {
            judge.requireRight(open(files.get(1)));
        }
        return judgeFile(judge, files.get(0));
    }

    private Judgement judgeFile(Judge<?> judge, String file) throws IOException {
        Path path = Path.of(file);
        return !file.equals(Terminal.STANDARD_INPUT) && (Files.notExists(path) || Files.isDirectory(path))
                ? new Judgement(Judgement.Kind.MALFORMED, "there is no file " + file)
                : judge.judge(open(file));
    }

    private int judgeAsValidator(Judge<?> judge) throws IOException {
        Path feedback = Path.of(files.get(1));
        if (!Files.isDirectory(feedback)) {
            throw new UsageException("FEEDBACK_DIR " + feedback + " is not a folder");
        }
        judge.requireRight(open(files.get(0)));
        Judgement judgement = judge.judge(terminal().in());
        Files.write(
                feedback.resolve("judgemessage.txt"),
                judgement.text().finish(new Output()).toByteArray());
        return judgement.kind() == Judgement.Kind.ACCEPTED ? KATTIS_ACCEPTED : KATTIS_REJECTED;
    }

    private int judgeEach(Judge<?> judge) {

        boolean allJudged = true;
        for (String file : files) {
            Output line = new Output().raw("{\"file\":").string(file).raw(',');
            try {
                judgeFile(judge, file).json().finish(line);
            } catch (UsageException | JobException | IOException e) {
                line.raw("\"error\":").string(String.valueOf(e.getMessage()));
                allJudged = false;
            }
            terminal().write(line.raw("}\n").toByteArray());
        }
        return allJudged ? 0 : JUDGE_FAILED;
    }

    /** Only the name says that a file is packed, since a contestant chooses its content. */
    private InputStream open(String file) {
        InputStream in = terminal().open(file);
        return GzipFile.isNamedAsOne(file) ? new GzipFile(in, file) : in;
    }
}
