package dev.gridflux.internal.problem.puzzle;

import dev.gridflux.api.JobException;
import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.problem.Errors;
import dev.gridflux.internal.problem.Field;
import dev.gridflux.internal.problem.Fields;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An answer to be judged: text in the problem's output format, or an object shaped like its result. */
public final class Submission {
    private static final int MOST_MEMBERS = 16;

    private final String text;
    private final @Nullable JsonValue object;

    private Submission(String text, @Nullable JsonValue object) {
        this.text = text;
        this.object = object;
    }

    public static Submission ofText(String text) {
        return new Submission(text, null);
    }

    /** A job's {@code submission}, copied out of its line. */
    public static Submission of(Field field) {
        if (field.value().isObject()) {
            return new Submission("", JsonValue.parse(field.value().compact()));
        }
        if (!field.value().isString()) {
            throw field.expected("text in the problem's output format, or an object shaped like its result");
        }
        return ofText(field.string());
    }

    /**
     * Reads the submission with the reader for its form. A field that {@code fromObject} refuses, and a member that
     * is repeated or is neither {@code output} nor among {@code names}, make the submission malformed. So does text
     * that {@code fromText} leaves unread.
     */
    public <T> T read(Function<Tokens, T> fromText, List<String> names, Function<Fields, T> fromObject) {
        if (object == null) {
            Tokens tokens = new Tokens(text, Rejection::malformed);
            T read = fromText.apply(tokens);
            tokens.expectEnd();
            return read;
        }
        List<JsonValue.Member> members = object.members(MOST_MEMBERS);
        Set<String> seen = new HashSet<>();
        for (JsonValue.Member member : members) {
            if (!names.contains(member.name()) && !member.name().equals("output")) {
                throw Rejection.malformed(
                        "unknown field " + Errors.quote(member.name()) + Errors.suggestion(member.name(), names));
            }
            if (!seen.add(member.name())) {
                throw Rejection.malformed(member.name() + " is given twice");
            }
        }
        try {
            return fromObject.apply(new Fields(members));
        } catch (JobException refused) {
            throw Rejection.malformed(refused.getMessage());
        }
    }
}
