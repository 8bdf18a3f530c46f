package dev.gridflux.internal.engine;

import java.util.function.Consumer;
import org.reactivestreams.Subscription;
import reactor.core.publisher.BaseSubscriber;

/** Asks a stream's input for one element at a time, which is how backpressure reaches the client. */
final class Inlet<T> extends BaseSubscriber<T> {
    private final Mailbox mailbox;
    private final Peer peer;
    private final Consumer<Throwable> onFailure;
    private final Consumer<T> onElement;
    private volatile boolean discarding;

    // These belong to the loop.
    private boolean awaiting = true;
    private boolean ended;

    /** {@code onElement} runs on the stream's loop. */
    Inlet(Mailbox mailbox, Peer peer, Consumer<Throwable> onFailure, Consumer<T> onElement) {
        this.mailbox = mailbox;
        this.peer = peer;
        this.onFailure = onFailure;
        this.onElement = onElement;
    }

    void requestOne() {
        awaiting = true;
        request(1);
    }

    /** Whether an element that was asked for is yet to come. */
    boolean isAwaiting() {
        return awaiting && !ended;
    }

    boolean hasEnded() {
        return ended;
    }

    /** Wants nothing more. */
    void finish() {
        discarding = true;
        if (peer.isRemote()) {
            requestUnbounded();
        } else {
            cancel();
        }
    }

    @Override
    protected void hookOnSubscribe(Subscription subscription) {
        if (discarding) {
            finish();
        }
        mailbox.runOrPost(() -> awaiting = false);
    }

    @Override
    protected void hookOnNext(T element) {
        if (!discarding) {
            mailbox.runOrPost(() -> {
                awaiting = false;
                if (!discarding) {
                    onElement.accept(element);
                }
            });
        }
    }

    /** Always posted, so that it cannot pass an element that was. */
    @Override
    protected void hookOnComplete() {
        mailbox.post(() -> ended = true);
    }

    @Override
    protected void hookOnError(Throwable error) {
        onFailure.accept(error);
    }
}
