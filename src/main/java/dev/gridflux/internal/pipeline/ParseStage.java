package dev.gridflux.internal.pipeline;

import dev.gridflux.api.ErrorCode;
import dev.gridflux.api.JobException;
import dev.gridflux.internal.pipeline.job.Arrival;
import dev.gridflux.internal.pipeline.job.Batch;
import dev.gridflux.internal.pipeline.job.FramedJob;
import dev.gridflux.internal.pipeline.job.JobHeader;
import dev.gridflux.internal.pipeline.job.Outcome;
import dev.gridflux.internal.pipeline.job.ParsedJob;
import dev.gridflux.internal.protocol.JobReader;
import dev.gridflux.internal.protocol.Labels;
import dev.gridflux.internal.protocol.Request;
import java.util.function.Function;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;

/**
 * Reads each job's envelope, finds its fields, and estimates its working memory. Small lines are parsed where they
 * arrive, and large ones off the event loop.
 */
record ParseStage(JobReader reader, long maxWorkingBytes, Scheduler forLargeLines, StageTimer timer)
        implements Function<Flux<Batch<FramedJob>>, Flux<Batch<ParsedJob>>> {

    @Override
    public Flux<Batch<ParsedJob>> apply(Flux<Batch<FramedJob>> batches) {
        return batches.flatMapSequential(
                batch -> batch.memory().hasLargeLines()
                        ? Mono.just(batch).subscribeOn(forLargeLines).map(this::parse)
                        : Mono.just(parse(batch)),
                JobPipeline.UNBOUNDED,
                1);
    }

    private Batch<ParsedJob> parse(Batch<FramedJob> batch) {
        return timer.time(PipelineObserver.Step.PARSE, () -> batch.map(this::parse));
    }

    private ParsedJob parse(FramedJob job) {
        Labels[] labels = {Labels.ofLine(job.line().number())};
        String[] problem = {JobHeader.NO_PROBLEM};
        try {
            if (job.line().isSkipped()) {
                throw Arrival.waitedTooLong();
            }
            Request request = reader.read(job.line(), known -> labels[0] = known, named -> problem[0] = named.name());
            problem[0] = request.problem().name();
            return new ParsedJob.Valid(
                    new JobHeader(labels[0], problem[0], job.lineBytes(), workingBytes(request)), request);
        } catch (RuntimeException | Error e) {
            return Outcome.failed(new JobHeader(labels[0], problem[0], job.lineBytes(), 0), e);
        }
    }

    private long workingBytes(Request request) {
        long needed = request.workingBytes();
        if (needed > maxWorkingBytes) {
            throw JobException.of(
                    ErrorCode.TOO_LARGE,
                    "the job may need " + needed + " bytes of memory, and the budget allows one job " + maxWorkingBytes
                            + " (memoryBytes); give the solver a larger heap or budget");
        }
        return needed;
    }
}
