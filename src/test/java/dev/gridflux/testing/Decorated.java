package dev.gridflux.testing;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.api.JobException;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A grid in each form that the manual shows. */
public final class Decorated {
    private Decorated() {}

    public static List<String> plainForms(List<List<String>> rows) {
        return Stream.of("", " ", ",", ";", "\t")
                .map(gap -> lines(rows, row -> "", gap, ""))
                .toList();
    }

    public static List<String> decoratedForms(List<List<String>> rows) {
        int columns = rows.get(0).size();
        String spaced = lines(rows, row -> "", " ", "");
        String border = "+" + "-".repeat(2 * columns + 1) + "+\n";
        return List.of(
                lines(rows, row -> "\"", "\",\"", "\""),
                lines(rows, row -> "", " | ", ""),
                lines(rows, row -> "| ", " | ", " |").replaceFirst("\n", "\n" + "|---".repeat(columns) + "|\n"),
                border + lines(rows, row -> "| ", " ", " |") + border,
                "```\n" + spaced + "```\n",
                "Level number one\n" + spaced,
                "sep=,\n" + lines(rows, row -> "", ",", ""),
                rows.size() + "x" + columns + "\n" + spaced,
                lines(rows, row -> "['", "', '", "']"),
                lines(rows, row -> "{", ", ", "},"),
                rows + "\n",
                lines(rows, row -> row + 1 + ": ", " ", ""),
                "," + header(columns, ",") + lines(rows, row -> row + ",", ",", ""));
    }

    /** With numbers that only the kind of the cells tells from those. */
    public static List<String> labelledForms(List<List<String>> rows) {
        String header = header(rows.get(0).size(), " ");
        String spaced = lines(rows, row -> "", " ", "");
        return List.of(header + spaced, spaced + header, lines(rows, row -> row + 1 + " ", " ", ""));
    }

    public static void assertSameOrRefused(String text, Supplier<String> reading, String expected) {
        try {
            assertThat(reading.get()).as(text).isEqualTo(expected);
        } catch (JobException refusal) {
            assertThat(refusal.field()).as(text).isPresent();
        }
    }

    private static String header(int columns, String gap) {
        return IntStream.range(0, columns).mapToObj(String::valueOf).collect(joining(gap, "", "\n"));
    }

    private static String lines(List<List<String>> rows, IntFunction<String> before, String gap, String after) {
        return IntStream.range(0, rows.size())
                .mapToObj(row -> before.apply(row) + String.join(gap, rows.get(row)) + after + "\n")
                .collect(joining());
    }
}
