package dev.gridflux.internal.formats.grid;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.NumberScanner;
import java.io.Reader;
import java.nio.CharBuffer;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Recognizes the lines that are CSV, among others in which a quote is just a character, and has them unquoted. */
final class CsvLines {
    private static final int LONGEST_FIELD = 1 << 16;

    private final String text;
    private final StringBuilder plain;
    private final String fieldName;
    private final CellKind kind;
    private final Map<Dialect, CsvHandler> parsers = new HashMap<>();

    private record Dialect(char quote, char delimiter) {}

    CsvLines(String text, StringBuilder plain, String fieldName, CellKind kind) {
        this.text = text;
        this.plain = plain;
        this.fieldName = fieldName;
        this.kind = kind;
    }

    /** Appends a line's fields if some are quoted. An apostrophe is a quote only where it starts the line. */
    boolean appendIfQuoted(int from, int to) {
        int quote = firstQuote(from, to);
        boolean quoted = quote < to && (text.charAt(quote) == '"' || quote == skipSpace(from, to));
        // No letter is blank, so a quote before a separator is a cell.
        boolean isCell = kind == CellKind.LETTERS && quote + 1 < to && Characters.isSeparator(text.charAt(quote + 1));
        return quoted && !isCell && append(from, to);
    }

    /** Appends the fields of {@code [from, to)}, unless it is no well-formed record. */
    boolean append(int from, int to) {
        int start = skipSpace(from, to);
        int quote = firstQuote(start, to);
        char mark = quote < to ? text.charAt(quote) : '"';
        return parsers.computeIfAbsent(new Dialect(mark, delimiter(start, to, mark)), CsvHandler::new)
                .append(start, to);
    }

    private int firstQuote(int from, int to) {
        int at = from;
        while (at < to
                && text.charAt(at) != '"'
                && (text.charAt(at) != '\'' || (at > from && !Characters.isSeparator(text.charAt(at - 1))))) {
            at++;
        }
        return at;
    }

    /** The first comma, semicolon or tab outside quotes, or else a space. */
    private char delimiter(int from, int to, char quote) {
        boolean inside = false;
        for (int at = from; at < to; at++) {
            char c = text.charAt(at);
            inside ^= c == quote;
            if (!inside && (c == ',' || c == ';' || c == '\t')) {
                return c;
            }
        }
        return ' ';
    }

    /** Leaves tabs, which may follow empty cells. */
    private int skipSpace(int from, int to) {
        int at = from;
        while (at < to && text.charAt(at) != '\t' && NumberScanner.isSpace(text.charAt(at))) {
            at++;
        }
        return at;
    }

    /** One parser is fed all the lines of its dialect, since making one costs more than reading a line. */
    private final class CsvHandler extends AbstractBaseCsvCallbackHandler<Boolean> {
        private final Dialect dialect;
        private final Matcher wellFormed;
        private final Feed feed = new Feed();
        private final Iterator<Boolean> records;
        private int lastCellEnd;

        CsvHandler(Dialect dialect) {
            this.dialect = dialect;
            String field = "(?:[\\s&&[^D]]*+(?:Q[^Q]*+Q)++[\\s&&[^D]]*+|[^QD]*+)";
            String record =
                    (field + "(?:D" + field + ")*+").replace('Q', dialect.quote).replace('D', dialect.delimiter);
            wellFormed = Pattern.compile(record).matcher(text);
            records = CsvReader.builder()
                    .quoteCharacter(dialect.quote)
                    .fieldSeparator(dialect.delimiter)
                    .trimWhitespacesAroundQuotes(true)
                    .allowExtraFields(true)
                    .allowMissingFields(true)
                    .skipEmptyLines(false)
                    .maxBufferSize(LONGEST_FIELD)
                    .build(this, feed)
                    .iterator();
        }

        boolean append(int from, int to) {
            if (!wellFormed.region(from, to).matches()) {
                return false;
            }
            feed.at = from;
            feed.end = to;
            lastCellEnd = plain.length();
            try {
                records.next();
            } catch (CsvParseException tooLong) {
                throw Errors.tooLarge(
                        fieldName, "a quoted text has more than " + LONGEST_FIELD + " characters, the limit");
            }
            // Spreadsheets pad short lines with empty fields.
            plain.setLength(lastCellEnd);
            return true;
        }

        @Override
        protected void handleField(int index, char[] chars, int offset, int length, boolean quoted) {
            if (length == 0 && !quoted && dialect.delimiter == ' ') {
                return;
            }
            if (index > 0) {
                plain.append(Characters.CELL_BREAK);
            }
            if (quoted && length == 1 && chars[offset] == ' ' && kind == CellKind.FIELD) {
                plain.append(CellKind.BLANK);
            } else {
                plain.append(chars, offset, length);
            }
            if (quoted
                    ? length > 0
                    : !CharBuffer.wrap(chars, offset, length).chars().allMatch(c -> c == ' ')) {
                lastCellEnd = plain.length();
            }
        }

        @Override
        protected Boolean buildRecord() {
            return true;
        }
    }

    /** A part of the text as one line: a printed row may wrap. */
    private final class Feed extends Reader {
        private int at;
        private int end;

        @Override
        public int read(char[] into, int offset, int length) {
            int count = Math.min(length, end + 1 - at);
            for (int i = 0; i < count; i++, at++) {
                into[offset + i] = at == end ? '\n' : Characters.isLineBreak(text.charAt(at)) ? ' ' : text.charAt(at);
            }
            return count > 0 ? count : -1;
        }

        @Override
        public void close() {}
    }
}
