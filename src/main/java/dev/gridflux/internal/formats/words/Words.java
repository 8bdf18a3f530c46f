package dev.gridflux.internal.formats.words;

import dev.gridflux.api.JobException;
import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.JobMember;
import dev.gridflux.internal.json.Output;
import java.util.List;

/** Words as spans of one text, with no object for each. */
public final class Words {
    public static final int MAX_COUNT = 100_000;
    public static final int MAX_CHARS = 8192;

    private final String text;
    private final int[] starts;
    private final int[] ends;

    private Words(String text, int[] starts, int[] ends) {
        this.text = text;
        this.starts = starts;
        this.ends = ends;
    }

    public static Words read(JobMember member) {
        List<String> words = member.strings(1, MAX_COUNT);
        for (int i = 0; i < words.size(); i++) {
            String word = words.get(i);
            if (word.length() > MAX_CHARS) {
                throw tooLong(member.name(), word);
            }
            if (word.chars().allMatch(c -> Folding.isIgnored((char) c))) {
                throw member.invalid("entry " + (i + 1) + " of words has no letters: " + Errors.quote(word));
            }
        }
        return of(words);
    }

    public static Words of(List<String> words) {
        int[] starts = new int[words.size()];
        int[] ends = new int[words.size()];
        for (int i = 0; i < words.size(); i++) {
            starts[i] = i == 0 ? 0 : ends[i - 1];
            ends[i] = starts[i] + words.get(i).length();
        }
        return new Words(String.join("", words), starts, ends);
    }

    public static JobException tooLong(String memberName, CharSequence word) {
        return Errors.tooLarge(
                memberName,
                "the word " + Errors.quote(word) + " has more than " + MAX_CHARS + " characters, the limit");
    }

    /** An upper bound on the bytes of a span inside a JSON string. */
    public static long escapedBytes(String text, int from, int to) {
        long bytes = 0;
        for (int at = from; at < to; at++) {
            char c = text.charAt(at);
            bytes += c < ' ' || Character.isSurrogate(c) || Output.isLineSeparator(c)
                    ? 6
                    : c >= 0x800 ? 3 : c >= 0x80 || c == '"' || c == '\\' ? 2 : 1;
        }
        return bytes;
    }

    public int count() {
        return starts.length;
    }

    public String get(int word) {
        return text.substring(starts[word], ends[word]);
    }

    public long escapedBytes(int word) {
        return escapedBytes(text, starts[word], ends[word]);
    }

    public long heldBytes() {
        return 2L * text.length() + 8L * count();
    }
}
