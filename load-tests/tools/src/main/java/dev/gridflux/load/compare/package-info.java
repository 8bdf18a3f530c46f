/** End-to-end throughput, latency and memory. */
@NullMarked
package dev.gridflux.load.compare;

import org.jspecify.annotations.NullMarked;
