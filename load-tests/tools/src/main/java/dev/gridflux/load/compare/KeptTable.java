package dev.gridflux.load.compare;

import static java.util.Objects.requireNonNull;

import dev.gridflux.Gridflux;
import dev.gridflux.api.EscapeJob;
import dev.gridflux.api.JobSolver;
import dev.gridflux.load.launch.ServerProcess;
import dev.gridflux.load.net.Transport;
import dev.gridflux.load.textbook.AStar;
import dev.gridflux.load.textbook.QueueSearch;
import dev.gridflux.load.work.Town;
import dev.gridflux.load.work.WrongResult;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import reactor.core.publisher.Flux;

/** Routes a second on a kept field, through the library and TCP, beside a textbook search on one thread. */
record KeptTable(ServerProcess server, Duration round, int rounds, long seed) {
    private static final int QUERIES = 100;

    void print() {
        System.out.println(Markdown.head(List.of("Routes on a kept field", "Textbook", "Gridflux, TCP", "Ratio")));
        Town plain = new Town(seed, false);
        Town rough = new Town(seed, true);
        QueueSearch queue = new QueueSearch(plain.rows(), List.of());
        ToDoubleFunction<Town.Trip> steps = trip -> {
            int length = queue.shortestRoute(trip.start(), trip.goal()).length;
            return length == 0 ? Double.POSITIVE_INFINITY : length - 1;
        };
        AStar level = new AStar(plain.rows(), Map.of());
        AStar weighing = new AStar(rough.rows(), Town.TERRAIN);
        EscapeJob field = EscapeJob.of(plain.rows());
        printRow("Within 20 cells", field, plain.trips(QUERIES, 20), steps);
        printRow("Across the map", field, plain.trips(QUERIES, Town.SIDE), steps);
        printRow(
                "With diagonals",
                field.withDiagonal(true),
                plain.trips(QUERIES, Town.SIDE),
                trip -> level.leastCost(trip.start(), trip.goal()));
        printRow(
                "With diagonals and terrain",
                EscapeJob.of(rough.rows()).withDiagonal(true).withCosts(Town.TERRAIN),
                rough.trips(QUERIES, Town.SIDE),
                trip -> weighing.leastCost(trip.start(), trip.goal()));
    }

    private void printRow(String title, EscapeJob field, List<Town.Trip> trips, ToDoubleFunction<Town.Trip> textbook) {
        double[] costs = new double[QUERIES];
        // The first quarter is solved twice, to warm the compiler.
        for (int i = 0; i < QUERIES / 4; i++) {
            costs[i] = textbook.applyAsDouble(trips.get(i));
        }
        long start = System.nanoTime();
        for (int i = 0; i < QUERIES; i++) {
            costs[i] = textbook.applyAsDouble(trips.get(i));
        }
        double theirs = QUERIES * 1e9 / (System.nanoTime() - start);
        double ours = rate(field.kept(), trips, costs);
        System.out.println(Markdown.row(List.of(
                title, Markdown.number(theirs), Markdown.number(ours), "**" + Markdown.number(ours / theirs) + "×**")));
    }

    private double rate(EscapeJob kept, List<Town.Trip> trips, double[] costs) {
        Flux<EscapeJob> jobs = Flux.fromIterable(trips)
                .repeat()
                .map(trip -> kept.withStart(trip.start().get(0), trip.start().get(1))
                        .withGoal(trip.goal().get(0), trip.goal().get(1)));
        Duration warmUp = round.multipliedBy(4);
        Duration measured = round.multipliedBy(rounds);
        try (JobSolver solver = Gridflux.connect(server.address(Transport.TCP))) {
            long answers = requireNonNull(solver.solve(jobs)
                    .doOnNext(result -> {
                        double least = costs[(int) ((result.line() - 1) % QUERIES)];
                        if (result.answer().cost() != least
                                && !(Math.abs(result.answer().cost() - least) < 1e-6)) {
                            throw new WrongResult("the least cost is " + least + ", but the answer is " + result);
                        }
                    })
                    .switchOnFirst((first, all) -> all.skip(warmUp).take(warmUp.plus(measured)))
                    .count()
                    .block());
            return answers * 1000.0 / measured.toMillis();
        }
    }
}
