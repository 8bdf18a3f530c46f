package dev.gridflux.internal.json;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The changes of a typed job, as a list that shares all but its newest entry with the job that it was made from. So many at a time
 * are <i>folded</i>: on a kept field those belong to a new field, and only the recent ones travel with each job.
 *
 * <p>An entry is a row, a column and a cost. It is immutable, but for what it remembers having worked out.
 */
public final class CellChanges implements Supplier<List<List<Integer>>> {
    public static final CellChanges NONE = new CellChanges(null, List.of(), null, 0, 0);

    public static final int MOST_IN_A_JOB = 100_000;

    /** More would slow each job, and fewer would lose a field's tables too often. */
    private static final int MOST_RECENT = 256;

    private final @Nullable CellChanges earlier;
    private final List<List<Integer>> entries;

    /** The folded changes before these, or null if these are folded themselves. */
    private final @Nullable CellChanges base;

    private final int recentCount;

    /** How many more entries may come before those that lost to a later one are dropped. */
    private final int untilSweep;

    @GuardedBy("this")
    private @Nullable CellChanges asFolded;

    @GuardedBy("this")
    private Members.@Nullable Memo ofUnchangedField;

    @GuardedBy("this")
    private Members.Memo ofField = new Members.Memo();

    private CellChanges(
            @Nullable CellChanges earlier,
            List<List<Integer>> entries,
            @Nullable CellChanges base,
            int recentCount,
            int untilSweep) {
        this.earlier = earlier;
        this.entries = entries;
        this.base = base;
        this.recentCount = recentCount;
        this.untilSweep = untilSweep;
    }

    public CellChanges with(int row, int column, int cost) {
        CellChanges from = recentCount == MOST_RECENT ? fold() : this;
        return new CellChanges(
                from, List.of(List.of(row, column, cost)), from.folded(), from.recentCount + 1, from.untilSweep - 1);
    }

    /** A sweep comes only when the entries have doubled, so a change takes about constant time. */
    private synchronized CellChanges fold() {
        if (asFolded == null) {
            List<List<Integer>> swept = untilSweep > 0 ? List.of() : get();
            asFolded =
                    new CellChanges(untilSweep > 0 ? this : null, swept, null, 0, Math.max(untilSweep, swept.size()));
        }
        return asFolded;
    }

    public CellChanges folded() {
        return base == null ? this : base;
    }

    /** Stands for the field with these folded changes, where {@code unchanged} stands for that without them. */
    public synchronized Members.Memo fieldMemo(Members.Memo unchanged) {
        if (!unchanged.equals(ofUnchangedField)) {
            ofUnchangedField = unchanged;
            ofField = new Members.Memo();
        }
        return ofField;
    }

    /** The entries that are not folded, oldest first. */
    public List<List<Integer>> recent() {
        Deque<List<Integer>> recent = new ArrayDeque<>(recentCount);
        for (CellChanges part = this; part != null && part.recentCount > 0; part = part.earlier) {
            recent.addFirst(part.entries.get(0));
        }
        return List.copyOf(recent);
    }

    /** The newest entry of each cell. */
    @Override
    public List<List<Integer>> get() {
        Map<Long, List<Integer>> byCell = new TreeMap<>();
        for (CellChanges part = this; part != null; part = part.earlier) {
            part.entries.forEach(entry -> byCell.putIfAbsent(((long) entry.get(0) << 32) + entry.get(1), entry));
        }
        return List.copyOf(byCell.values());
    }
}
