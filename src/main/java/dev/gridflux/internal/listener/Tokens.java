package dev.gridflux.internal.listener;

import dev.gridflux.internal.engine.LogLine;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The tokens in force: the setting {@code token}, and those of {@code tokenFile}. Any thread may call it. */
public final class Tokens {
    private static final Logger LOG = LoggerFactory.getLogger(Tokens.class);

    private final RateLimitedLog refusals = new RateLimitedLog(line -> line.writeTo(LOG.atWarn()), "refusals", 10);
    private final @Nullable Credential fromSetting;
    private final @Nullable WatchedFiles<Map<String, Credential>> file;

    Tokens(@Nullable String token, @Nullable Path tokenFile) {
        fromSetting = token == null ? null : new Credential("default", Credential.digest(token), true);
        file = tokenFile == null
                ? null
                : new WatchedFiles<>(
                        "tokens",
                        Map.of("tokenFile", tokenFile),
                        texts -> TokenFile.parse(tokenFile, texts.apply(tokenFile)));
        // Later, an empty file is how the last token is withdrawn.
        if (file != null && file.current().isEmpty() && token == null) {
            throw new IllegalArgumentException(
                    "tokenFile " + tokenFile + " has no tokens; write a name and a secret on each line");
        }
    }

    /** Who a client without a token is; null if a token is needed. */
    public @Nullable Credential anonymous() {
        return fromSetting == null && file == null ? Credential.ANONYMOUS : null;
    }

    /** Null if the secret is wrong. */
    public @Nullable Credential authenticate(String secret) {
        return find(Credential.digest(secret));
    }

    public void logRefusal(boolean offeredToken, String address) {
        logRefusal(address, offeredToken ? "wrong token" : "no token");
    }

    void logRefusal(String address, String why) {
        refusals.add(() -> LogLine.of("Refused {address}: {reason}", address, why));
    }

    /** Whether its token has been withdrawn. A token that was only renamed has not. */
    public boolean isWithdrawn(Credential credential) {
        return file != null && find(credential.digest()) == null;
    }

    void reload() {
        if (file != null) {
            file.reload();
        }
    }

    void flushLog() {
        refusals.flush(System.nanoTime());
    }

    private @Nullable Credential find(String digest) {
        Credential named = file == null ? null : file.current().get(digest);
        return named == null && fromSetting != null && fromSetting.digest().equals(digest) ? fromSetting : named;
    }
}
