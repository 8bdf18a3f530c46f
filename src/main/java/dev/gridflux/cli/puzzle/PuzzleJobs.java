package dev.gridflux.cli.puzzle;

import dev.gridflux.api.ErrorCode;
import dev.gridflux.api.JobException;
import dev.gridflux.cli.Terminal;
import dev.gridflux.cli.UnreadableFileException;
import dev.gridflux.cli.UsageException;
import dev.gridflux.cli.input.InputJob;
import dev.gridflux.cli.input.JobSource;
import dev.gridflux.internal.json.Members;
import dev.gridflux.internal.wire.Line;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Saved puzzles as the jobs of a batch: each file is one, on a line of its own, with its path as its id. */
public final class PuzzleJobs implements JobSource {
    private final Terminal terminal;
    private final String problem;
    private final List<String> files;
    private final int maxCells;
    private int next;

    public PuzzleJobs(Terminal terminal, String problem, List<String> files, long fromLine, int maxCells) {
        if (fromLine > files.size()) {
            throw new UsageException(
                    "--from-line " + fromLine + " is past the end: the jobs end at line " + files.size());
        }
        this.terminal = terminal;
        this.problem = problem;
        this.files = files;
        this.maxCells = maxCells;
        next = (int) Math.max(0, fromLine - 1);
    }

    @Override
    public @Nullable InputJob next(boolean waits) {
        if (next == files.size() || !waits) {
            return null;
        }
        String file = files.get(next++);
        Members job = Members.of(problem);
        try {
            return numbered(PuzzleFile.read(terminal, file).toJob(problem, maxCells), null);
        } catch (JobException unreadable) {
            return numbered(job, unreadable);
        } catch (IOException | UnreadableFileException unreadable) {
            return numbered(job, JobException.of(ErrorCode.INVALID_JOB, String.valueOf(unreadable.getMessage())));
        }
    }

    @Override
    public String location(long line) {
        return Terminal.nameOf(files.get((int) line - 1));
    }

    @Override
    public double expectedCount() {
        return files.size();
    }

    private InputJob numbered(Members job, @Nullable JobException fault) {
        Line line = Line.of(next, job.with("id", files.get(next - 1)).toJson());
        return new InputJob(next - 1, fault == null ? line : line.refuse(fault));
    }
}
