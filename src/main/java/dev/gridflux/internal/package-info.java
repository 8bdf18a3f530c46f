/** Everything below here may change in any release. */
@NullMarked
package dev.gridflux.internal;

import org.jspecify.annotations.NullMarked;
