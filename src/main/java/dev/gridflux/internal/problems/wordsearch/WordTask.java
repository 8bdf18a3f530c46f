package dev.gridflux.internal.problems.wordsearch;

import dev.gridflux.api.Limits;
import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.JobMember;
import dev.gridflux.internal.formats.JobMembers;
import dev.gridflux.internal.formats.grid.Grid;
import dev.gridflux.internal.formats.words.WordText;
import dev.gridflux.internal.problems.puzzle.Puzzle;
import dev.gridflux.internal.problems.puzzle.Submission;
import dev.gridflux.internal.problems.wordsearch.search.Place;
import dev.gridflux.spi.Deadline;
import java.util.List;
import java.util.function.Supplier;

/** The operation {@code solve}: the cells from one to another, by row and column from the top left. */
record WordTask(Grid grid, Origin origin, int fromRow, int fromColumn, int toRow, int toColumn)
        implements Puzzle<WordAnswer> {

    /** The word takes less than decoding the grid did. */
    static long workingBytes(JobMembers members) {
        return Grid.workingBytes((long) members.sizeBytes("grid") + members.sizeBytes("input"));
    }

    static WordTask read(JobMembers members, Limits limits) {
        Origin origin = Origin.read(members);
        JobMember input = members.inputInPlaceOf("grid", "from", "to");
        if (input != null) {
            WordText text = WordText.read(input.string(), members, limits);
            List<Integer> numbers = text.coordinates();
            Point from = new Point(numbers.get(0), numbers.get(1));
            return of(text.grid(), origin, from, "input", new Point(numbers.get(2), numbers.get(3)), "input");
        }
        JobMember grid = members.required("grid");
        Point from = Point.of(members.required("from"));
        Point to = Point.of(members.required("to"));
        return of(Grid.readUnnumbered(grid, members, limits), origin, from, "from", to, "to");
    }

    static WordTask of(Grid grid, Origin origin, Point from, String fromMember, Point to, String toMember) {
        from.checkInside(grid, "from", fromMember);
        to.checkInside(grid, "to", toMember);
        int across = Math.abs(to.x() - from.x());
        int along = Math.abs(to.y() - from.y());
        if (across != 0 && along != 0 && across != along) {
            throw Errors.invalid(
                    toMember, "from " + from + " and to " + to + " are not on one row, column or diagonal");
        }
        return new WordTask(
                grid, origin, origin.flip(from.y(), grid.rows()), from.x(), origin.flip(to.y(), grid.rows()), to.x());
    }

    Point from() {
        return new Point(fromColumn, origin.flip(fromRow, grid.rows()));
    }

    Point to() {
        return new Point(toColumn, origin.flip(toRow, grid.rows()));
    }

    private int cellCount() {
        return Math.max(Math.abs(toRow - fromRow), Math.abs(toColumn - fromColumn)) + 1;
    }

    @Override
    public WordAnswer solve(Deadline deadline) {
        int cells = cellCount();
        int first = fromRow * grid.columns() + fromColumn;
        int step = Integer.signum(toRow - fromRow) * grid.columns() + Integer.signum(toColumn - fromColumn);
        int length = 0;
        for (int i = 0; i < cells; i++) {
            length += grid.symbol(grid.symbolAt(first + i * step)).length();
        }
        StringBuilder word = new StringBuilder(length);
        for (int i = 0; i < cells; i++) {
            String cell = grid.symbol(grid.symbolAt(first + i * step));
            if (cell.length() == 1) {
                word.append(cell.charAt(0));
            } else {
                word.append(cell);
            }
            if ((i & 0xFFFF) == 0xFFFF) {
                deadline.check();
            }
        }
        return new WordAnswer(word.toString());
    }

    @Override
    public void judge(Submission submission, Supplier<WordAnswer> best) {
        WordChecker.judge(submission, cellCount() == 1, best);
    }

    @Override
    public String draw(WordAnswer answer) {
        WordSearchPicture picture = new WordSearchPicture(grid, origin);
        picture.addFound(
                answer.word(), Place.of(fromRow * grid.columns() + fromColumn, toRow * grid.columns() + toColumn));
        return picture.toSvg();
    }
}
