package dev.gridflux.internal.server;

import static dev.gridflux.testing.Lines.END;
import static dev.gridflux.testing.Lines.WORD;
import static dev.gridflux.testing.Lines.outline;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gridflux.testing.Certificate;
import dev.gridflux.testing.Programs;
import dev.gridflux.testing.Puppet;
import dev.gridflux.testing.RawClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CertificatesTest extends ServerFixture {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "rsa:2048, -outform PEM, BEGIN PRIVATE KEY",
        "rsa:2048, -traditional, BEGIN RSA PRIVATE KEY",
        Certificate.EC + ", -traditional, BEGIN EC PRIVATE KEY",
        "ec -pkeyopt ec_paramgen_curve:P-521, -traditional, BEGIN EC PRIVATE KEY",
        "ed25519, -outform PEM, BEGIN PRIVATE KEY"
    })
    void servesEachKindOfKey(String kind, String keyOptions, String label) throws Exception {
        Certificate pair = Certificate.make(folder, "server", kind).withKeyOptions(keyOptions);
        assertThat(pair.key()).content().contains(label);
        start(FREE_PORTS.withTls(pair.cert(), pair.key()));

        assertThat(outline(connect(pair, "TLSv1.3").send(WORD).read())).isEqualTo("1 ok");
    }

    @ParameterizedTest
    @ValueSource(strings = {Certificate.EC, "ed25519"})
    void anotherCertificatesKeyStopsTheStart(String otherKind) throws Exception {
        Path cert = Certificate.make(folder, "server", Certificate.EC).cert();
        Path key = Certificate.make(folder, "other", otherKind).key();

        assertThatThrownBy(() -> start(FREE_PORTS.withTls(cert, key))).hasMessageContaining("does not match");
    }

    @Test
    void anEncryptedKeyStopsTheStart() throws Exception {
        Certificate pair =
                Certificate.make(folder, "server", Certificate.EC).withKeyOptions("-aes128 -passout pass:sesame");

        assertThatThrownBy(() -> start(FREE_PORTS.withTls(pair.cert(), pair.key())))
                .hasMessageContaining("is encrypted");
    }

    @Test
    void aRenewalWaitsForBothFilesAndLeavesOpenConnectionsAlone() throws Exception {
        Certificate old = Certificate.make(folder, "old", Certificate.EC);
        Certificate renewed = Certificate.make(folder, "new", "ed25519");
        Path cert = Files.copy(old.cert(), folder.resolve("cert.pem"));
        Path key = Files.copy(old.key(), folder.resolve("key.pem"));
        LogLines log = closeLater(new LogLines());
        start(FREE_PORTS.withTls(cert, key));

        Files.write(cert, Files.readAllBytes(renewed.cert()));
        log.await("Keeping the old certificate");
        RawClient lasting = connect(old, "TLSv1.3");
        assertThat(outline(lasting.send(WORD).read())).isEqualTo("1 ok");

        Files.write(key, Files.readAllBytes(renewed.key()));
        log.await("Reloaded the certificate");
        assertThat(outline(connect(renewed, "TLSv1.3").send(WORD).read())).isEqualTo("1 ok");
        assertThat(outline(lasting.send(WORD).read())).isEqualTo("2 ok");
    }

    @Test
    void onTls12TheEndLineWorks() throws Exception {
        Certificate pair = Certificate.make(folder, "server", Certificate.EC);
        start(FREE_PORTS.withTls(pair.cert(), pair.key()));

        assertThat(outline(connect(pair, "TLSv1.2").send(WORD.repeat(500) + END).readToEnd()))
                .hasSize(501)
                .endsWith("500 ok", "end done");
    }

    @Test
    void onTls12AHalfCloseLosesNothing() throws Exception {
        Certificate pair = Certificate.make(folder, "server", Certificate.EC);
        start(FREE_PORTS.withTls(pair.cert(), pair.key()));
        // The JDK's own client cannot read after its close_notify.
        String client = """
import socket, ssl, sys
context = ssl.create_default_context(cafile=sys.argv[1])
context.maximum_version = ssl.TLSVersion.TLSv1_2
peer, incoming, outgoing = socket.create_connection(("127.0.0.1", sys.argv[2])), ssl.MemoryBIO(), ssl.MemoryBIO()
tls = context.wrap_bio(incoming, outgoing, server_hostname="127.0.0.1")
def attempt(step):
    try:
        step()
    except ssl.SSLWantReadError:
        peer.sendall(outgoing.read())
while attempt(tls.do_handshake) or not tls.version():
    incoming.write(peer.recv(65536))
tls.write(sys.argv[3].encode() * 300)
attempt(tls.unwrap)
incoming.write(peer.makefile("rb").read())
results = b""
while results.count(b"timeout") < 300:
    results += tls.read()
""";

        Programs.run(
                "/usr/bin/python3",
                "-c",
                client,
                pair.cert(),
                server.tcpUri().getPort(),
                Puppet.job("'hold':true,'timeoutMs':1"));
    }

    @Test
    void certificatesMayComeInAnyOrderAndTwice() throws Exception {
        Certificate root = Certificate.make(folder, "root", Certificate.EC + " -subj /CN=root");
        Certificate middle = Certificate.make(
                folder, "middle", Certificate.EC + " -subj /CN=middle -CA " + root.cert() + " -CAkey " + root.key());
        Certificate own =
                Certificate.make(folder, "own", Certificate.EC + " -CA " + middle.cert() + " -CAkey " + middle.key());
        Path joined = folder.resolve("joined.pem");
        for (Certificate part : List.of(root, middle, own, middle)) {
            Files.write(joined, Files.readAllBytes(part.cert()), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        }
        start(FREE_PORTS.withTls(joined, own.key()));

        assertThat(outline(connect(root, "TLSv1.3").send(WORD).read())).isEqualTo("1 ok");
    }

    private RawClient connect(Certificate trusted, String protocol) throws Exception {
        SSLSocket socket = (SSLSocket) trusted.trusting()
                .getSocketFactory()
                .createSocket("127.0.0.1", server.tcpUri().getPort());
        socket.setEnabledProtocols(new String[] {protocol});
        return closeLater(new RawClient(socket));
    }
}
