/** The one reader of grids as people type them. Internal: may change in any release. */
@NullMarked
package dev.gridflux.internal.formats.grid;

import org.jspecify.annotations.NullMarked;
