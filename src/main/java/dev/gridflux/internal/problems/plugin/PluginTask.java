package dev.gridflux.internal.problems.plugin;

import dev.gridflux.api.JobException;
import dev.gridflux.internal.problems.Answer;
import dev.gridflux.internal.problems.Task;
import dev.gridflux.spi.Deadline;
import dev.gridflux.spi.ProblemPlugin;

/** One job of a plug-in: builds its question, solves it, and writes its answer. */
final class PluginTask<Q, A> implements Task<Answer> {
    private final ProblemPlugin<Q, A> plugin;
    private final QuestionReader<Q> reader;
    private final byte[] question;
    private final long maxResultBytes;

    PluginTask(ProblemPlugin<Q, A> plugin, QuestionReader<Q> reader, byte[] question, long maxResultBytes) {
        this.plugin = plugin;
        this.reader = reader;
        this.question = question;
        this.maxResultBytes = maxResultBytes;
    }

    @Override
    public boolean mayRunLong() {
        return true;
    }

    @Override
    public Answer solve(Deadline deadline) {
        Thread thread = Thread.currentThread();
        ClassLoader own = thread.getContextClassLoader();
        // Where the plug-in's libraries look for their services and resources.
        thread.setContextClassLoader(plugin.getClass().getClassLoader());
        try {
            return new WrittenAnswer(answer(reader.read(question), deadline), maxResultBytes);
        } catch (JobException meant) {
            throw meant;
        } catch (Throwable any) {
            // Reactor would throw a stack overflow or a missing class past the job, at the whole stream.
            throw new IllegalStateException("the plug-in " + plugin.getClass().getName() + " failed", any);
        } finally {
            thread.setContextClassLoader(own);
        }
    }

    /** A plug-in that uses a solver itself may meet that one's errors, which say nothing true of this job. */
    private A answer(Q asked, Deadline deadline) {
        try {
            return plugin.solve(asked, deadline);
        } catch (JobException e) {
            throw deadline.hasPassed() ? e : new IllegalStateException(e);
        }
    }
}
