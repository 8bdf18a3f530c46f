package dev.gridflux.cli;

import java.util.function.Supplier;

/** A mistake in how a command was called or configured. */
public class UsageException extends RuntimeException {
    public UsageException(String message) {
        super(message, null, true, false);
    }

    /** Runs library code whose {@link IllegalArgumentException} describes something that the user gave. */
    public static <T> T blamingUser(Supplier<T> action) {
        try {
            return action.get();
        } catch (IllegalArgumentException e) {
            throw new UsageException(String.valueOf(e.getMessage()));
        }
    }
}
