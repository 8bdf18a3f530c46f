package dev.gridflux.api;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The judgement of a submission. */
public final class Verdict {
    private final String name;
    private final @Nullable String reason;

    Verdict(Reading result) {
        name = result.string("verdict");
        reason = result.optional("reason").map(Reading::string).orElse(null);
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static Verdict fromJson(Map<String, Object> members) {
        return new Verdict(Reading.of(members));
    }

    @JsonValue
    Map<String, Object> toJson() {
        return new Writing().with("verdict", name).with("reason", reason).members;
    }

    /** The name on the wire: {@code accepted}, {@code wrong} or {@code malformed}. */
    public String name() {
        return name;
    }

    /** Whether the submission is one of the right answers. */
    public boolean isAccepted() {
        return name.equals("accepted");
    }

    /** Whether it can be read but is illegal, is not minimal, or wrongly claims that there is no solution. */
    public boolean isWrong() {
        return name.equals("wrong");
    }

    /** Whether it cannot be read, is cut short, or has text left over. */
    public boolean isMalformed() {
        return name.equals("malformed");
    }

    /** The first fault, unless the submission was accepted. */
    public Optional<String> reason() {
        return Optional.ofNullable(reason);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Verdict verdict && name.equals(verdict.name) && Objects.equals(reason, verdict.reason);
    }

    @Override
    public int hashCode() {
        return Objects.hash(name, reason);
    }

    @Override
    public String toString() {
        return reason == null ? name : name + ": " + reason;
    }
}
