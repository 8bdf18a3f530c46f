/** The way out of a stream: writing results, and putting them in order. */
@NullMarked
package dev.gridflux.internal.pipeline.output;

import org.jspecify.annotations.NullMarked;
