package dev.gridflux.internal.engine;

import dev.gridflux.api.ErrorCode;
import dev.gridflux.internal.engine.PipelineObserver.Step;
import dev.gridflux.internal.problems.Task;
import dev.gridflux.internal.wire.Envelope;
import dev.gridflux.internal.wire.KeptField;
import dev.gridflux.internal.wire.Line;
import dev.gridflux.internal.wire.ResultLine;
import java.time.Duration;
import reactor.core.publisher.Flux;

/**
 * The four stages that every job passes, on a worker: line, envelope, task, result, bytes.
 *
 * <p>Each stage is a plain function from one of these to the next. {@link Staged} times it and catches its failure,
 * {@link RunningJob} has its memory and its deadline, and {@link BatchTurn} says which jobs come.
 */
final class JobPipeline {
    private JobPipeline() {}

    /** A job whose members are decoded and checked. It holds no view of its line. */
    private record ValidJob(Task<?> task, Duration timeout, boolean wantsOutput) {}

    static Flux<Staged<Results>> run(Flux<Staged<Line>> lines) {
        return lines.map(JobPipeline::parse)
                .map(JobPipeline::validate)
                .map(JobPipeline::solve)
                .map(JobPipeline::serialize);
    }

    /** Checks the JSON and the envelope, and finds the problem's own members, which it does not decode. */
    private static Staged<Envelope> parse(Staged<Line> line) {
        return line.then(Step.PARSE, RunningJob::read);
    }

    private static Staged<ValidJob> validate(Staged<Envelope> parsed) {
        Staged<ValidJob> valid = decode(parsed);
        return valid instanceof Staged.FailedJob<ValidJob> failed
                        && failed.error().code().equals(ErrorCode.NOT_KEPT)
                ? afterMiss(failed)
                : valid;
    }

    private static Staged<ValidJob> decode(Staged<Envelope> parsed) {
        return parsed.then(Step.VALIDATE, (job, envelope) -> {
            job.requireWanted();
            return new ValidJob(envelope.validate(job.limits()), envelope.timeout(), envelope.wantsOutput());
        });
    }

    /**
     * The job names a field that is not kept. Within the process its line points to the field; or an earlier line may
     * yet keep it.
     */
    private static Staged<ValidJob> afterMiss(Staged.FailedJob<ValidJob> miss) {
        RunningJob job = miss.job();
        KeptField atHand = job.line.field();
        if (atHand != null) {
            return decode(parse(new Staged.ReadyJob<>(job, atHand.carriedBy(job.line))));
        }
        return job.followsEveryKeep() ? miss : new Staged.PostponedJob<>(job, NextJob.WANTS_KEEP, 0);
    }

    private static Staged<ResultLine> solve(Staged<ValidJob> valid) {
        if (valid instanceof Staged.ReadyJob<ValidJob> ready && ready.job().wouldFindNoPermit(ready.value().task)) {
            return new Staged.PostponedJob<>(ready.job(), NextJob.WANTS_PERMIT, 0);
        }
        return valid.job().unlessCutShort(valid.then(Step.SOLVE, JobPipeline::answer));
    }

    private static ResultLine answer(RunningJob job, ValidJob valid) {
        return new ResultLine.Ok(job.labels, job.solve(valid.task, valid.timeout), valid.wantsOutput)
                .requireWithin(job.limits().maxResultBytes());
    }

    /** Adds the result, or the error of any stage, to the bytes of the job's batch. */
    private static Staged<Results> serialize(Staged<ResultLine> solved) {
        Staged<Results> written = solved.then(Step.SERIALIZE, RunningJob::write);
        RunningJob job = written.job();
        return written instanceof Staged.FailedJob<Results> failed
                ? new Staged.ReadyJob<>(job, job.write(new ResultLine.Failed(job.labels, failed.error())))
                : written;
    }
}
