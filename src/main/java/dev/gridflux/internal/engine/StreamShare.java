package dev.gridflux.internal.engine;

import dev.gridflux.internal.engine.share.Budget;
import dev.gridflux.internal.engine.share.FairPool;
import dev.gridflux.internal.engine.share.Lane;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * One stream's part of the budget and of the pool. Closing it releases everything, so nothing depends on Reactor's
 * discard hooks.
 */
record StreamShare(Lane.Account small, Lane.Account lines, Lane.Account work, FairPool.Share turns) {
    static StreamShare of(Engine engine, Supplier<String> client, Runnable onGrant, Consumer<Throwable> onFailure) {
        Budget budget = engine.budget;
        return new StreamShare(
                budget.small().newAccount(client, onGrant),
                budget.lines().newAccount(client, onGrant),
                budget.work().newAccount(client, onGrant),
                engine.pool.newShare(client, onFailure));
    }

    long heldBytes() {
        return small.heldBytes() + lines.heldBytes() + work.heldBytes();
    }

    boolean isInTheWay() {
        return small.isInTheWay() || lines.isInTheWay() || work.isInTheWay();
    }

    boolean isWaitingForMemory() {
        return small.isWaiting() || lines.isWaiting() || work.isWaiting();
    }

    /** The bytes go back when the last running job has noticed, and has let go of them. */
    void close() {
        turns.close(() -> {
            small.close();
            lines.close();
            work.close();
        });
    }
}
