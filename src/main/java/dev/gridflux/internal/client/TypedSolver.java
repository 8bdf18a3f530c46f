package dev.gridflux.internal.client;

import dev.gridflux.api.AbstractJob;
import dev.gridflux.api.EscapeJob;
import dev.gridflux.api.Job;
import dev.gridflux.api.JobException;
import dev.gridflux.api.JobSolver;
import dev.gridflux.api.Result;
import dev.gridflux.api.RoutesJob;
import dev.gridflux.internal.json.Members;
import dev.gridflux.internal.wire.Line;
import dev.gridflux.internal.wire.Order;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Typed jobs through a client. Each is sent in its shortest form, and reads its own result. */
public final class TypedSolver implements JobSolver {
    private final Client client;
    private final List<String> ofTheMap;
    private final Function<byte[], String> keptName;

    /**
     * @param ofTheMap the members that a kept field's name stands for
     * @param keptName gives the name under which a job {@code keep} keeps its field, or throws a {@link JobException}
     */
    public TypedSolver(Client client, List<String> ofTheMap, Function<byte[], String> keptName) {
        this.ofTheMap = ofTheMap;
        this.keptName = keptName;
        this.client = client;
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

    /** Empty for a field with a fault. Its jobs are sent whole, and so get the error that names it. */
    private Optional<KeptField> describeField(Job<?> job) {
        byte[] keep = Members.ofJob(withBits(job))
                .filter(name -> name.equals("problem") || ofTheMap.contains(name))
                .with("op", "keep")
                .toJson();
        try {
            return Optional.of(new KeptField(keptName.apply(keep), Line.of(0, keep)));
        } catch (JobException fault) {
            return Optional.empty();
        }
    }

    private static Job<?> withBits(Job<?> job) {
        return job instanceof EscapeJob escape
                ? escape.withBits()
                : job instanceof RoutesJob routes ? routes.withBits() : job;
    }

    private static Job<?> withSteps(Job<?> job) {
        return job instanceof EscapeJob escape
                ? escape.withSteps()
                : job instanceof RoutesJob routes ? routes.withSteps() : job;
    }

    private abstract class Codec<A, R> implements JobCodec<Job<? extends A>, R> {
        private static final int CELLS_PER_BASE64_CHARACTER = 6;

        @Override
        public Line write(Job<? extends A> job, long count) {
            KeptField kept = keptField(job);
            if (kept == null) {
                return Line.of(count, withSteps(withBits(job)).toJson());
            }
            Members rest = Members.ofJob(withSteps(job)).filter(name -> !ofTheMap.contains(name));
            return Line.of(count, rest.with("kept", kept.name()).toJson());
        }

        @Override
        public @Nullable KeptField keptField(Job<? extends A> job) {
            if (!(job instanceof AbstractJob) || !(Members.ofJob(job).get("kept") instanceof Members.Memo memo)) {
                return null;
            }
            Optional<?> field = memo.get(Optional.class, () -> describeField(job));
            return (KeptField) field.orElse(null);
        }

        /** The job is held beside its line, and takes about as much memory as its plain form. */
        @Override
        public long heldBytes(Job<? extends A> job, Line line) {
            boolean isField = job instanceof EscapeJob || job instanceof RoutesJob;
            return (1L + (isField ? CELLS_PER_BASE64_CHARACTER : 1)) * line.size();
        }
    }
}
