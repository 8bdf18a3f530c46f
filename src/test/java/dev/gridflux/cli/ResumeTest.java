package dev.gridflux.cli;

import static dev.gridflux.testing.Lines.WORD;
import static dev.gridflux.testing.Lines.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.cli.input.GzipFile;
import dev.gridflux.testing.Lines;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code --out}, {@code --resume} and {@code --failed}, with the files that a crash can leave. */
class ResumeTest {
    private static final String BAD = json("{'problem':'chess'}\n");

    /** Without ids, each with an answer of its own. Every tenth is bad. */
    private static final String JOBS = IntStream.range(100, 200)
            .mapToObj(n ->
                    n % 10 == 3 ? BAD : WORD.replace("C A T", String.valueOf(n)).replace("O W L", "OWL"))
            .collect(joining());

    private static final String CLEAN = Run.of(JOBS, "run").out();

    @TempDir
    Path folder;

    private Path out;

    @BeforeEach
    void nameTheFile() {
        out = folder.resolve("out.ndjson");
    }

    private Run resume(String jobs, Object... more) {
        List<Object> args = new ArrayList<>(List.of("run", "--out", out, "--resume"));
        args.addAll(List.of(more));
        return Run.of(jobs, args.toArray());
    }

    private String results() throws IOException {
        try (InputStream file = Files.newInputStream(out)) {
            return new String(GzipFile.unpackIfPacked(file, out.toString()).readAllBytes(), UTF_8);
        }
    }

