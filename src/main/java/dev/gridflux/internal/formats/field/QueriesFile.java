package dev.gridflux.internal.formats.field;

import dev.gridflux.api.ErrorCode;
import dev.gridflux.api.JobException;
import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.json.Output;
import java.util.Iterator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Queries for {@code routes}: the row and column of a start and of a goal on each line, or a Moving AI scenario. */
public record QueriesFile(String name, String text) {
    public static final String SCENARIO_REMARK =
            "The lengths in a .scen file allow diagonal steps and measure distance."
                    + " Add --diagonal for those; these routes take no diagonal step.";

    private static final String GAP = "[\\h,;\"()\\[\\]]";
    private static final String NUMBER = "(\\d{1,9})(?:\\.0*+)?";
    private static final Pattern VERSION = Pattern.compile("(?i)[\\s\"]*+version\\b");
    private static final Pattern SKIPPED = Pattern.compile(GAP + "*+(?:#.*)?");

    /** A heading with x and y would put the column first, so only one that names rows is skipped. */
    private static final Pattern HEADING = Pattern.compile("(?i)(?!.*col.*row.*col.*row)\\W*+(?=\\p{L}).*?row.*");

    private static final Pattern QUERY = Pattern.compile(GAP + "*+" + numbers(4) + GAP + "*+");

    /** A bucket and the map's name; its width and height; x and y of the start and of the goal, from 0; the length. */
    private static final Pattern SCENARIO =
            Pattern.compile(".{1,1000}" + GAP + numbers(6) + GAP + "++[\\d.]++" + GAP + "*+");

    private static String numbers(int count) {
        return NUMBER + (GAP + "++" + NUMBER).repeat(count - 1);
    }

    public boolean isScenario() {
        return VERSION.matcher(text).lookingAt();
    }

    /** The job's {@code queries}, for a field of this size. */
    public Output toJson(long rows, long columns) {
        boolean scenario = isScenario();
        Output json = new Output().raw('[');
        int number = 0;
        for (Iterator<String> lines = text.lines().iterator(); lines.hasNext(); ) {
            String line = lines.next();
            number++;
            boolean mayBeHeading = json.size() == 1 && line.length() < 200;
            if (SKIPPED.matcher(line).matches()
                    || (mayBeHeading
                            && (scenario ? VERSION : HEADING).matcher(line).lookingAt())) {
                continue;
            }
            Matcher parts = (scenario ? SCENARIO : QUERY).matcher(line);
            if (!parts.matches()) {
                throw invalid("line " + number + " is " + Errors.quote(line) + ", but must have "
                        + (scenario
                                ? "the nine columns of a Moving AI scenario"
                                : "four numbers: the row and column of the start, then of the goal"));
            }
            if (scenario && (number(parts, 1) != columns || number(parts, 2) != rows)) {
                throw invalid("line " + number + " is for a map of width " + parts.group(1) + " and height "
                        + parts.group(2) + ", but the field has width " + columns + " and height " + rows);
            }
            json.raw(json.size() == 1 ? "{\"start\":" : ",{\"start\":").raw(cell(parts, scenario, 0));
            json.raw(",\"goal\":").raw(cell(parts, scenario, 2)).raw('}');
        }
        if (json.size() == 1) {
            throw invalid("there are no queries");
        }
        return json.raw(']');
    }

    private static String cell(Matcher parts, boolean scenario, int skipped) {
        return scenario
                ? "[" + (number(parts, skipped + 4) + 1) + "," + (number(parts, skipped + 3) + 1) + "]"
                : "[" + number(parts, skipped + 1) + "," + number(parts, skipped + 2) + "]";
    }

    private static int number(Matcher parts, int group) {
        return Integer.parseInt(parts.group(group));
    }

    private JobException invalid(String message) {
        return JobException.of(ErrorCode.INVALID_JOB, "in " + name + ", " + message);
    }
}
