/** Finds the grid, the list and the coordinates in a saved word search. Internal: may change in any release. */
@NullMarked
package dev.gridflux.internal.formats.words;

import org.jspecify.annotations.NullMarked;
