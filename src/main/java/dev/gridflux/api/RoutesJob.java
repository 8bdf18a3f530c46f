package dev.gridflux.api;

import dev.gridflux.internal.json.Members;
import dev.gridflux.internal.notation.Move;
import java.util.List;

/**
 * Asks for many routes on one field, which is sent and prepared once. The answer has a route for each query, in order.
 *
 * <pre>{@code
 * RoutesJob job = EscapeJob.of("OOO", "OXO").routes(List.of(RouteQuery.of(Cell.of(2, 1), Cell.of(2, 3))));
 * }</pre>
 */
public final class RoutesJob extends AbstractJob<RoutesJob, List<Route>> {
    private RoutesJob(Members members) {
        super(members);
    }

    static RoutesJob of(Members field, List<RouteQuery> queries) {
        return new RoutesJob(field.with("op", "routes").with("queries", queries));
    }

    /** As {@link EscapeJob#withBits}. */
    public RoutesJob withBits() {
        return copy(EscapeJob.withBits(members()));
    }

    /** As {@link EscapeJob#withSteps}. */
    public RoutesJob withSteps() {
        return copy(EscapeJob.withSteps(members()));
    }

    /** A job that judges an answer to this one: the routes in the text format, one after another. */
    public CheckJob check(String submission) {
        return CheckJob.of(members(), submission);
    }

    @Override
    RoutesJob copy(Members changed) {
        return new RoutesJob(changed);
    }

    @Override
    List<Route> readAnswer(Reading result) {
        List<Move> specialMoves = EscapeJob.specialMoves(members());
        return result.list("routes", route -> new Route(new Reading(route), specialMoves));
    }
}
