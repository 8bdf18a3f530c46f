package dev.gridflux.internal.listener;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * Who a client is.
 *
 * @param client the name of its token, which is safe for a log or a label
 * @param digest stands for the secret, so that neither a look-up's duration nor a log can give that away
 * @param operator whether it may see every client
 */
public record Credential(String client, String digest, boolean operator) {
    /** Every client of a server that has no tokens. */
    static final Credential ANONYMOUS = new Credential("anonymous", "", true);

    /** Whether it may be told of a stream with this owner. A name in the token file may be that of the shared token. */
    public boolean maySee(@Nullable Credential owner) {
        return operator || (owner != null && owner.client.equals(client) && !owner.operator);
    }

    static String digest(String secret) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(secret.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java platform has SHA-256", e);
        }
    }

    @Override
    public String toString() {
        return client;
    }
}
