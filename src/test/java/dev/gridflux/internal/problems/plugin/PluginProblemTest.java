package dev.gridflux.internal.problems.plugin;

import static dev.gridflux.internal.problems.plugin.Plugin.PATIENCE;
import static dev.gridflux.testing.Lines.outline;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.gridflux.Gridflux;
import dev.gridflux.api.ErrorCode;
import dev.gridflux.api.JobException;
import dev.gridflux.api.JobSolver;
import dev.gridflux.api.Limits;
import dev.gridflux.api.SolverSettings;
import dev.gridflux.internal.json.Output;
import dev.gridflux.internal.json.PluginJson;
import dev.gridflux.spi.Deadline;
import dev.gridflux.spi.ProblemPlugin;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PluginProblemTest {
    record Size(int n) {}

    record Numbers(Iterable<Integer> all) {}

    record Labelled(String id) {}

    record Unwritable(int n) {
        @Override
        public int n() {
            throw new IllegalArgumentException("a bug while writing");
        }
    }

    private static String job(int n) {
        return "{'problem':'mine','n':" + n + "}";
    }

    static Stream<Supplier<Object>> bugs() {
        return Stream.of(
                () -> Integer.parseInt("not the job's fault"),
                () -> {
                    throw new StackOverflowError();
                },
                () -> {
                    throw new NoClassDefFoundError();
                },
                () -> {
                    throw JobException.of(ErrorCode.UNAVAILABLE, "of another solver");
                },
                () -> null,
                () -> List.of("not an object"),
                () -> new Unwritable(1));
    }

    @ParameterizedTest
    @MethodSource("bugs")
    void aBugFailsItsJobAlone(Supplier<Object> bug) {
        var plugin = new Plugin<>("mine", Size.class, Object.class, (size, deadline) -> size.n == 2 ? bug.get() : size);

        assertThat(outline(Plugin.results(plugin.settings(), job(1), job(2), job(3))))
                .containsExactly("1 ok", "2 internal", "3 ok");
    }

    @Test
    void theDeadlineEndsASearch() {
        var plugin = new Plugin<>("mine", Size.class, Size.class, (size, deadline) -> {
            while (size.n > 0) {
                deadline.check();
            }
            return size;
        });

        assertThat(outline(Plugin.results(plugin.settings(), "{'problem':'mine','n':1,'timeoutMs':20}", job(0))))
                .containsExactly("1 timeout", "2 ok");
    }

    @Test
    void aLongAnswerArrivesWholeAndAnEndlessOneIsCutShort() {
        var plugin = new Plugin<>(
                "mine",
                Size.class,
                Numbers.class,
                (size, deadline) -> new Numbers(() -> IntStream.range(0, size.n).iterator()));
        SolverSettings settings = plugin.settings().withLimits(Limits.defaults().withMaxResultBytes(1 << 20));

        var results = Plugin.results(settings, job(100_000), job(Integer.MAX_VALUE));

        assertThat(outline(results)).containsExactly("1 ok", "2 too_large");
        assertThat(results.get(0)
                        .at("/result/all")
                        .valueStream()
                        .mapToInt(n -> n.asInt())
                        .toArray())
                .isEqualTo(IntStream.range(0, 100_000).toArray());
    }

    @Test
    void aJobThatMayNeedMoreThanTheBudgetIsRefused() {
        ProblemPlugin<Size, Size> hungry = new ProblemPlugin<>() {
            @Override
            public String name() {
                return "mine";
            }

            @Override
            public Class<Size> questionType() {
                return Size.class;
            }

            @Override
            public Class<Size> answerType() {
                return Size.class;
            }

            @Override
            public Size solve(Size question, Deadline deadline) {
                return question;
            }

            @Override
            public long workingBytes(long questionBytes) {
                return questionBytes < 100 ? 0 : Long.MAX_VALUE;
            }
        };
        String longer = "{'problem':'mine','n':1." + "0".repeat(100) + "}";

        assertThat(outline(Plugin.results(SolverSettings.defaults().withProblem(hungry), job(1), longer)))
                .containsExactly("1 ok", "2 too_large");
    }

    @Test
    void aTypedJobGetsATypedAnswer() {
        record Order(List<Size> sizes, Map<String, Double> prices, String note) {}
        var plugin = Plugin.echo("orders", Order.class);
        Order order = new Order(List.of(new Size(3)), Map.of("a\n\"b", 0.1), null);

        try (JobSolver solver = Gridflux.local(plugin.settings())) {
            assertThat(solver.solve(plugin.job(order).withId("a")).block(PATIENCE))
                    .isEqualTo(order);
        }
    }

    @Test
    void anUnusablePluginStopsTheStart() {
        Map.of(
                        Plugin.echo("queens", Size.class).settings(), "cannot be named queens: a built-in problem",
                        Plugin.echo("a", Size.class).settings().withProblem(Plugin.echo("a", Size.class)),
                                "cannot be named a: the plug-in",
                        Plugin.echo("My \"own\"", Size.class).settings(), "its name must be a lower-case letter",
                        Plugin.echo("a", String.class).settings(), "must be a record",
                        Plugin.echo("a", Labelled.class).settings(), "rename the field id",
                        new Plugin<>("a", Size.class, Integer.class, (size, deadline) -> 1).settings(),
                                "wrap its answer")
                .forEach((settings, message) -> assertThatIllegalArgumentException()
                        .isThrownBy(() -> Gridflux.local(settings))
                        .withMessageContaining(message));
    }

    record Text(String text) {}

    @Test
    void anAnswerHasNoLineSeparator() {
        String text = "é\u2028\u0085😀\u2029".repeat(5000);

        String written = new WrittenAnswer(new Text(text), 1 << 20)
                .json()
                .finish(new Output())
                .toString();

        assertThat(written.split("\\R")).hasSize(1);
        assertThat(PluginJson.MAPPER.readValue("{" + written + "}", Text.class).text())
                .isEqualTo(text);
    }
}
