package dev.gridflux.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.api.JobException;
import dev.gridflux.api.Limits;
import dev.gridflux.internal.Problems;
import dev.gridflux.internal.formats.KeptStore;
import dev.gridflux.internal.json.Bytes;
import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.json.Output;
import dev.gridflux.internal.problems.Answer;
import dev.gridflux.internal.problems.Deadlines;
import dev.gridflux.internal.problems.Task;
import dev.gridflux.internal.problems.puzzle.Judgement;
import dev.gridflux.internal.wire.Envelope;
import dev.gridflux.internal.wire.JobReader;
import dev.gridflux.internal.wire.Labels;
import dev.gridflux.internal.wire.Line;
import dev.gridflux.internal.wire.ResultLine;
import java.time.Duration;
import java.util.List;

/** Takes a job through every step, and lets nothing out but what a client would be told. */
final class Outcomes {
    private static final Limits LIMITS = Limits.defaults().withMaxCells(100_000);
    private static final JobReader READER = new JobReader(Problems.CATALOG, LIMITS);

    private Outcomes() {}

    /** The result line, which is checked to be one line of JSON within its stated bound; or "timeout". */
    static String of(byte[] job) {
        Labels labels = Labels.ofLine(1);
        ResultLine result;
        try {
            Envelope request = READER.read(Line.of(1, job), labels, bytes -> {}, KeptStore.NONE);
            Task<?> task = request.validate(LIMITS);
            result = new ResultLine.Ok(
                    labels, solveAndDraw(task, request.operation().name()), request.wantsOutput());
        } catch (JobException e) {
            if (Deadlines.isTimeout(e)) {
                return "timeout";
            }
            result = new ResultLine.Failed(labels, e);
        }
        Output line = result.writer().finish(new Output());
        assertThat((long) line.size()).isLessThanOrEqualTo(result.maxBytes());
        assertThat(JsonValue.parse(line.toByteArray()).isObject()).isTrue();
        assertThat(Bytes.indexOf(line.toByteArray(), 0, line.size(), '\n')).isEqualTo(line.size() - 1);
        return line.toString();
    }

    static String of(String job) {
        return of(job.getBytes(UTF_8));
    }

    private static <A extends Answer> A solveAndDraw(Task<A> task, String op) {
        A answer = task.solve(Deadlines.after(Duration.ofMillis(task.mayRunLong() ? 2 : 5000)));
        boolean hasPicture = !(answer instanceof Judgement) && !op.equals("read");
        if (hasPicture && !task.mayRunLong()) {
            assertThat(task.draw(answer)).endsWith("</svg>\n");
        }
        return answer;
    }

    /** The first byte chooses, and the rest is text. */
    static <T> T choice(byte[] data, List<T> options) {
        return options.get(data.length == 0 ? 0 : (data[0] & 0xFF) % options.size());
    }

    static String text(byte[] data) {
        return data.length == 0 ? "" : new String(data, 1, data.length - 1, UTF_8);
    }
}
