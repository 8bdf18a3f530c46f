package dev.gridflux.internal.problems.escape;

import dev.gridflux.internal.formats.JobMember;
import dev.gridflux.internal.formats.JobMembers;
import dev.gridflux.internal.formats.field.BitGrid;
import dev.gridflux.internal.formats.field.Span;
import dev.gridflux.internal.problems.escape.route.PathForm;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * The members of an escape job. Each operation takes those of some roles, so the library and a kept field's name follow from
 * this table, and the schema is tested against it.
 */
public final class EscapeMembers {
    enum Role {
        /** What a kept field's name stands for. {@link EscapeReader} reads these together. */
        MAP,

        /** Stands in for all of the map. */
        NAME,

        /** Of one query, and of each in {@code queries}. */
        END,

        /** Changes the map: for all queries of a job, or to keep it anew. */
        CHANGE,
        /** Of all queries of a job. */
        QUERY,
        /** Of the operation {@code reach} alone. */
        REACH,

        /** Many queries. */
        LIST,

        /** Where routes end, and how they are written. */
        OUTPUT
    }

    /** {@code reader} takes the member and the grid that numbers the job's cells. */
    record EscapeMember<T>(String name, Role role, BiFunction<JobMember, BitGrid, T> reader) {
        /** Null if the job leaves it out. */
        @Nullable
        T read(JobMembers members, BitGrid grid) {
            JobMember given = members.optional(name);
            return given == null ? null : reader.apply(given, grid);
        }
    }

    private static final List<EscapeMember<?>> ALL = new ArrayList<>();

    static {
        for (String name : List.of("grid", "moves", "input", "blocked", "diagonal", "costs")) {
            member(name, Role.MAP, (given, grid) -> given);
        }
        member("kept", Role.NAME, (given, grid) -> given);
    }

    static final EscapeMember<Span> START = member("start", Role.END, CellMembers::cell);
    static final EscapeMember<Span> GOAL = member("goal", Role.END, CellMembers::cell);
    static final EscapeMember<List<Span>> GOALS = member("goals", Role.END, CellMembers::goals);
    static final EscapeMember<int[]> AVOID = member("avoid", Role.QUERY, CellMembers::cells);
    static final EscapeMember<int[]> SET = member("set", Role.CHANGE, CellMembers::changes);
    static final EscapeMember<Integer> SIZE = member("size", Role.QUERY, (given, grid) -> given.integer(1, 64));
    static final EscapeMember<Boolean> NEAREST = member("nearest", Role.OUTPUT, (given, grid) -> given.bool());
    static final EscapeMember<Double> MAX_COST =
            member("maxCost", Role.REACH, (given, grid) -> ReachQuery.readMaxCost(given));
    static final EscapeMember<Boolean> DISTANCES = member("distances", Role.REACH, (given, grid) -> given.bool());
    static final EscapeMember<JobMember> QUERIES = member("queries", Role.LIST, (given, grid) -> given);
    static final EscapeMember<PathForm> PATH = member("path", Role.OUTPUT, (given, grid) -> PathForm.read(given));

    public static final List<String> OF_THE_MAP = names(Role.MAP);
    static final List<String> OF_ONE_QUERY = names(Role.END);

    private EscapeMembers() {}

    private static <T> EscapeMember<T> member(String name, Role role, BiFunction<JobMember, BitGrid, T> reader) {
        EscapeMember<T> member = new EscapeMember<>(name, role, reader);
        ALL.add(member);
        return member;
    }

    static List<String> names(Role... roles) {
        List<String> names = new ArrayList<>();
        for (EscapeMember<?> member : ALL) {
            if (List.of(roles).contains(member.role)) {
                names.add(member.name);
            }
        }
        return List.copyOf(names);
    }
}
