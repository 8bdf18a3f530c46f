/** A route, and the forms in which a result shows it. */
@NullMarked
package dev.gridflux.internal.problems.escape.route;

import org.jspecify.annotations.NullMarked;
