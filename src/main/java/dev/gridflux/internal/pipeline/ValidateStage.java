package dev.gridflux.internal.pipeline;

import dev.gridflux.api.Limits;
import dev.gridflux.internal.pipeline.job.Arrival;
import dev.gridflux.internal.pipeline.job.Batch;
import dev.gridflux.internal.pipeline.job.CheckedJob;
import dev.gridflux.internal.pipeline.job.Outcome;
import dev.gridflux.internal.pipeline.job.ParsedJob;
import dev.gridflux.internal.protocol.Request;
import java.util.function.Function;

/** Decodes each job's fields into a task, or finds its fault. This is where a grid's cells are read. */
record ValidateStage(Limits limits, StageTimer timer) implements Function<Batch<ParsedJob>, Batch<CheckedJob>> {
    @Override
    public Batch<CheckedJob> apply(Batch<ParsedJob> batch) {
        return timer.time(
                PipelineObserver.Step.VALIDATE,
                () -> batch.map(job ->
                        job instanceof ParsedJob.Valid valid ? validate(valid, batch.arrival()) : (Outcome) job));
    }

    private CheckedJob validate(ParsedJob.Valid job, Arrival arrival) {
        try {
            arrival.checkStart(job.header());
            Request request = job.request();
            return new CheckedJob.Valid(
                    job.header(), request.validate(limits), request.timeout(), request.wantsOutput());
        } catch (RuntimeException | Error e) {
            return Outcome.failed(job.header(), e);
        }
    }
}
