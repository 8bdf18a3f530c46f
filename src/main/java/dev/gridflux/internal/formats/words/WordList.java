package dev.gridflux.internal.formats.words;

import static dev.gridflux.internal.formats.grid.Characters.SPACE;
import static java.util.Objects.requireNonNull;

import dev.gridflux.internal.formats.grid.Characters;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The entries of a saved word list. Whether {@code Big cat} is one entry or two depends on the grid, so it asks whether the grid
 * holds each text. If the answer is always no, it asks about all that it ever would.
 */
public final class WordList {
    private static final String COMMAS = ",;\\x1F\u3001\uff0c";

    /** Where text is split, from the surest to the least sure. */
    private static final Pattern PUNCTUATION = Pattern.compile("[" + COMMAS + "\"\\t]");

    private static final Pattern COLUMNS = Pattern.compile(SPACE + "{2,}+| [-\u2013\u2014=] ");
    private static final Pattern SPACES = Pattern.compile(SPACE + "++");

    private static final Pattern COMMA = Pattern.compile("[" + COMMAS + "]");
    private static final Pattern BULLETS = Pattern.compile("(?:" + SPACE
            + "|(?:\\d{1,6}[.)]|\\[[ xX]]|[*\u2022\u00b7\u2610\u25a1|/]|[-\u00ad\u2010-\u2014\uff0d]++)(?=" + SPACE
            + "|$))*+");
    private static final Pattern COUNT = Pattern.compile("\\d{1,6}");

    /** A heading on the list's own line, perhaps after a sentence. */
    private static final Pattern LABEL = Pattern.compile("^(?:" + TextLine.SENTENCE_START + "[^.!?]{0,200}+[.!?] )?"
            + "(?:[\\p{L} ]{2,40}:[*_]*+"
            + "|(?=\\P{L}{0,8}\\p{L})(?:[^,;:\\x1F(]|\\([^():]{0,80}+\\)){2,80}+:[*_]*+(?=[\\h\\x1F]|$))(?!//)");

    private final Predicate<String> isFound;
    private final List<String> entries = new ArrayList<>();

    /** In a list divided by commas, semicolons or line ends, a single space never ends an entry. */
    private final boolean entriesAreWhole;

    private WordList(Predicate<String> isFound, boolean entriesAreWhole) {
        this.isFound = isFound;
        this.entriesAreWhole = entriesAreWhole;
    }

    /** Without the list's rules, headings and bullets. A count is an entry if the grid holds it, and a remark if it holds half its words. */
    public static List<String> entries(List<TextLine> list, Predicate<String> isFound) {
        List<TextLine> lines = list.stream()
                .filter(line -> !line.isRule() && !line.isHeading())
                .toList();
        List<TextLine> plain = lines.stream()
                .filter(line -> !line.isSentence() && !line.text.startsWith("# "))
                .toList();
        // The last line of a list that wraps may be one word by chance.
        long singles = plain.stream()
                .filter(line ->
                        line.isPacked() || !SPACES.matcher(bare(line.text)).find())
                .count();
        WordList words = new WordList(
                isFound, plain.stream().anyMatch(WordList::isDivided) || singles > Math.max(1, plain.size() - singles));
        for (int i = 0; i < lines.size(); i++) {
            TextLine line = lines.get(i);
            boolean isLast = i == lines.size() - 1;
            boolean followsEntry = i > 0
                    && line.gapAbove() == 1
                    && lines.get(i - 1).equals(line.above())
                    && !lines.get(i - 1).isSentence();
            // Where the next line is underlined alike, rules only divide the entries.
            boolean isHeading = !isLast
                    && line.isMarkedAsTitle()
                    && (line.text.startsWith("#") || (i == 0 && !textUnder(line).equals(textUnder(lines.get(1)))));
            boolean isRemark = isHeading
                    || (line.isSentence() && !plain.isEmpty() && !followsEntry)
                    || (isLast && i > 0 && words.isFooter(line));
            if (isHeading && (line.isPacked() || line.text.startsWith("#"))) {
                continue;
            }
            if (i < 2 && counts(line, lines.subList(i + 1, lines.size()))) {
                Stream.of(line.text).filter(isFound).forEach(words.entries::add);
            } else if (!isRemark || isMostlyFound(pieces(List.of(line), isFound), isFound)) {
                words.add(line, !isRemark && (i > 0 || (!isLast && hasLabel(lines.get(1)))));
            }
        }
        return words.entries;
    }

