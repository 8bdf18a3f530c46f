/**
 * The listener that a server and a worker share: ports, TLS, tokens, routing and the health probes. Internal: may change
 * in any release.
 */
@NullMarked
package dev.gridflux.internal.listener;

import org.jspecify.annotations.NullMarked;
