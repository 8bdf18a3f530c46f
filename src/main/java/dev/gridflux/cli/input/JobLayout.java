package dev.gridflux.cli.input;

import dev.gridflux.internal.json.Bytes;
import dev.gridflux.internal.json.Output;
import java.nio.ByteBuffer;
import java.util.BitSet;

/**
 * Rewrites one job file as NDJSON, a chunk at a time: a pretty-printed job is joined into a line, and an array of jobs
 * is taken apart. Each job keeps the number of the line where it starts, unless an earlier job has that already.
 *
 * <p>It follows brackets and strings only; whatever is broken is passed on, for the pipeline to explain. A line that
 * leaves a bracket open goes on in the next, unless that one starts another job.
 */
public final class JobLayout {
    private final Output out = new Output();
    private long linesIn;
    private long linesOut;
    private long column;
    private boolean afterCr;

    /** Brackets open within the current job. */
    private int depth;

    private boolean inJob;
    private boolean inString;
    private boolean escaped;
    private boolean lineHasText;
    private long jobColumn;
    private byte lastMark;

    /** By depth, whether the open bracket is a square one. */
    private final BitSet isArray = new BitSet();

    /** Whether the job is printed with a line for each value and no indentation, so that columns tell nothing. */
    private boolean unindented;

    /** A bracket was seen where a job should start, and the next character says whether it opens a list of jobs. */
    private boolean maybeList;

    private boolean inList;

    /** What it returns is lent until the next call, as is that of {@link #finish}. */
    public ByteBuffer convert(byte[] chunk, int size) {
        for (int at = 0; at < size; at++) {
            if (inString && !escaped) {
                int plainEnd = Bytes.skipPlain(chunk, at, size);
                out.raw(chunk, at, plainEnd);
                at = plainEnd;
            } else if (at > 0 && chunk[at - 1] == '\n' && !inJob && !inList && !maybeList) {
                at = copyJobLines(chunk, at, size);
            }
            if (at < size) {
                accept(chunk[at]);
            }
        }
        return lend();
    }

    /**
     * The fast path, for NDJSON. A line from one brace to another, with the next line's brace below it, is one job
     * whatever lies between. Returns where such lines end.
     */
    private int copyJobLines(byte[] chunk, int from, int size) {
        int at = from;
        while (chunk[at] == '{') {
            int end = Bytes.skipToControl(chunk, at, size);
            int next = end < size && chunk[end] == '\r' ? end + 2 : end + 1;
            if (next >= size || chunk[end - 1] != '}' || chunk[next - 1] != '\n' || chunk[next] != '{') {
                break;
            }
            startJob();
            out.raw(chunk, at, end);
            lineEnd();
            at = next;
        }
        return at;
    }

    /** What is left at the end of the file. */
    public ByteBuffer finish() {
        boolean unclosed = (inList || maybeList) && !inJob;
        endJob();
        if (unclosed) {
            // The file was cut short. This line gets the error that says so.
            startJob();
            out.raw('[');
            endJob();
        }
        catchUp();
        return lend();
    }

    private ByteBuffer lend() {
        ByteBuffer text = ByteBuffer.wrap(out.reserve(0), 0, out.size());
        out.setSize(0);
        return text;
    }

    private void accept(byte b) {
        boolean secondHalfOfCrLf = afterCr && b == '\n';
        afterCr = b == '\r';
        if (b == '\n' || b == '\r') {
            if (!secondHalfOfCrLf) {
                lineEnd();
            }
            return;
        }
        if (inString) {
            inString = escaped || b != '"';
            escaped = !escaped && b == '\\';
            put(b);
        } else if (b == ' ' || b == '\t' || (!lineHasText && isPartOfBom(b))) {
            column += b < 0 ? 0 : 1;
            if (inJob) {
                out.raw(' ');
            }
        } else {
            if (inJob && !lineHasText && !goesOn(b)) {
                endJob();
            } else if (inJob && !lineHasText) {
                out.raw(' ');
            }
            if (inJob || !isListPunctuation(b)) {
                text(b);
            }
            lineHasText = true;
        }
    }

    /** Whether a line that starts with this character belongs to the job that is open. */
    private boolean goesOn(byte b) {
        if (depth == 1 && lastMark == '{') {
            unindented = column == jobColumn;
        }
        boolean valueMayFollow = ":,[".indexOf(lastMark) >= 0;
        return "\"[]}:,-0123456789".indexOf(b) >= 0
                || (valueMayFollow && (column > jobColumn || (unindented && isArray.get(depth))));
    }

    private void lineEnd() {
        if (inString || depth == 0) {
            endJob();
        }
        linesIn++;
        column = 0;
        lineHasText = false;
    }

    private boolean isListPunctuation(byte b) {
        if (maybeList) {
            maybeList = false;
            inList = b == '{';
            if (b != '{' && b != ']') {
                text((byte) '[');
            }
            return b == ']';
        }
        if (inList) {
            inList = b != ']';
            return b == ']' || b == ',';
        }
        maybeList = b == '[';
        return maybeList;
    }

    private void text(byte b) {
        if (!inJob) {
            startJob();
        }
        if (inList && depth == 0 && (b == ',' || b == ']')) {
            endJob();
            isListPunctuation(b);
            return;
        }
        put(b);
        lastMark = b;
        inString = b == '"';
        if (b == '{' || b == '[') {
            isArray.set(++depth, b == '[');
        } else if ((b == '}' || b == ']') && depth > 0 && --depth == 0 && inList) {
            endJob();
        }
    }

    private void startJob() {
        catchUp();
        inJob = true;
        jobColumn = column;
        unindented = false;
    }

    private void endJob() {
        if (inJob) {
            out.raw('\n');
            linesOut++;
        }
        inJob = false;
        inString = false;
        escaped = false;
        depth = 0;
    }

    private void catchUp() {
        for (; linesOut < linesIn; linesOut++) {
            out.raw('\n');
        }
    }

    private void put(byte b) {
        out.raw((char) (b & 0xFF));
    }

    private boolean isPartOfBom(byte b) {
        return column == 0 && (b == (byte) 0xEF || b == (byte) 0xBB || b == (byte) 0xBF);
    }
}
