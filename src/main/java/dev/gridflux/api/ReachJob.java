package dev.gridflux.api;

import dev.gridflux.internal.json.Members;

/** Asks for every cell that a start can reach, or that can reach a goal. Made by {@link EscapeJob#reach}. */
public final class ReachJob extends AbstractJob<ReachJob, Reach> {
    ReachJob(Members members) {
        super(members);
    }

    /** Leaves out the cells whose route costs more than this. */
    public ReachJob withMaxCost(double cost) {
        return cost == Double.POSITIVE_INFINITY
                ? copy(members().without("maxCost"))
                : with("maxCost", Double.isFinite(cost) ? cost : Double.toString(cost));
    }

    /** Whether the answer has each cell's {@link Reach#distance distance}. By default it has not. */
    public ReachJob withDistances(boolean distances) {
        return with("distances", distances);
    }

    /** As {@link EscapeJob#withBits}. */
    public ReachJob withBits() {
        return copy(EscapeJob.withBits(members()));
    }

    @Override
    ReachJob copy(Members changed) {
        return new ReachJob(changed);
    }

    @Override
    Reach readAnswer(Reading result) {
        return new Reach(result);
    }
}
