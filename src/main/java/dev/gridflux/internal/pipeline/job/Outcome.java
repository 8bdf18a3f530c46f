package dev.gridflux.internal.pipeline.job;

import dev.gridflux.api.ErrorCode;
import dev.gridflux.api.JobException;
import dev.gridflux.internal.protocol.ResultLine;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A job with its answer or its error. A job that fails early becomes one at once, and later stages pass it on. */
public record Outcome(
        JobHeader header, ResultLine result, @Nullable Throwable bug) implements ParsedJob, CheckedJob {
    private static final Logger LOG = LoggerFactory.getLogger(Outcome.class);

    public Outcome(JobHeader header, ResultLine result) {
        this(header, result, null);
    }

    /** Anything but a {@link JobException} is a bug, which is logged and costs this job alone. */
    public static Outcome failed(JobHeader header, Throwable cause) {
        if (cause instanceof JobException error) {
            return new Outcome(header, new ResultLine.Failed(header.labels(), error));
        }
        JobException error = JobException.of(ErrorCode.INTERNAL, "the solver met a bug; its log has the details");
        return new Outcome(header, new ResultLine.Failed(header.labels(), error), cause);
    }

    public void logBug(Supplier<String> client) {
        if (bug != null) {
            LOG.error(
                    "A job met a bug: {} line={} problem={}",
                    client.get(),
                    header.labels().line(),
                    header.problem(),
                    bug);
        }
    }

    public @Nullable ErrorCode errorCode() {
        return result instanceof ResultLine.Failed failed ? failed.error().code() : null;
    }
}
