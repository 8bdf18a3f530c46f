package dev.gridflux.internal.problems.escape.search.cost;

import dev.gridflux.internal.problems.escape.search.cost.Shortcuts.Shortcut;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongBiFunction;
import org.jspecify.annotations.Nullable;

/**
 * The most that {@link Shortcuts} can save a route. A bound of the unchanged map is too high by no more than that, so a search that
 * has found a route looks that much further.
 *
 * @param least what it costs at least, without shortcuts, to go from one spot to another as the search runs
 * @param source null if nothing is known of it
 * @param entry how far {@code least} may be below what a column shows
 */
record Savings(
        List<Shortcut> shortcuts,
        ToLongBiFunction<Spot, Spot> least,
        @Nullable Spot source,
        Spot target,
        long entry) {
    /** No route costs as much, and no sum with it overflows. */
    private static final long MOST = 1L << Units.COST_BITS;

    /** To look at every pair of more would take longer than it spares. */
    private static final int MOST_CHAINED = 100;

    private record Located(Shortcut shortcut, long toTarget, long through) {}

    /** A route can take a shortcut only if the way through that costs less than the route and all its savings together. */
    long onRouteUnder(long cost) {
        List<Located> located = shortcuts.stream()
                .map(this::locate)
                .sorted(Comparator.comparingLong(Located::through))
                .toList();
        int near = 0;
        long saving = 0;
        long total = 0;
        long ofPassages = 0;
        for (int i = 0; i < located.size(); i++) {
            Shortcut next = located.get(i).shortcut;
            total = Math.min(MOST, total + next.saving());
            // A passage may save on the way to another shortcut, and again on the way from it.
            ofPassages = Math.min(MOST, ofPassages + (next.isPassage() ? next.saving() : 0));
            if (located.get(i).through < cost + total + ofPassages) {
                near = i + 1;
                saving = total;
            }
        }
        return near > MOST_CHAINED ? saving : ofBestChain(located.subList(0, near), saving);
    }

    private Located locate(Shortcut shortcut) {
        long toTarget = least.applyAsLong(shortcut.spot(), target);
        return new Located(
                shortcut, toTarget, source == null ? 0 : least.applyAsLong(source, shortcut.spot()) + toTarget);
    }

    /** To go from one shortcut to the next is mostly a detour, which costs more than that one saves. */
    private long ofBestChain(List<Located> near, long total) {
        List<Located> chain = near.stream()
                .sorted(Comparator.comparingLong(Located::toTarget))
                .toList();
        int count = chain.size();
        long[] detours = new long[count * count];
        Arrays.setAll(detours, pair -> {
            Located from = chain.get(pair / count);
            Located to = chain.get(pair % count);
            return least.applyAsLong(from.shortcut.spot(), to.shortcut.spot()) + to.toTarget - from.toTarget;
        });
        long[] gains = new long[count];
        long most = 0;
        boolean grows = true;
        for (int round = 0; grows && round < count && most < total; round++) {
            grows = false;
            for (int from = 0; from < count; from++) {
                long later = 0;
                for (int to = 0; to < count; to++) {
                    later = Math.max(later, to == from ? 0 : gains[to] - detours[from * count + to]);
                }
                long gain = Math.min(total, chain.get(from).shortcut.saving() + later);
                grows |= gain > gains[from];
                gains[from] = gain;
                most = Math.max(most, gain + entry);
            }
        }
        return Math.min(most, total);
    }
}
