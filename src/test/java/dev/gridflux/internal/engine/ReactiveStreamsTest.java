package dev.gridflux.internal.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.api.SolverSettings;
import dev.gridflux.internal.Problems;
import dev.gridflux.internal.wire.Line;
import dev.gridflux.internal.wire.Order;
import dev.gridflux.testing.Lines;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.reactivestreams.Publisher;
import org.reactivestreams.tck.PublisherVerification;
import org.reactivestreams.tck.TestEnvironment;
import reactor.core.publisher.Flux;

/** The rules that the Reactive Streams TCK requires of a publisher. Its optional ones are about several subscribers. */
class ReactiveStreamsTest {
    private static final byte[] JOB = Lines.WORD.strip().getBytes(UTF_8);

    @AutoClose
    private final Engine engine = Engine.start(Problems.CATALOG, SolverSettings.defaults(), PipelineObserver.NONE);

    @TestFactory
    Stream<DynamicTest> aStreamsOutputIsAPublisher() {
        List<Method> rules = Stream.of(PublisherVerification.class.getMethods())
                .filter(rule -> rule.getName().matches("(required|stochastic)_.*"))
                .toList();
        assertThat(rules).hasSizeGreaterThan(20);
        return rules.stream()
                .map(rule -> DynamicTest.dynamicTest(rule.getName(), () -> {
                    Verification verification = new Verification();
                    verification.setUp();
                    rule.invoke(verification);
                }));
    }

    private final class Verification extends PublisherVerification<byte[]> {
        Verification() {
            super(new TestEnvironment(10_000, 30, 20));
        }

        /** Each list of lines is a batch, and so a piece. */
        @Override
        public Publisher<byte[]> createPublisher(long pieces) {
            return output(Flux.<List<Line>, Long>generate(() -> 1L, (number, lines) -> {
                        lines.next(List.of(Line.of(number, JOB)));
                        return number + 1;
                    })
                    .take(pieces));
        }

        @Override
        public Publisher<byte[]> createFailedPublisher() {
            return output(Flux.error(new IOException("reset")));
        }

        private Flux<byte[]> output(Flux<List<Line>> input) {
            return engine.open(Order.INPUT).runLines(input, true).map(Piece::take);
        }
    }
}
