package dev.gridflux.load.compare;

import dev.gridflux.load.launch.ChildProcesses;
import dev.gridflux.load.work.KnownJob;
import dev.gridflux.load.work.Workload;
import dev.gridflux.load.work.WrongResult;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Seconds for a whole process that solves a file of jobs. The commands take turns, and every result is verified. */
record ColdTable(Path project, int rounds, long seed) {
    private static final Duration TIME_TO_SAVE_CLASSES = Duration.ofSeconds(15);

    void print() throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("gridflux-cold");
        try {
            Path jar = Files.copy(
                    project.resolve("target/gridflux.jar"),
                    Files.createDirectory(folder.resolve("lib")).resolve("gridflux.jar"));
            Path script = Files.copy(
                    project.resolve("src/dist/bin/gridflux"),
                    Files.createDirectory(folder.resolve("bin")).resolve("gridflux"),
                    StandardCopyOption.COPY_ATTRIBUTES);
            String jobs = folder.resolve("jobs").toString();
            ProcessBuilder launcher = new ProcessBuilder("sh", script.toString(), "run", jobs);
            launcher.environment().put("XDG_CACHE_HOME", folder.toString());
            List<ProcessBuilder> commands = List.of(
                    ChildProcesses.java(List.of(
                            "-Dlogback.configurationFile=load-logback.xml",
                            "-cp",
                            System.getProperty("java.class.path"),
                            PlainBatch.class.getName(),
                            jobs)),
                    ChildProcesses.java(List.of("-jar", jar.toString(), "run", jobs)),
                    launcher);
            seconds(launcher, write(Workload.WORDS, 1, folder), 1, folder);
            Thread.sleep(TIME_TO_SAVE_CLASSES.toMillis());
            System.out.println(Markdown.head(List.of("Batch", "Plain", "`java -jar`", "The launcher", "Ratio")));
            printRow("3 small word jobs", Workload.WORDS, 3, commands, folder);
            printRow("300,000 small word jobs", Workload.WORDS, 300_000, commands, folder);
            printRow("300 fields, 20% blocked", Workload.RANDOM20, 300, commands, folder);
        } finally {
            try (Stream<Path> files = Files.walk(folder)) {
                files.sorted(Comparator.reverseOrder())
                        .forEach(file -> file.toFile().delete());
            }
        }
    }

    private void printRow(String title, Workload workload, int count, List<ProcessBuilder> commands, Path folder)
            throws IOException, InterruptedException {
        List<KnownJob> jobs = write(workload, count, folder);
        double[][] times = new double[commands.size()][rounds];
        for (int round = 0; round < rounds; round++) {
            for (int command = 0; command < times.length; command++) {
                times[command][round] = seconds(commands.get(command), jobs, count, folder);
            }
        }
        List<String> cells = new ArrayList<>(List.of(title));
        Stream.of(times).forEach(each -> cells.add(Markdown.number(Markdown.median(each)) + " s"));
        cells.add("**" + Markdown.number(Markdown.median(times[0]) / Markdown.median(times[2])) + "×**");
        System.out.println(Markdown.row(cells));
    }

    /** Writes the workload's jobs round and round. */
    private List<KnownJob> write(Workload workload, int count, Path folder) throws IOException {
        List<KnownJob> jobs = workload.jobs(seed);
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(folder.resolve("jobs")))) {
            for (int i = 0; i < count; i++) {
                out.write(jobs.get(i % jobs.size()).json());
                out.write('\n');
            }
        }
        return jobs;
    }

    private static double seconds(ProcessBuilder command, List<KnownJob> jobs, int count, Path folder)
            throws IOException, InterruptedException {
        Path out = folder.resolve("results");
        command.redirectOutput(out.toFile()).redirectError(ProcessBuilder.Redirect.DISCARD);
        long start = System.nanoTime();
        int status = command.start().waitFor();
        double seconds = (System.nanoTime() - start) / 1e9;
        List<String> results = Files.readAllLines(out);
        if (status != 0 || results.size() != count) {
            throw new WrongResult(command.command() + " gave " + results.size() + " results, and status " + status);
        }
        for (int i = 0; i < count; i++) {
            jobs.get(i % jobs.size()).verify(results.get(i).getBytes(StandardCharsets.UTF_8));
        }
        return seconds;
    }
}
