package dev.gridflux;

import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * What programs may rely on in the promised packages, one fact a line, worded so that a compatible change only adds
 * lines. To record a release:
 *
 * <pre>java -cp target/gridflux.jar src/test/java/dev/gridflux/ApiRecord.java > src/test/resources/api/VERSION.txt</pre>
 */
public final class ApiRecord {
    private static final List<String> PACKAGES = List.of("dev.gridflux", "dev.gridflux.api", "dev.gridflux.spi");
    private static final String OPEN = " can be extended";
    private static final String REQUIRES = " requires ";

    private ApiRecord() {}

    public static void main(String[] args) throws Exception {
        facts(promisedTypes()).forEach(System.out::println);
    }

    /** The facts that no longer hold, and the methods that users' own subtypes would now lack. */
    static List<String> breaks(Collection<String> released, Collection<String> now) {
        Stream<String> lost = released.stream().filter(fact -> !fact.contains(REQUIRES) && !now.contains(fact));
        Stream<String> demanded = now.stream()
                .filter(fact -> fact.contains(REQUIRES) && !released.contains(fact))
                .filter(fact -> released.contains(fact.substring(0, fact.indexOf(REQUIRES)) + OPEN));
        return Stream.concat(lost.map(fact -> "no longer: " + fact), demanded.map(fact -> "new: " + fact))
                .toList();
    }

    static SortedSet<String> facts(List<Class<?>> types) {
        SortedSet<String> facts = new TreeSet<>();
        for (Class<?> type : types) {
            facts(type)
                    .forEach(fact -> facts.add((type.getName() + fact)
                            .replaceAll("\\b(java\\.lang|dev\\.gridflux)\\.(?=[A-Z]|api|spi)", "")));
        }
        return facts;
    }

    private static List<String> facts(Class<?> type) {
        List<String> facts = new ArrayList<>();
        facts.add((type.isInterface() ? " is an interface" : " is a class") + typeParameters(type.getTypeParameters()));
        addSupertypes(type, facts);
        boolean open = !Modifier.isFinal(type.getModifiers())
                && !type.isSealed()
                && (type.isInterface() || type.getConstructors().length > 0);
        if (open) {
            facts.add(OPEN);
        }
        Stream.of(type.getFields())
                .forEach(field -> facts.add(
                        " has " + scope(field) + field.getGenericType().getTypeName() + " " + field.getName()));
        Stream.of(type.getConstructors()).forEach(constructor -> facts.add(" has new" + parameters(constructor)));
        for (Method method : type.getMethods()) {
            if (method.getDeclaringClass().getName().startsWith("dev.gridflux.") && !overridesObject(method)) {
                String signature = (typeParameters(method.getTypeParameters()) + " "
                                + method.getGenericReturnType().getTypeName() + " " + method.getName()
                                + parameters(method))
                        .strip();
                facts.add(" has " + scope(method) + signature);
                if (open && Modifier.isAbstract(method.getModifiers())) {
                    facts.add(REQUIRES + signature);
                }
            }
        }
        return facts;
    }

    private static void addSupertypes(Class<?> type, List<String> facts) {
        List<Type> parents = new ArrayList<>(List.of(type.getGenericInterfaces()));
        if (type.getSuperclass() != null && type.getSuperclass() != Object.class) {
            parents.add(type.getGenericSuperclass());
        }
        for (Type parent : parents) {
            if (parent.getTypeName().startsWith("dev.gridflux.internal.")) {
                continue;
            }
            facts.add(" is a " + parent.getTypeName());
            Class<?> raw = (Class<?>) (parent instanceof ParameterizedType generic ? generic.getRawType() : parent);
            if (raw.getName().startsWith("dev.gridflux.")) {
                addSupertypes(raw, facts);
            }
        }
    }

    private static boolean overridesObject(Method method) {
        return Stream.of(Object.class.getMethods())
                .anyMatch(own -> own.getName().equals(method.getName())
                        && Arrays.equals(own.getParameterTypes(), method.getParameterTypes()));
    }

    private static String scope(Member member) {
        return Modifier.isStatic(member.getModifiers()) ? "static " : "";
    }

    private static String typeParameters(TypeVariable<?>[] variables) {
        List<String> bounded = Stream.of(variables)
                .map(variable ->
                        (variable + " extends " + names(variable.getBounds())).replace(" extends java.lang.Object", ""))
                .toList();
        return bounded.isEmpty() ? "" : " <" + String.join(", ", bounded) + ">";
    }

    private static String parameters(Executable executable) {
        String types = names(executable.getGenericParameterTypes());
        String thrown = names(executable.getGenericExceptionTypes());
        return "(" + (executable.isVarArgs() ? types.replaceAll("\\[]$", "...") : types) + ")"
                + (thrown.isEmpty() ? "" : " throws " + thrown);
    }

    private static String names(Type[] types) {
        return String.join(", ", Stream.of(types).map(Type::getTypeName).toList());
    }

    static List<Class<?>> promisedTypes() throws IOException, URISyntaxException, ClassNotFoundException {
        Path code = Path.of(Gridflux.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        if (Files.isDirectory(code)) {
            return publicTypes(code);
        }
        try (FileSystem jar = FileSystems.newFileSystem(code)) {
            return publicTypes(jar.getPath("/"));
        }
    }

    private static List<Class<?>> publicTypes(Path root) throws IOException, ClassNotFoundException {
        List<Class<?>> types = new ArrayList<>();
        for (String name : PACKAGES) {
            Path folder = root.resolve(name.replace('.', '/'));
            try (Stream<Path> files = Files.exists(folder) ? Files.list(folder) : Stream.of()) {
                for (String file :
                        files.map(path -> path.getFileName().toString()).toList()) {
                    if (file.endsWith(".class")) {
                        types.add(Class.forName(name + "." + file.replace(".class", "")));
                    }
                }
            }
        }
        return types.stream().filter(ApiRecord::isVisible).toList();
    }

    private static boolean isVisible(Class<?> type) {
        return Modifier.isPublic(type.getModifiers())
                && (type.getEnclosingClass() == null || isVisible(type.getEnclosingClass()));
    }
}
