package dev.gridflux.load.gatling;

import dev.gridflux.cli.Terminal;
import dev.gridflux.cli.UsageException;
import dev.gridflux.cli.input.JobFile;
import dev.gridflux.load.work.Jobs;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** The jobs in a user's files, held in memory so that no disk delays them. */
final class JobFileReader {
    /** A third of the heap. */
    private static final long MAX_BYTES = Runtime.getRuntime().maxMemory() / 3;

    private static final int OVERHEAD_BYTES_PER_JOB = 64;
    private static final int MAX_CONTROL_LINE_BYTES = 8192;

    /** The steps of {@code capacity} ask again, and a pipe can be read only once. */
    private static final Map<List<String>, List<JobLine>> READ = new ConcurrentHashMap<>();

    private final List<JobLine> jobs = new ArrayList<>();
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private long bytes;
    private boolean ended;

    private JobFileReader() {}

    static List<JobLine> read(List<String> files) {
        if (files.isEmpty()) {
            throw new IllegalArgumentException("name a file of jobs with --jobs");
        }
        return READ.computeIfAbsent(List.copyOf(files), new JobFileReader()::readAll);
    }

    private List<JobLine> readAll(List<String> files) {
        Terminal terminal = new Terminal(System.in, System.out, System.err, Map.of(), false);
        try {
            terminal.requireReadable(files);
            for (String name : files) {
                try (JobFile file = new JobFile(terminal.open(name), name)) {
                    for (ByteBuffer lent; !ended && (lent = file.nextChunk()) != null; ) {
                        byte[] chunk = new byte[lent.remaining()];
                        lent.get(chunk);
                        split(chunk);
                    }
                }
            }
        } catch (UsageException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
        if (jobs.isEmpty()) {
            throw new IllegalArgumentException("there is no job in " + String.join(", ", files));
        }
        return jobs;
    }

    private void split(byte[] chunk) {
        int start = 0;
        for (int at = 0; at < chunk.length && !ended; at++) {
            if (chunk[at] == '\n') {
                line.write(chunk, start, at - start);
                accept(line.toByteArray());
                line.reset();
                start = at + 1;
            }
        }
        line.write(chunk, start, chunk.length - start);
        bytes += chunk.length;
        if (bytes + (long) OVERHEAD_BYTES_PER_JOB * jobs.size() > MAX_BYTES) {
            throw new IllegalArgumentException(
                    "the jobs take more than the limit of " + (MAX_BYTES >> 20) + " MiB; replay a sample of them");
        }
    }

    /** Control lines get no result, and the client sends its own. */
    private void accept(byte[] json) {
        JsonNode control = asControlLine(json);
        ended = control.path("end").booleanValue(false);
        if (json.length > 0 && !ended && !control.has("hello") && !control.has("cancel")) {
            jobs.add(JobLine.of(json));
        }
    }

    private static JsonNode asControlLine(byte[] json) {
        try {
            JsonNode tree = json.length > MAX_CONTROL_LINE_BYTES ? Jobs.JSON.missingNode() : Jobs.JSON.readTree(json);
            return tree.size() == 1 ? tree : Jobs.JSON.missingNode();
        } catch (JacksonException leftToTheServer) {
            return Jobs.JSON.missingNode();
        }
    }
}