    private static String unavailable(int line) {
        return json("{'line':" + line + ",'status':'error','error':"
                + "{'code':'unavailable','message':'shutting down','retryable':true}}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"out.ndjson", "out.ndjson.gz"})
    void aFileCutAtAnyByteBecomesThatOfACleanRun(String name) throws IOException {
        out = folder.resolve(name);
        Path failed = folder.resolve("failed.ndjson");
        Random random = new Random(1);
        for (int round = 0; round < 30; round++) {
            Run run = resume(JOBS, "--failed", failed);

            assertThat(run.status()).as(run.err()).isEqualTo(1);
            assertThat(results()).isEqualTo(CLEAN);
            assertThat(failed).hasContent(BAD.repeat(10));
            assertThat(run.err()).startsWith("100 jobs").contains("10 invalid_job", "standard input:4: invalid_job");
            byte[] whole = Files.readAllBytes(out);
            int size = round < 3 ? new int[] {0, 3, whole.length - 1}[round] : random.nextInt(whole.length);
            // A power cut may leave zeros in place of what was not yet written.
            Files.write(out, Arrays.copyOf(Arrays.copyOf(whole, size), size + round % 2 * random.nextInt(300)));
        }
    }

    @Test
    void retryableErrorsAndGapsAreRedoneInTheirPlaces() throws IOException {
        List<String> lines = new ArrayList<>(CLEAN.lines().limit(80).toList());
        lines.set(0, unavailable(1));
        lines.set(40, unavailable(41));
        // The run that an earlier resume had added when it was killed.
        lines.add(lines.remove(20));
        lines.remove(60);
        resume(JOBS);
        Files.write(out, lines);

        Run run = resume(JOBS);

        assertThat(results()).isEqualTo(CLEAN);
        assertThat(run.err()).startsWith("100 jobs (77 from before), 10 errors");
    }

    @Test
    void aFileInCompletionOrderGetsOnlyWhatItLacks() throws IOException {
        List<String> lines = new ArrayList<>(CLEAN.lines().toList());
        Collections.shuffle(lines, new Random(2));
        resume(JOBS);
        Files.write(out, lines.subList(0, 60));

        resume(JOBS, "--order", "completion");

        assertThat(results().lines()).containsExactlyInAnyOrderElementsOf(lines).startsWith(lines.get(0), lines.get(1));
    }

    @Test
    void otherJobsAreRefusedAndNothingChanges() throws IOException {
        Path failed = folder.resolve("failed.ndjson");
        resume(JOBS, "--failed", failed);
        String cut = CLEAN.substring(0, CLEAN.length() - 9);
        Files.writeString(out, cut);

        for (String jobs : List.of(JOBS.replace("150", "999"), "\n" + JOBS, JOBS.substring(0, 500), "")) {
            Run run = resume(jobs, "--failed", failed);

            assertThat(run.status()).isEqualTo(2);
            assertThat(run.err()).contains("belongs to other jobs");
            assertThat(results()).isEqualTo(cut);
            assertThat(failed).hasContent(BAD.repeat(10));
        }
    }

    @Test
    void resultsWithoutTheirChecksumsAreStillToldByTheirLabels() throws IOException {
        String first = WORD.replace("{", json("{'id':'a',"));
        String second = WORD.replace("{", json("{'id':'b','meta':{'k': 1},"));
        Files.writeString(out, Run.of(first + second, "run").out());

        assertThat(resume(second + first).status()).isEqualTo(2);
        assertThat(folder.toFile().list()).containsExactly("out.ndjson");
        assertThat(resume(first + second + WORD).status()).isZero();
        assertThat(Lines.outline(Lines.parse(results()))).containsExactly("1 ok", "2 ok", "3 ok");
    }

    @Test
    void withoutTheHiddenFileNoResultIsKeptOnTrust() throws IOException {
        String named = WORD.replace("{", json("{'id':'a',"));
        Files.writeString(out, Run.of(named + WORD, "run").out());
        String copied = results();

        assertThat(resume(named + WORD.replace("C A T", "D O G")).err())
                .contains("standard input:2 has no id or meta", "copy .out.ndjson.jobs");
        assertThat(results()).isEqualTo(copied);

        Files.writeString(
                out,
                Run.of(json("{'hello':{}}\n") + named + BAD + Lines.END, "run").out());
        assertThat(resume("\n" + named + WORD).status()).isZero();
        assertThat(Lines.outline(Lines.parse(results()))).containsExactly("2 ok", "3 ok");
    }

    @ParameterizedTest
    @ValueSource(strings = {"out.ndjson", "out.ndjson.gz"})
    void noFileThatNoBatchWroteIsChanged(String name) throws IOException {
        List<String> forms = List.of(
                "note #",
                "",
                "\0\0",
                "{'order':#,'status':'shipped'}",
                "{'line':#,'status':'ok'}",
                "{'id':#,'line':#,'status':'ok','problem':'none'}",
                "{'id':#,'line':#,'status':'error','error':{'message':'late','code':'slow','retryable':true}}",
                "{'status':'end'}",
                "{'id':#,'problem':'escape','grid':['OO']}",
                "{'meta':{'line':#},'problem':'queens'}");
        String jobs = IntStream.rangeClosed(1, 5)
                .mapToObj(id -> WORD.replace("{", json("{'id':" + id + ",")))
                .collect(joining());
        Random random = new Random(name.hashCode());
        for (int round = 0; round < 300; round++) {
            out = Files.createDirectory(folder.resolve("round" + round)).resolve(name);
            String form = json(forms.get(random.nextInt(forms.size())));
            byte[] whole = IntStream.rangeClosed(1, 1 + random.nextInt(5))
                    .mapToObj(line -> form.replace("#", String.valueOf(line)) + "\n")
                    .collect(joining())
                    .getBytes(UTF_8);
            whole = random.nextBoolean() ? gzip(whole) : whole;
            byte[] saved = random.nextBoolean() ? whole : Arrays.copyOf(whole, 1 + random.nextInt(whole.length));
            Files.write(out, saved);

            assertThat(resume(jobs).status()).as(new String(saved, UTF_8)).isEqualTo(2);
            assertThat(out).hasBinaryContent(saved);
            assertThat(out.getParent().toFile().list()).containsExactly(name);
        }
    }

    private static byte[] gzip(byte[] plain) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream packer = new GZIPOutputStream(packed)) {
            packer.write(plain);
        }
        return packed.toByteArray();
    }

