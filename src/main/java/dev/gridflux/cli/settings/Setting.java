package dev.gridflux.cli.settings;

import static dev.gridflux.cli.settings.Setting.Scope.LISTENERS;
import static dev.gridflux.cli.settings.Setting.Scope.SERVE;
import static dev.gridflux.cli.settings.Setting.Scope.SOLVERS;
import static dev.gridflux.cli.settings.Setting.Scope.WORKER;

import dev.gridflux.api.Limits;
import dev.gridflux.api.ServerSettings;
import dev.gridflux.api.SolverSettings;
import dev.gridflux.internal.formats.Errors;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Pattern;
import picocli.CommandLine.Model.OptionSpec;

/**
 * A row in the one table of settings. Its key in the file and its variable follow from its flag.
 *
 * @param label names its value in the help, and is empty for a switch
 * @param apply throws an {@link IllegalArgumentException} for a bad value
 */
record Setting(String flag, String label, Scope scope, String description, BiConsumer<Settings, String> apply) {
    static final String PREFIX = "GRIDFLUX_";

    enum Scope {
        SOLVERS("run", "serve", "worker"),
        LISTENERS("serve", "worker"),
        SERVE("serve"),
        WORKER("worker");

        @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
        final List<String> commands;

        Scope(String... commands) {
            this.commands = List.of(commands);
        }
    }

    private static final Value<String> TEXT = new Value<>("", text -> text);
    private static final Value<Path> FILE = new Value<>("FILE", Path::of);
    private static final Value<Integer> INT = new Value<>("N", text -> (int) wholeNumber(text, Integer.MAX_VALUE));
    private static final Value<Long> LONG = new Value<>("N", text -> wholeNumber(text, Long.MAX_VALUE));
    private static final Value<Duration> MILLIS = new Value<>("MS", LONG.read.andThen(Duration::ofMillis));
    private static final Value<Boolean> SWITCH = new Value<>("", Setting::trueOrFalse);
    private static final Value<List<String>> LIST = new Value<>(
            "LIST",
            text -> Pattern.compile("[,\\s]+")
                    .splitAsStream(text)
                    .filter(item -> !item.isEmpty())
                    .toList());

    static final List<Setting> ALL = List.of(
            new Setting(
                    "--plugins",
                    "DIR",
                    SOLVERS,
                    "A folder of jars with problems of your own.",
                    (all, text) -> all.plugins = text),
            solver("--memory-bytes", LONG, "The budget. Default: 9/16 of the heap.", SolverSettings::withMemoryBytes),
            solver("--parallelism", INT, "Jobs that run at once, in all.", SolverSettings::withParallelism),
            limit("--max-line-bytes", INT, "The longest job.", Limits::withMaxLineBytes),
            limit("--max-result-bytes", INT, "The longest result.", Limits::withMaxResultBytes),
            limit("--max-cells", INT, "The largest grid.", Limits::withMaxCells),
            limit("--max-id-chars", INT, "The longest id.", Limits::withMaxIdChars),
            limit("--max-meta-bytes", INT, "The longest meta.", Limits::withMaxMetaBytes),
            limit("--max-depth", INT, "The deepest JSON.", Limits::withMaxDepth),
            limit("--timeout-ms", MILLIS, "The deadline of a job that sets none.", Limits::withTimeout),
            limit("--max-timeout-ms", MILLIS, "The ceiling of deadlines.", Limits::withMaxTimeout),
            listener(
                    "--host", TEXT.named("HOST"), "The address to bind. Default: 127.0.0.1.", ServerSettings::withHost),
            listener(
                    "--token",
                    TEXT.named("TOKEN"),
                    "The secret that clients and /metrics need.",
                    ServerSettings::withToken),
            listener("--token-file", FILE, "A client's name and secret on each line.", ServerSettings::withTokenFile),
            listener(
                    "--allow-anonymous",
                    SWITCH,
                    "Serves other machines without a token.",
                    ServerSettings::withAllowAnonymous),
            listener(
                    "--drain-timeout-ms",
                    MILLIS,
                    "Time for jobs to finish after SIGTERM.",
                    ServerSettings::withDrainTimeout),
            of(
                    "--tls-cert-file",
                    FILE,
                    LISTENERS,
                    "A PEM certificate chain, for TLS.",
                    (all, file) -> all.tlsCertFile = file),
            of("--tls-key-file", FILE, LISTENERS, "Its unencrypted PEM key.", (all, file) -> all.tlsKeyFile = file),
            server("--tcp-port", INT, "Raw TCP. Default: 7070.", ServerSettings::withTcpPort),
            server("--http-port", INT, "WebSocket and HTTP. Default: 7080.", ServerSettings::withHttpPort),
            server(
                    "--allowed-origins",
                    LIST,
                    "Other sites whose pages may call, with commas between.",
                    ServerSettings::withAllowedOrigins),
            server("--max-connections", INT, "On both ports together.", ServerSettings::withMaxConnections),
            server(
                    "--max-spill-bytes",
                    LONG,
                    "Disk space for HTTP clients that send everything before they read.",
                    ServerSettings::withMaxSpillBytes),
            server(
                    "--stall-timeout-ms",
                    MILLIS,
                    "Patience with a stalled client while others wait.",
                    ServerSettings::withStallTimeout),
            server(
                    "--idle-timeout-ms",
                    MILLIS,
                    "Patience with an idle client, or a stalled one when nobody waits.",
                    ServerSettings::withIdleTimeout),
            server(
                    "--max-wait-ms",
                    MILLIS,
                    "How long a job may wait to start before it is answered as unavailable.",
                    ServerSettings::withMaxWait),
            server("--ping-interval-ms", MILLIS, "Time between WebSocket pings.", ServerSettings::withPingInterval),
            of("--http-port", INT, WORKER, "Health and metrics. Default: none.", Settings::listenOn),
            new Setting(
                    "--bootstrap",
                    "H:P",
                    WORKER,
                    "Kafka brokers to start from, with commas between.",
                    (all, text) -> all.bootstrap = text),
            new Setting("--jobs", "TOPIC", WORKER, "The topic to read jobs from.", (all, text) -> all.jobs = text),
            new Setting(
                    "--results", "TOPIC", WORKER, "The topic to write results to.", (all, text) -> all.results = text),
            new Setting(
                    "--group",
                    "G",
                    WORKER,
                    "The workers that share the jobs. Default: gridflux.",
                    (all, text) -> all.group = text));

