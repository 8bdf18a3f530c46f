package dev.gridflux.internal.listener;

import io.netty.buffer.ByteBufAllocator;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSessionContext;

/** Gives each new connection the latest certificate and key that belong together. */
final class RenewableSslContext extends SslContext {
    private final WatchedFiles<SslContext> files;

    /** @throws IllegalArgumentException if the files are unusable */
    RenewableSslContext(Path certFile, Path keyFile) {
        files = new WatchedFiles<>(
                "certificate",
                Map.of("tlsCertFile", certFile, "tlsKeyFile", keyFile),
                textOf -> build(certFile, keyFile, textOf));
    }

    void reload() {
        files.reload();
    }

    private static SslContext build(Path certFile, Path keyFile, Function<Path, String> textOf) {
        PemFiles.Identity identity = PemFiles.identity(
                keyFile, textOf.apply(keyFile), PemFiles.certificates(certFile, textOf.apply(certFile)));
        try {
            return SslContextBuilder.forServer(identity.key(), identity.chain()).build();
        } catch (SSLException e) {
            Throwable cause = e.getCause() == null ? e : e.getCause();
            throw new IllegalArgumentException("tlsCertFile " + certFile + " is unusable: " + cause.getMessage(), e);
        }
    }

    @Override
    public SSLEngine newEngine(ByteBufAllocator allocator) {
        return files.current().newEngine(allocator);
    }

    @Override
    public SSLEngine newEngine(ByteBufAllocator allocator, String peerHost, int peerPort) {
        return files.current().newEngine(allocator, peerHost, peerPort);
    }

    @Override
    public boolean isClient() {
        return false;
    }

    @Override
    public List<String> cipherSuites() {
        return files.current().cipherSuites();
    }

    @Override
    @SuppressWarnings("deprecation") // Netty's own signature.
    public io.netty.handler.ssl.ApplicationProtocolNegotiator applicationProtocolNegotiator() {
        return files.current().applicationProtocolNegotiator();
    }

    @Override
    public SSLSessionContext sessionContext() {
        return files.current().sessionContext();
    }
}
