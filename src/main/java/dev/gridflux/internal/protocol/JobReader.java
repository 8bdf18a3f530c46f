package dev.gridflux.internal.protocol;

import static java.util.Objects.requireNonNull;

import dev.gridflux.api.ErrorCode;
import dev.gridflux.api.JobException;
import dev.gridflux.api.Limits;
import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.json.MalformedJsonException;
import dev.gridflux.internal.notation.BitRows;
import dev.gridflux.internal.problem.Catalog;
import dev.gridflux.internal.problem.Errors;
import dev.gridflux.internal.problem.Field;
import dev.gridflux.internal.problem.Fields;
import dev.gridflux.internal.problem.Operation;
import dev.gridflux.internal.problem.Problem;
import dev.gridflux.internal.problem.Task;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a job's envelope: everything but its problem's own fields. Holds no state. */
public final class JobReader {
    private static final List<String> ENVELOPE = List.of("problem", "op", "id", "meta", "timeoutMs");

    /** Far more than any job may have, so the fault of a job with more shows among these. */
    private static final int MOST_MEMBERS = 4096;

    private static final int LONGEST_NAME_BYTES = 1024;
    private static final Pattern INTEGER = Pattern.compile("-?\\d+(\\.0+)?");

    private final Catalog catalog;
    private final Limits limits;

    public JobReader(Catalog catalog, Limits limits) {
        this.catalog = catalog;
        this.limits = limits;
    }

    /**
     * Reads a line, or throws a {@link JobException}.
     *
     * @param labelled told the valid labels as soon as they are known, so that a failure can carry them too
     * @param named told the problem likewise
     */
    public Request read(Line line, Consumer<Labels> labelled, Consumer<Problem> named) {
        if (line.isTooLong() || line.size() > limits.maxLineBytes()) {
            throw JobException.of(
                    ErrorCode.TOO_LARGE,
                    "the job is longer than the limit of " + limits.maxLineBytes() + " bytes (maxLineBytes)");
        }
        BitRows rows = line.packRows();
        Request request = rows == null ? null : withBitRows(line, rows, labelled);
        return request != null ? request : request(line, null, labelled, named);
    }

    /** Null unless the problem takes the rows as they are. Any fault is left to the whole text to explain. */
    private @Nullable Request withBitRows(Line line, BitRows rows, Consumer<Labels> labelled) {
        List<Labels> labels = new ArrayList<>(1);
        Request request;
        try {
            request = request(line.withoutRows(), rows, labels::add, same -> {});
        } catch (JobException fault) {
            return null;
        }
        if (!request.problem().takesBitRows(request.fields())) {
            return null;
        }
        labels.forEach(labelled);
        Operation<?> operation = request.operation();
        Operation<Task<?>> withFallback =
                new Operation<>(operation.name(), operation.fields(), operation.workingBytes(), (fields, allowed) -> {
                    try {
                        return request.validate(allowed);
                    } catch (JobException fault) {
                        return request(line, null, same -> {}, same -> {}).validate(allowed);
                    }
                });
        return new Request(request.problem(), withFallback, request.fields(), request.timeout());
    }

    public Request read(Line line, Consumer<Labels> labelled) {
        return read(line, labelled, problem -> {});
    }

    private Request request(Line line, @Nullable BitRows rows, Consumer<Labels> labelled, Consumer<Problem> named) {
        List<JsonValue.Member> members = members(line);
        Fields fields = new Fields(members, rows);
        readLabels(line, fields, labelled);
        if (fields.optional("problem") == null) {
            ControlLines.refuseAsJob(members);
            refuseUnknown(members, everyField(), "any job");
        }
        Problem problem = catalog.problem(name(fields.required("problem")));
        named.accept(problem);
        Field op = fields.optional("op");
        Operation<?> operation = catalog.operation(problem, op == null ? "solve" : name(op));
        // No name is in both lists, so only an unknown or a repeated one makes the counts differ.
        if (fields.count(operation.fields()) + fields.count(ENVELOPE) != members.size()) {
            refuseUnknown(
                    members, operation.fields(), op == null ? problem.name() : problem.name() + " " + operation.name());
        }
        return new Request(problem, operation, fields, timeout(fields.optional("timeoutMs")));
    }

