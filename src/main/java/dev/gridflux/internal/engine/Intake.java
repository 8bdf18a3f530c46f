package dev.gridflux.internal.engine;

import dev.gridflux.internal.engine.share.Budget;
import dev.gridflux.internal.engine.share.Lane;
import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.wire.ControlLines;
import dev.gridflux.internal.wire.End;
import dev.gridflux.internal.wire.Framer;
import dev.gridflux.internal.wire.Framing;
import dev.gridflux.internal.wire.Hello;
import dev.gridflux.internal.wire.Line;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A stream's way in: chunks become lines, and lines batches. The next chunk is asked for only when everything so far
 * has its memory. It belongs to the stream's loop.
 *
 * <p>Events in: what its {@link Inlet} gives, {@link #stop} and {@link #tick}. Events out: {@link IntakeEvents}.
 */
final class Intake {
    private static final int MAX_JOBS_PER_BATCH = 256;

    /** A batch takes this part of the free room at most, so that a client which then stalls holds little of it. */
    private static final int BATCHES_PER_FREE_BYTES = 16;

    /**
     * A stream's <i>window</i>: what it may hold of each lane. More gains no speed, and must all be read by its client
     * before a drain can end.
     */
    private static final long SMALL_WINDOW_BYTES_PER_SLOT = 512 * 1024;

    private static final long LINES_WINDOW_BYTES_PER_SLOT = 4 << 20;

    /** Why the stream takes no more jobs. */
    record Ending(String reason, @Nullable String message) {}

    interface IntakeEvents {
        /** The first line is accepted. {@code hello} is null if that is a job. */
        void opened(@Nullable Hello hello);

        /** The lines have their memory. */
        void admitted(List<Line> lines, Lane.Reservation memory, long waitingSinceNanos);

        void cancelled(long line);

        /** It will admit nothing more. */
        void finished();
    }

    /** The batches that were admitted and are not yet delivered. */
    interface OpenBatches {
        int size();

        /** Whether a new batch of such lines would wait for no other, and so may use a {@link Lane}'s main part. */
        boolean wouldBeFirst(boolean longLines);
    }

    private final Engine engine;
    private final Peer peer;
    private final StreamShare share;
    private final OpenBatches batches;
    private final IntakeEvents events;
    private final ArrivingLine arriving;
    private final Framing framing;
    private final Framer framer;
    private final Lane.Reservation smallLines;
    private final Lane.Reservation longLines;

    /** These two are set before the stream starts. */
    private volatile @Nullable Inlet<?> inlet;

    private volatile boolean framesBytes;

    private Iterator<Line> given = Collections.emptyIterator();
    private @Nullable Line putBack;
    private List<Line> unadmitted = List.of();
    private boolean opened;
    private boolean paused;
    private boolean finished;
    private boolean inletFinished;
    private volatile @Nullable Ending ending;
    private @Nullable Ending imposed;

    /** Since when the next job has waited for room that others hold. */
    private OptionalLong queuedSinceNanos = OptionalLong.empty();

    private long receivedBytes;

    /** The last line that was admitted or acted on. */
    private long lastLine;

    Intake(Engine engine, Peer peer, StreamShare share, Framing framing, OpenBatches batches, IntakeEvents events) {
        this.engine = engine;
        this.peer = peer;
        this.share = share;
        this.batches = batches;
        this.events = events;
        this.framing = framing;
        framer = new Framer(framing, engine.limits().maxLineBytes(), engine.arrays);
        smallLines = share.small().newReservation();
        longLines = share.lines().newReservation();
        arriving = new ArrivingLine(engine, framer, longLines);
    }

    Inlet<ByteBuffer> bytes(Mailbox mailbox, Consumer<Throwable> onFailure) {
        framesBytes = true;
        return attach(new Inlet<>(mailbox, peer, onFailure, chunk -> {
            receivedBytes += chunk.remaining();
            framer.copy(chunk);
        }));
    }

    Inlet<List<Line>> lines(Mailbox mailbox, Consumer<Throwable> onFailure) {
        return attach(new Inlet<>(mailbox, peer, onFailure, lines -> given = lines.iterator()));
    }

    private <T> Inlet<T> attach(Inlet<T> input) {
        inlet = input;
        return input;
    }

    /** Null while it takes jobs, and if its input simply ran out. Any thread may ask. */
    @Nullable
    Ending ending() {
        return ending;
    }

    /** The stream's last line, if it has one. */
    @Nullable
    End end(long jobs, long errors) {
        Ending why = ending;
        return why == null || !hasControlLines() ? null : new End(why.reason, jobs, errors, lastLine, why.message);
    }

    /** Whether it reads a client's bytes, and not lines from within the process. Any thread may ask. */
    boolean framesBytes() {
        return framesBytes;
    }

    long receivedBytes() {
        return receivedBytes;
    }

    boolean isFinished() {
        return finished;
    }

    boolean waitsForClient() {
        return !finished && inlet != null && inlet.isAwaiting();
    }

    long partialBytes() {
        return framer.partialBytes();
    }

    /** Takes no more jobs. The first reason counts, unless a later one {@linkplain #noteCutShort cuts jobs short}. */
    void stop(Ending why) {
        imposed = why;
        if (!finished) {
            finish(why);
        }
    }

    /** A job was given up, so the stream is not done, whatever its client has said. */
    void noteCutShort() {
        ending = imposed == null ? ending : imposed;
    }

    void advance() {
        Inlet<?> input = inlet;
        boolean goesOn = input != null;
        while (goesOn && input != null && !finished && !input.isAwaiting()) {
            goesOn = step(input);
        }
        if (input != null && finished && !inletFinished) {
            inletFinished = true;
            input.finish();
        }
    }

    void tick(long nowNanos) {
        if (waitsForClient()) {
            arriving.dropEstimateIfOld(nowNanos);
        }
        Duration maxWait = engine.clientLimits.maxWait();
        if (maxWait == null
                || !paused
                || !(share.small().isWaiting() || share.lines().isWaiting())) {
            return;
        }
        queuedSinceNanos = OptionalLong.of(queuedSinceNanos.orElse(nowNanos));
        if (nowNanos - queuedSinceNanos.getAsLong() < maxWait.toNanos()) {
            return;
        }
        if (unadmitted.isEmpty()) {
            framer.skipLine(Batch.waitedTooLong());
        } else {
            // They get their room only to be refused.
            reservationFor(unadmitted.get(0)).resize(Batch.lineBytes(unadmitted));
        }
    }

    /** For a stream whose output is gone. */
    void close() {
        if (!finished) {
            finish(null);
        }
        advance();
    }

    /** Does one thing. Returns false if the next must wait for room. */
    private boolean step(Inlet<?> input) {
        if (!unadmitted.isEmpty()) {
            return goOnIf(admit());
        }
        if (input.hasEnded()) {
            framer.end();
        }
        Line line = nextLine();
        if (line != null) {
            read(line);
        } else if (input.hasEnded()) {
            finish(null);
        } else if (!opened && peer.needsToken() && framer.partialBytes() > ControlLines.MAX_BYTES + 1) {
            // A stranger gets no memory to speak of.
            finish(unauthorized());
        } else if (goOnIf(reservePartialLine())) {
            input.requestOne();
        } else {
            return false;
        }
        return true;
    }

    private boolean goOnIf(boolean hasRoom) {
        if (!hasRoom && !paused) {
            engine.observer.paused();
        }
        paused = !hasRoom;
        return hasRoom;
    }

    private @Nullable Line nextLine() {
        Line line = putBack;
        putBack = null;
        if (line != null || !framesBytes) {
            return line != null || !given.hasNext() ? line : given.next();
        }
        do {
            line = framer.next();
        } while (line != null && framing == Framing.LINES && line.isBlank());
        return line;
    }

    private void read(Line line) {
        if (!opened) {
            opened = true;
            open(line);
        } else if (!isControl(line)) {
            gatherFrom(line);
        } else {
            lastLine = line.number();
            if (ControlLines.isEnd(line)) {
                finish(new Ending(End.DONE, null));
            } else {
                events.cancelled(ControlLines.cancelledLine(line));
            }
        }
    }

    private boolean isControl(Line line) {
        return hasControlLines()
                && ControlLines.mayBeControl(line)
                && (ControlLines.isEnd(line) || ControlLines.cancelledLine(line) != 0);
    }

    private boolean hasControlLines() {
        return framesBytes && framing == Framing.LINES;
    }

    private void open(Line first) {
        JsonValue json = hasControlLines() ? ControlLines.hello(first) : null;
        Hello hello;
        try {
            hello = json == null ? new Hello(null, null) : Hello.read(json);
        } catch (IllegalArgumentException e) {
            finish(new Ending(End.INVALID_HELLO, e.getMessage()));
            return;
        }
        if (peer.needsToken() && (hello.token() == null || !peer.authenticate(hello.token()))) {
            finish(unauthorized());
            return;
        }
        if (json == null) {
            putBack = first;
        } else {
            lastLine = first.number();
        }
        events.opened(json == null ? null : hello);
    }

    private static Ending unauthorized() {
        return new Ending(End.UNAUTHORIZED, "the first line must be a hello with the server's token");
    }

    /** A batch holds the jobs that have come, all short or all long, and never waits to fill. */
    private void gatherFrom(Line first) {
        boolean isLong = Batch.isLong(first);
        Budget budget = engine.budget;
        long room = Math.min(budget.small().spareFreeBytes() / BATCHES_PER_FREE_BYTES, SMALL_WINDOW_BYTES_PER_SLOT / 2);
        List<Line> jobs = new ArrayList<>();
        Line next = first;
        long textBytes = 0;
        do {
            jobs.add(next);
            room -= Batch.lineBytes(next);
            textBytes += next.size();
            next = nextLine();
        } while (next != null
                && jobs.size() < MAX_JOBS_PER_BATCH
                && Batch.lineBytes(next) <= room
                && Batch.isLong(next) == isLong
                && !isControl(next));
        putBack = next;
        // Lines are views of their chunk, and only they are counted. A few must not keep a far larger chunk alive.
        if (textBytes < jobs.get(jobs.size() - 1).bytes().length / 8) {
            jobs.forEach(Line::detach);
        }
        unadmitted = jobs;
    }

    private boolean admit() {
        Line first = unadmitted.get(0);
        Lane.Reservation memory = reservationFor(first);
        boolean isFirst = batches.wouldBeFirst(Batch.isLong(first));
        // One short line waits in its connection's own memory in any case, so thousands of streams can each have one.
        long bytes = isFirst && unadmitted.size() == 1 && !Batch.isLong(first)
                ? Batch.JOB_OVERHEAD_BYTES
                : Batch.lineBytes(unadmitted);
        if (!Batch.isLong(first)) {
            arriving.release();
        }
        if (memory.bytes() < bytes && (isWindowFull(Batch.isLong(first)) || !memory.reserve(bytes, bytes, isFirst))) {
            return false;
        }
        Lane.Reservation taken = memory.split(bytes);
        memory.resize(0);
        arriving.release();
        lastLine = unadmitted.get(unadmitted.size() - 1).number();
        events.admitted(unadmitted, taken, queuedSinceNanos.orElseGet(engine.clock));
        queuedSinceNanos = OptionalLong.empty();
        unadmitted = List.of();
        return true;
    }

    /** Reserves the line that has begun, if it is long. Returns false if that must wait. */
    private boolean reservePartialLine() {
        if (!arriving.isLong()) {
            arriving.release();
            return true;
        }
        if ((!arriving.isReserved() && isWindowFull(true)) || !arriving.reserve(batches.wouldBeFirst(true))) {
            return false;
        }
        queuedSinceNanos = OptionalLong.empty();
        return true;
    }

    /** However large the jobs, each slot may have one. */
    private boolean isWindowFull(boolean isLong) {
        int slots = engine.pool.slots();
        long held = isLong
                ? share.lines().heldBytes() - longLines.bytes()
                : share.small().heldBytes();
        return batches.size() > slots
                && held >= slots * (isLong ? LINES_WINDOW_BYTES_PER_SLOT : SMALL_WINDOW_BYTES_PER_SLOT);
    }

    private Lane.Reservation reservationFor(Line line) {
        return Batch.isLong(line) ? longLines : smallLines;
    }

    private void finish(@Nullable Ending why) {
        finished = true;
        ending = why;
        unadmitted = List.of();
        putBack = null;
        framer.discard();
        smallLines.resize(0);
        longLines.resize(0);
        events.finished();
    }
}
