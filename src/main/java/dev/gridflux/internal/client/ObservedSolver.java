package dev.gridflux.internal.client;

import dev.gridflux.api.Job;
import dev.gridflux.api.JobSolver;
import dev.gridflux.api.Result;
import dev.gridflux.internal.json.HasMembers;
import dev.gridflux.internal.json.Members;
import io.micrometer.observation.ObservationRegistry;
import org.reactivestreams.Publisher;
import reactor.core.observability.micrometer.Micrometer;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Makes an observation of each subscription, under the one in its {@code Context}. */
public record ObservedSolver(JobSolver solver, ObservationRegistry registry) implements JobSolver {
    @Override
    public <A> Mono<A> solve(Job<A> job) {
        return solver.solve(job)
                .name("gridflux.call")
                .tag("problem", String.valueOf(Members.ofJob((HasMembers) job).get("problem")))
                .tap(Micrometer.observation(registry));
    }

    @Override
    public <A> Flux<Result<A>> solve(Publisher<? extends Job<? extends A>> jobs) {
        return observe(solver.solve(jobs));
    }

    @Override
    public <A> Flux<Result<A>> solveInCompletionOrder(Publisher<? extends Job<? extends A>> jobs) {
        return observe(solver.solveInCompletionOrder(jobs));
    }

    @Override
    public void close() {
        solver.close();
    }

    private <T> Flux<T> observe(Flux<T> results) {
        return results.name("gridflux.stream").tap(Micrometer.observation(registry));
    }
}
