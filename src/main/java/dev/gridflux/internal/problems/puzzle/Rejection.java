package dev.gridflux.internal.problems.puzzle;

/** The first fault of a submission. */
public final class Rejection extends RuntimeException {
    private final Judgement.Kind kind;

    private Rejection(Judgement.Kind kind, String reason) {
        super(reason, null, false, false);
        this.kind = kind;
    }

    /** Readable, but illegal, not minimal, or a false claim that there is no solution. */
    public static Rejection wrong(String reason) {
        return new Rejection(Judgement.Kind.WRONG, reason);
    }

    /** Unreadable, cut short, or with text left over. */
    public static Rejection malformed(String reason) {
        return new Rejection(Judgement.Kind.MALFORMED, reason);
    }

    public Judgement judgement() {
        return new Judgement(kind, getMessage());
    }
}
