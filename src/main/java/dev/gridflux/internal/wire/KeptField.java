package dev.gridflux.internal.wire;

import static java.util.Objects.requireNonNull;

import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.json.Output;

/**
 * A field that jobs name in place of sending it.
 *
 * @param keepJob gives it to a solver that lacks it
 */
public record KeptField(String name, Line keepJob) {
    /** A job that names this field, with the {@code keep} job in place of the name. */
    public Line carriedBy(Line job) {
        JsonValue named = requireNonNull(job.member("kept"));
        Output out = new Output(job.size() + keepJob.size())
                .raw(job.bytes(), job.start(), named.start())
                .raw(keepJob.bytes(), keepJob.start(), keepJob.end())
                .raw(job.bytes(), named.end(), job.end());
        return new Line(job.number(), out.reserve(0), 0, out.size());
    }
}
