/** Searches where a move costs one, on tiles of 8×8 cells. Internal: may change in any release. */
@NullMarked
package dev.gridflux.internal.problems.escape.search.steps;

import org.jspecify.annotations.NullMarked;
