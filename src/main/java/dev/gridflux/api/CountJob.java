package dev.gridflux.api;

import dev.gridflux.internal.json.Members;

/** Counts the boards that have the fewest pawns. Made by {@link QueensJob#count}. */
public final class CountJob extends AbstractJob<CountJob, BoardCount> {
    private CountJob(Members members) {
        super(members);
    }

    static CountJob of(Members question) {
        return new CountJob(question.with("op", "count"));
    }

    @Override
    CountJob copy(Members changed) {
        return new CountJob(changed);
    }

    @Override
    BoardCount readAnswer(Reading result) {
        return new BoardCount(result);
    }
}
