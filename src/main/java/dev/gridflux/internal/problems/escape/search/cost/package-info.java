/** Searches for the cheapest route, over terrain or with diagonals. Internal: may change in any release. */
@NullMarked
package dev.gridflux.internal.problems.escape.search.cost;

import org.jspecify.annotations.NullMarked;
