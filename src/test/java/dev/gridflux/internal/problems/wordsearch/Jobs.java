package dev.gridflux.internal.problems.wordsearch;

import dev.gridflux.api.FindJob;
import dev.gridflux.api.Job;
import dev.gridflux.api.Matches;
import dev.gridflux.api.WordJob;
import dev.gridflux.internal.problems.Operation;
import dev.gridflux.internal.problems.Trials;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Runs word search jobs for the tests. */
final class Jobs {
    static final WordSearchProblem PROBLEM = new WordSearchProblem();
    static final Operation<?> FIND = PROBLEM.moreOperations().get(0);
    static final Operation<?> READ = PROBLEM.moreOperations().get(1);
    static final List<String> ROWS =
            List.of("AGOATCAT", "EATMENOW", "WORDSEAR", "AKLLKJHG", "NPLFGHFD", "ASPLKJHG", "OPILFGHJ", "TFASEJKL");

    private Jobs() {}

    static String word(WordJob job) {
        return Trials.solve(PROBLEM.solve(), job).text();
    }

    static Matches find(FindJob job) {
        return Trials.solve(FIND, job);
    }

    static String text(FindJob job) {
        return Trials.text(Trials.solve(FIND, json(job)));
    }

    static String json(Job<?> job) {
        return new String(job.toJson(), StandardCharsets.UTF_8);
    }
}
