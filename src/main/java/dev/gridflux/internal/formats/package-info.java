/** What people write and save, turned into plain values and cells. All guessing at forms is here. */
@NullMarked
package dev.gridflux.internal.formats;

import org.jspecify.annotations.NullMarked;
