package dev.gridflux.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AnswerFolderTest {
    @TempDir
    Path folder;

    private Run solve(Object... files) {
        return Run.of(
                "",
                Stream.concat(Stream.of("solve", "queens", "--out-dir", folder.resolve("out")), Stream.of(files))
                        .toArray());
    }

    @Test
    void aBadFileDoesNotStopTheOthers() throws IOException {
        Path bad = Files.writeString(folder.resolve("bad.in"), "five");

        Run run = solve(bad, folder.resolve("missing.in"), Files.writeString(folder.resolve("a.1.in"), "5 4"));

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).hasLineCount(2).startsWith(bad + ": ");
        assertThat(folder.resolve("out").toFile().list()).containsExactly("a.1.out");
        assertThat(folder.resolve("out/a.1.out")).hasContent("-1");
    }

    @Test
    void aClashOfNamesIsRefusedBeforeAnyWork() throws IOException {
        Path a = Files.writeString(folder.resolve("a.in"), "5 4");
        Path b = Files.writeString(folder.resolve("b.in"), "5 4");

        assertThat(solve(b, a, folder.resolve("a.txt.gz")).err()).contains("would both be answered in");
        assertThat(solve(a).status()).isZero();
        assertThat(solve(b, a).err()).contains("a.out exists");
        assertThat(folder.resolve("out").toFile().list()).containsExactly("a.out");
        assertThat(Run.of("", "solve", "queens", a, b).err()).contains("need --out-dir");
    }
}
