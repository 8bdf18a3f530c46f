package dev.gridflux.internal.listener;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayInputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.Principal;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Reads a certificate chain and its key. The JDK reads keys only as PKCS#8, and Netty only RSA and EC ones unless
 * Bouncy Castle is added.
 */
final class PemFiles {
    /** Label, content and closing line; the last is null in a file that was cut short. */
    private static final Pattern BLOCK = Pattern.compile("-----BEGIN ([A-Z0-9 ]+)-----([^-]*)(-----END \\1-----)?");

    private static final byte SEQUENCE = 0x30;
    private static final byte OCTET_STRING = 0x04;
    private static final byte[] VERSION_0 = {0x02, 0x01, 0x00};

    private PemFiles() {}

    static List<X509Certificate> certificates(Path file, String text) {
        String advice = "tlsCertFile must be a PEM certificate chain, but " + file;
        List<X509Certificate> chain = new ArrayList<>();
        try {
            for (MatchResult block : blocks(text, "CERTIFICATE")) {
                chain.add((X509Certificate) CertificateFactory.getInstance("X.509")
                        .generateCertificate(new ByteArrayInputStream(decode(block))));
            }
        } catch (CertificateException | IllegalArgumentException e) {
            throw new IllegalArgumentException(advice + " is damaged: " + e.getMessage(), e);
        }
        if (chain.isEmpty()) {
            throw new IllegalArgumentException(advice + " has no BEGIN CERTIFICATE line");
        }
        return chain;
    }

    /** A key, its certificate and that one's issuers in turn. */
    record Identity(PrivateKey key, List<X509Certificate> chain) {}

    /** People join certificates in any order, and some twice. The key tells which is the server's own. */
    static Identity identity(Path keyFile, String keyText, List<X509Certificate> certificates) {
        IllegalArgumentException firstFault = null;
        for (X509Certificate own : certificates) {
            try {
                return new Identity(privateKey(keyFile, keyText, own), chainOf(own, certificates));
            } catch (IllegalArgumentException fault) {
                firstFault = requireNonNullElse(firstFault, fault);
            }
        }
        throw requireNonNull(firstFault);
    }

    private static List<X509Certificate> chainOf(X509Certificate own, List<X509Certificate> certificates) {
        List<X509Certificate> chain = new ArrayList<>();
        for (Optional<X509Certificate> next = Optional.of(own); next.isPresent(); ) {
            chain.add(next.get());
            Principal issuer = next.get().getIssuerX500Principal();
            next = certificates.stream()
                    .filter(other -> other.getSubjectX500Principal().equals(issuer) && !chain.contains(other))
                    .findFirst();
        }
        return chain;
    }

    private static PrivateKey privateKey(Path file, String text, X509Certificate certificate) {
        String advice = "tlsKeyFile must be an unencrypted PEM key, but " + file;
        MatchResult block = blocks(text, "PRIVATE KEY").stream()
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(advice + " has no BEGIN PRIVATE KEY line"));
        if (block.group(1).startsWith("ENCRYPTED") || text.contains("4,ENCRYPTED")) {
            throw new IllegalArgumentException(advice + " is encrypted; openssl pkey -in FILE decrypts it");
        }
        byte[] der;
        try {
            der = decode(block);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(advice + " is damaged: " + e.getMessage(), e);
        }
        PublicKey publicKey = certificate.getPublicKey();
        String mismatch =
                "tlsKeyFile " + file + " does not match any certificate of tlsCertFile, of which the first is for  "
                        + certificate.getSubjectX500Principal() + " and has an " + publicKey.getAlgorithm() + " key";
        try {
            byte[] pkcs8 = block.group(1).equals("PRIVATE KEY") ? der : toPkcs8(der, publicKey);
            PrivateKey key =
                    KeyFactory.getInstance(publicKey.getAlgorithm()).generatePrivate(new PKCS8EncodedKeySpec(pkcs8));
            if (!isPair(key, publicKey)) {
                throw new IllegalArgumentException(mismatch);
            }
            return key;
        } catch (GeneralSecurityException e) {
            throw new IllegalArgumentException(mismatch + " (" + e.getMessage() + ")", e);
        }
    }

    private static List<MatchResult> blocks(String text, String kind) {
        return BLOCK.matcher(text)
                .results()
                .filter(block -> block.group(1).endsWith(kind))
                .toList();
    }

    private static byte[] decode(MatchResult block) {
        if (block.group(3) == null) {
            throw new IllegalArgumentException("the line END " + block.group(1) + " is missing");
        }
        return Base64.getMimeDecoder().decode(block.group(2));
    }

    private static boolean isPair(PrivateKey key, PublicKey publicKey) throws GeneralSecurityException {
        Signature signature = Signature.getInstance(
                switch (key.getAlgorithm()) {
                    case "RSA", "DSA" -> "SHA256with" + key.getAlgorithm();
                    case "EC" -> "SHA256withECDSA";
                    default -> key.getAlgorithm();
                });
        signature.initSign(key);
        signature.update(VERSION_0);
        byte[] signed = signature.sign();
        signature.initVerify(publicKey);
        signature.update(VERSION_0);
        return signature.verify(signed);
    }

    /**
     * PKCS#8 (RFC 5208) is a PKCS#1 or SEC 1 key behind a version and an algorithm identifier. The public key starts
     * with the same identifier, curve included.
     */
    private static byte[] toPkcs8(byte[] key, PublicKey publicKey) {
        byte[] info = publicKey.getEncoded();
        int start = info[1] < 0 ? 2 + (info[1] & 0x7F) : 2;
        byte[] algorithm = Arrays.copyOfRange(info, start, start + 2 + (info[start + 1] & 0xFF));
        return der(SEQUENCE, VERSION_0, algorithm, der(OCTET_STRING, key));
    }

    /** The length is in its shortest form, as DER demands. No key needs more than two bytes of it. */
    private static byte[] der(byte tag, byte[]... parts) {
        int length = Arrays.stream(parts).mapToInt(part -> part.length).sum();
        ByteBuffer value = ByteBuffer.allocate(4 + length).put(tag);
        if (length > 0xFF) {
            value.put((byte) 0x82).put((byte) (length >> 8));
        } else if (length > 0x7F) {
            value.put((byte) 0x81);
        }
        value.put((byte) length);
        Arrays.stream(parts).forEach(value::put);
        return Arrays.copyOf(value.array(), value.position());
    }
}
