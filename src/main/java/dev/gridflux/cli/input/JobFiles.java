package dev.gridflux.cli.input;

import dev.gridflux.cli.Terminal;
import dev.gridflux.internal.json.Output;
import java.nio.ByteBuffer;
import java.util.List;
import reactor.core.publisher.Flux;

/** Job files as people save them, read as one stream of NDJSON. */
public final class JobFiles {
    private JobFiles() {}

    /** Chunks whose last ends with a line end. Requesting one blocks. No file means standard input. */
    public static Flux<byte[]> read(Terminal terminal, List<String> files) {
        terminal.requireReadable(files);
        return Flux.fromIterable(files.isEmpty() ? List.of(Terminal.STANDARD_INPUT) : files)
                .concatMap(name -> Flux.using(() -> new JobFile(terminal.open(name), name), JobFiles::chunks), 0)
                .filter(chunk -> chunk.length > 0);
    }

    private static Flux<byte[]> chunks(JobFile file) {
        return Flux.generate(sink -> {
            ByteBuffer chunk = file.nextChunk();
            if (chunk == null) {
                sink.complete();
            } else {
                sink.next(new Output(chunk.remaining()).raw(chunk).reserve(0));
            }
        });
    }
}
