package dev.gridflux.internal.client;

import dev.gridflux.api.JobException;
import dev.gridflux.internal.json.Bytes;
import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.json.Members;
import dev.gridflux.internal.wire.KeptField;
import dev.gridflux.internal.wire.Line;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The fields that the lines of a batch have kept so far, for the jobs that miss them. Any thread may call it. */
public final class KeepLines {
    private static final long OVERHEAD_BYTES = 256;

    private final Function<byte[], String> keptName;
    private final long maxBytes;
    private final Map<String, KeptField> byName = new ConcurrentHashMap<>();

    /** A field that was kept twice is here twice, and stays until the later is forgotten. */
    private final Queue<KeptField> byAge = new ConcurrentLinkedQueue<>();

    private final AtomicLong bytes = new AtomicLong();

    /**
     * @param keptName gives the name under which a job {@code keep} keeps its field, or throws a {@link JobException}
     * @param maxBytes beyond this, the oldest are forgotten
     */
    public KeepLines(Function<byte[], String> keptName, long maxBytes) {
        this.keptName = keptName;
        this.maxBytes = maxBytes;
    }

    /** Remembers a copy of the line's valid {@code keep} job, if it is one or carries one. That takes as long as reading it. */
    public void note(Line line) {
        if (!hasOp(line.bytes(), line.start(), line.end())) {
            return;
        }
        JsonValue kept = line.member("kept");
        if (kept != null && kept.isObject()) {
            noteJob(new Line(0, line.bytes(), kept.start(), kept.end()));
        }
        noteJob(line);
    }

    private void noteJob(Line line) {
        JsonValue op = line.member("op");
        if (op == null || !op.toString().equalsIgnoreCase("\"keep\"")) {
            return;
        }
        KeptField base = namedBy(line);
        Line whole = base == null ? line : base.carriedBy(line);
        KeptField field = fieldOf(Arrays.copyOfRange(whole.bytes(), whole.start(), whole.end()));
        if (field != null) {
            KeptField merged = base == null ? null : fieldOf(withMoreChanges(base.keepJob(), line));
            // One job may have too many changes, or lack the costs that a change gave the field and a later one undid.
            add(merged != null && merged.name().equals(field.name()) ? merged : field);
        }
    }

    /** One job for a field and the changes to it, so that a long chain of changed fields does not nest. */
    private static byte[] withMoreChanges(Line first, Line second) {
        List<JsonValue> changes = new ArrayList<>();
        for (Line job : List.of(first, second)) {
            JsonValue set = job.member("set");
            if (set != null && set.isArray()) {
                set.elements().forEach(changes::add);
            }
        }
        return Members.of("escape")
                .withAll(JsonValue.parse(first.toByteArray()))
                .with("set", changes)
                .toJson();
    }

    private @Nullable KeptField fieldOf(byte[] keepJob) {
        try {
            return new KeptField(keptName.apply(keepJob), Line.of(0, keepJob));
        } catch (JobException invalid) {
            // Its own result says why.
            return null;
        }
    }

    /** The field that a job names, if it is remembered. */
    public @Nullable KeptField namedBy(Line job) {
        JsonValue name = byName.isEmpty() ? null : job.member("kept");
        return name != null && name.isString() ? byName.get(name.string()) : null;
    }

    private static boolean hasOp(byte[] json, int from, int to) {
        for (int at = from + 1; (at = Bytes.indexOf(json, at + 1, to - 1, 'p')) >= 0; ) {
            if (json[at - 1] == 'o' && json[at - 2] == '"' && json[at + 1] == '"') {
                return true;
            }
        }
        return false;
    }

    private void add(KeptField field) {
        for (KeptField oldest; bytes.get() + bytesOf(field) > maxBytes && (oldest = byAge.poll()) != null; ) {
            byName.remove(oldest.name(), oldest);
            bytes.addAndGet(-bytesOf(oldest));
        }
        bytes.addAndGet(bytesOf(field));
        byName.put(field.name(), field);
        byAge.add(field);
    }

    private static long bytesOf(KeptField field) {
        return OVERHEAD_BYTES + field.keepJob().size();
    }
}
