package dev.gridflux.internal.wire;

import dev.gridflux.internal.formats.Errors;
import java.util.Locale;

/** The order in which a stream's results come. */
public enum Order {
    INPUT,
    COMPLETION;

    String wireName() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Throws an {@link IllegalArgumentException} for anything but a wire name. */
    public static Order of(String wireName) {
        for (Order order : values()) {
            if (order.wireName().equalsIgnoreCase(wireName)) {
                return order;
            }
        }
        throw new IllegalArgumentException("order must be input or completion, not " + Errors.quote(wireName));
    }
}
