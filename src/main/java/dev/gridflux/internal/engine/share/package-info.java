/** What streams share: memory and processors, and the one order in which they get them. It knows nothing of jobs, and has all of the engine's locks. */
@NullMarked
package dev.gridflux.internal.engine.share;

import org.jspecify.annotations.NullMarked;