    private record Value<T>(String label, Function<String, T> read) {
        Value<T> named(String other) {
            return new Value<>(other, read);
        }
    }

    boolean isOf(String command) {
        return scope.commands.contains(command);
    }

    String key() {
        return Pattern.compile("-(.)")
                .matcher(flag.substring(2))
                .replaceAll(letter -> letter.group(1).toUpperCase(Locale.ROOT));
    }

    String variable() {
        return PREFIX + flag.substring(2).replace('-', '_').toUpperCase(Locale.ROOT);
    }

    /** Picocli only collects the text, so that a bad value gets the same message wherever it was given. */
    OptionSpec toOption() {
        OptionSpec.Builder option = OptionSpec.builder(flag).description(description);
        return (label.isEmpty()
                        ? option.type(boolean.class)
                        : option.type(String.class).paramLabel(label))
                .build();
    }

    private static <T> Setting limit(
            String flag, Value<T> value, String description, BiFunction<Limits, T, Limits> with) {
        return solver(
                flag, value, description, (solver, given) -> solver.withLimits(with.apply(solver.limits(), given)));
    }

    private static <T> Setting solver(
            String flag, Value<T> value, String description, BiFunction<SolverSettings, T, SolverSettings> with) {
        return of(flag, value, SOLVERS, description, (all, given) -> all.solver = with.apply(all.solver, given));
    }

    private static <T> Setting listener(
            String flag, Value<T> value, String description, BiFunction<ServerSettings, T, ServerSettings> with) {
        return of(flag, value, LISTENERS, description, onServer(with));
    }

    private static <T> Setting server(
            String flag, Value<T> value, String description, BiFunction<ServerSettings, T, ServerSettings> with) {
        return of(flag, value, SERVE, description, onServer(with));
    }

    private static <T> BiConsumer<Settings, T> onServer(BiFunction<ServerSettings, T, ServerSettings> with) {
        return (all, given) -> all.server = with.apply(all.server, given);
    }

    private static <T> Setting of(
            String flag, Value<T> value, Scope scope, String description, BiConsumer<Settings, T> set) {
        return new Setting(
                flag, value.label, scope, description, (all, text) -> set.accept(all, value.read.apply(text)));
    }

    private static long wholeNumber(String text, long most) {
        String digits = text.strip().replace("_", "");
        if (!digits.matches("\\d{1,18}") || Long.parseLong(digits) > most) {
            throw new IllegalArgumentException(Errors.quote(text) + " is not a whole number in range, in plain digits");
        }
        return Long.parseLong(digits);
    }

    private static boolean trueOrFalse(String text) {
        if (!text.matches("(?i)true|false|")) {
            throw new IllegalArgumentException(Errors.quote(text) + " is not true or false");
        }
        return Boolean.parseBoolean(text);
    }
}
