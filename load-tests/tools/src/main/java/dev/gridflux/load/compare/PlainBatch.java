package dev.gridflux.load.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import reactor.core.publisher.Flux;

/** {@link PlainService} as a command: it solves the jobs of a file, and prints their results in order. */
public final class PlainBatch {
    private PlainBatch() {}

    public static void main(String[] arguments) throws IOException {
        PrintStream out = new PrintStream(new BufferedOutputStream(System.out));
        try (Stream<String> lines = Files.lines(Path.of(arguments[0]))) {
            Flux.fromStream(lines)
                    .flatMapSequential(line -> PlainService.answer(line.getBytes(UTF_8)), 32)
                    .doOnNext(out::writeBytes)
                    .doOnNext(result -> out.write('\n'))
                    .blockLast();
        }
        out.flush();
    }
}
