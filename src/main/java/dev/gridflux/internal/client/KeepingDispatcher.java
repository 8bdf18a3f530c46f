package dev.gridflux.internal.client;

import dev.gridflux.api.ErrorCode;
import dev.gridflux.api.JobException;
import dev.gridflux.internal.wire.Line;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Hides {@code not_kept}. A job that gets it waits while its field is sent to the same place, once for all that wait, and then
 * goes there again. All other jobs pass straight through.
 */
final class KeepingDispatcher implements Dispatcher {
    /** Only a solver with room for fewer fields than are in use drops one again before its jobs come. */
    private static final int MOST_MISSES = 50;

    private static final int MOST_REMEMBERED = 256;

    private final Dispatcher inner;
    private final SerialTask dispatchSoon;
    private final Map<Destination, Keeping> keepings = new HashMap<>();
    private long attempts;
    private long unanswered;
    private boolean inputEnded;

    private record Destination(String name, @Nullable Object place) {}

    KeepingDispatcher(Backend backend, Traffic traffic, Owner owner) {
        dispatchSoon = new SerialTask(backend.loop(), this::dispatch);
        inner = backend.newDispatcher(traffic, new Owner() {
            @Override
            public void greeted(Supplier<byte[]> hello) {
                owner.greeted(hello);
            }

            @Override
            public void cut(Cut cut) {
                owner.cut(cut);
            }

            @Override
            public boolean isFull() {
                return owner.isFull();
            }

            @Override
            public @Nullable Ticket awaited() {
                Ticket ticket = owner.awaited();
                return ticket instanceof NamingJob job ? job.waitsFor : ticket;
            }
        });
    }

    @Override
    public Ticket submit(PendingJob job) {
        if (job.keptField == null) {
            return inner.submit(job);
        }
        unanswered++;
        NamingJob naming = new NamingJob(job, job.keptField);
        naming.send(null);
        return naming;
    }

    @Override
    public void endInput() {
        inputEnded = true;
    }

    @Override
    public void dispatch() {
        if (inputEnded && unanswered == 0) {
            inner.endInput();
        }
        inner.dispatch();
    }

    @Override
    public void stop(Cut why) {
        inner.stop(why);
    }

    private final class NamingJob implements Ticket {
        final PendingJob job;
        final KeptField field;

        /** Its own attempt, or the sending of its field. */
        @Nullable
        Ticket waitsFor;

        private @Nullable Ticket attempt;
        private int misses;

        NamingJob(PendingJob job, KeptField field) {
            this.job = job;
            this.field = field;
        }

        void send(@Nullable Object place) {
            long number = ++attempts;
            PendingJob sent = new PendingJob(job.line(), job.heldBytes(), null) {
                @Override
                protected void answered(Reply reply) {
                    attempt = null;
                    if (reply.outcome().equals(ErrorCode.NOT_KEPT.name())) {
                        missed(number, this.place);
                    } else {
                        end(() -> job.answer(reply));
                    }
                }

                @Override
                protected void abandoned(Cut cut) {
                    end(() -> job.abandon(cut));
                }
            };
            sent.place = place;
            attempt = inner.submit(sent);
            waitsFor = attempt;
        }

        @Override
        public void cancel() {
            end(job::endAsCancelled);
            if (attempt != null) {
                attempt.cancel();
            }
        }

        void fail(JobException error) {
            end(() -> job.answer(Reply.of(job.line(), error)));
        }

        void end(Runnable how) {
            if (!job.hasEnded()) {
                unanswered--;
                how.run();
            }
        }

        private void missed(long attemptNumber, @Nullable Object place) {
            Destination destination = new Destination(field.name(), place);
            Keeping keeping = keepings.get(destination);
            if (++misses > MOST_MISSES) {
                fail(JobException.of(
                        ErrorCode.UNAVAILABLE,
                        "the solver keeps dropping the field to make room for others; give it more memory"));
            } else if (keeping != null && keeping.hasEnded() && attemptNumber <= keeping.attemptsBeforeKept) {
                send(place);
            } else {
                if (keeping == null || keeping.hasEnded()) {
                    keeping = keep(destination, field.keepJob());
                }
                keeping.waiting.add(this);
                waitsFor = keeping.ticket;
            }
            dispatchSoon.signal();
        }
    }

    private Keeping keep(Destination destination, Line keepJob) {
        if (keepings.size() >= MOST_REMEMBERED) {
            keepings.values().removeIf(PendingJob::hasEnded);
        }
        Keeping keeping = new Keeping(Line.of(0, keepJob.bytes()));
        keeping.place = destination.place;
        keeping.ticket = inner.submit(keeping);
        keepings.put(destination, keeping);
        return keeping;
    }

    /** A field on its way to one place. */
    private final class Keeping extends PendingJob {
        final List<NamingJob> waiting = new ArrayList<>();

        @Nullable
        Ticket ticket;

        /** An attempt up to this one may have missed the field only because it came first. */
        long attemptsBeforeKept;

        Keeping(Line line) {
            super(line, line.size(), null);
        }

        @Override
        protected void answered(Reply reply) {
            attemptsBeforeKept = attempts;
            Reply.Failure failure = reply.failure();
            for (NamingJob each : waiting) {
                if (failure != null) {
                    each.fail(JobException.of(ErrorCode.of(failure.code()), failure.message()));
                } else if (!each.job.hasEnded()) {
                    each.send(place);
                }
            }
            waiting.clear();
            dispatchSoon.signal();
        }

        @Override
        protected void abandoned(Cut cut) {
            waiting.forEach(each -> each.end(() -> each.job.abandon(cut)));
            waiting.clear();
        }
    }
}
