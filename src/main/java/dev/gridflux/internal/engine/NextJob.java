package dev.gridflux.internal.engine;

/** When a worker hands a batch back: what has become of the job after those that it answered. */
enum NextJob {
    /** Or there is none. */
    UNSTARTED,
    /** It is long, and goes on running. Its batch comes back once more, with its result. */
    RUNS_ALONE,
    /** It names a field that an earlier line may yet keep. */
    WANTS_KEEP,
    /** There was no room to validate it. */
    WANTS_MEMORY,
    /** There was no room to go on solving it. */
    OUTGREW_MEMORY,
    /** It is a search, and the pool had no permit for it to pause. */
    WANTS_PERMIT
}
