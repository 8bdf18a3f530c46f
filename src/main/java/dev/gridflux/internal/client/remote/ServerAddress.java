package dev.gridflux.internal.client.remote;

import dev.gridflux.api.ServerSettings;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A server's URL taken apart, with the defaults filled in.
 *
 * @param namesMany whether each address of the host is a server of its own
 * @param path includes the query
 */
record ServerAddress(boolean namesMany, String scheme, String host, int port, String path) {
    private static final String MANY = "dns+";
    private static final List<String> SCHEMES = List.of("tcp", "tls", "ws", "wss");

    /** {@link URI#getHost} knows no name with an underscore, and Compose makes such names. */
    private static final Pattern AUTHORITY = Pattern.compile("(?:.*@)?(\\[.+]|[\\w.-]+)(?::(\\d{1,5})?)?");

    /** Throws an {@link IllegalArgumentException} if it is no server's address. */
    static ServerAddress of(URI uri) {
        String written = String.valueOf(uri.getScheme()).toLowerCase(Locale.ROOT);
        boolean namesMany = written.startsWith(MANY);
        String scheme = written.substring(namesMany ? MANY.length() : 0);
        Matcher authority = AUTHORITY.matcher(uri.getRawAuthority() == null ? "" : uri.getRawAuthority());
        if (!SCHEMES.contains(scheme) || !authority.matches()) {
            throw new IllegalArgumentException(
                    "the address must be tcp://, tls://, ws:// or wss:// and a host, with or without dns+ before it, not "
                            + uri);
        }
        int port = authority.group(2) == null ? usualPort(scheme) : Integer.parseInt(authority.group(2));
        if (port > 65_535) {
            throw new IllegalArgumentException("the port must be at most 65535, but the address is " + uri);
        }
        if (authority.group(1).contains("_") && (scheme.equals("tls") || scheme.equals("wss"))) {
            throw new IllegalArgumentException("no certificate can be valid for " + authority.group(1)
                    + ", since TLS allows no underscore in a name; give the server another name, or use its address");
        }
        String path = uri.getRawPath().length() <= 1 ? "/v1/ws" : uri.getRawPath();
        return new ServerAddress(
                namesMany,
                scheme,
                authority.group(1),
                port,
                uri.getRawQuery() == null ? path : path + "?" + uri.getRawQuery());
    }

    private static int usualPort(String scheme) {
        return switch (scheme) {
            case "ws" -> 80;
            case "wss" -> 443;
            default -> ServerSettings.defaults().tcpPort();
        };
    }

    String hostHeader() {
        return port == usualPort(scheme) ? host : host + ":" + port;
    }

    boolean isWebSocket() {
        return scheme.startsWith("ws");
    }

    boolean isSecure() {
        return scheme.equals("tls") || scheme.equals("wss");
    }

    /** Without the query, which may hold a token. */
    @Override
    public String toString() {
        return (namesMany ? MANY : "") + scheme + "://" + host + ":" + port;
    }
}
