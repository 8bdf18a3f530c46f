package dev.gridflux.load.compare;

import static java.util.Objects.requireNonNull;

import dev.gridflux.Gridflux;
import dev.gridflux.api.Board;
import dev.gridflux.api.JobSolver;
import dev.gridflux.api.QueensJob;
import dev.gridflux.load.launch.ServerProcess;
import dev.gridflux.load.net.Transport;
import dev.gridflux.load.textbook.Annealing;
import dev.gridflux.load.work.WrongResult;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;

/** The pawns on crowded boards after the same time: of a best effort, and of simulated annealing. */
record BestEffortTable(ServerProcess server, Duration time, long seed) {
    void print() {
        System.out.println(Markdown.head(List.of("Board", "Annealing", "Gridflux", "Lower bound")));
        try (JobSolver solver = Gridflux.connect(server.address(Transport.TCP))) {
            printRow(solver, 24, 12);
            printRow(solver, 50, 16);
            printRow(solver, 64, 32);
            printRow(solver, 150, 32);
        }
    }

    private void printRow(JobSolver solver, int queens, int size) {
        int theirs = Annealing.fewestPawns(queens, size, time, new SplittableRandom(seed));
        Board ours = requireNonNull(
                solver.solve(QueensJob.of(queens, size).withBestEffort(true).withTimeout(time))
                        .block());
        long pawnsShown = String.join("", ours.rows())
                .chars()
                .filter(piece -> piece == 'p')
                .count();
        if (!Annealing.isLegal(ours.rows(), queens, size)
                || ours.pawns() != pawnsShown
                || ours.lowerBound() > Math.min(theirs, ours.pawns())) {
            throw new WrongResult("the best effort for " + queens + " queens is " + ours);
        }
        System.out.printf(
                "| %d queens on %d×%d | %d | %d | %d |%n", queens, size, size, theirs, ours.pawns(), ours.lowerBound());
    }
}
