/** A stream of jobs: its way in, the four stages, its way out, and the meters of all that. One thread owns each stream. */
@NullMarked
package dev.gridflux.internal.engine;

import org.jspecify.annotations.NullMarked;
