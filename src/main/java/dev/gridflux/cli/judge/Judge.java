package dev.gridflux.cli.judge;

import static java.util.Objects.requireNonNull;

import dev.gridflux.api.JobException;
import dev.gridflux.cli.UsageException;
import dev.gridflux.cli.input.Encodings;
import dev.gridflux.cli.puzzle.OneJob;
import dev.gridflux.cli.puzzle.PuzzleFile;
import dev.gridflux.internal.problems.Answer;
import dev.gridflux.internal.problems.puzzle.Judgement;
import dev.gridflux.internal.problems.puzzle.Puzzle;
import dev.gridflux.internal.problems.puzzle.Rejection;
import dev.gridflux.internal.problems.puzzle.Submission;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Judges any number of submissions to one puzzle, which it solves at most once. */
public final class Judge<A extends Answer> {
    private final Puzzle<A> puzzle;
    private final OneJob.Ready<A> job;
    private @Nullable A best;
    private @Nullable JobException unsolved;

    private Judge(OneJob.Ready<A> job) {
        this.job = job;
        puzzle = (Puzzle<A>) job.task();
    }

    public static Judge<?> of(OneJob.Ready<?> job) {
        return new Judge<>(job);
    }

    /** What is wrong with the bytes is the contestant's fault. Failing to get them, or to solve, is thrown. */
    public Judgement judge(InputStream submission) throws IOException {
        String text;
        try {
            text = Encodings.readText(submission, "the submission", PuzzleFile.MAX_BYTES);
        } catch (JobException unreadable) {
            return Rejection.malformed(unreadable.getMessage()).judgement();
        }
        return Judgement.of(puzzle, Submission.ofText(text), this::best);
    }

    /** The jury's answer is judged like any other, and never trusted. None is needed, so it may be blank. */
    public void requireRight(InputStream jury) throws IOException {
        String text = Encodings.readText(jury, "the jury's answer", PuzzleFile.MAX_BYTES);
        if (text.isBlank()) {
            return;
        }
        Judgement judgement = Judgement.of(puzzle, Submission.ofText(text), this::best);
        if (judgement.kind() != Judgement.Kind.ACCEPTED) {
            throw new UsageException("the jury's answer is " + judgement.verdict() + ": " + judgement.reason());
        }
    }

    private A best() {
        try {
            best = best == null && unsolved == null ? job.solve() : best;
        } catch (JobException e) {
            unsolved = e;
        }
        if (best == null) {
            throw requireNonNull(unsolved);
        }
        return best;
    }
}
