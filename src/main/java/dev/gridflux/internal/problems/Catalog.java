package dev.gridflux.internal.problems;

import static java.util.Objects.requireNonNull;

import dev.gridflux.api.JobException;
import dev.gridflux.internal.formats.Errors;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The problems that can be solved, by name and alias. */
public final class Catalog {
    private final Map<String, Problem> byName = new LinkedHashMap<>();
    private final Map<Problem, Map<String, Operation<?>>> operations = new LinkedHashMap<>();

    /** Throws an {@link IllegalArgumentException} if two problems share a name. */
    public Catalog(Problem... problems) {
        for (Problem problem : problems) {
            register(problem.name(), problem);
            problem.aliases().forEach(alias -> register(alias, problem));
            Map<String, Operation<?>> byOp = new LinkedHashMap<>();
            problem.operations().forEach(operation -> byOp.put(operation.name(), operation));
            operations.put(problem, byOp);
        }
    }

    private void register(String name, Problem problem) {
        Problem earlier = byName.putIfAbsent(name, problem);
        if (earlier != null) {
            String owner = earlier.getClass() == problem.getClass() ? earlier.toString() : "a built-in problem";
            throw new IllegalArgumentException(problem + " cannot be named " + name + ": " + owner + " has that name");
        }
    }

    public List<Problem> problems() {
        return List.copyOf(operations.keySet());
    }

    /** The problem with this name or alias, in any letter case. */
    public Problem problem(String name) {
        Problem problem = inAnyCase(byName, name);
        if (problem == null) {
            throw unknown(
                    "problem", name, problems().stream().map(Problem::name).toList());
        }
        return problem;
    }

    public Collection<Operation<?>> operations(Problem problem) {
        return requireNonNull(operations.get(problem)).values();
    }

    public Operation<?> operation(Problem problem, String op) {
        Map<String, Operation<?>> byOp = requireNonNull(operations.get(problem));
        Operation<?> operation = inAnyCase(byOp, op);
        if (operation == null) {
            throw unknown("op", op, byOp.keySet());
        }
        return operation;
    }

    private static <T> @Nullable T inAnyCase(Map<String, T> byLowerCase, String name) {
        T exact = byLowerCase.get(name);
        return exact != null ? exact : byLowerCase.get(name.toLowerCase(Locale.ROOT));
    }

    private static JobException unknown(String member, String given, Collection<String> known) {
        return Errors.invalid(
                member, member + " must be one of " + String.join(", ", known) + ", not " + Errors.quote(given));
    }
}
