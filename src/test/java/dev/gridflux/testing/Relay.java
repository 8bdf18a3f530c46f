package dev.gridflux.testing;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;

/** Passes connections on to a loopback port. To a client, a frozen relay is a frozen server. */
public final class Relay implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private final AtomicLong bytesUntilFrozen = new AtomicLong(Long.MAX_VALUE);
    private volatile CompletableFuture<Void> thawed = CompletableFuture.completedFuture(null);

    public Relay(int port) throws IOException {
        threads.execute(() -> accept(port));
    }

    public String address() {
        return "http://127.0.0.1:" + listener.getLocalPort() + "/";
    }

    public void freeze() {
        freezeAfter(0);
    }

    /** Freezes once so many more bytes have gone towards the client. */
    public void freezeAfter(long bytes) {
        thawed = new CompletableFuture<>();
        bytesUntilFrozen.set(bytes);
    }

    public void thaw() {
        thawed.complete(null);
    }

    public void cutConnections() throws IOException {
        for (Socket socket : sockets) {
            socket.close();
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        cutConnections();
        thaw();
        threads.shutdown();
    }

    private void accept(int port) {
        try {
            while (true) {
                Socket client = listener.accept();
                Socket server = new Socket(listener.getInetAddress(), port);
                sockets.addAll(List.of(client, server));
                threads.execute(() -> copy(client, server, false));
                threads.execute(() -> copy(server, client, true));
            }
        } catch (IOException closed) {
            // The test is over.
        }
    }

    private void copy(Socket from, Socket to, boolean isCounted) {
        byte[] buffer = new byte[8192];
        try (from;
                to) {
            for (int size; (size = from.getInputStream().read(buffer)) >= 0; ) {
                if (bytesUntilFrozen.addAndGet(isCounted ? -size : 0) <= 0) {
                    thawed.join();
                }
                to.getOutputStream().write(buffer, 0, size);
            }
        } catch (IOException closed) {
            // Either side has gone, and now both have.
        }
    }
}
