package dev.gridflux.internal.client;

import static java.util.Objects.requireNonNullElse;

import dev.gridflux.api.StreamCutException;
import org.jspecify.annotations.Nullable;

/** Why a connection ended: the reason on the server's {@code end} line, or {@link #DISCONNECTED} if it wrote none. */
public record Cut(String reason, String detail, @Nullable Throwable cause) {
    public static final String DISCONNECTED = "disconnected";

    public static final Cut CLOSED = disconnected("the solver was closed");

    public static Cut disconnected(String detail) {
        return new Cut(DISCONNECTED, detail, null);
    }

    public static Cut of(Throwable failure) {
        String detail =
                requireNonNullElse(failure.getMessage(), failure.getClass().getSimpleName());
        return new Cut(DISCONNECTED, detail, failure);
    }

    public boolean is(String wanted) {
        return reason.equals(wanted);
    }

    public StreamCutException toException(long answered, long resumeLine) {
        return StreamCutException.of(reason, detail, answered, resumeLine, cause);
    }
}
