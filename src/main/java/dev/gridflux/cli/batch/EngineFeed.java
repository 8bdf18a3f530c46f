package dev.gridflux.cli.batch;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.gridflux.cli.input.InputJob;
import dev.gridflux.internal.client.Client;
import dev.gridflux.internal.client.Cut;
import dev.gridflux.internal.client.Reply;
import dev.gridflux.internal.engine.Engine;
import dev.gridflux.internal.engine.JobStream;
import dev.gridflux.internal.engine.Piece;
import dev.gridflux.internal.json.Bytes;
import dev.gridflux.internal.wire.Framer;
import dev.gridflux.internal.wire.Line;
import dev.gridflux.internal.wire.Order;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;
import reactor.core.Exceptions;
import reactor.core.publisher.Flux;
import reactor.core.publisher.SynchronousSink;
import reactor.core.scheduler.Schedulers;

/**
 * Takes a batch through an engine in this process. One thread reads jobs when the engine asks for them, as a connection would,
 * and the caller's writes the results. Nothing is ever sent again, so no client lies between.
 */
final class EngineFeed {
    private static final long MOST_BYTES_AT_ONCE = 256 * 1024;
    private static final int PIECES_AHEAD = 8;

    private final Engine engine;
    private final BatchStream batch;
    private final Framer framer = Reply.newFramer(true);

    // The jobs without a result. They cross to the writing thread a list at a time.
    // A job is overtaken when a later one's result comes first.
    private final Queue<List<InputJob>> read = new ConcurrentLinkedQueue<>();
    private final Queue<InputJob> waiting = new ArrayDeque<>();
    private final NavigableMap<Long, InputJob> overtaken = new TreeMap<>();

    /** A job is held until its result is written, and so for longer than the engine counts it. */
    @GuardedBy("this")
    private long freeBytes = Client.withinHeap(Client.MAX_BUDGET_BYTES_PER_SERVER);

    private volatile @Nullable Throwable inputFailure;
    private volatile boolean inputEnded;
    private long lastAnswered;
    private long errorsWritten;

    EngineFeed(Engine engine, BatchStream batch) {
        this.engine = engine;
        this.batch = batch;
    }

    /** Blocks until every job has its result. If the input fails, the jobs before that are answered first. */
    void run(Order order) {
        batch.greeted(() -> engine.info().toHelloLine());
        batch.caughtUp();
        Flux<List<Line>> lines = Flux.generate(this::readLines).subscribeOn(Schedulers.boundedElastic());
        JobStream stream = engine.open(order);
        try {
            for (byte[] piece : stream.runLines(lines, true).map(Piece::take).toIterable(PIECES_AHEAD)) {
                collectRead();
                // The engine counts an error before it gives out its piece.
                boolean isAsExpected = order == Order.INPUT && stream.errors() == errorsWritten;
                boolean isWhole = framer.partialBytes() == 0 && piece.length > 0 && piece[piece.length - 1] == '\n';
                free(isAsExpected && isWhole && batch.onlyPrints() ? print(piece) : writeEach(piece));
                batch.caughtUp();
            }
        } catch (UncheckedIOException e) {
            throw e;
        } catch (RuntimeException | Error e) {
            throw cut(Cut.of(Exceptions.unwrap(e)));
        }
        collectRead();
        if (inputFailure instanceof RuntimeException failure) {
            throw failure;
        } else if (inputFailure != null || !inputEnded || !waiting.isEmpty() || !overtaken.isEmpty()) {
            throw cut(inputFailure == null ? Cut.CLOSED : Cut.of(inputFailure));
        }
    }

    private void readLines(SynchronousSink<List<Line>> target) {
        List<Line> lines = new ArrayList<>();
        List<InputJob> jobs = new ArrayList<>();
        long bytes = 0;
        try {
            awaitRoom();
            for (InputJob job; bytes < MOST_BYTES_AT_ONCE && (job = batch.nextJob(lines.isEmpty())) != null; ) {
                lines.add(batch.write(job, 0));
                jobs.add(job);
                bytes += batch.heldBytes(job, job.line());
            }
        } catch (InterruptedException | RuntimeException | Error e) {
            inputFailure = e;
        }
        inputEnded = lines.isEmpty() || inputFailure != null;
        if (!lines.isEmpty()) {
            read.add(jobs);
            free(-bytes);
            target.next(lines);
        }
        if (inputEnded) {
            target.complete();
        }
    }

    private void collectRead() {
        for (List<InputJob> jobs; (jobs = read.poll()) != null; ) {
            waiting.addAll(jobs);
        }
    }

    /** Passes on the results of the oldest jobs unread. Returns the bytes that those held. */
    private long print(byte[] piece) {
        batch.print(piece);
        long bytes = 0;
        for (int at = 0; at < piece.length; at = Bytes.indexOf(piece, at, piece.length, '\n') + 1) {
            InputJob job = waiting.remove();
            lastAnswered = job.number();
            bytes += batch.heldBytes(job, job.line());
            batch.printed(job);
        }
        return bytes;
    }

    private long writeEach(byte[] piece) {
        framer.feed(piece);
        long bytes = 0;
        for (Line line; (line = framer.next()) != null; ) {
            Reply result = new Reply(line);
            InputJob job = removeJob(result.line());
            errorsWritten += result.failure() == null ? 0 : 1;
            bytes += batch.heldBytes(job, job.line());
            batch.read(job, job.number(), result);
        }
        return bytes;
    }

    private InputJob removeJob(long number) {
        if (number < lastAnswered) {
            return requireNonNull(overtaken.remove(number));
        }
        lastAnswered = number;
        while (waiting.element().number() < number) {
            overtaken.put(waiting.element().number(), waiting.remove());
        }
        return waiting.remove();
    }

    private RuntimeException cut(Cut why) {
        collectRead();
        InputJob first =
                overtaken.isEmpty() ? waiting.peek() : overtaken.firstEntry().getValue();
        return batch.explain(why, 0, first == null ? lastAnswered + 1 : first.number());
    }

    private synchronized void awaitRoom() throws InterruptedException {
        while (freeBytes <= 0) {
            wait();
        }
    }

    private synchronized void free(long bytes) {
        freeBytes += bytes;
        notifyAll();
    }
}
