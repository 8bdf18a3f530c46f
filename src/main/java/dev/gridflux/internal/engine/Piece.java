package dev.gridflux.internal.engine;

import java.util.function.Consumer;

/**
 * The bytes of one write: whole lines, parts of lines, or both. Its results count against the budget until it is
 * confirmed, and its stream gives out no other piece until then, however many are requested. So no operator's prefetch
 * can pile results up.
 */
public final class Piece {
    private final byte[] bytes;
    private final Consumer<Piece> onConfirm;

    Piece(byte[] bytes, Consumer<Piece> onConfirm) {
        this.bytes = bytes;
        this.onConfirm = onConfirm;
    }

    /** Bytes for which no stream waits. */
    public static Piece of(byte[] bytes) {
        return new Piece(bytes, piece -> {});
    }

    public byte[] bytes() {
        return bytes;
    }

    /** Says that the client has it. Any thread may call it, and a second call does nothing. */
    public void confirm() {
        onConfirm.accept(this);
    }

    /** Confirms it at once, for a caller that bounds what it holds by itself. */
    public byte[] take() {
        confirm();
        return bytes;
    }
}
