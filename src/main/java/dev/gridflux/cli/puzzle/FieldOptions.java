package dev.gridflux.cli.puzzle;

import static java.util.Objects.requireNonNull;

import dev.gridflux.cli.Terminal;
import dev.gridflux.cli.UsageException;
import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.field.FieldPicture;
import dev.gridflux.internal.formats.field.QueriesFile;
import dev.gridflux.internal.formats.field.SavedField;
import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.json.Members;
import dev.gridflux.internal.json.Output;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What a saved field does not say. Each option wins over what the file does say. */
public final class FieldOptions {
    private static final Pattern COST = Pattern.compile(" *+(\\S+) *= *+(\\d{1,9}) *+");
    private static final Pattern CELL = Pattern.compile("[(\\[ ]*+(\\d{1,9})[, ]++(\\d{1,9})[)\\] ]*+");

    @Option(names = "--start", paramLabel = "ROW,COLUMN", description = "escape: the start, from 1,1 at the top left.")
    private @Nullable String start;

    @Option(names = "--goal", paramLabel = "ROW,COLUMN", description = "escape: the goal.")
    private @Nullable String goal;

    @Option(names = "--moves", paramLabel = "LIST", description = "escape: special moves, as in '2S 1V,2S 1E'.")
    private @Nullable String moves;

    @Option(
            names = "--blocked",
            paramLabel = "CHARACTERS",
            description = "escape: the blocked characters, or whole cells as in 17,-1; all others are free.")
    private @Nullable String blocked;

    @Option(
            names = "--queries",
            paramLabel = "FILE",
            description = "escape: a route for each line ROW COLUMN ROW COLUMN, or of a Moving AI .scen.")
    private @Nullable String queries;

    @Option(names = "--diagonal", description = "escape: also diagonal steps, which cut no corner.")
    private boolean diagonal;

    @Option(
            names = "--costs",
            paramLabel = "LIST",
            description =
                    "escape: what entering a character's cells costs, as in '~=5,w=2'; or numbers, if each cell is its cost.")
    private @Nullable String costs;

    @Option(names = "--nearest", description = "escape: if the goal cannot be reached, ends as near to it as it can.")
    private boolean nearest;

    @Option(
            names = "--size",
            paramLabel = "N",
            description = "escape: the side of a square unit, placed by its top left cell.")
    private @Nullable Integer size;

    @Option(
            names = "--threshold",
            paramLabel = "N",
            description = "escape: a picture's greys below this, of 255, are blocked.")
    private @Nullable Integer threshold;

    FieldPicture.Choices pictureChoices(PuzzleFile file, int maxCells) throws IOException {
        if (threshold != null && (threshold < 1 || threshold > 255 || !file.isPicture())) {
            throw new UsageException("--threshold is for a picture, and must be from 1 to 255");
        }
        List<List<Integer>> ends = new ArrayList<>();
        Stream.ofNullable(start).forEach(given -> ends.add(cell("--start", given)));
        Stream.ofNullable(goal).forEach(given -> ends.add(cell("--goal", given)));
        return new FieldPicture.Choices(maxCells, threshold, ends.isEmpty() && queries == null ? null : ends);
    }

    public boolean isGiven() {
        return diagonal
                || nearest
                || Stream.of(start, goal, moves, blocked, queries, costs, threshold, size)
                        .anyMatch(Objects::nonNull);
    }

    /** Refuses these options for any other problem. */
    public void requireSuited(String problem) {
        if (isGiven() && !problem.equals("escape")) {
            throw new UsageException(
                    "--start, --goal, --moves and the other options of escape do not apply to " + problem);
        }
    }

    /** {@code reader} gives the result of a job's {@code read}. */
    public Members addTo(Members saved, Function<Members, JsonValue> reader, Terminal terminal) throws IOException {
        if (queries != null && (start != null || goal != null)) {
            throw new UsageException("--queries gives every start and goal, so --start and --goal do not apply");
        }
        if (blocked == null
                && costs == null
                && saved.get("input") instanceof String text
                && SavedField.hasWater(text)) {
            terminal.err()
                    .println("This map has water (W), which is blocked, so no route starts or ends on it."
                            + " Add --blocked '@OT' to open it, or --blocked '@OT.GS' to keep to it.");
        }
        Members job = blocked == null ? saved : saved.with("blocked", blocked);
        job = start == null ? job : job.with("start", cell("--start", start));
        job = goal == null ? job : job.with("goal", cell("--goal", goal));
        job = costs == null
                ? job
                : job.with("costs", costs.strip().equalsIgnoreCase("numbers") ? "numbers" : costs(costs));
        if (moves != null || queries != null) {
            // A text holds its own moves and hides its size, so it is read first.
            JsonValue read = reader.apply(job);
            job = job.without("input", "blocked", "costs").withAll(read);
            job = moves == null ? job : job.with("moves", moves(moves));
            job = queries == null ? job : withQueries(job, read, PuzzleFile.read(terminal, queries), terminal);
        }
        job = nearest ? job.with("nearest", true) : job;
        job = size == null ? job : job.with("size", size);
        return diagonal ? job.with("diagonal", true) : job;
    }

    private static Map<String, Integer> costs(String list) {
        Map<String, Integer> byCharacter = new LinkedHashMap<>();
        for (String entry : list.split(",", -1)) {
            Matcher parts = COST.matcher(entry);
            if (!parts.matches() || byCharacter.put(parts.group(1), Integer.parseInt(parts.group(2))) != null) {
                throw new UsageException(
                        "--costs must give each character's cost once, like '~=5,w=2', or be numbers, not "
                                + Errors.quote(list));
            }
        }
        return byCharacter;
    }

    private static List<Integer> cell(String option, String value) {
        Matcher cell = CELL.matcher(value);
        if (!cell.matches()) {
            throw new UsageException(option + " must be a row and a column, like 2,3, not " + Errors.quote(value));
        }
        return List.of(Integer.parseInt(cell.group(1)), Integer.parseInt(cell.group(2)));
    }

    private static List<String> moves(String list) {
        return Stream.of(list.split("[,;]", -1)).filter(move -> !move.isBlank()).toList();
    }

    private Members withQueries(Members job, JsonValue read, PuzzleFile file, Terminal terminal) throws IOException {
        QueriesFile queries = new QueriesFile(file.name(), file.text());
        JsonValue grid = requireNonNull(read.toMap().get("grid"));
        Output json = grid.isArray()
                ? queries.toJson(count(grid), count(grid.elements().iterator().next()))
                : queries.toJson(size(grid, "rows"), size(grid, "columns"));
        if (queries.isScenario() && !diagonal) {
            terminal.err().println(QueriesFile.SCENARIO_REMARK);
        }
        return job.without("start", "goal", "goals")
                .with("op", "routes")
                .with("queries", new Members.Json(List.of(json.take())));
    }

    /** The rows of a grid, or the cells of a row. */
    private static long count(JsonValue parts) {
        return StreamSupport.stream(parts.elements().spliterator(), false).count();
    }

    private static long size(JsonValue bits, String name) {
        return requireNonNull(bits.toMap().get(name)).wholeNumber().orElseThrow();
    }
}
