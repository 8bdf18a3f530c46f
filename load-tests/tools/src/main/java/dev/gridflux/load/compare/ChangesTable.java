package dev.gridflux.load.compare;

import dev.gridflux.api.EscapeJob;
import dev.gridflux.load.launch.ServerProcess;
import dev.gridflux.load.textbook.AStar;
import dev.gridflux.load.work.Town;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import reactor.core.publisher.Flux;

/** Routes a second on a kept terrain that changes, beside the same queries on a still one and on one that is sent with each job. */
record ChangesTable(ServerProcess server, Duration measured, long seed) {
    private static final int QUERIES = 100;
    private static final int JOBS_PER_CHECK = 501;

    void print() {
        System.out.println();
        System.out.println(Markdown.head(List.of("Routes", "Still", "Changing", "Changing, and sent")));
        printRow("Long, a change every 50", Town.SIDE, 50);
        printRow("Within 20 cells, a change for each", 20, 1);
    }

    private void printRow(String title, int reach, int routesPerChange) {
        Town town = new Town(seed, Town.Ground.BLOCKS);
        EscapeJob field = EscapeJob.of(town.rows()).withDiagonal(true).withCosts(Town.TERRAIN);
        Trips trips = new Trips(server, town.trips(QUERIES, reach));
        System.out.println(Markdown.row(List.of(
                title,
                Markdown.number(rate(field.kept(), town, trips, Integer.MAX_VALUE)),
                Markdown.number(rate(field.kept(), town, trips, routesPerChange)),
                Markdown.number(rate(field, town, trips, routesPerChange)))));
    }

    /** Each change blocks a random cell or gives it the cost 1. A sample of the answers is checked afterwards, by a textbook search. */
    private double rate(EscapeJob field, Town town, Trips trips, int routesPerChange) {
        RandomGenerator random = new SplittableRandom(seed);
        List<int[]> changes = Collections.synchronizedList(new ArrayList<>());
        Flux<EscapeJob> fields = Flux.range(1, Integer.MAX_VALUE).scan(field, (map, number) -> {
            if (number % routesPerChange != 0) {
                return map;
            }
            int[] change = {random.nextInt(Town.SIDE), random.nextInt(Town.SIDE), random.nextInt(2)};
            changes.add(change);
            return map.withCell(change[0] + 1, change[1] + 1, change[2]);
        });
        Map<Long, Double> sampled = new ConcurrentHashMap<>();
        double rate = trips.rate(fields, measured, measured, (index, cost) -> {
            if (index % JOBS_PER_CHECK == 0) {
                sampled.put(index, cost);
            }
        });
        sampled.entrySet().stream().limit(20).forEach(answer -> {
            List<int[]> made = List.copyOf(changes).subList(0, (int) (answer.getKey() / routesPerChange));
            Trips.check(answer.getValue(), leastCost(town, made, trips.get(answer.getKey())));
        });
        return rate;
    }

    private static double leastCost(Town town, List<int[]> changes, Town.Trip trip) {
        char[][] cells = town.rows().stream().map(String::toCharArray).toArray(char[][]::new);
        changes.forEach(change -> cells[change[0]][change[1]] = change[2] == 0 ? 'X' : 'O');
        boolean hasEnds =
                Stream.of(trip.start(), trip.goal()).allMatch(end -> cells[end.get(0) - 1][end.get(1) - 1] != 'X');
        return hasEnds
                ? new AStar(Stream.of(cells).map(String::new).toList(), Town.TERRAIN, true, List.of())
                        .leastCost(trip.start(), trip.goal())
                : Double.POSITIVE_INFINITY;
    }
}
