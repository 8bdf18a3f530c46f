/**
 * What {@code run} and {@code send} share: results, progress and resuming. Start at {@link
 * dev.gridflux.cli.batch.BatchRun}.
 */
@NullMarked
package dev.gridflux.cli.batch;

import org.jspecify.annotations.NullMarked;
