/** Files as people save them: packed, in UTF-16 or pretty-printed; and the jobs in them. */
@NullMarked
package dev.gridflux.cli.input;

import org.jspecify.annotations.NullMarked;
