package dev.gridflux.internal.formats.words;

import dev.gridflux.api.JobException;
import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.NumberScanner;
import dev.gridflux.internal.formats.grid.Characters;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The entries of a saved word list. Whether {@code Big cat} is one entry or two depends on the grid, so each text is
 * listed with its fallbacks after it: its columns, then their words. All are searched for, and {@link #choose} picks.
 */
public final class WordList {
    /** Room for the most words that a job may have, each of them of three parts. */
    public static final int MAX_CANDIDATES = 4 * Words.MAX_COUNT;

    private static final Pattern BULLET = Pattern.compile("\\d{1,6}[.)]|[*\u2022\u00b7\u2610\u25a1|/]");
    private static final Pattern COUNT = Pattern.compile("\\d{1,6}");
    private static final String HEADING_WORDS = "(?:\\d++ )?(?:hidden )?words(?: to find)?|word ?(?:list|bank)";
    private static final String EMPHASIS = "[*_]*+";
    private static final Pattern HEADING =
            Pattern.compile("(?i)#++ .*|" + EMPHASIS + "(?:" + HEADING_WORDS + ")(?: \\(\\d++\\))?:?" + EMPHASIS);

    private static final Pattern CREDIT = Pattern.compile(
            "(?i).*(?:https?://|www\\.|\\w\\.(?:com|org|net)\\b|\u00a9|\\bcopyright \\d).*|(?:made|created|generated) (?:with|by) [^,;]*|page \\d++(?: of \\d++)?|0(?: 0)?|-1");
    private static final Pattern END_MARK = Pattern.compile("(?i)\\W*+(?:(?:the )?end|eof|fi[nm])\\W*+");

    /** A heading on the list's own line. */
    private static final Pattern LABEL = Pattern.compile("(?i)[\\p{L} ]{2,40}:" + EMPHASIS
            + "|(?=\\P{L}{0,8}\\p{L})(?:[^,;:\\x1F(]|\\([^():]{0,80}+\\)){2,80}+:" + EMPHASIS + "(?=[\\h\\x1F])"
            + "|(?:" + HEADING_WORDS + ")(?: [-\u2013\u2014=] )");

    private final String text;
    private final String fieldName;
    private final Matcher bullet;
    private final Matcher label;
    private final BitSet headings = new BitSet();
    private int[] starts = new int[16];
    private int[] ends = new int[16];
    private int[] afterFallbacks = new int[16];
    private int count;

    /** In a list divided by commas, semicolons or line ends, a single space never ends an entry. */
    private boolean entriesAreWhole;

    /** Where text is split, from the surest to the least sure. */
    private enum Gap {
        PUNCTUATION,
        COLUMN,
        SPACE
    }

    public WordList(String text, String fieldName) {
        this.text = text;
        this.fieldName = fieldName;
        bullet = BULLET.matcher(text);
        label = LABEL.matcher(text);
    }

    public static boolean isBullet(char c) {
        return Folding.isIgnored(c) || BULLET.matcher(String.valueOf(c)).matches();
    }

    public int count() {
        return count;
    }

    public Words candidates() {
        return new Words(text, Arrays.copyOf(starts, count), Arrays.copyOf(ends, count));
    }

    /** Adds the entries of a list, without its rules, headings, labels and bullets. */
    public void addList(TextLines lines) {
        entriesAreWhole =
                lines.stream().anyMatch(line -> !lines.isHeading(line) && isDivided(line)) || hasAnEntryALine(lines);
        int before = count;
        for (TextLine line = lines.first(); line != null; line = lines.after(line)) {
            if (lines.isRule(line) || lines.isHeading(line)) {
                continue;
            }
            boolean isFirst = count == headings.cardinality() + before;
            if (isFirst ? count < before + 2 && isHeading(lines, line) : isFooter(lines, line)) {
                headings.set(add(line.start(), line.end()));
            } else {
                split(afterLabel(line), line.end(), Gap.PUNCTUATION);
            }
        }
        entriesAreWhole = false;
    }

    /** Whether most lines, and at least two, are one word. The last line of a list that wraps may be one by chance. */
    private boolean hasAnEntryALine(TextLines lines) {
        Map<Boolean, Long> counts = lines.stream()
                .filter(line -> !lines.isRule(line) && !lines.isHeading(line))
                .collect(Collectors.partitioningBy(
                        line -> !has(skipBullets(line.start(), line.end()), line.end(), Gap.SPACE),
                        Collectors.counting()));
        return counts.getOrDefault(true, 0L) > Math.max(1, counts.getOrDefault(false, 0L));
    }

    /** A credit, or a last line that stands apart and is a sentence or an end mark. Like a heading, it counts only if it is found. */
    private boolean isFooter(TextLines lines, TextLine line) {
        TextLine above = lines.before(line);
        boolean isLast = line.gapBelow() == TextLine.EDGE;
        boolean apart = isLast
                && above != null
                && (lines.isRule(above)
                        || line.gapAbove() > Math.min(2, above.gapAbove())
                        || (line.gapAbove() > 1 && above.parts() > 1));
        return ((line.gapAbove() > 1 || isLast) && lines.matches(line, CREDIT))
                || (apart && lines.matches(line, END_MARK))
                || (apart
                        && entriesAreWhole
                        && line.parts() > 3
                        && !isDivided(line)
                        && line.end() - line.start() <= Words.MAX_CHARS);
    }

    private int afterLabel(TextLine line) {
        return label.region(line.start(), line.end()).lookingAt() ? label.end() : line.start();
    }

    private boolean isDivided(TextLine line) {
        return line.parts() > 1
                && IntStream.range(afterLabel(line) + 1, line.end()).anyMatch(at -> isComma(text.charAt(at)));
    }

    private static boolean isComma(char c) {
        return Characters.isDelimiter(c) || c == '\u3001' || c == '\uff0c';
    }

    private static boolean isHeading(TextLines lines, TextLine line) {
        TextLine next = lines.after(line);
        return next != null
                && (lines.matches(line, HEADING)
                        || countsTheRest(lines, line)
                        || (lines.isRule(next)
                                && next.gapBelow() != TextLine.EDGE
                                && line.parts() < 6
                                && !lines.holds(line, ',')));
    }

    /** Whether the line is the number of lines, or of words, below it. */
    static boolean countsTheRest(TextLines lines, TextLine line) {
        if (!lines.matches(line, COUNT)) {
            return false;
        }
        int count = Integer.parseInt(lines.text(), line.start(), line.end(), 10);
        TextLines rest = lines.below(line);
        return rest.stream().count() == count
                || rest.stream().mapToLong(TextLine::parts).sum() == count;
    }

    /** Adds whatever the lines say, leaving out what is too long to be a word. */
    public void addProbes(TextLines lines) {
        lines.stream()
                .filter(line -> line.end() - line.start() <= Words.MAX_CHARS && !lines.isRule(line))
                .forEach(line -> split(line.start(), line.end(), Gap.PUNCTUATION));
    }

    /** The entries among the candidates in {@code [from, to)}: each text that was found, or else its fallbacks. */
    public int[] choose(int from, int to, long[][] places) {
        IntStream.Builder chosen = IntStream.builder();
        for (int at = from; at < to; ) {
            if (places[at].length > 0 || (afterFallbacks[at] == at + 1 && !headings.get(at))) {
                chosen.add(at);
                at = afterFallbacks[at];
            } else {
                at++;
            }
        }
        return chosen.build().toArray();
    }

    private void split(int from, int to, Gap gap) {
        int start = from;
        for (int at = from; at <= to; at++) {
            if (at == to || isGap(at, to, gap)) {
                addPiece(start, at);
                start = at + 1;
            }
        }
    }

    private boolean isGap(int at, int to, Gap gap) {
        char c = text.charAt(at);
        return switch (gap) {
            case PUNCTUATION -> isComma(c) || c == '"' || c == '\t';
            case COLUMN -> NumberScanner.isSpace(c) && at + 1 < to && NumberScanner.isSpace(text.charAt(at + 1));
            case SPACE -> NumberScanner.isSpace(c);
        };
    }

    private void addPiece(int from, int to) {
        int start = skipBullets(from, to);
        int end = to;
        while (end > start && NumberScanner.isSpace(text.charAt(end - 1))) {
            end--;
        }
        if (start == end) {
            return;
        }
        boolean maySplitAtSpaces = !entriesAreWhole && has(start, end, Gap.SPACE);
        Gap finer = has(start, end, Gap.COLUMN) ? Gap.COLUMN : maySplitAtSpaces ? Gap.SPACE : null;
        if (finer != null && end - start > Words.MAX_CHARS) {
            split(start, end, finer);
            return;
        }
        int whole = add(start, end);
        if (finer != null) {
            split(start, end, finer);
        }
        afterFallbacks[whole] = count;
    }

    private boolean has(int from, int to, Gap gap) {
        for (int at = from; at < to; at++) {
            if (isGap(at, to, gap)) {
                return true;
            }
        }
        return false;
    }

    /** Skips leading spaces, and leading parts that are a bullet, a number with its dot, or only hyphens. */
    private int skipBullets(int from, int to) {
        int start = from;
        while (start < to) {
            int end = start;
            boolean letters = false;
            for (; end < to && !NumberScanner.isSpace(text.charAt(end)); end++) {
                letters |= !Folding.isIgnored(text.charAt(end));
            }
            if (letters && !bullet.region(start, end).matches()) {
                return start;
            }
            start = end + 1;
        }
        return to;
    }

    private int add(int start, int end) {
        if (end - start > Words.MAX_CHARS) {
            throw Words.tooLong(fieldName, text.substring(start, start + Words.MAX_CHARS));
        }
        if (count == MAX_CANDIDATES) {
            throw tooMany();
        }
        if (count == starts.length) {
            int capacity = Math.min(2 * count, MAX_CANDIDATES);
            starts = Arrays.copyOf(starts, capacity);
            ends = Arrays.copyOf(ends, capacity);
            afterFallbacks = Arrays.copyOf(afterFallbacks, capacity);
        }
        starts[count] = start;
        ends[count] = end;
        afterFallbacks[count] = count + 1;
        return count++;
    }

    public JobException empty() {
        return Errors.invalid(fieldName, "the word list is empty");
    }

    public JobException tooMany() {
        return Errors.invalid(
                fieldName, "the list has more than " + Words.MAX_COUNT + " words, which is the most allowed");
    }
}
