/** What the searches have in common. Internal: may change in any release. */
@NullMarked
package dev.gridflux.internal.problems.escape.search;

import org.jspecify.annotations.NullMarked;