    @ParameterizedTest
    @ValueSource(strings = {"{'id':'map','problem':'escape'}", "{'meta':[1],'grid", "{'status':'shipped'}\n"})
    void aHiddenFileThatWasLeftBehindVouchesForNoOtherText(String text) throws IOException {
        resume(JOBS);

        for (String saved : List.of(json(text), CLEAN + json(text))) {
            Files.writeString(out, saved);
            assertThat(resume(JOBS).err()).contains("is no result");
            assertThat(results()).isEqualTo(saved);
        }
    }

    @Test
    void aResultWithLabelsMayBeCutAtAnyByte() throws IOException {
        String job = WORD.replace("{", json("{'id':12,'meta':{'é':[true,1.5,'}']},"));
        resume(job);
        byte[] whole = Files.readAllBytes(out);

        for (int size = 0; size < whole.length; size++) {
            Files.write(out, Arrays.copyOf(whole, size));
            assertThat(resume(job).status()).as("cut at " + size).isZero();
            assertThat(out).hasBinaryContent(whole);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"a note", "a note\n", "{'problem':'queens'}", "{'line':1,'status':'ok','res\n"})
    void aFileThatHoldsNoResultsIsLeftAlone(String text) throws IOException {
        Files.writeString(out, json(text));

        assertThat(resume(JOBS).err()).contains("line 1 is no result");
        assertThat(results()).isEqualTo(json(text));
    }

    @Test
    void noFileIsOverwrittenByMistake() throws IOException {
        Path jobs = Files.writeString(folder.resolve("jobs.ndjson"), JOBS);
        Files.writeString(out, CLEAN);

        assertThat(List.of(
                        Run.of("", "run", jobs, "--out", out),
                        Run.of("", "run", jobs, "--failed", jobs),
                        Run.of("", "run", jobs, "--out", out, "--resume", "--failed", out),
                        Run.of("", "run", jobs, "--resume"),
                        Run.of("", "run", jobs, "--retry-failed"),
                        Run.of(JOBS, "run", "--failed", jobs),
                        Run.of(JOBS, "run", "--out", folder.resolve("new"), "--resume", "--failed", jobs),
                        Run.of(JOBS, "run", "--out", out, "--resume", "--failed", jobs)))
                .map(Run::status)
                .containsOnly(2);
        assertThat(jobs).hasContent(JOBS);
        assertThat(results()).isEqualTo(CLEAN);
    }

    @Test
    void aSecondBatchOnTheSameFileIsRefused() throws IOException {
        resume(JOBS);
        try (FileChannel first = FileChannel.open(folder.resolve(".out.ndjson.jobs"), StandardOpenOption.WRITE)) {
            first.lock();

            assertThat(resume(JOBS).err()).contains("another batch is writing");
        }
    }

    @Test
    void correctedJobsAreRedoneAndAChangedAnswerIsRefusedWithItsPlace() throws IOException {
        Path failed = folder.resolve("failed.ndjson");
        resume(BAD + WORD + BAD + BAD, "--failed", failed);

        Run corrected = resume(WORD + WORD + BAD + "\n", "--failed", failed);
        Run changed = resume(WORD + WORD.replace("C A T", "D O G") + BAD);

        assertThat(corrected.err()).startsWith("3 jobs (2 from before), 1 error");
        assertThat(Lines.outline(Lines.parse(results()))).containsExactly("1 ok", "2 ok", "3 invalid_job");
        assertThat(failed).hasContent(BAD);
        assertThat(changed.err()).contains("standard input:2 has changed", "delete the result with \"line\":2");
    }

