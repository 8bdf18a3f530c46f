package dev.gridflux.internal.engine;

import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Meters that read from a solver or a server, in a registry that others may use too. A registry keeps only the first
 * meter of a name, so that one gives the sum of all who share the name, and goes with the last of them.
 */
public final class SharedMeters implements AutoCloseable {
    private static final Map<MeterRegistry, Map<Name, Sum>> SUMS = new WeakHashMap<>();

    private record Name(String name, Tags tags) {}

    private static final class Sum {
        final List<Supplier<Number>> parts = new CopyOnWriteArrayList<>();

        /** Not the meter, which may keep its registry alive. */
        Meter.@Nullable Id id;

        double value() {
            return parts.stream().mapToDouble(part -> part.get().doubleValue()).sum();
        }
    }

    private final MeterRegistry registry;
    private final Map<Name, Supplier<Number>> own = new HashMap<>();

    public SharedMeters(MeterRegistry registry) {
        this.registry = registry;
    }

    public void gauge(String name, String description, Tags tags, Supplier<Number> value) {
        add(
                new Name(name, tags),
                value,
                sum -> Gauge.builder(name, sum, Sum::value)
                        .description(description)
                        .tags(tags)
                        .register(registry));
    }

    void counter(String name, String description, Tags tags, Supplier<Number> value) {
        add(
                new Name(name, tags),
                value,
                sum -> FunctionCounter.builder(name, sum, Sum::value)
                        .description(description)
                        .tags(tags)
                        .register(registry));
    }

    @Override
    public void close() {
        synchronized (SUMS) {
            own.forEach((name, value) -> {
                Map<Name, Sum> sums = requireNonNull(SUMS.get(registry));
                Sum sum = requireNonNull(sums.get(name));
                sum.parts.remove(value);
                if (sum.parts.isEmpty()) {
                    sums.remove(name);
                    registry.remove(requireNonNull(sum.id));
                }
            });
            own.clear();
        }
    }

    private void add(Name name, Supplier<Number> value, Function<Sum, Meter> register) {
        synchronized (SUMS) {
            Sum sum = SUMS.computeIfAbsent(registry, any -> new HashMap<>()).computeIfAbsent(name, any -> new Sum());
            sum.parts.add(value);
            sum.id = register.apply(sum).getId();
            own.put(name, value);
        }
    }
}
