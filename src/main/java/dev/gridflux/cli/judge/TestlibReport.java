package dev.gridflux.cli.judge;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.gridflux.cli.UsageException;
import dev.gridflux.internal.json.Output;
import dev.gridflux.internal.problems.puzzle.Judgement;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** The file in which a testlib checker leaves its message, as text or as XML with the outcome. */
public final class TestlibReport {
    /** Routes and boards start with a number on a line of its own, and reports do not. */
    private static final Pattern ANSWER = Pattern.compile("\\s*-?\\d+ *(\\R|$)");

    private final Path file;
    private final boolean xml;

    /** Judges one submission. */
    public interface Judging {
        Judgement run() throws IOException;
    }

    private TestlibReport(Path file, boolean xml) {
        this.file = file;
        this.xml = xml;
    }

    /** Refuses to overwrite one of {@code inputs}, or the third of three submissions given without {@code --each}. */
    public static TestlibReport at(String name, boolean xml, List<String> inputs) throws IOException {
        Path file = Path.of(name);
        if (Files.isRegularFile(file) && (isOneOf(file, inputs) || holdsAnAnswer(file))) {
            throw new UsageException("REPORT " + name + " holds a puzzle or an answer, and would be overwritten;"
                    + " to judge several submissions, add --each");
        }
        return new TestlibReport(file, xml);
    }

    private static boolean isOneOf(Path file, List<String> others) throws IOException {
        for (String other : others) {
            if (Files.exists(Path.of(other)) && Files.isSameFile(file, Path.of(other))) {
                return true;
            }
        }
        return false;
    }

    private static boolean holdsAnAnswer(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return ANSWER.matcher(new String(in.readNBytes(64), ISO_8859_1)).lookingAt();
        }
    }

    /** Writes the verdict, or else the failure, so that an earlier test's report is never left in place. */
    public Judgement record(Judging judging) throws IOException {
        Judgement judgement;
        try {
            judgement = judging.run();
        } catch (IOException | RuntimeException | VirtualMachineError failure) {
            write("fail", "failed: " + failure.getMessage());
            throw failure;
        }
        String outcome = switch (judgement.kind()) {
            case ACCEPTED -> "accepted";
            case WRONG -> "wrong-answer";
            case MALFORMED -> "presentation-error";
        };
        write(outcome, judgement.text().finish(new Output()).toString().strip());
        return judgement;
    }

    private void write(String outcome, String message) throws IOException {
        String text = xml
                ? "<?xml version=\"1.0\" encoding=\"UTF-8\"?><result outcome = \"" + outcome + "\">" + escape(message)
                        + "</result>"
                : message;
        try (OutputStream out = new FileOutputStream(file.toFile())) {
            out.write((text + "\n").getBytes(UTF_8));
        }
    }

    /** Gives ASCII, since a judge may take the file for testlib's windows-1251 without reading its first line. */
    private static String escape(String message) {
        return message.replaceAll("[\\p{Cc}\\p{Cs}\\p{Cn}]", "?")
                .codePoints()
                .mapToObj(c -> c > '~' || "<>&".indexOf(c) >= 0 ? "&#" + c + ";" : Character.toString(c))
                .collect(joining());
    }
}
