package dev.gridflux.load.compare;

import dev.gridflux.load.launch.ServerProcess;
import dev.gridflux.load.net.Transport;
import dev.gridflux.load.work.Workload;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Percentiles at fixed shares of the top rate, and peak memory. */
final class LatencyTable {
    private static final List<Integer> PERCENT_LOADS = List.of(50, 85);
    private static final List<Double> QUANTILES = List.of(0.5, 0.9, 0.99, 0.999, 1.0);
    private static final List<String> COLUMNS =
            List.of("Work", "Load", "Jobs/s", "p50", "p90", "p99", "p99.9", "Max", "Peak memory");

    private final ServerProcess server;
    private final List<Workload> workloads;
    private final List<Transport> transports;
    private final Duration round;
    private final List<String> rows = new ArrayList<>();

    LatencyTable(ServerProcess server, List<Workload> workloads, List<Transport> transports, Duration round) {
        this.server = server;
        this.workloads = workloads;
        this.transports = transports;
        this.round = round;
    }

    /** For when no throughput table gives the top rates. */
    void measureAll(long seed) throws IOException {
        for (Workload workload : workloads) {
            for (Transport transport : transports) {
                LoadGenerator load = new LoadGenerator(server.address(transport), workload.jobs(seed));
                load.warmUp(round);
                measure(workload, transport, load, load.atTopRate(round.dividedBy(2)));
            }
        }
    }

    /** Does nothing unless this is one of the table's workloads and transports. */
    void measure(Workload workload, Transport transport, LoadGenerator load, double topRate) throws IOException {
        if (!workloads.contains(workload) || !transports.contains(transport)) {
            return;
        }
        // Jobs that come one by one take other paths, which the compiler has yet to see.
        load.atFixedRate(topRate / 2, round.dividedBy(2));
        for (int percent : PERCENT_LOADS) {
            double rate = topRate * percent / 100;
            long[] nanos = load.atFixedRate(rate, round);
            Arrays.sort(nanos);
            List<String> cells = new ArrayList<>(
                    List.of(workload.title() + ", " + Markdown.name(transport), percent + "%", Markdown.number(rate)));
            for (double quantile : QUANTILES) {
                cells.add(Markdown.number(nanos[(int) Math.ceil(quantile * nanos.length) - 1] / 1e6) + " ms");
            }
            cells.add(server.peakMemory());
            rows.add(Markdown.row(cells));
        }
    }

    void print() {
        System.out.println(Markdown.head(COLUMNS));
        rows.forEach(System.out::println);
    }
}
