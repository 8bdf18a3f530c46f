/** Blocking connections that cost little processor time. They use no Netty, of which Gatling brings its own. */
@NullMarked
package dev.gridflux.load.net;

import org.jspecify.annotations.NullMarked;
