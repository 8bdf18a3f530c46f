package dev.gridflux.internal.server;

import static java.util.Objects.requireNonNull;

import io.netty.handler.codec.http.HttpHeaderNames;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerResponse;

/** The files served from the jar: the schema, the JavaScript client and the playground. */
final class StaticFiles {
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
            + "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
            + "require-trusted-types-for 'script'";

    private static final String SCRIPT = "text/javascript; charset=utf-8";

    /** The playground's scripts, by folder. Only what is named here is served, so no path can reach another resource. */
    private static final Map<String, List<String>> MODULES = Map.of(
            "canvas", List.of("gestures", "grid-canvas", "surface", "viewport"),
            "common", List.of("bytes", "commands", "dom", "export-panel", "format", "math", "server"),
            "escape",
                    List.of(
                            "changes",
                            "field",
                            "from-picture",
                            "legend",
                            "model",
                            "outcome",
                            "picture",
                            "presets",
                            "route",
                            "view"),
            "puzzle", List.of("field-errors", "history", "link", "open-panel", "reader", "scene", "stage", "view"),
            "queens", List.of("model", "picture", "view"),
            "stream", List.of("batches", "failures", "lines", "plot", "results", "run", "timeline", "view"),
            "wordsearch", List.of("list", "model", "picture", "view"));

    /** One file, held in memory. */
    static final class StaticFile {
        private final String type;
        private final byte[] content;

        private StaticFile(String resource, String type) {
            this.type = type;
            try (InputStream in = requireNonNull(StaticFiles.class.getResourceAsStream(resource), resource)) {
                content = in.readAllBytes();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        Mono<Void> send(HttpServerResponse response) {
            return response.header(HttpHeaderNames.CONTENT_TYPE, type)
                    .header(HttpHeaderNames.CONTENT_SECURITY_POLICY, POLICY)
                    .header(HttpHeaderNames.CACHE_CONTROL, "no-cache")
                    .sendByteArray(Mono.just(content))
                    .then();
        }
    }

    private StaticFiles() {}

    /** The files by path. */
    static Map<String, StaticFile> load() {
        Map<String, StaticFile> files = new HashMap<>();
        files.put("/v1/schema", new StaticFile("schema.json", "application/schema+json"));
        files.put("/gridflux.js", new StaticFile("gridflux.js", SCRIPT));
        files.put("/", new StaticFile("playground/index.html", "text/html; charset=utf-8"));
        addToPlayground(files, "style.css", "text/css; charset=utf-8");
        addToPlayground(files, "icon.svg", "image/svg+xml");
        addToPlayground(files, "main.js", SCRIPT);
        MODULES.forEach(
                (folder, names) -> names.forEach(name -> addToPlayground(files, folder + "/" + name + ".js", SCRIPT)));
        return files;
    }

    private static void addToPlayground(Map<String, StaticFile> files, String name, String type) {
        files.put("/playground/" + name, new StaticFile("playground/" + name, type));
    }
}