    @Test
    void retryFailedRedoesEveryError() throws IOException {
        String jobs = WORD + json("{'problem':'queens','op':'count','queens':11,'size':10}\n") + WORD;
        resume(jobs, "--timeout-ms", 1);

        assertThat(resume(jobs).status()).isEqualTo(1);
        assertThat(resume(jobs, "--retry-failed", "--timeout-ms", 200_000).status())
                .isZero();
        assertThat(Lines.outline(Lines.parse(results()))).containsExactly("1 ok", "2 ok", "3 ok");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theFailedJobsAreReplacedOnlyIfUnchanged(boolean killed) throws IOException {
        Path failed = folder.resolve("failed.ndjson");
        resume(JOBS, "--failed", failed);
        if (killed) {
            // A batch that is killed leaves no seal, which is the hidden file's second row.
            try (FileChannel ledger = FileChannel.open(folder.resolve(".out.ndjson.jobs"), StandardOpenOption.WRITE)) {
                ledger.write(ByteBuffer.allocate(Long.BYTES), Long.BYTES);
            }
        }

        for (String edited : List.of(WORD + BAD.repeat(9), BAD.repeat(9) + WORD.strip())) {
            Files.writeString(failed, edited);
            assertThat(resume(JOBS, "--failed", failed).err()).contains("is not as this batch wrote it");
            assertThat(failed).hasContent(edited);
        }
        Files.writeString(failed, BAD.repeat(10));
        assertThat(resume(JOBS, "--failed", failed).status()).isEqualTo(1);
    }

    @Test
    void olderResultsThatArePutBackAreNoticed() throws IOException {
        resume(WORD);
        Path older = Files.move(out, folder.resolve("older"));
        String other = WORD.replace("C A T", "D O G");
        resume(other);
        Files.copy(older, out, StandardCopyOption.REPLACE_EXISTING);

        assertThat(resume(other).err()).contains("line 1 is not the result that this batch wrote");
    }

    @Test
    void anArchiveThatWasNeverClosedIsLeftWhole() throws IOException {
        out = folder.resolve("out.gz");
        resume(WORD);
        Files.write(out, new byte[] {0x1F, (byte) 0x8B, 8, 0, 0, 0, 0, 0, 0, -1}, StandardOpenOption.APPEND);

        assertThat(resume(WORD + WORD).status()).isZero();
        assertThat(results()).hasLineCount(2);
    }

    @Test
    void linksDoNotMakeOneFileOfTwo() throws IOException {
        Path alias = Files.createSymbolicLink(folder.resolve("alias"), folder);
        Path dangling = Files.createSymbolicLink(folder.resolve("dangling"), out);

        assertThat(resume(JOBS, "--failed", alias.resolve("out.ndjson")).err()).contains("different files");
        assertThat(resume(JOBS, "--failed", dangling).err()).contains("is a link to", "does not exist");
        assertThat(out).doesNotExist();
    }

    @Test
    void aBatchBegunByTheLastReleaseIsCheckedCorrectedAndFinished() throws IOException {
        Path stored = Path.of("src/test/resources/batch-1.1.0");
        Path failed = Files.copy(stored.resolve("failed.ndjson"), folder.resolve("failed.ndjson"));
        Files.copy(stored.resolve("out.ndjson"), out);
        Files.copy(stored.resolve("hidden"), folder.resolve(".out.ndjson.jobs"));
        String jobs = Files.readString(stored.resolve("jobs.ndjson"));
        String corrected = jobs.replace("9}", "9,\"size\":8}") + WORD;

        assertThat(resume(jobs.replace("5", "6")).err()).contains("standard input:1 has changed");
        assertThat(resume(corrected, "--failed", failed).err()).startsWith("4 jobs (2 from before), 0 errors");
        assertThat(resume(corrected, "--failed", failed).err()).startsWith("4 jobs (4 from before), 0 errors");
        assertThat(results()).isEqualTo(Run.of(corrected, "run").out());
    }
}
