package dev.gridflux.internal.wire;

import dev.gridflux.api.JobException;
import dev.gridflux.internal.json.Bytes;
import dev.gridflux.internal.json.JsonValue;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One line of a stream, without its line end or a BOM: a view of an array that must not change. */
public final class Line {
    private static final byte[] NOTHING = {};

    private final long number;
    private final int size;
    private byte[] bytes;
    private int start;
    private boolean ownsArray;
    private boolean tooLong;
    private @Nullable SpilledLine spilled;
    private @Nullable KeptField field;
    private volatile @Nullable JobException refusal;

    /** Files get concatenated, so any line may start with a BOM. */
    public Line(long number, byte[] bytes, int from, int to) {
        this.number = number;
        this.bytes = bytes;
        start = Bytes.skipBom(bytes, from, to);
        size = to - start;
    }

    public static Line of(long number, byte[] bytes) {
        return new Line(number, bytes, 0, bytes.length);
    }

    static Line owning(long number, byte[] array, int size) {
        Line line = new Line(number, array, 0, size);
        line.ownsArray = true;
        return line;
    }

    static Line tooLong(long number, @Nullable SpilledLine spilled) {
        Line line = of(number, NOTHING);
        line.tooLong = true;
        line.spilled = spilled;
        return line;
    }

    /** From 1; or 0 if the line belongs to no stream. */
    public long number() {
        return number;
    }

    public byte[] bytes() {
        return bytes;
    }

    public int start() {
        return start;
    }

    public int end() {
        return start + size;
    }

    public int size() {
        return size;
    }

    /** Whether the line was past its framer's limit, and so is empty here. */
    public boolean isTooLong() {
        return tooLong;
    }

    /** Where a line past the limit is, if it was kept at all. The caller closes it. */
    public @Nullable SpilledLine spilled() {
        return spilled;
    }

    /** The first member of this name, if the line starts as an object. */
    public @Nullable JsonValue member(String name) {
        return JsonValue.findMember(bytes, start, end(), name);
    }

    public boolean isBlank() {
        return Bytes.skipSpace(bytes, start, end()) == end() && !tooLong && refusal == null;
    }

    /** Makes this error the job's result, unless it has one already. Any thread may call it. */
    public Line refuse(JobException error) {
        refusal = error;
        return this;
    }

    public @Nullable JobException refusal() {
        return refusal;
    }

    /** Notes the kept field that the job names, for whoever finds that its solver lacks it. */
    public Line naming(@Nullable KeptField kept) {
        field = kept;
        return this;
    }

    public @Nullable KeptField field() {
        return field;
    }

    /** The same job under this number, for an engine, which may then move it but not take its array. */
    public Line view(long newNumber) {
        Line view = new Line(newNumber, bytes, start, end()).naming(field);
        JobException error = refusal;
        return error == null ? view : view.refuse(error);
    }

    /** Whether the array came from the framer's pool and holds no other line, so that it can go back. */
    public boolean ownsArray() {
        return ownsArray;
    }

    /** Moves to an array of its own, so that a line which waits does not keep its whole chunk alive. */
    public void detach() {
        if (!ownsArray && size < bytes.length - bytes.length / 8) {
            bytes = toByteArray();
            start = 0;
        }
    }

    public byte[] toByteArray() {
        return size == bytes.length ? bytes : Arrays.copyOfRange(bytes, start, end());
    }

    /** A copy that ends with a line feed. */
    public byte[] withLineEnd() {
        byte[] copy = Arrays.copyOfRange(bytes, start, end() + 1);
        copy[size] = '\n';
        return copy;
    }
}
