/** The three problems solved the obvious way, sharing no code with the real solvers. */
@NullMarked
package dev.gridflux.load.textbook;

import org.jspecify.annotations.NullMarked;
