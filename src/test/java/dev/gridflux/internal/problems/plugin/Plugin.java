package dev.gridflux.internal.problems.plugin;

import dev.gridflux.api.SolverSettings;
import dev.gridflux.internal.Problems;
import dev.gridflux.internal.engine.Engine;
import dev.gridflux.internal.engine.Piece;
import dev.gridflux.internal.engine.PipelineObserver;
import dev.gridflux.internal.wire.Order;
import dev.gridflux.spi.Deadline;
import dev.gridflux.spi.ProblemPlugin;
import dev.gridflux.testing.Lines;
import java.time.Duration;
import java.util.List;
import java.util.function.BiFunction;
import tools.jackson.databind.JsonNode;

/** A plug-in made of its parts. */
record Plugin<Q, A>(String name, Class<Q> questionType, Class<A> answerType, BiFunction<Q, Deadline, A> solver)
        implements ProblemPlugin<Q, A> {
    static final Duration PATIENCE = Duration.ofSeconds(30);

    /** Answers a question with itself. */
    static <Q> Plugin<Q, Q> echo(String name, Class<Q> type) {
        return new Plugin<>(name, type, type, (question, deadline) -> question);
    }

    /** The results of one stream of jobs, written with single quotes. */
    static List<JsonNode> results(SolverSettings settings, String... jobs) {
        try (Engine engine = Engine.start(Problems.catalog(settings), settings, PipelineObserver.NONE)) {
            return Lines.replies(engine.open(Order.INPUT)
                            .run(Lines.chunks(Lines.json(String.join("\n", jobs)), 1 << 16))
                            .map(Piece::take))
                    .collectList()
                    .block(PATIENCE);
        }
    }

    SolverSettings settings() {
        return SolverSettings.defaults().withProblem(this);
    }

    @Override
    public A solve(Q question, Deadline deadline) {
        return solver.apply(question, deadline);
    }
}
