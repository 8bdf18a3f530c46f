package dev.gridflux.load.gatling;

import io.gatling.commons.validation.Validation;
import io.gatling.core.check.Check;
import io.gatling.core.session.Session;
import io.gatling.javaapi.core.ActionBuilder;
import io.gatling.javaapi.core.CheckBuilder;
import io.gatling.javaapi.core.internal.Expressions;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import scala.Function1;

/** A step that sends a job and waits for its result. Without a name of its own, the report names it by the job's problem. */
public final class SolveBuilder implements ActionBuilder {
    private final @Nullable Function1<Session, Validation<String>> name;
    private final Function1<Session, Validation<Object>> jobs;
    private final List<Check<byte[]>> checks;

    SolveBuilder(
            @Nullable Function1<Session, Validation<String>> name,
            Function1<Session, Validation<Object>> jobs,
            List<Check<byte[]>> checks) {
        this.name = name;
        this.jobs = jobs;
        this.checks = checks;
    }

    SolveBuilder named(String template) {
        return new SolveBuilder(Expressions.toStringExpression(template), jobs, checks);
    }

    /**
     * Adds checks of the whole result line: {@code jmesPath}, {@code jsonPath}, {@code regex}, {@code substring} or
     * {@code bodyString}. They run on results that are ok. A result that fails one is wrong, and fails the run.
     */
    public SolveBuilder check(CheckBuilder... more) {
        return new SolveBuilder(
                name,
                jobs,
                Stream.concat(checks.stream(), Stream.of(more).map(ResultChecks::of))
                        .toList());
    }

    @Override
    public io.gatling.core.action.builder.ActionBuilder asScala() {
        return (context, next) -> new SolveAction(
                name,
                jobs,
                checks,
                context.protocolComponentsRegistry().components(GridfluxProtocol.KEY),
                context.coreComponents(),
                next);
    }
}
