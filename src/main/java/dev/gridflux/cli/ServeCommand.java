package dev.gridflux.cli;

import dev.gridflux.api.JobServer;
import dev.gridflux.api.ServerSettings;
import dev.gridflux.internal.Problems;
import dev.gridflux.internal.server.Server;
import dev.gridflux.internal.wire.ServerInfo;
import java.net.URI;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

@Command(
        name = "serve",
        description = "Runs the server: raw TCP on one port, and WebSocket, HTTP and the playground on another.",
        footer = "%nExample:%n  java -jar gridflux.jar serve --tcp-port 7070 --http-port 7080")
final class ServeCommand extends Subcommand {
    private static final String JOB = "{\"problem\":\"queens\",\"queens\":9,\"size\":8}";

    @Override
    boolean hasSettings() {
        return true;
    }

    @Override
    public Integer call() throws InterruptedException {
        ServerSettings settings = settings().server();
        CompilerHints.addInBackground();
        CompletableFuture<@Nullable JobServer> started = new CompletableFuture<>();
        // In place before the ports open, so that no accepted job can miss the drain.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> drain(started.join()), "gridflux-drain"));
        try {
            Server server = UsageException.blamingUser(() -> new Server(Problems.catalog(settings.solver()), settings));
            started.complete(server);
            terminal().err().print(banner(server, settings));
            WarmUp.start(server::isUnused);
        } finally {
            started.complete(null);
        }
        new CountDownLatch(1).await();
        return 0;
    }

    private void drain(@Nullable JobServer server) {
        if (server != null) {
            terminal().err().println("Draining: answering the jobs already taken.");
            server.close();
        }
    }

    private static String banner(JobServer server, ServerSettings settings) {
        URI tcp = server.tcpUri();
        boolean needsToken =
                settings.token().isPresent() || settings.tokenFile().isPresent();
        String tryIt = !needsToken && settings.tlsCertFile().isEmpty()
                ? "nc -N " + tcp.getHost() + " " + tcp.getPort()
                : "java -jar target/gridflux.jar send " + tcp
                        + (needsToken ? " --token \"$GRIDFLUX_TOKEN\"" : "")
                        + settings.tlsCertFile()
                                .map(file -> " --ca-file " + file)
                                .orElse("");
        return """
                Gridflux %s is listening.
                  TCP         %s
                  WebSocket   %s
                  Playground  %s
                Try it:
                  echo '%s' | %s
                """.formatted(ServerInfo.VERSION, tcp, server.webSocketUri(), server.httpUri(), JOB, tryIt);
    }
}
