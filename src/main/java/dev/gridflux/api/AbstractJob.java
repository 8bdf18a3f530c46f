package dev.gridflux.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gridflux.internal.json.HasMembers;
import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.json.MalformedJsonException;
import dev.gridflux.internal.json.Members;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * What the job classes share; {@code J} is the class itself, which {@code with} methods return. It is public only so
 * that {@code Flux.just} of mixed jobs compiles: name {@link Job} instead.
 */
public abstract non-sealed class AbstractJob<J extends Job<A>, A> extends HasMembers implements Job<A> {
    AbstractJob(Members members) {
        super(members);
    }

    abstract J copy(Members changed);

    /** Reads the members of a {@code result} object. */
    abstract A readAnswer(Reading result);

    final Members members() {
        return Members.ofJob(this);
    }

    final J with(String name, Object value) {
        return copy(members().with(name, value));
    }

    @Override
    public J withId(String id) {
        return with("id", id);
    }

    @Override
    public J withId(long id) {
        return with("id", id);
    }

    @Override
    public J withMeta(String json) {
        try {
            return with("meta", JsonValue.parse(json));
        } catch (MalformedJsonException e) {
            throw new IllegalArgumentException("meta must be JSON: " + e.getMessage(), e);
        }
    }

    @Override
    public J withTimeout(Duration timeout) {
        return with("timeoutMs", TimeUnit.MILLISECONDS.convert(timeout));
    }

    @Override
    public byte[] toJson() {
        return members().toJson();
    }

    @Override
    public Result<A> readResult(byte[] line) {
        return Result.read(line, this::readAnswer);
    }

    /** Jobs are equal if each member is written alike, in whatever order the members were given. */
    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof AbstractJob<?, ?> job && members().equals(job.members());
    }

    @Override
    public final int hashCode() {
        return members().hashCode();
    }

    /** The job's JSON, cut short if it is long. */
    @Override
    public String toString() {
        String json = new String(toJson(), UTF_8);
        return json.length() <= 200 ? json : json.substring(0, 200) + "...";
    }
}
