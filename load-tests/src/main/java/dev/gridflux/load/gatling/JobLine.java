package dev.gridflux.load.gatling;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gridflux.api.Job;
import dev.gridflux.load.work.Internals;
import dev.gridflux.load.work.Jobs;
import dev.gridflux.load.work.KnownJob;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** A job as it is sent, with the problem that it is reported under. */
final class JobLine {
    private static final String NO_PROBLEM = "no problem named";

    /** What any job of the run has kept. */
    private static final Internals.KeptSoFar KEPT = new Internals.KeptSoFar();

    private final byte[] json;
    private final Internals.@Nullable NamedField field;
    private final String problem;
    private final @Nullable KnownJob known;

    private JobLine(byte[] json, @Nullable KnownJob known) {
        this(json, known, null);
        KEPT.note(json);
    }

    private JobLine(byte[] json, @Nullable KnownJob known, Internals.@Nullable NamedField field) {
        this.field = field;
        this.json = json;
        this.known = known;
        problem = problemOf(json);
    }

    /** Takes whatever a feeder or a simulation may give as a job. */
    static JobLine of(Object job) {
        if (job instanceof JobLine line) {
            return line;
        } else if (job instanceof KnownJob known) {
            return new JobLine(known.json(), known);
        } else if (job instanceof Job<?> typed) {
            return new JobLine(Internals.lineOf(typed), null, Internals.fieldOf(typed));
        } else if (job instanceof byte[] json) {
            return new JobLine(json, null);
        } else if (job instanceof String json && !json.isBlank()) {
            // A tab is white space between tokens, and an error in a string, as the line end was.
            return new JobLine(json.replace('\n', '\t').getBytes(UTF_8), null);
        }
        throw new IllegalArgumentException("solve takes JSON text or a Job, not \"" + job + "\"");
    }

    private static String problemOf(byte[] json) {
        try (JsonParser parser = Jobs.JSON.createParser(json)) {
            parser.nextToken();
            while (parser.nextToken() == JsonToken.PROPERTY_NAME) {
                boolean wanted = parser.currentName().equals("problem");
                if (parser.nextToken() == JsonToken.VALUE_STRING && wanted) {
                    return Internals.problemName(parser.getString());
                }
                parser.skipChildren();
            }
            return NO_PROBLEM;
        } catch (JacksonException leftToTheServer) {
            return NO_PROBLEM;
        }
    }

    byte[] json() {
        return json;
    }

    /** The kept field that it names, if that is known. */
    Internals.@Nullable NamedField field() {
        return field != null ? field : KEPT.namedBy(json);
    }

    String problem() {
        return problem;
    }

    /** Judges the result, if this is a generated job. */
    void verify(byte[] result) {
        if (known != null) {
            known.verify(result);
        }
    }

    @Override
    public String toString() {
        return new String(json, UTF_8);
    }
}
