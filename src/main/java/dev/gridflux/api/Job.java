package dev.gridflux.api;

import dev.gridflux.spi.ProblemPlugin;
import java.time.Duration;

/**
 * A question whose answer is of type {@code A}. Jobs are built with their class's factories and {@code with} methods.
 * The solver validates them, so a bad grid is a failed {@link Result}, not an exception while building.
 */
public sealed interface Job<A> permits AbstractJob {
    /**
     * A question of your own problem, as {@link ProblemPlugin#job} makes it.
     *
     * @throws IllegalArgumentException if the question is not a record that can be written as a job's fields
     */
    static <Q, A> Job<A> of(ProblemPlugin<Q, A> plugin, Q question) {
        return PluginJob.of(plugin, question);
    }

    /** Labels the job. Its result carries the label back; it need not be unique. */
    Job<A> withId(String id);

    /** Labels the job with a number. */
    Job<A> withId(long id);

    /**
     * Attaches JSON of any kind, which its result carries back.
     *
     * @throws IllegalArgumentException if {@code json} is not one JSON value
     */
    Job<A> withMeta(String json);

    /** Sets the deadline, counted from when solving starts and lowered to the solver's ceiling. */
    Job<A> withTimeout(Duration timeout);

    /** The job as one line of UTF-8 JSON with no line end, for a transport of your own such as a Kafka producer. */
    byte[] toJson();

    /**
     * Reads the result line that answers this job, or any job of the same class and problem. A route that was sent as
     * steps needs a job with the same moves.
     *
     * @throws IllegalArgumentException if {@code line} is not such a result
     */
    Result<A> readResult(byte[] line);
}
