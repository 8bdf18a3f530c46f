package dev.gridflux.internal.formats.grid;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvReader;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Recognizes the lines that are CSV, among others in which a quote is just a character, and has them unquoted. */
final class CsvLines {
    private static final Pattern LINE_BREAK = Pattern.compile("\\R");

    /** But no tab, which may follow an empty cell. */
    private static final Pattern INDENT = Pattern.compile("^[" + Characters.SEPARATOR + "&&[^\\t,;\\x1F]]++");

    private static final Pattern QUOTE = Pattern.compile("\"|(?<![^" + Characters.SEPARATOR + "])'");

    private final CellKind kind;
    private final Map<String, Pattern> wellFormed = new HashMap<>();

    CsvLines(CellKind kind) {
        this.kind = kind;
    }

    /** Null unless some fields are quoted. An apostrophe is a quote only where it starts the line. */
    @Nullable
    String cellsIfQuoted(String line) {
        Matcher quote = QUOTE.matcher(line);
        boolean isQuoted = quote.find()
                && (quote.group().equals("\"")
                        || INDENT.matcher(line).replaceFirst("").startsWith("'"));
        // No letter is blank, so a quote before a separator is a cell.
        boolean isCell = isQuoted
                && kind == CellKind.LETTERS
                && quote.end() < line.length()
                && Characters.isSeparator(line.charAt(quote.end()));
        return isQuoted && !isCell ? cells(line) : null;
    }

    /** Null if it is no well-formed record. A printed row may wrap. */
    @Nullable
    String cells(String row) {
        String line = INDENT.matcher(LINE_BREAK.matcher(row).replaceAll(" ")).replaceFirst("");
        Matcher quote = QUOTE.matcher(line);
        char mark = quote.find() ? line.charAt(quote.start()) : '"';
        char delimiter = delimiter(line, mark);
        if (!wellFormed
                .computeIfAbsent("" + mark + delimiter, CsvLines::record)
                .matcher(line)
                .matches()) {
            return null;
        }
        return CsvReader.builder()
                .quoteCharacter(mark)
                .fieldSeparator(delimiter)
                .trimWhitespacesAroundQuotes(true)
                .build(new CsvHandler(delimiter), line)
                .stream()
                .findFirst()
                .orElse("");
    }

    /** {@code marks} are the quote and the delimiter. */
    private static Pattern record(String marks) {
        String field = "(?:[\\s&&[^D]]*+(?:Q[^Q]*+Q)++[\\s&&[^D]]*+|[^QD]*+)";
        return Pattern.compile(
                (field + "(?:D" + field + ")*+").replace('Q', marks.charAt(0)).replace('D', marks.charAt(1)));
    }

    /** The first comma, semicolon or tab outside quotes, or else a space. */
    private static char delimiter(String line, char quote) {
        boolean inside = false;
        for (int at = 0; at < line.length(); at++) {
            char c = line.charAt(at);
            inside ^= c == quote;
            if (!inside && (c == ',' || c == ';' || c == '\t')) {
                return c;
            }
        }
        return ' ';
    }

    /** Joins the fields as the library reads them, since a row may have millions. */
    private final class CsvHandler extends AbstractBaseCsvCallbackHandler<String> {
        private final StringBuilder cells = new StringBuilder();
        private final char delimiter;
        private int lastCellEnd;

        CsvHandler(char delimiter) {
            this.delimiter = delimiter;
        }

        @Override
        protected void handleField(int index, char[] chars, int offset, int length, boolean quoted) {
            String cell = new String(chars, offset, length);
            if (length > 0 || quoted || delimiter != ' ') {
                cells.append(index > 0 ? String.valueOf(Characters.CELL_BREAK) : "");
                cells.append(quoted && cell.equals(" ") && kind != CellKind.LETTERS ? CellKind.BLANK : cell);
                lastCellEnd = (quoted ? cell.isEmpty() : cell.isBlank()) ? lastCellEnd : cells.length();
            }
        }

        /** Spreadsheets pad short lines with empty fields. */
        @Override
        protected String buildRecord() {
            return cells.substring(0, lastCellEnd);
        }
    }
}
