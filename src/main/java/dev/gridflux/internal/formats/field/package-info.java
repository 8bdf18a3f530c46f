/** A field of escape in any of its forms, read into bits. */
@NullMarked
package dev.gridflux.internal.formats.field;

import org.jspecify.annotations.NullMarked;
