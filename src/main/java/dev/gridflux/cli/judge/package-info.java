/** Judges an answer in a file, and reports as testlib does. */
@NullMarked
package dev.gridflux.cli.judge;

import org.jspecify.annotations.NullMarked;
