/** Starts and stops servers and Gatling as processes of their own. */
@NullMarked
package dev.gridflux.load.launch;

import org.jspecify.annotations.NullMarked;
