package dev.gridflux.internal.listener;

import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decides which web pages may call the server. {@link java.net.URI} is of no use here: it refuses underscores. */
record Origins(List<String> allowed, boolean loopbackOnly) {
    private static final Pattern WEB_ORIGIN = Pattern.compile("(https?://)(.+?)(:\\d+)?");
    private static final Pattern DEFAULT_PORT = Pattern.compile("(http://.*):80|(https://.*):443");

    Origins {
        allowed = allowed.stream().map(Origins::normalize).toList();
    }

    boolean isAllowed(String origin) {
        return allowed.contains("*") || allowed.contains(normalize(origin));
    }

    /** The scheme is not compared, since a proxy in front may be the one that speaks TLS. */
    boolean isOwn(String origin, @Nullable String hostHeader) {
        Matcher parts = WEB_ORIGIN.matcher(normalize(origin));
        if (hostHeader == null || !parts.matches() || !parts.group().equals(normalize(parts.group(1) + hostHeader))) {
            return false;
        }
        // Any site can point its own name at 127.0.0.1, and would then be the "own" origin of a local server.
        return !loopbackOnly || isLoopback(parts.group(2));
    }

    /**
     * Whether a page that has pointed its own name at this server may be asking. Its GET has no Origin, so only the Host
     * tells.
     */
    boolean mayBeRebound(@Nullable String hostHeader) {
        if (!loopbackOnly || hostHeader == null || allowed.contains("*")) {
            return false;
        }
        String host = hostOf("http://" + hostHeader.toLowerCase(Locale.ROOT));
        return !isLoopback(host) && allowed.stream().map(Origins::hostOf).noneMatch(host::equals);
    }

    private static String hostOf(String origin) {
        Matcher parts = WEB_ORIGIN.matcher(origin);
        return parts.matches() ? parts.group(2) : origin;
    }

    /** As a browser writes it: in lower case, and without the scheme's default port. */
    private static String normalize(String origin) {
        String lower = origin.toLowerCase(Locale.ROOT);
        return DEFAULT_PORT.matcher(lower).matches() ? lower.substring(0, lower.lastIndexOf(':')) : lower;
    }

    private static boolean isLoopback(String host) {
        InetAddress literal = NetUtil.createInetAddressFromIpAddressString(host);
        return literal != null ? literal.isLoopbackAddress() : host.equals("localhost") || host.endsWith(".localhost");
    }
}
