package dev.gridflux.internal.listener;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WatchedFilesTest {
    private Path file;
    private WatchedFiles<Integer> number;

    @BeforeEach
    void watch(@TempDir Path folder) throws IOException {
        file = Files.writeString(folder.resolve("number"), "1");
        number =
                new WatchedFiles<>("number", Map.of("numberFile", file), textOf -> Integer.valueOf(textOf.apply(file)));
    }

    @Test
    void aHalfWrittenFileNeverCountsThoughItIsValid() throws IOException {
        Files.writeString(file, "23");
        assertThat(afterReloads(1)).isEqualTo(1);
        Files.writeString(file, "2345");
        assertThat(afterReloads(1)).isEqualTo(1);
        assertThat(afterReloads(1)).isEqualTo(2345);
    }

    @Test
    void aBrokenOrMissingFileKeepsTheOldValueUntilItIsMended() throws IOException {
        Files.writeString(file, "two");
        assertThat(afterReloads(3)).isEqualTo(1);
        Files.delete(file);
        assertThat(afterReloads(3)).isEqualTo(1);
        Files.writeString(file, "2");
        assertThat(afterReloads(2)).isEqualTo(2);
    }

    private int afterReloads(int times) {
        for (int i = 0; i < times; i++) {
            number.reload();
        }
        return number.current();
    }

    @Test
    void aPipeIsReadOnce(@TempDir Path folder) throws Exception {
        Path pipe = folder.resolve("pipe");
        Programs.run("/usr/bin/mkfifo", pipe);
        Process writer = new ProcessBuilder("sh", "-c", "printf 7 > \"$0\"", pipe.toString()).start();
        number =
                new WatchedFiles<>("number", Map.of("numberFile", pipe), textOf -> Integer.valueOf(textOf.apply(pipe)));

        assertThat(writer.waitFor()).isZero();
        assertThat(afterReloads(3)).isEqualTo(7);
    }
}
