package dev.gridflux.testing;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A self-signed certificate for 127.0.0.1 and its key, as OpenSSL writes them. */
public record Certificate(Path cert, Path key) {
    public static final String EC = "ec -pkeyopt ec_paramgen_curve:P-256";

    private static final String OPENSSL = "/usr/bin/openssl";

    /** {@code kind} is what follows {@code -newkey}. */
    public static Certificate make(Path folder, String name, String kind) throws IOException, InterruptedException {
        return make(folder, name, kind, "IP:127.0.0.1");
    }

    public static Certificate make(Path folder, String name, String kind, String altName)
            throws IOException, InterruptedException {
        Certificate made = new Certificate(folder.resolve(name + ".crt"), folder.resolve(name + ".key"));
        String options = "req -x509 -nodes -subj /CN=test -addext subjectAltName=" + altName + " -newkey " + kind;
        Programs.run(
                OPENSSL,
                Stream.concat(Stream.of(options.split(" ")), Stream.of("-out", made.cert, "-keyout", made.key))
                        .toArray());
        return made;
    }

    /** The same, with its key written again by {@code openssl pkey}. */
    public Certificate withKeyOptions(String options) throws IOException, InterruptedException {
        Path rewritten = Path.of(key + ".2");
        Programs.run(
                OPENSSL,
                Stream.concat(Stream.of(("pkey " + options).split(" ")), Stream.of("-in", key, "-out", rewritten))
                        .toArray());
        return new Certificate(cert, rewritten);
    }

    /** For a client that trusts this certificate alone. */
    public SSLContext trusting() throws IOException, GeneralSecurityException {
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        try (InputStream in = Files.newInputStream(cert)) {
            store.setCertificateEntry(
                    "server", CertificateFactory.getInstance("X.509").generateCertificate(in));
        }
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        return context;
    }
}
