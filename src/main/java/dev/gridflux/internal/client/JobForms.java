package dev.gridflux.internal.client;

import dev.gridflux.api.EscapeJob;
import dev.gridflux.api.Job;
import dev.gridflux.api.JobException;
import dev.gridflux.api.ReachJob;
import dev.gridflux.api.RoutesJob;
import dev.gridflux.internal.json.CellChanges;
import dev.gridflux.internal.json.HasMembers;
import dev.gridflux.internal.json.Members;
import dev.gridflux.internal.wire.KeptField;
import dev.gridflux.internal.wire.Line;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The forms in which a typed job is sent.
 *
 * @param ofTheMap the members that a kept field's name stands for
 * @param keptName gives the name under which a job {@code keep} keeps its field, or throws a {@link JobException}
 */
public record JobForms(List<String> ofTheMap, Function<byte[], String> keptName) {
    /** With bits, or the name of its kept field. It asks for steps in place of cells. */
    Line shortest(Job<?> job, long number) {
        KeptField kept = keptField(job);
        return Line.of(number, naming(withSteps(kept == null ? withBits(job) : job), kept))
                .naming(kept);
    }

    /** As it is, but with the name of its {@link #keptField} in place of that. */
    public byte[] naming(Job<?> job, @Nullable KeptField kept) {
        if (kept == null) {
            return job.toJson();
        }
        Members named = membersOf(job).filter(name -> !ofTheMap.contains(name)).with("kept", kept.name());
        return (named.get("set") instanceof CellChanges changes ? named.with("set", changes.recent()) : named).toJson();
    }

    /** Null unless the job's field is to be kept. The first job of a field reads it. */
    public @Nullable KeptField keptField(Job<?> job) {
        if (!(membersOf(job).get("kept") instanceof Members.Memo unchanged)) {
            return null;
        }
        CellChanges folded =
                membersOf(job).get("set") instanceof CellChanges changes ? changes.folded() : CellChanges.NONE;
        Members.Memo memo = folded.equals(CellChanges.NONE) ? unchanged : folded.fieldMemo(unchanged);
        Optional<?> field = memo.get(Optional.class, () -> describeField(job, folded.get()));
        return (KeptField) field.orElse(null);
    }

    /** Empty for a field with a fault. Its jobs are sent whole, and so get the error that names it. */
    private Optional<KeptField> describeField(Job<?> job, List<List<Integer>> changes) {
        Members keep = membersOf(withBits(job)).filter(name -> name.equals("problem") || ofTheMap.contains(name));
        for (int from = 0; from < changes.size(); from += CellChanges.MOST_IN_A_JOB) {
            if (from > 0) {
                // With more changes than a job may have, it changes a field that it carries.
                keep = Members.of("escape")
                        .with(
                                "kept",
                                new Members.Json(List.of(keep.with("op", "keep").toJson())));
            }
            keep = keep.with("set", changes.subList(from, Math.min(changes.size(), from + CellChanges.MOST_IN_A_JOB)));
        }
        byte[] json = keep.with("op", "keep").toJson();
        try {
            return Optional.of(new KeptField(keptName.apply(json), Line.of(0, json)));
        } catch (JobException fault) {
            return Optional.empty();
        }
    }

    private static Job<?> withBits(Job<?> job) {
        return job instanceof EscapeJob escape
                ? escape.withBits()
                : job instanceof RoutesJob routes
                        ? routes.withBits()
                        : job instanceof ReachJob reach ? reach.withBits() : job;
    }

    private static Job<?> withSteps(Job<?> job) {
        return job instanceof EscapeJob escape
                ? escape.withSteps()
                : job instanceof RoutesJob routes ? routes.withSteps() : job;
    }

    private static Members membersOf(Job<?> job) {
        return Members.ofJob((HasMembers) job);
    }
}
