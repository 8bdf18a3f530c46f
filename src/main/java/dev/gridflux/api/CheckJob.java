package dev.gridflux.api;

import dev.gridflux.internal.json.Members;

/** Judges an answer to a job. Made by that job's {@code check} method. */
public final class CheckJob extends AbstractJob<CheckJob, Verdict> {
    private CheckJob(Members members) {
        super(members);
    }

    static CheckJob of(Members question, String submission) {
        return new CheckJob(question.with("op", "check").with("submission", submission));
    }

    @Override
    CheckJob copy(Members changed) {
        return new CheckJob(changed);
    }

    @Override
    Verdict readAnswer(Reading result) {
        return new Verdict(result);
    }
}
