package dev.gridflux.api;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Why a job failed. Releases may add codes, so this is not an enum. Each code named here is a single instance, so {@code ==} works for those. */
public final class ErrorCode {
    /** Not valid UTF-8, not one JSON object, or text follows the object. */
    public static final ErrorCode MALFORMED_JSON = new ErrorCode("malformed_json");

    /** A field is missing, unknown, of the wrong type or out of range. */
    public static final ErrorCode INVALID_JOB = new ErrorCode("invalid_job");

    /** Past a limit, or more than the solver could hold even when idle. */
    public static final ErrorCode TOO_LARGE = new ErrorCode("too_large");

    /** The server does not have, or no longer has, the field that the job names as {@code kept}. */
    public static final ErrorCode NOT_KEPT = new ErrorCode("not_kept");

    /** The deadline passed, and the work has stopped. */
    public static final ErrorCode TIMEOUT = new ErrorCode("timeout");

    /** The job is fine, but the solver shut down before it finished, or was too busy to start it in time. */
    public static final ErrorCode UNAVAILABLE = new ErrorCode("unavailable");

    /** The client gave the job up. */
    public static final ErrorCode CANCELLED = new ErrorCode("cancelled");

    /** A bug in Gridflux. */
    public static final ErrorCode INTERNAL = new ErrorCode("internal");

    private static final List<ErrorCode> KNOWN =
            List.of(MALFORMED_JSON, INVALID_JOB, TOO_LARGE, NOT_KEPT, TIMEOUT, UNAVAILABLE, CANCELLED, INTERNAL);

    private final String name;

    private ErrorCode(String name) {
        this.name = name;
    }

    /** The code with this name on the wire, known to this release or not. */
    public static ErrorCode of(String name) {
        for (ErrorCode known : KNOWN) {
            if (known.name.equals(name)) {
                return known;
            }
        }
        return new ErrorCode(requireNonNull(name));
    }

    /** The name on the wire, such as {@code invalid_job}. */
    public String name() {
        return name;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ErrorCode code && name.equals(code.name);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    @Override
    public String toString() {
        return name;
    }
}
