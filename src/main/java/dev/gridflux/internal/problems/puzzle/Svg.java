package dev.gridflux.internal.problems.puzzle;

import java.math.BigDecimal;

/** Builds an SVG document in which users' text stays text. The colours are shared so that all pictures match. */
public final class Svg {
    public static final String PAPER = "#f8fafc";
    public static final String SHADE = "#dbe3ee";
    public static final String INK = "#1e293b";
    public static final String ACCENT = "#2563eb";
    public static final String HIGHLIGHT = "#ea580c";

    private final StringBuilder xml = new StringBuilder();

    /** Starts a picture of {@code width} by {@code height} units, each shown {@code pixelsPerUnit} wide. */
    public Svg(String title, double width, double height, double pixelsPerUnit) {
        open(
                "svg",
                "xmlns",
                "http://www.w3.org/2000/svg",
                "viewBox",
                "0 0 " + number(width) + " " + number(height),
                "width",
                Math.max(1, width * pixelsPerUnit),
                "height",
                Math.max(1, height * pixelsPerUnit),
                "font-family",
                "system-ui, sans-serif",
                "role",
                "img");
        text("title", title);
        shape("rect", "width", width, "height", height, "fill", PAPER);
    }

    /** An element with no content. {@code attributes} are names and values in turn. */
    public Svg shape(String name, Object... attributes) {
        tag(name, attributes).append("/>\n");
        return this;
    }

    /** An element that holds text. */
    public Svg text(String name, String content, Object... attributes) {
        tag(name, attributes).append('>');
        escape(content);
        return close(name);
    }

    public Svg open(String name, Object... attributes) {
        tag(name, attributes).append(">\n");
        return this;
    }

    public Svg close(String name) {
        xml.append("</").append(name).append(">\n");
        return this;
    }

    public String finish() {
        return close("svg").xml.toString();
    }

    /** At most three decimals, in any locale. */
    public static String number(double value) {
        return BigDecimal.valueOf(Math.round(value * 1000), 3)
                .stripTrailingZeros()
                .toPlainString();
    }

    private StringBuilder tag(String name, Object... attributes) {
        xml.append('<').append(name);
        for (int i = 0; i < attributes.length; i += 2) {
            xml.append(' ').append(attributes[i]).append("=\"");
            escape(attributes[i + 1] instanceof Double value ? number(value) : attributes[i + 1].toString());
            xml.append('"');
        }
        return xml;
    }

    private void escape(String text) {
        text.codePoints().forEach(c -> {
            switch (c) {
                case '<' -> xml.append("&lt;");
                case '>' -> xml.append("&gt;");
                case '&' -> xml.append("&amp;");
                case '"' -> xml.append("&quot;");
                default -> xml.appendCodePoint(isAllowedInXml(c) ? c : 0xFFFD);
            }
        });
    }

    private static boolean isAllowedInXml(int c) {
        return (c >= ' ' && c < Character.MIN_SURROGATE) || (c > Character.MAX_SURROGATE && c < 0xFFFE) || c > 0xFFFF;
    }
}
