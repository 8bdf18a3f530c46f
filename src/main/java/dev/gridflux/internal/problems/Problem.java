package dev.gridflux.internal.problems;

import java.util.List;

/** All that the pipeline knows of a problem. Implementations hold no state, and any thread may call them. */
public interface Problem {
    /** The members that a job of any problem may have. */
    List<String> ENVELOPE = List.of("problem", "op", "id", "meta", "timeoutMs");

    /** The name that results carry, in lower case. */
    String name();

    default List<String> aliases() {
        return List.of();
    }

    /** What was added to the problem after its first release, as the reply to {@code hello} names it. */
    default List<String> features() {
        return List.of();
    }

    /** One of them is {@code solve}, which a job with no {@code op} gets. */
    List<Operation<?>> operations();
}
