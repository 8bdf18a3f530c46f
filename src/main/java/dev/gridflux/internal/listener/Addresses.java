package dev.gridflux.internal.listener;

import io.netty.util.NetUtil;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import org.jspecify.annotations.Nullable;

/** How a client's address is shown. */
public final class Addresses {
    private Addresses() {}

    /** Like {@code 192.0.2.7:51234} or {@code [::1]:51234}. No name is looked up. */
    public static String format(@Nullable SocketAddress address) {
        return address instanceof InetSocketAddress socket ? NetUtil.toSocketAddressString(socket) : "unknown";
    }
}
