package dev.gridflux.load.compare;

import dev.gridflux.api.EscapeJob;
import dev.gridflux.load.launch.ServerProcess;
import dev.gridflux.load.textbook.AStar;
import dev.gridflux.load.textbook.QueueSearch;
import dev.gridflux.load.work.Town;
import dev.gridflux.load.work.Town.Ground;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import reactor.core.publisher.Flux;

/** Routes a second on each kind of field, kept and sent with each job, through the library and TCP, beside a textbook search on one thread. */
record KeptTable(ServerProcess server, Duration round, int rounds, long seed) {
    private static final int QUERIES = 100;
    private static final List<String> JUMPS = List.of("2S 1V", "3N 2E");

    void print() {
        System.out.println(Markdown.head(List.of("Field", "Textbook", "Kept", "Ratio", "Sent", "Ratio")));
        printRow("Houses, within 20 cells", Ground.LEVEL, false, List.of(), 20);
        printRow("Houses", Ground.LEVEL, false, List.of(), Town.SIDE);
        printRow("Houses, diagonals", Ground.LEVEL, true, List.of(), Town.SIDE);
        printRow("Blocks of terrain, diagonals", Ground.BLOCKS, true, List.of(), Town.SIDE);
        printRow("Blocks of terrain", Ground.BLOCKS, false, List.of(), Town.SIDE);
        printRow("Hills, costs 2 to 9, diagonals", Ground.HILLS, true, List.of(), Town.SIDE);
        printRow("A random cost in each cell", Ground.NOISE, false, List.of(), Town.SIDE);
        printRow("Houses, jumps", Ground.LEVEL, false, JUMPS, Town.SIDE);
        printRow("Houses, jumps and diagonals", Ground.LEVEL, true, JUMPS, Town.SIDE);
        printRow("A maze, diagonals", Ground.MAZE, true, List.of(), Town.SIDE);
        printRow("40% blocked, diagonals", Ground.RUBBLE, true, List.of(), Town.SIDE);
    }

    private void printRow(String title, Ground ground, boolean diagonal, List<String> jumps, int reach) {
        Town town = new Town(seed, ground);
        List<String> rows = town.rows();
        boolean hasTerrain = List.of(Ground.BLOCKS, Ground.HILLS, Ground.NOISE).contains(ground);
        EscapeJob field = EscapeJob.of(rows).withMoves(jumps).withDiagonal(diagonal);
        AStar weighing = new AStar(rows, Town.TERRAIN, diagonal, jumps);
        QueueSearch queue = new QueueSearch(rows, jumps);
        printRow(title, hasTerrain ? field.withCosts(Town.TERRAIN) : field, town.trips(QUERIES, reach), trip -> {
            if (hasTerrain || diagonal) {
                return weighing.leastCost(trip.start(), trip.goal());
            }
            int length = queue.shortestRoute(trip.start(), trip.goal()).length;
            return length == 0 ? Double.POSITIVE_INFINITY : length - 1;
        });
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
        List<String> cells = new ArrayList<>(List.of(title, Markdown.number(theirs)));
        for (EscapeJob form : List.of(field.kept(), field)) {
            double ours = new Trips(server, trips)
                    .rate(
                            Flux.just(form).repeat(),
                            round.multipliedBy(4),
                            round.multipliedBy(rounds),
                            (index, cost) -> Trips.check(cost, costs[(int) (index % QUERIES)]));
            cells.addAll(List.of(Markdown.number(ours), "**" + Markdown.number(ours / theirs) + "×**"));
        }
        System.out.println(Markdown.row(cells));
    }
}
