package dev.gridflux.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Uses each short command once, so that {@code bin/gridflux} can list the classes that are worth archiving. */
final class TrainingRun {
    private TrainingRun() {}

    /** The one argument is a folder for scratch files. */
    public static void main(String[] args) throws IOException {
        Main.configureLibraries(false);
        Path input = Path.of(args[0], "input");
        for (String problem : List.of("escape", "queens", "wordsearch")) {
            String puzzle = run("", "generate", problem, "--text");
            Files.writeString(input, puzzle);
            run(run(puzzle, "solve", problem), "check", problem, input.toString(), "-");
            String job = run("", "generate", problem);
            run(job, "render");
            run("", "run", Files.writeString(input, job).toString());
        }
        run(run("", "generate", "escape", "--size", "400", "--count", "3"), "run", "--order", "input");
        run("CAT\nOWL\n\ncat\n", "find");
        run("", "count", "4", "4");
    }

    private static String run(String input, String... args) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Terminal terminal =
                new Terminal(new ByteArrayInputStream(input.getBytes(UTF_8)), out, System.err, Map.of(), false);
        if (Main.run(terminal, args) != 0) {
            throw new IllegalStateException(String.join(" ", args) + " failed");
        }
        return out.toString(UTF_8);
    }
}
