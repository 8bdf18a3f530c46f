package dev.gridflux.load.compare;

import dev.gridflux.load.launch.ServerProcess;
import dev.gridflux.load.net.Transport;
import dev.gridflux.load.work.KnownJob;
import dev.gridflux.load.work.Workload;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Jobs a second, beside the straightforward service. The two take turns, so that a busy moment hits both alike. */
record ThroughputTable(ServerProcess gridflux, List<Transport> transports, Duration round, int rounds, long seed) {
    private static final String PLAIN_HEAP = "1g";

    /** Gets Gridflux's rate as soon as it is measured. */
    interface TopRateListener {
        void accept(Workload workload, Transport transport, LoadGenerator load, double jobsPerSecond)
                throws IOException;
    }

    void print(List<Workload> workloads, TopRateListener listener) throws IOException {
        List<String> names = new ArrayList<>(List.of("Work"));
        for (Transport transport : transports) {
            names.addAll(
                    List.of("Plain, " + Markdown.name(transport), "Gridflux, " + Markdown.name(transport), "Ratio"));
        }
        System.out.println(Markdown.head(names));
        try (ServerProcess plain = ServerProcess.of(PlainService.class, PLAIN_HEAP)) {
            for (Workload workload : workloads) {
                // The first row also warms the code that all rows share.
                Duration warmUp = round.multipliedBy(workload == workloads.get(0) ? 12 : 6);
                printRow(workload, plain, warmUp, listener);
            }
        }
    }

    private void printRow(Workload workload, ServerProcess plain, Duration warmUp, TopRateListener listener)
            throws IOException {
        List<KnownJob> theirJobs = workload.plainJobs(seed);
        List<KnownJob> ourJobs = workload.jobs(seed);
        List<String> cells = new ArrayList<>(List.of(workload.title()));
        for (Transport transport : transports) {
            LoadGenerator theirs = new LoadGenerator(plain.address(transport), theirJobs);
            LoadGenerator ours = new LoadGenerator(gridflux.address(transport), ourJobs);
            Duration remaining = transport == transports.get(0) ? warmUp : warmUp.dividedBy(3);
            theirs.warmUp(remaining);
            ours.warmUp(remaining);
            double[] theirRates = new double[rounds];
            double[] ourRates = new double[rounds];
            for (int i = 0; i < rounds; i++) {
                theirRates[i] = theirs.atTopRate(round);
                ourRates[i] = ours.atTopRate(round);
            }
            cells.addAll(cells(theirRates, ourRates));
            listener.accept(workload, transport, ours, Markdown.median(ourRates));
        }
        System.out.println(Markdown.row(cells));
    }

    private List<String> cells(double[] theirRates, double[] ourRates) {
        double[] ratios = new double[rounds];
        Arrays.setAll(ratios, i -> ourRates[i] / theirRates[i]);
        Arrays.sort(ratios);
        double theirs = Markdown.median(theirRates);
        double ours = Markdown.median(ourRates);
        return List.of(
                Markdown.number(theirs),
                Markdown.number(ours),
                "**%s×** (%s–%s)"
                        .formatted(
                                Markdown.number(ours / theirs),
                                Markdown.number(ratios[0]),
                                Markdown.number(ratios[rounds - 1])));
    }
}
