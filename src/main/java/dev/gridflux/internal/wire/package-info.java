/** Line framing and the envelope's JSON, for server and client alike. Internal: may change in any release. */
@NullMarked
package dev.gridflux.internal.wire;

import org.jspecify.annotations.NullMarked;
