package dev.gridflux.load.compare;

import static java.util.Objects.requireNonNull;

import dev.gridflux.Gridflux;
import dev.gridflux.api.EscapeJob;
import dev.gridflux.api.JobSolver;
import dev.gridflux.load.launch.ServerProcess;
import dev.gridflux.load.net.Transport;
import dev.gridflux.load.work.Town;
import dev.gridflux.load.work.WrongResult;
import java.time.Duration;
import java.util.List;
import java.util.function.BiConsumer;
import reactor.core.publisher.Flux;

/** Sends a town's trips over and over, through the library and TCP. */
record Trips(ServerProcess server, List<Town.Trip> trips) {
    /** The trip of a job, counted from 0. */
    Town.Trip get(long index) {
        return trips.get((int) (index % trips.size()));
    }

    /** Routes a second, each on the next of the endless fields. {@code costs} gets each job's index and its route's cost. */
    double rate(Flux<EscapeJob> fields, Duration warmUp, Duration measured, BiConsumer<Long, Double> costs) {
        Flux<EscapeJob> jobs = fields.index((index, field) -> {
            Town.Trip trip = get(index);
            return field.withStart(trip.start().get(0), trip.start().get(1))
                    .withGoal(trip.goal().get(0), trip.goal().get(1));
        });
        try (JobSolver solver = Gridflux.connect(server.address(Transport.TCP))) {
            long answers = requireNonNull(solver.solve(jobs)
                    .doOnNext(result ->
                            costs.accept(result.line() - 1, result.answer().cost()))
                    .switchOnFirst((first, all) -> all.skip(warmUp).take(warmUp.plus(measured)))
                    .count()
                    .block());
            return answers * 1000.0 / measured.toMillis();
        }
    }

    static void check(double cost, double least) {
        if (cost != least && !(Math.abs(cost - least) < 1e-6)) {
            throw new WrongResult("the least cost is " + least + ", but the answer is " + cost);
        }
    }
}
