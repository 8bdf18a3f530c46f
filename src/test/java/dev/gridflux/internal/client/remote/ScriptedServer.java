package dev.gridflux.internal.client.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gridflux.testing.Lines;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import reactor.core.publisher.Flux;
import reactor.core.publisher.FluxSink;
import reactor.core.scheduler.Scheduler;

/**
 * A server in virtual time, which solves one job after another. It never answers a job that holds "endless", and drops
 * the connection of one that holds "fatal".
 */
final class ScriptedServer implements Link {
    private final Scheduler clock;
    final List<String> received = new ArrayList<>();

    /** Whether it lacks a feature. */
    boolean old;

    boolean down;
    boolean frozen;
    boolean unavailable;
    long millisPerJob = 1;
    int connections;
    int openConnections;
    int answers;
    private long freeAtMillis;

    ScriptedServer(Scheduler clock) {
        this.clock = clock;
    }

    @Override
    public Flux<byte[]> exchange(Flux<byte[]> chunks) {
        connections++;
        if (down) {
            return Flux.error(new IOException("Connection refused"));
        }
        return Flux.create(out -> {
            openConnections++;
            out.onDispose(() -> openConnections--);
            AtomicLong number = new AtomicLong();
            chunks.flatMapIterable(chunk -> new String(chunk, UTF_8).lines().toList())
                    .subscribe(line -> take(line, number.incrementAndGet(), out));
        });
    }

    private void take(String line, long number, FluxSink<byte[]> out) {
        received.add(line);
        if (line.contains("hello")) {
            greet(out);
        } else if (line.contains("fatal")) {
            out.error(new IOException("Connection reset"));
        } else if (line.equals("{\"end\":true}")) {
            end("done", out);
        } else if (unavailable) {
            String error = "{'code':'unavailable','message':'busy','retryable':true}";
            say("{'line':" + number + ",'status':'error','error':" + error + "}", out);
        } else if (!line.contains("endless") && !line.contains("cancel")) {
            long now = clock.now(TimeUnit.MILLISECONDS);
            freeAtMillis = Math.max(freeAtMillis, now) + millisPerJob;
            clock.schedule(
                    () -> {
                        answers++;
                        say("{'line':" + number + ",'status':'ok','result':" + line + "}", out);
                    },
                    freeAtMillis - now,
                    TimeUnit.MILLISECONDS);
        }
    }

    private void greet(FluxSink<byte[]> out) {
        String features = "'heartbeat','cancel','bits','steps'" + (old ? "" : ",'carry'");
        say("{'status':'hello','hello':{'features':[" + features + "]}}", out);
        Flux.interval(Duration.ofSeconds(2), clock)
                .takeUntil(tick -> out.isCancelled())
                .subscribe(tick -> say("{'status':'heartbeat'}", out));
    }

    private void end(String reason, FluxSink<byte[]> out) {
        say("{'status':'end','end':{'reason':'" + reason + "','jobs':0,'errors':0,'line':0}}", out);
    }

    private void say(String line, FluxSink<byte[]> out) {
        if (!frozen) {
            out.next(Lines.json(line + "\n").getBytes(UTF_8));
        }
    }

    @Override
    public String toString() {
        return "scripted server " + System.identityHashCode(this);
    }
}
