package dev.gridflux.internal.wire;

import static java.util.Objects.requireNonNull;

import dev.gridflux.api.ErrorCode;
import dev.gridflux.api.JobException;
import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.JobMember;
import dev.gridflux.internal.formats.JobMembers;
import dev.gridflux.internal.formats.KeptStore;
import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.json.MalformedJsonException;
import dev.gridflux.internal.problems.Catalog;
import dev.gridflux.internal.problems.Operation;
import dev.gridflux.internal.problems.Problem;
import java.time.Duration;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a job's envelope: everything but its problem's own members. Holds no state. */
public final class JobReader {

    /** Far more than any job may have, so the fault of a job with more shows among these. */
    private static final int MOST_MEMBERS = 4096;

    private static final int LONGEST_NAME_BYTES = 1024;
    private static final Pattern INTEGER = Pattern.compile("-?\\d+(\\.0+)?");

    private final Catalog catalog;
    private final Limits limits;

    /** The names that a job of each operation may have. */
    private final IdentityHashMap<Operation<?>, Set<String>> names = new IdentityHashMap<>();

    public JobReader(Catalog catalog, Limits limits) {
        this.catalog = catalog;
        this.limits = limits;
        for (Problem problem : catalog.problems()) {
            catalog.operations(problem)
                    .forEach(operation -> names.put(operation, withEnvelope(operation.members().stream())));
        }
    }

    /** Reads a job that belongs to no stream and to no budget, or throws a {@link JobException}. */
    public Envelope read(byte[] job) {
        return read(Line.of(0, job), Labels.ofLine(0), bytes -> {}, KeptStore.NONE);
    }

    /**
     * Reads a line, or throws a {@link JobException}.
     *
     * @param labels is filled in
     * @param memory takes the job's {@linkplain JobMembers#claim claims}
     */
    public Envelope read(Line line, Labels labels, LongConsumer memory, KeptStore store) {
        if (line.isTooLong() || line.size() > limits.maxLineBytes()) {
            throw JobException.of(
                    ErrorCode.TOO_LARGE,
                    "the job is longer than the limit of " + limits.maxLineBytes() + " bytes (maxLineBytes)");
        }
        List<JsonValue.Member> members = members(line);
        JobMembers jobMembers = new JobMembers(members, memory, store);
        readLabels(jobMembers, labels);
        JobMember named = jobMembers.optional("problem");
        if (named == null) {
            ControlLines.refuseAsJob(members);

            jobMembers.requireOnly(withEnvelope(everyMember()), "any job");
        }
        Problem problem = catalog.problem(name(named != null ? named : jobMembers.required("problem")));
        labels.problem = problem.name();
        JobMember op = jobMembers.optional("op");
        Operation<?> operation = catalog.operation(problem, op == null ? "solve" : name(op));
        jobMembers.requireOnly(
                requireNonNull(names.get(operation)),
                op == null ? problem.name() : problem.name() + " " + operation.name());
        return new Envelope(operation, jobMembers, timeout(jobMembers.optional("timeoutMs")));
    }

    private static Set<String> withEnvelope(Stream<String> own) {
        return new LinkedHashSet<>(Stream.concat(Problem.ENVELOPE.stream(), own).toList());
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

    private void readLabels(JobMembers jobMembers, Labels labels) {
        JobMember id = jobMembers.optional("id");
        JobMember meta = jobMembers.optional("meta");
        JobException idFault = id == null ? null : faultOfId(id);
        labels.id = id == null || idFault != null ? null : id.value().compact();
        labels.meta = meta == null ? null : meta.value().compact(limits.maxMetaBytes());

        if (idFault != null) {
            throw idFault;
        }
        if (meta != null && labels.meta == null) {
            throw Errors.tooLarge(
                    "meta", "meta is longer than the limit of " + limits.maxMetaBytes() + " bytes (maxMetaBytes)");
        }
    }

    private @Nullable JobException faultOfId(JobMember member) {
        JsonValue id = member.value();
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
        return valid ? null : member.expected("a string or an integer");
    }

    private static String name(JobMember member) {
        JsonValue value = member.value();
        return value.length() > LONGEST_NAME_BYTES
                ? value.excerpt()
                : value.isString() ? value.name() : member.string();
    }

    private Stream<String> everyMember() {
        return catalog.problems().stream()
                .flatMap(problem -> catalog.operations(problem).stream())
                .flatMap(operation -> operation.members().stream());
    }

    private Duration timeout(@Nullable JobMember member) {
        Duration asked = limits.timeout();
        if (member != null) {
            JsonValue value = member.value();
            long millis = value.wholeNumber().orElseGet(() -> isHuge(value) ? Long.MAX_VALUE : 0);
            if (millis < 1) {
                throw member.expected("a whole number of milliseconds, at least 1");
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
