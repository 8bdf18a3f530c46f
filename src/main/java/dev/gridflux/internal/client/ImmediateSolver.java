package dev.gridflux.internal.client;

import dev.gridflux.api.Job;
import dev.gridflux.api.JobException;
import dev.gridflux.api.JobSolver;
import dev.gridflux.api.Limits;
import dev.gridflux.api.Result;
import dev.gridflux.internal.formats.KeptStore;
import dev.gridflux.internal.json.Output;
import dev.gridflux.internal.problems.Answer;
import dev.gridflux.internal.problems.Catalog;
import dev.gridflux.internal.wire.Envelope;
import dev.gridflux.internal.wire.JobReader;
import dev.gridflux.internal.wire.Labels;
import dev.gridflux.internal.wire.Line;
import dev.gridflux.internal.wire.ResultLine;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Solves each job on the thread that brings it, with no engine. */
public final class ImmediateSolver implements JobSolver {
    private final JobReader reader;
    private final Limits limits;

    public ImmediateSolver(Catalog catalog, Limits limits) {
        this.limits = limits;
        reader = new JobReader(catalog, limits);
    }

    @Override
    public <A> Mono<A> solve(Job<A> job) {
        return Mono.fromCallable(() -> this.<A>answer(1, job).answer());
    }

    @Override
    public <A> Flux<Result<A>> solve(Publisher<? extends Job<? extends A>> jobs) {
        return Flux.from(jobs).index((index, job) -> answer(index + 1, job));
    }

    @Override
    public <A> Flux<Result<A>> solveInCompletionOrder(Publisher<? extends Job<? extends A>> jobs) {
        return solve(jobs);
    }

    @Override
    public void close() {}

    @SuppressWarnings("unchecked") // A result only gives its answer out, so widening the answer's type is safe.
    private <A> Result<A> answer(long number, Job<? extends A> job) {
        ResultLine result = resultOf(Line.of(number, job.toJson()));
        return (Result<A>) job.readResult(result.writer().finish(new Output()).toByteArray());
    }

    private ResultLine resultOf(Line line) {
        Labels labels = Labels.ofLine(line.number());
        try {
            Envelope envelope = reader.read(line, labels, bytes -> {}, KeptStore.NONE);
            Answer answer = envelope.validate(limits).solveWithin(envelope.timeout());
            return new ResultLine.Ok(labels, answer, envelope.wantsOutput()).requireWithin(limits.maxResultBytes());
        } catch (JobException error) {
            return new ResultLine.Failed(labels, error);
        }
    }
}
