/** The searches for diagonal steps, terrain and several goals. */
@NullMarked
package dev.gridflux.internal.problems.escape.search.cheapest;

import org.jspecify.annotations.NullMarked;
