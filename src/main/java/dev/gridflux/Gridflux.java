package dev.gridflux;

import dev.gridflux.api.ClientSettings;
import dev.gridflux.api.JobServer;
import dev.gridflux.api.JobSolver;
import dev.gridflux.api.ServerSettings;
import dev.gridflux.api.SolverSettings;
import dev.gridflux.internal.Problems;
import dev.gridflux.internal.client.Client;
import dev.gridflux.internal.client.ClientMetrics;
import dev.gridflux.internal.client.ClientObserver;
import dev.gridflux.internal.client.ImmediateSolver;
import dev.gridflux.internal.client.JobForms;
import dev.gridflux.internal.client.LocalBackend;
import dev.gridflux.internal.client.ObservedSolver;
import dev.gridflux.internal.client.TypedSolver;
import dev.gridflux.internal.client.remote.Cluster;
import dev.gridflux.internal.engine.Engine;
import dev.gridflux.internal.engine.PipelineObserver;
import dev.gridflux.internal.server.Server;
import io.micrometer.observation.ObservationRegistry;
import java.net.URI;
import java.util.List;
import java.util.Optional;

/**
 * The library's front door.
 *
 * <pre>{@code
 * try (JobSolver solver = Gridflux.local()) {
 *     Route route = solver.solve(EscapeJob.of("OXO", "XXX", "OOO").withMoves("2S 1E")).block();
 * }
 * }</pre>
 *
 * <p>Everything made here owns its threads, which are daemons, until it is closed. Nothing is shared between them.
 */
public final class Gridflux {
    private Gridflux() {}

    /** A solver in this process, with the default settings. */
    public static JobSolver local() {
        return local(SolverSettings.defaults());
    }

    /**
     * A solver in this process.
     *
     * @throws IllegalArgumentException if a plug-in is unusable
     */
    public static JobSolver local(SolverSettings settings) {
        Engine engine = Engine.start(Problems.catalog(settings), settings, PipelineObserver.NONE);
        ClientMetrics metrics = settings.meterRegistry()
                .map(registry -> new ClientMetrics(registry, "local"))
                .orElse(null);
        return typed(new Client(new LocalBackend(engine), metrics), settings.observationRegistry());
    }

    /** A solver for unit tests, with the default settings. See {@link #immediate(SolverSettings)}. */
    public static JobSolver immediate() {
        return immediate(SolverSettings.defaults());
    }

    /**
     * A solver for unit tests. It solves each job on the thread that subscribes or emits it, so it works in virtual time.
     * It has no thread and needs no closing. Of the settings it takes only the limits and the plug-ins.
     *
     * @throws IllegalArgumentException if a plug-in is unusable
     */
    public static JobSolver immediate(SolverSettings settings) {
        return new ImmediateSolver(Problems.catalog(settings), settings.limits());
    }

    /** A solver on a server that needs no token. See {@link #connect(URI, ClientSettings)}. */
    public static JobSolver connect(URI server) {
        return connect(server, ClientSettings.defaults());
    }

    /**
     * A solver on the server at a {@code tcp://}, {@code tls://}, {@code ws://} or {@code wss://} address. With
     * {@code dns+} before that, each address of the name is a server, and the name is looked up again every two seconds.
     * Nothing connects until a job or a stream is subscribed to.
     *
     * @throws IllegalArgumentException if the address or the CA file is unusable
     */
    public static JobSolver connect(URI server, ClientSettings settings) {
        return connect(List.of(server), settings);
    }

    /**
     * A solver that spreads its jobs over those of these servers that are up, by how fast each answers. The unanswered
     * jobs of a server that is lost or frozen go to the others.
     *
     * @throws IllegalArgumentException if there is no address, or if an address or the CA file is unusable
     */
    public static JobSolver connect(List<URI> servers, ClientSettings settings) {
        return typed(Cluster.connect(servers, settings, ClientObserver.NONE, false), settings.observationRegistry());
    }

    /**
     * Starts a server, and blocks until both its ports are open.
     *
     * @throws IllegalArgumentException if the host, the TLS files or a plug-in are unusable, or the host is beyond
     *     loopback and there is neither a token nor {@link ServerSettings#withAllowAnonymous}
     * @throws java.io.UncheckedIOException if a port cannot be bound
     */
    public static JobServer serve(ServerSettings settings) {
        return new Server(Problems.catalog(settings.solver()), settings);
    }

    private static JobSolver typed(Client client, Optional<ObservationRegistry> observations) {
        JobSolver solver = new TypedSolver(client, new JobForms(Problems.OF_THE_MAP, Problems::keptName));
        return observations.isPresent() ? new ObservedSolver(solver, observations.get()) : solver;
    }
}
