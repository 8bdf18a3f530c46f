package dev.gridflux.internal.problems.puzzle;

import dev.gridflux.api.JobException;
import dev.gridflux.internal.formats.JobMember;
import dev.gridflux.internal.formats.JobMembers;
import dev.gridflux.internal.formats.NumberScanner;
import dev.gridflux.internal.json.JsonValue;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An answer to be judged: text in the problem's output format, or an object shaped like its result. */
public final class Submission {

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
    public static Submission of(JobMember member) {
        if (member.value().isObject()) {
            return new Submission("", JsonValue.parse(member.value().compact()));
        }
        if (!member.value().isString()) {
            throw member.expected("text in the problem's output format, or an object shaped like its result");
        }
        return ofText(member.string());
    }

    /**
     * Reads the submission with the reader for its form. A member that {@code fromObject} refuses, or that
     * is repeated or is neither {@code output} nor among {@code names}, makes the submission malformed. So does text
     * that {@code fromText} leaves unread.
     */
    public <T> T read(Function<NumberScanner, T> fromText, List<String> names, Function<JobMembers, T> fromObject) {
        if (object == null) {
            NumberScanner tokens = new NumberScanner(text, Rejection::malformed);
            T read = fromText.apply(tokens);
            tokens.expectEnd();
            return read;
        }
        try {
            return fromObject.apply(JobMembers.of(
                    new JobMember("the submission", object),
                    Stream.concat(names.stream(), Stream.of("output")).toList()));
        } catch (JobException refused) {
            throw Rejection.malformed(refused.getMessage());
        }
    }
}