    private List<JsonValue.Member> members(Line line) {
        List<JsonValue.Member> members =
                JsonValue.parseMembers(line.bytes(), line.start(), line.end(), limits.maxDepth(), MOST_MEMBERS);
        if (members != null) {
            return members;
        }
        try {
            JsonValue other = JsonValue.parse(line.bytes(), line.start(), line.end(), limits.maxDepth());
            throw JobException.of(ErrorCode.MALFORMED_JSON, "a job must be one JSON object, not " + other.excerpt());
        } catch (MalformedJsonException e) {
            throw e.isTooDeep()
                    ? JobException.of(ErrorCode.TOO_LARGE, e.getMessage() + " (maxDepth)")
                    : JobException.of(ErrorCode.MALFORMED_JSON, requireNonNull(e.getMessage()));
        }
    }

    private void readLabels(Line line, Fields fields, Consumer<Labels> labelled) {
        Field id = fields.optional("id");
        Field meta = fields.optional("meta");
        JobException idFault = id == null ? null : faultOfId(id);
        byte[] idJson = id == null || idFault != null ? null : id.value().compact();
        byte[] metaJson = meta == null ? null : meta.value().compact(limits.maxMetaBytes());
        labelled.accept(new Labels(line.number(), idJson, metaJson));
        if (idFault != null) {
            throw idFault;
        }
        if (meta != null && metaJson == null) {
            throw Errors.tooLarge(
                    "meta", "meta is longer than the limit of " + limits.maxMetaBytes() + " bytes (maxMetaBytes)");
        }
    }

    private @Nullable JobException faultOfId(Field field) {
        JsonValue id = field.value();
        int most = limits.maxIdChars();
        // No character takes more JSON than an escaped surrogate pair's 12 bytes.
        boolean tooLong = id.length() > most
                && (!id.isString()
                        || id.length() > 12 * most + 2
                        || id.string().codePoints().count() > most);
        if (tooLong && (id.isString() || id.isNumber())) {
            return Errors.tooLarge("id", "id is longer than the limit of " + most + " characters (maxIdChars)");
        }
        boolean valid = id.isString()
                || (id.isNumber()
                        && (id.wholeNumber().isPresent()
                                || INTEGER.matcher(id.toString()).matches()));
        return valid ? null : field.expected("a string or an integer");
    }

    private static String name(Field field) {
        JsonValue value = field.value();
        return value.length() > LONGEST_NAME_BYTES ? value.excerpt() : value.isString() ? value.name() : field.string();
    }

    private List<String> everyField() {
        return catalog.problems().stream()
                .flatMap(problem -> catalog.operations(problem).stream())
                .flatMap(operation -> operation.fields().stream())
                .distinct()
                .toList();
    }

    private static void refuseUnknown(List<JsonValue.Member> members, List<String> own, String owner) {
        long seen = 0;
        for (JsonValue.Member member : members) {
            String name = member.name();
            int index = own.indexOf(name);
            if (index < 0 && (index = ENVELOPE.indexOf(name)) >= 0) {
                index += own.size();
            }
            if (index < 0) {
                List<String> known =
                        Stream.concat(own.stream(), ENVELOPE.stream()).toList();
                throw Errors.invalid(
                        name, Errors.quote(name) + " is not a field of " + owner + Errors.suggestion(name, known));
            }
            if ((seen >> index & 1) != 0) {
                throw Errors.invalid(name, name + " is given twice");
            }
            seen |= 1L << index;
        }
    }

    private Duration timeout(@Nullable Field field) {
        Duration asked = limits.timeout();
        if (field != null) {
            JsonValue value = field.value();
            long millis = value.wholeNumber().orElseGet(() -> isHuge(value) ? Long.MAX_VALUE : 0);
            if (millis < 1) {
                throw field.expected("a whole number of milliseconds, at least 1");
            }
            asked = Duration.ofMillis(millis);
        }
        return asked.compareTo(limits.maxTimeout()) > 0 ? limits.maxTimeout() : asked;
    }

    /** People write "for ever" as a number beyond any long. */
    private static boolean isHuge(JsonValue value) {
        return value.isNumber() && value.length() < LONGEST_NAME_BYTES && Double.parseDouble(value.toString()) > 9e18;
    }
}
