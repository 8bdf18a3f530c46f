/** Connections to servers, and failing over between them. All of it runs on the client's one event loop. */
@NullMarked
package dev.gridflux.internal.client.remote;

import org.jspecify.annotations.NullMarked;
