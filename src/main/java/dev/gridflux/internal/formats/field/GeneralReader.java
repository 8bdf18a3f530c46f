package dev.gridflux.internal.formats.field;

import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.JobMember;
import dev.gridflux.internal.formats.JobMembers;
import dev.gridflux.internal.formats.field.Legend.Meaning;
import dev.gridflux.internal.formats.grid.Decorations;
import dev.gridflux.internal.formats.grid.Grid;
import dev.gridflux.internal.formats.grid.GridMember;
import dev.gridflux.internal.notation.CellPacker;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads a field in any form that people write, and explains what is wrong with one. Takes what no fast path does. */
final class GeneralReader {
    private static final Pattern DOCUMENT =
            Pattern.compile("[\\s\\uFEFF]*+(?:(<\\??\\w++\\h++\\w++=[\"'])|\\{\\s*+\"\\w++\"\\s*+:)");

    private GeneralReader() {}

    /** Returns the text, unless it is a map editor's own file. */
    static String requireNoDocument(String text, String memberName) {
        Matcher document = DOCUMENT.matcher(text);
        if (document.lookingAt()) {
            throw Errors.invalid(
                    memberName,
                    "the text is " + (document.group(1) != null ? "an XML document" : "a JSON object")
                            + ", and no grid; from a map editor such as Tiled, export one layer as CSV");
        }
        return text;
    }

    static EscapeInput read(JobMembers members, Limits limits) {
        Legend legend = Legend.of(members);
        JobMember input = members.optional("input");
        if (input != null) {
            String text = SavedField.withoutTitle(requireNoDocument(input.string(), input.name()), legend);
            return SavedField.read(text, legend.forDrawnWalls(text), members, limits);
        }
        JobMember source = members.required("grid");
        Grid plain = legend.leavesOthersFree() ? null : Grid.readIfPlain(source, limits);
        EscapeInput field = plain != null && isPlain(plain, legend)
                ? GridCells.toField(plain, legend, source.name())
                : readRows(source, legend, members, limits);
        return field.withMoves(EscapeReader.moves(members));
    }

    private static EscapeInput readRows(JobMember source, Legend given, JobMembers members, Limits limits) {
        GridMember member = GridMember.of(source);
        String text = member.text();
        String name = source.name();
        if (text == null) {
            return GridCells.toField(member.read(given.kind(), members, limits), given, name);
        }
        Legend legend = given.forDrawnWalls(requireNoDocument(text, name));
        String rows = SpacesAsCells.mark(
                undecorated(text, legend, name, members), legend, member.isArray(), false, name, members);
        return GridCells.toField(Grid.parse(rows, name, limits), legend, name);
    }

    /**
     * Where free cells show, or have costs, single spaces between cells are separators. A character without a meaning, here
     * or in a matrix of 0 and 1, is left to the reader of rows, since it may be a drawn wall.
     */
    private static boolean isPlain(Grid grid, Legend legend) {
        List<String> cells =
                IntStream.range(0, grid.symbolCount()).mapToObj(grid::symbol).toList();
        return (!legend.costs().isEmpty() || cells.stream().anyMatch(CellPacker.FREE_CELLS::contains))
                && cells.stream().allMatch(cell -> cell.equals("1") || legend.meaningOf(cell) != Meaning.UNKNOWN);
    }

    /** Walls that are drawn with the characters of a table are no table. */
    static String undecorated(String text, Legend legend, String memberName, JobMembers members) {
        return legend.looksLikeDecoration() ? text : Decorations.remove(text, memberName, legend.kind(), members);
    }

    /** Enough to read the field and to hold it. */
    static long workingBytes(JobMembers members) {
        long size = Math.max(members.sizeBytes("input"), members.sizeBytes("grid"));
        return Grid.workingBytes(size) + 2 * size;
    }
}
