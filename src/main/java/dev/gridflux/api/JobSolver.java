package dev.gridflux.api;

import java.util.function.BiFunction;
import java.util.function.Function;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.util.context.Context;

/**
 * Solves jobs, in this process or on a server. Any number of streams may share one solver, from any threads.
 *
 * <pre>{@code
 * Flux<Result<Board>> boards = queensJobs.transform(solver::solve);
 * }</pre>
 *
 * <p>Everything returned is cold: each subscription solves anew, and subscribes to its source once. Demand reaches the
 * source, less what fits in the solver's budget; cancelling stops the work. Signals come on the solver's threads, never
 * on an event loop, and a source or a subscriber that blocks there holds up no other.
 */
public interface JobSolver extends AutoCloseable {
    /**
     * Solves one job. Its failure is a {@link JobException}, and the loss of every server a {@link StreamCutException}.
     * Single jobs share a few lasting connections.
     */
    <A> Mono<A> solve(Job<A> job);

    /**
     * Gives one result per job, in the order of the jobs. A failed job is an element like any other.
     *
     * <p>If {@code jobs} fails, the jobs before that are answered and then its error is passed on. If the stream ends
     * before every job is answered, the error is a {@link StreamCutException}: completion means that none is missing.
     */
    <A> Flux<Result<A>> solve(Publisher<? extends Job<? extends A>> jobs);

    /** As {@link #solve(Publisher)}, but each result comes as soon as it is ready. */
    <A> Flux<Result<A>> solveInCompletionOrder(Publisher<? extends Job<? extends A>> jobs);

    /**
     * As {@link #solve(Publisher)}, but carries each item past the solver to meet its result, in the order of the items.
     *
     * <pre>{@code
     * solver.solveEach(orders, order -> QueensJob.of(order.queens(), 8), (order, result) -> order.with(result.answer()))
     * }</pre>
     *
     * <p>Each item that is taken goes once either to {@code combine} or to {@code doOnDiscard}.
     */
    default <T, A, R> Flux<R> solveEach(
            Publisher<? extends T> items,
            Function<? super T, ? extends Job<A>> toJob,
            BiFunction<? super T, ? super Result<A>, ? extends R> combine) {
        return Flux.deferContextual(context -> Flux.using(
                () -> new WaitingItems<T>(Context.of(context)),
                waiting -> {
                    Flux<Job<A>> jobs = Flux.<T>from(items)
                            .<Job<A>>map(item -> waiting.add(item, toJob))
                            .contextWrite(inner -> Context.of(context));
                    // No result may be skipped before it has met its item.
                    return this.<A>solve(jobs).onErrorStop().<R>handle((result, pairs) -> {
                        T item = waiting.next();
                        if (item != null) {
                            pairs.next(combine.apply(item, result));
                        }
                    });
                },
                WaitingItems::discard));
    }

    /** Stops the solver's own threads without blocking. Open streams fail with a {@link StreamCutException}. */
    @Override
    void close();
}
