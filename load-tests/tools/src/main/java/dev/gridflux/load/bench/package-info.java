/** JMH benchmarks. */
@NullMarked
package dev.gridflux.load.bench;

import org.jspecify.annotations.NullMarked;
