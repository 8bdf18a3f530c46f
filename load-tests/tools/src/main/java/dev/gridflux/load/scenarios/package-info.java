/** The simulations that {@code load-tests/run} knows by name. */
@NullMarked
package dev.gridflux.load.scenarios;

import org.jspecify.annotations.NullMarked;
