/** Searches of a whole field where a move costs one, made for going from the first row to the last. Internal: may change in any release. */
@NullMarked
package dev.gridflux.internal.problems.escape.search.cross;

import org.jspecify.annotations.NullMarked;
