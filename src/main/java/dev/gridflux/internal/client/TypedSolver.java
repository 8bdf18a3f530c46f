package dev.gridflux.internal.client;

import dev.gridflux.api.EscapeJob;
import dev.gridflux.api.Job;
import dev.gridflux.api.JobSolver;
import dev.gridflux.api.ReachJob;
import dev.gridflux.api.Result;
import dev.gridflux.api.RoutesJob;
import dev.gridflux.internal.wire.Line;
import dev.gridflux.internal.wire.Order;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Typed jobs through a client. Each is sent in its shortest form, and reads its own result. */
public final class TypedSolver implements JobSolver {
    private final Client client;
    private final JobForms forms;

    public TypedSolver(Client client, JobForms forms) {
        this.client = client;
        this.forms = forms;
    }

    @Override
    public <A> Mono<A> solve(Job<A> job) {
        return Mono.create(subscriber -> client.single(
                job,
                new Codec<A, A>() {
                    @Override
                    public A read(Job<? extends A> item, long number, Reply result) {
                        return item.readResult(result.toByteArray()).answer();
                    }
                },
                subscriber));
    }

    @Override
    public <A> Flux<Result<A>> solve(Publisher<? extends Job<? extends A>> jobs) {
        return solve(jobs, Order.INPUT);
    }

    @Override
    public <A> Flux<Result<A>> solveInCompletionOrder(Publisher<? extends Job<? extends A>> jobs) {
        return solve(jobs, Order.COMPLETION);
    }

    @Override
    public void close() {
        client.close();
    }

    private <A> Flux<Result<A>> solve(Publisher<? extends Job<? extends A>> jobs, Order order) {
        return client.stream(jobs, order, new Codec<A, Result<A>>() {
            @Override
            @SuppressWarnings("unchecked") // A result only gives its answer out, so widening the answer's type is safe.
            public Result<A> read(Job<? extends A> item, long number, Reply result) {
                return (Result<A>) item.readResult(result.renumbered(number));
            }
        });
    }

    private abstract class Codec<A, R> implements JobCodec<Job<? extends A>, R> {
        private static final int CELLS_PER_BASE64_CHARACTER = 6;

        @Override
        public Line write(Job<? extends A> job, long count) {
            return forms.shortest(job, count);
        }

        /** The job is held beside its line, and takes about as much memory as its plain form. */
        @Override
        public long heldBytes(Job<? extends A> job, Line line) {
            boolean isField = job instanceof EscapeJob || job instanceof RoutesJob || job instanceof ReachJob;
            return (1L + (isField ? CELLS_PER_BASE64_CHARACTER : 1)) * line.size();
        }
    }
}
