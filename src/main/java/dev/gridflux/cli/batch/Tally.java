package dev.gridflux.cli.batch;

import static java.util.stream.Collectors.joining;

import dev.gridflux.internal.client.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongFunction;

/** Counts a batch's results, and sums them up in words. One thread at a time adds; any may read the counts. */
final class Tally {
    private static final int FAILURES_SHOWN = 5;
    private static final int LONGEST_MESSAGE = 200;

    private final AtomicLong results = new AtomicLong();
    private final AtomicLong errors = new AtomicLong();
    private final Map<String, Long> errorsByCode = new TreeMap<>();
    private final NavigableMap<Long, Reply.Failure> firstFailures = new TreeMap<>();
    private long earlier;
    private long firstRetryableLine = Long.MAX_VALUE;

    /** Counts a result of an earlier run. */
    void addEarlier(Reply result) {
        earlier++;
        add(result.line(), result);
    }

    void addSuccess() {
        results.incrementAndGet();
    }

    void add(long line, Reply result) {
        results.incrementAndGet();
        Reply.Failure failure = result.failure();
        if (failure != null) {
            errors.incrementAndGet();
            errorsByCode.merge(failure.code(), 1L, Long::sum);
            firstRetryableLine = failure.retryable() ? Math.min(firstRetryableLine, line) : firstRetryableLine;
            firstFailures.put(line, failure);
            if (firstFailures.size() > FAILURES_SHOWN) {
                firstFailures.pollLastEntry();
            }
        }
    }

    long results() {
        return results.get();
    }

    long errors() {
        return errors.get();
    }

    long earlier() {
        return earlier;
    }

    /** The first line whose job may succeed another time, or {@link Long#MAX_VALUE}. */
    long firstRetryableLine() {
        return firstRetryableLine;
    }

    List<String> summary(long retries, double seconds, LongFunction<String> placeOfLine) {
        String resumed = earlier == 0 ? "" : format(" (%,d from before)", earlier);
        String byCode = errorsByCode.entrySet().stream()
                .map(code -> format("%,d %s", code.getValue(), printable(code.getKey())))
                .collect(joining(", ", " (", ")"));
        List<String> lines = new ArrayList<>();
        lines.add(format(
                "%s%s, %s%s, %s, %.1f s, %,.0f jobs/s",
                count(results(), "job", "jobs"),
                resumed,
                count(errors(), "error", "errors"),
                errors() == 0 ? "" : byCode,
                count(retries, "retry", "retries"),
                seconds,
                (results() - earlier) / seconds));
        firstFailures.forEach((line, failure) -> lines.add(
                "  " + placeOfLine.apply(line) + ": " + printable(failure.code() + ": " + failure.message())));
        if (errors() > firstFailures.size()) {
            lines.add(format("  and %,d more", errors() - firstFailures.size()));
        }
        return lines;
    }

    static String count(long number, String one, String many) {
        return format("%,d %s", number, number == 1 ? one : many);
    }

    /** A message may quote a job, whose text must not steer the terminal. */
    static String printable(String text) {
        String shown = text.length() > LONGEST_MESSAGE ? text.substring(0, LONGEST_MESSAGE) + "..." : text;
        return shown.replaceAll("\\p{Cc}", " ");
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
    private static String format(String pattern, Object... values) {
        // For this locale alone, the formatter loads no locale data.
        return String.format(Locale.US, pattern, values);
    }
}
