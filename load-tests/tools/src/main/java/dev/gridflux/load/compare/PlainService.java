package dev.gridflux.load.compare;

import static java.util.Objects.requireNonNull;

import dev.gridflux.load.launch.LineServer;
import dev.gridflux.load.textbook.BoundJob;
import dev.gridflux.load.textbook.BoundResult;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * The service that a careful programmer would write first: Reactor Netty, Jackson data binding on bytes, a scheduler
 * hop for each job, and a queue search. It trusts its input and keeps no budget, so it does less for a job than the
 * real server.
 */
public final class PlainService {
    private PlainService() {}

    public static void main(String[] arguments) {
        LineServer.serve((number, line) -> answer(line));
    }

    static Mono<byte[]> answer(byte[] line) {
        return Mono.fromCallable(() -> BoundJob.MAPPER.writeValueAsBytes(solve(BoundJob.read(line))))
                .subscribeOn(Schedulers.parallel());
    }

    private static BoundResult solve(BoundJob job) {
        if (job.queries() != null) {
            return BoundResult.ofRoutes(job.id(), job.shortestRoutes());
        }
        if (job.problem().equals("escape")) {
            return BoundResult.ofRoute(job.id(), job.toSearch().shortestRoute(), job.input() != null);
        }
        return BoundResult.ofWord(job.id(), job.toLetters().read(requireNonNull(job.from()), requireNonNull(job.to())));
    }
}
