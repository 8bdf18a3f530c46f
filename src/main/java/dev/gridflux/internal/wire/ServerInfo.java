package dev.gridflux.internal.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.gridflux.api.Limits;
import dev.gridflux.internal.json.Output;
import dev.gridflux.internal.problems.Catalog;
import dev.gridflux.internal.problems.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a server says of itself.
 *
 * @param features what it offers, so that a client can tell an old server from a new one
 */
public record ServerInfo(
        int protocol, String version, Map<String, Number> limits, List<String> problems, List<String> features) {
    /** This release's version. */
    public static final String VERSION = readVersion();

    private static final List<String> STREAM_FEATURES = List.of("heartbeat", "cancel");

    public static ServerInfo of(Catalog catalog, Limits limits) {
        Map<String, Number> byName = new LinkedHashMap<>();
        byName.put("maxLineBytes", limits.maxLineBytes());
        byName.put("maxResultBytes", limits.maxResultBytes());
        byName.put("maxCells", limits.maxCells());
        byName.put("maxIdChars", limits.maxIdChars());
        byName.put("maxMetaBytes", limits.maxMetaBytes());
        byName.put("maxDepth", limits.maxDepth());
        byName.put("timeoutMs", limits.timeout().toMillis());
        byName.put("maxTimeoutMs", limits.maxTimeout().toMillis());
        List<Problem> problems = catalog.problems();
        return new ServerInfo(
                1,
                VERSION,
                byName,
                problems.stream().map(Problem::name).toList(),
                Stream.concat(
                                STREAM_FEATURES.stream(),
                                problems.stream().flatMap(problem -> problem.features().stream()))
                        .distinct()
                        .toList());
    }

    /** The reply to a client's {@code hello}. */
    public byte[] toHelloLine() {
        Output out = new Output()
                .raw("{\"status\":\"hello\",\"hello\":{\"protocol\":")
                .number(protocol);
        out.raw(",\"version\":").string(version).raw(",\"limits\":");
        char separator = '{';
        for (Map.Entry<String, Number> limit : limits.entrySet()) {
            out.raw(separator)
                    .string(limit.getKey())
                    .raw(':')
                    .number(limit.getValue().longValue());
            separator = ',';
        }
        writeNames(problems, out.raw("},\"problems\":"));
        writeNames(features, out.raw(",\"features\":"));
        return out.raw("}}\n").toByteArray();
    }

    private static void writeNames(List<String> names, Output out) {
        out.raw('[');
        for (int i = 0; i < names.size(); i++) {
            out.raw(i == 0 ? "" : ",").string(names.get(i));
        }
        out.raw(']');
    }

    private static String readVersion() {
        try (InputStream in = requireNonNull(ServerInfo.class.getResourceAsStream("version.txt"))) {
            return new String(in.readAllBytes(), UTF_8).strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
