/** A map as searches see it. Internal: may change in any release. */
@NullMarked
package dev.gridflux.internal.problems.escape.map;

import org.jspecify.annotations.NullMarked;
