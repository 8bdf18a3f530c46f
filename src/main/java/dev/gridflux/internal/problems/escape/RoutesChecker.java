package dev.gridflux.internal.problems.escape;

import dev.gridflux.api.JobException;
import dev.gridflux.internal.formats.JobMember;
import dev.gridflux.internal.formats.JobMembers;
import dev.gridflux.internal.formats.NumberScanner;
import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.problems.puzzle.Rejection;
import dev.gridflux.internal.problems.puzzle.Submission;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Judges a submitted route for each of many queries. As with one route, all is read before any is called wrong. */
final class RoutesChecker {
    private final IntFunction<RouteChecker> checkers;
    private final RouteChecker.Claim[] claims;
    private @Nullable Rejection firstIllegal;

    RoutesChecker(int count, IntFunction<RouteChecker> checkers) {
        this.checkers = checkers;
        claims = new RouteChecker.Claim[count];
    }

    void judge(Submission submission, Supplier<RoutesAnswer> best) {
        int count = submission.read(this::readText, List.of("routes"), this::readObject);
        if (count != claims.length) {
            throw Rejection.malformed("there are " + count + " routes for " + claims.length + " queries");
        }
        if (firstIllegal != null) {
            throw firstIllegal;
        }
        RoutesAnswer shortest = best.get();
        for (int index = 0; index < claims.length; index++) {
            try {
                claims[index].requireBest(shortest.summary(index));
            } catch (Rejection wrong) {
                throw Rejection.wrong(reason(index, wrong));
            }
        }
    }

    private int readText(NumberScanner tokens) {
        for (int index = 0; index < claims.length; index++) {
            read(index, checker -> checker.readText(tokens));
        }
        return claims.length;
    }

    private int readObject(JobMembers result) {
        JobMember routes = result.required("routes");
        if (!routes.value().isArray()) {
            throw routes.expected("an array of results");
        }
        int count = 0;
        for (JsonValue route : routes.value().elements()) {
            if (count < claims.length) {
                read(
                        count,
                        checker -> checker.readObject(
                                JobMembers.of(new JobMember("a route", route), RouteChecker.MEMBERS)));
            }
            count++;
        }
        return count;
    }

    private void read(int index, Function<RouteChecker, RouteChecker.Claim> reader) {
        RouteChecker checker = checkers.apply(index);
        try {
            claims[index] = reader.apply(checker);
        } catch (Rejection | JobException unreadable) {
            throw Rejection.malformed(reason(index, unreadable));
        }
        try {
            checker.requireLegal(claims[index]);
        } catch (Rejection illegal) {
            firstIllegal = firstIllegal != null ? firstIllegal : Rejection.wrong(reason(index, illegal));
        }
    }

    private static String reason(int index, RuntimeException fault) {
        return "route " + (index + 1) + ": " + fault.getMessage();
    }
}
