package dev.gridflux.cli;

import static dev.gridflux.testing.Lines.WORD;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PackedFilesTest {
    @TempDir
    Path folder;

    private static byte[] gzip(byte[]... members) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        for (byte[] member : members) {
            try (OutputStream out = new GZIPOutputStream(packed)) {
                out.write(member);
            }
        }
        return packed.toByteArray();
    }

    @Test
    void anyFileMayBePacked() throws IOException {
        Path jobs = Files.write(folder.resolve("jobs.gz"), gzip(WORD.getBytes(UTF_8), WORD.getBytes(UTF_8)));
        Path puzzle = Files.write(folder.resolve("PUZZLE.GZ"), gzip("6 5".getBytes(UTF_16)));

        assertThat(Run.of("", "run", jobs).outline()).containsExactly("1 ok", "2 ok");
        assertThat(Run.of("", "solve", "queens", puzzle).out()).startsWith("3\n");
    }

    @Test
    void anArchiveCutAnywhereIsAnErrorThatNamesIt() throws IOException {
        byte[] whole = gzip(WORD.getBytes(UTF_8));
        for (int size : new int[] {0, 5, whole.length / 2, whole.length - 1}) {
            Path cut = Files.write(folder.resolve("cut.gz"), Arrays.copyOf(whole, size));
            for (Run run : Arrays.asList(Run.of("", "run", cut), Run.of("", "solve", "queens", cut))) {
                assertThat(run.status()).isEqualTo(2);
                assertThat(run.err()).contains("cut.gz: the archive is cut short");
            }
        }
    }

    @Test
    void aFaultInALaterMemberLosesNoJobInSilence() throws IOException {
        byte[] member = gzip(WORD.getBytes(UTF_8));
        byte[] damaged = member.clone();
        damaged[0]++;

        for (byte[] rest : List.of(Arrays.copyOf(member, 1), Arrays.copyOf(member, 5), damaged, WORD.getBytes(UTF_8))) {
            Path file = Files.write(folder.resolve("late.gz"), member);
            Files.write(file, rest, StandardOpenOption.APPEND);
            Run run = Run.of("", "run", file);

            assertThat(run.status()).isEqualTo(2);
            assertThat(run.err()).contains("cannot read " + file);
        }
    }

    @Test
    void standardInputMayBePackedAndComeAMemberAtATime() throws IOException {
        byte[] member = gzip(WORD.getBytes(UTF_8));
        // It says that nothing is available between the two, as a slow pipe does.
        InputStream pipe = new SequenceInputStream(new ByteArrayInputStream(member), new ByteArrayInputStream(member));
        ByteArrayOutputStream out = new ByteArrayOutputStream();

        assertThat(Main.run(new Terminal(pipe, out, System.err, Map.of(), false), "run"))
                .isZero();
        assertThat(out.toString(UTF_8)).hasLineCount(2);
    }
}