    /** Whatever the lines say, but for those that are too long to be words. */
    public static List<String> pieces(List<TextLine> lines, Predicate<String> isFound) {
        WordList words = new WordList(isFound, false);
        lines.stream()
                .filter(line -> line.text.length() <= Words.MAX_CHARS && !line.isRule())
                .forEach(line -> words.add(line, false));
        return words.entries;
    }

    /** The shortest words are in almost any grid. */
    private static boolean isMostlyFound(List<String> all, Predicate<String> isFound) {
        List<String> pieces = all.stream().filter(piece -> piece.length() > 2).toList();
        return 2 * pieces.stream().filter(isFound).count() >= pieces.size();
    }

    /** A credit, or four words that stand apart from a list of single entries. */
    private boolean isFooter(TextLine line) {
        TextLine above = requireNonNull(line.above());
        boolean isApart = above.isRule()
                || line.gapAbove() > Math.min(2, above.gapAbove())
                || (line.gapAbove() > 1 && above.parts > 1);
        return line.isCredit()
                || (isApart
                        && entriesAreWhole
                        && line.parts > 3
                        && line.letterCase != TextLine.LetterCase.LOWER
                        && !isDivided(line));
    }

    /** Whether the line is the number of the other lines, of their words, or of what their commas divide. */
    static boolean counts(TextLine line, List<TextLine> others) {
        long count = line.matches(COUNT) ? Long.parseLong(line.text) : -1;
        LongStream words = others.stream().mapToLong(other -> other.parts);
        Stream<String> entries = others.stream().flatMap(other -> COMMA.splitAsStream(other.text));
        return count > 0 && (count == others.size() || count == words.sum() || count == entries.count());
    }

    static boolean isBullet(char c) {
        return bare(String.valueOf(c)).isEmpty();
    }

    private static boolean isDivided(TextLine line) {
        return COMMA.matcher(afterLabel(line)).find();
    }

    private static String afterLabel(TextLine line) {
        return line.text.indexOf(':') < 0 ? line.text : LABEL.matcher(line.text).replaceFirst("");
    }

    /** Without bullets before it, and spaces after. */
    private static String bare(String text) {
        Matcher bullets = BULLETS.matcher(text);
        int start = bullets.lookingAt() ? bullets.end() : 0;
        return text.substring(start, new Characters(text).skipSeparatorsBack(start, text.length()));
    }

    private static List<String> textUnder(TextLine line) {
        return line.outwards(false).limit(1).map(next -> next.text).toList();
    }

    private static boolean hasLabel(TextLine line) {
        return afterLabel(line).length() < line.text.length();
    }

    /** Unless it heads the list, a label that the grid holds is an entry, as in {@code cat: a pet}. */
    private void add(TextLine line, boolean labelMayBeEntry) {
        String rest = afterLabel(line);
        if (labelMayBeEntry && hasLabel(line)) {
            String label = line.text.substring(0, line.text.length() - rest.length());
            Stream.of(bare(label.substring(0, label.lastIndexOf(':'))))
                    .filter(isFound)
                    .forEach(entries::add);
        }
        PUNCTUATION.splitAsStream(rest).forEach(this::add);
    }

    private void add(String piece) {
        String text = bare(piece);
        Pattern gap = COLUMNS.matcher(text).find()
                ? COLUMNS
                : !entriesAreWhole && SPACES.matcher(text).find() ? SPACES : null;
        boolean mayBeEntry = !text.isEmpty() && (gap == null || text.length() <= Words.MAX_CHARS);
        if (mayBeEntry && (isFound.test(text) || gap == null)) {
            entries.add(text);
        } else if (gap != null) {
            gap.splitAsStream(text).forEach(this::add);
        }
    }
}
