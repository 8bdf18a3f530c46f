package dev.gridflux.cli;

import dev.gridflux.api.QueensJob;
import dev.gridflux.cli.puzzle.OneJob;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "count",
        description = "Counts the boards of M queens with the fewest pawns. Prints PAWNS SOLUTIONS, or -1.",
        footer = "%nExample:%n  java -jar gridflux.jar count 9 8")
final class CountCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "M", description = "The number of queens.")
    private String queens = "";

    @Parameters(index = "1", paramLabel = "N", description = "The size of the board.")
    private String size = "";

    @Mixin
    private OneJob job;

    @Override
    public Integer call() {
        terminal()
                .write(job.fromJson(
                                QueensJob.ofText(queens + " " + size).count().toJson())
                        .solve()
                        .text());
        return 0;
    }
}
