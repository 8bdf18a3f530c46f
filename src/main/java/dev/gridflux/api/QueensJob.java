package dev.gridflux.api;

import dev.gridflux.internal.json.Members;

/**
 * Places queens on a square board so that none attacks another, with as few pawns between them as possible. The search
 * is exact, so a crowded large board may fail with {@link ErrorCode#TIMEOUT}, unless it is asked for a
 * {@linkplain #withBestEffort best effort}.
 *
 * <pre>{@code
 * Mono<Board> board = solver.solve(QueensJob.of(9, 8));
 * Mono<BoardCount> count = solver.solve(QueensJob.of(9, 8).count());
 * }</pre>
 */
public final class QueensJob extends AbstractJob<QueensJob, Board> {
    private QueensJob(Members members) {
        super(members);
    }

    /** From 0 to 1024 {@code queens}, on a board of {@code size} rows and columns, from 1 to 32. */
    public static QueensJob of(int queens, int size) {
        return new QueensJob(Members.of("queens").with("queens", queens).with("size", size));
    }

    /** The job in its text format: the queens, then the size, as in {@code "9 8"}. Its answer has an output. */
    public static QueensJob ofText(String input) {
        return new QueensJob(Members.of("queens").with("input", input));
    }

    /**
     * Whether the deadline brings the best board found so far, in place of a timeout. Such a board may differ from run
     * to run; {@link Board#isOptimal} and {@link Board#lowerBound} tell how good it is. Off by default.
     */
    public QueensJob withBestEffort(boolean bestEffort) {
        return copy(bestEffort ? members().with("bestEffort", true) : members().without("bestEffort"));
    }

    /** A job that judges an answer to this one, given in the text format. It keeps the id, meta and timeout. */
    public CheckJob check(String submission) {
        return CheckJob.of(members(), submission);
    }

    /** A job that counts the right answers to this one. It keeps the id, meta and timeout. */
    public CountJob count() {
        return CountJob.of(members().without("bestEffort"));
    }

    @Override
    QueensJob copy(Members changed) {
        return new QueensJob(changed);
    }

    @Override
    Board readAnswer(Reading result) {
        return new Board(result);
    }
}
