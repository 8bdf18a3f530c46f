package dev.gridflux.load.compare;

import dev.gridflux.load.net.Transport;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The lines and cells of tables as docs/performance.md has them. */
final class Markdown {
    private static final MathContext THREE_DIGITS = new MathContext(3);

    private Markdown() {}

    /** The first column is text, and the rest are numbers. */
    static String head(List<String> names) {
        return "\n" + row(names) + "\n|---|" + "---:|".repeat(names.size() - 1);
    }

    static String row(List<String> cells) {
        return "| " + String.join(" | ", cells) + " |";
    }

    static String name(Transport transport) {
        return transport == Transport.WS ? "WebSocket" : transport.name();
    }

    /** More digits would be noise. */
    static String number(double value) {
        double rounded = BigDecimal.valueOf(value).round(THREE_DIGITS).doubleValue();
        return String.format(Locale.ROOT, rounded >= 10 ? "%,.0f" : rounded >= 1 ? "%.1f" : "%.2f", rounded);
    }

    static double median(double[] values) {
        double[] sorted = Arrays.stream(values).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}
