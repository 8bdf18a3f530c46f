/** What the built-in problems offer besides solving: judging, generating and drawing. */
@NullMarked
package dev.gridflux.internal.problems.puzzle;

import org.jspecify.annotations.NullMarked;
