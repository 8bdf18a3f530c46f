package dev.gridflux.internal.listener;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.internal.engine.LogLine;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RateLimitedLogTest {
    @Test
    void countsTheLinesPastTheLimitAndThenStartsAfresh() {
        List<String> logged = new ArrayList<>();
        long start = System.nanoTime();
        RateLimitedLog log = new RateLimitedLog(line -> logged.add(line.message()), "letters", 2);

        Stream.of("a", "b", "c", "d", "e").forEach(line -> log.add(() -> LogLine.of(line)));
        log.flush(start);
        assertThat(logged).containsExactly("a", "b");

        long later = start + TimeUnit.MINUTES.toNanos(1);
        log.flush(later);
        log.add(() -> LogLine.of("f"));
        log.flush(later);
        assertThat(logged).containsExactly("a", "b", "3 more letters in the last 10 s were not logged", "f");
    }
}
