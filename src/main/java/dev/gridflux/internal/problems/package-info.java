/** What a problem implements, and the catalog of problems. Each has a package below. */
@NullMarked
package dev.gridflux.internal.problems;

import org.jspecify.annotations.NullMarked;
