package dev.gridflux.internal.listener;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.gridflux.internal.engine.LogLine;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A value that is parsed from files, and again when they change. Their texts are compared, not their dates, which a
 * swapped link or a restored copy may leave as they were. What is no plain file, such as a pipe, is read once.
 */
final class WatchedFiles<T> {
    private static final Logger LOG = LoggerFactory.getLogger(WatchedFiles.class);
    private static final int MAX_BYTES = 16 << 20;

    /** Throws an {@link IllegalArgumentException} that names the fault. */
    interface Parser<T> {
        T parse(Function<Path, String> textOf);
    }

    /** The files' texts, or else why they could not be read. */
    private record Snapshot(Map<Path, String> texts, String failure) {}

    private final String subject;
    private final Map<String, Path> filesBySetting;
    private final Parser<T> parser;
    private final Map<Path, String> readOnce = new HashMap<>();

    @GuardedBy("this")
    private Snapshot seen;

    @GuardedBy("this")
    private Snapshot parsed;

    private volatile T current;

    /** @throws IllegalArgumentException if the files are unusable */
    WatchedFiles(String subject, Map<String, Path> filesBySetting, Parser<T> parser) {
        this.subject = subject;
        this.filesBySetting = filesBySetting;
        this.parser = parser;
        seen = read();
        parsed = seen;
        current = parse(seen);
        readOnce.putAll(seen.texts());
        readOnce.keySet().removeIf(Files::isRegularFile);
    }

    T current() {
        return current;
    }

    /**
     * Call it every few seconds. A change counts once two calls in a row have seen it, because a file that is half
     * written can be valid: the start of a certificate chain, or of a secret.
     */
    synchronized void reload() {
        Snapshot before = seen;
        seen = read();
        if (seen.equals(before) && !seen.equals(parsed)) {
            parsed = seen;
            try {
                current = parse(seen);
                LogLine.of("Reloaded the {subject}", subject).writeTo(LOG.atInfo());
            } catch (IllegalArgumentException e) {
                LogLine.of("Keeping the old {subject}: {reason}", subject, e.getMessage())
                        .writeTo(LOG.atWarn());
            }
        }
    }

    private T parse(Snapshot snapshot) {
        if (!snapshot.failure().isEmpty()) {
            throw new IllegalArgumentException(snapshot.failure());
        }
        return parser.parse(file -> requireNonNull(snapshot.texts().get(file)));
    }

    private Snapshot read() {
        Map<Path, String> texts = new HashMap<>(readOnce);
        for (Map.Entry<String, Path> file : filesBySetting.entrySet()) {
            if (texts.containsKey(file.getValue())) {
                continue;
            }
            String name = file.getKey() + " " + file.getValue();
            try (InputStream in = Files.newInputStream(file.getValue())) {
                texts.put(file.getValue(), new String(in.readNBytes(MAX_BYTES), UTF_8));
                if (in.read() >= 0) {
                    return new Snapshot(Map.of(), name + " is longer than " + (MAX_BYTES >> 20) + " MiB");
                }
            } catch (IOException e) {
                return new Snapshot(Map.of(), name + " cannot be read");
            }
        }
        return new Snapshot(texts, "");
    }
}
