package dev.gridflux;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noMethods;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.gridflux.api.Route;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import reactor.core.scheduler.Schedulers;

class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.gridflux");

    /** From the top. Packages on one line do not know each other. A subpackage counts as its parent unless listed. */
    private static final List<List<String>> LAYERS = List.of(
            List.of("cli"),
            List.of(""),
            List.of("internal", "server", "client.remote", "kafka"),
            List.of("listener", "client"),
            List.of("engine"),
            List.of("wire", "engine.share"),
            List.of("problems.escape", "problems.queens", "problems.wordsearch", "problems.plugin"),
            List.of("problems"),
            List.of("formats.field", "formats.words"),
            List.of("formats.grid"),
            List.of("formats"),
            // The two promised packages name each other: settings take a plug-in, and a plug-in makes jobs.
            List.of("api"),
            List.of("notation"),
            List.of("json"));

    /** All that knows of one problem, wherever it lives. */
    private static final String[] PROBLEMS = {
        "..escape..", "..queens..", "..wordsearch..", "..formats.*..", "..notation.."
    };

    @Test
    void importsRunDownwardsOnly() {
        for (JavaClass from : CLASSES) {
            from.getDirectDependenciesFromSelf().forEach(dependency -> {
                JavaClass to = dependency.getTargetClass().getBaseComponentType();
                if (CLASSES.contain(to.getName()) && !component(to).equals(component(from))) {
                    assertThat(layer(to)).as(dependency.getDescription()).isGreaterThan(layer(from));
                }
            });
        }
    }

    private static String component(JavaClass type) {
        String name = type.getPackageName()
                .replaceFirst("^dev\\.gridflux(\\.internal\\.|\\.|$)", "")
                .replaceFirst("^spi$", "api");
        return LAYERS.stream()
                .flatMap(List::stream)
                .filter(listed -> name.equals(listed) || name.startsWith(listed + "."))
                .max(Comparator.comparingInt(String::length))
                .orElseThrow();
    }

    private static int layer(JavaClass type) {
        return IntStream.range(0, LAYERS.size())
                .filter(index -> LAYERS.get(index).contains(component(type)))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void transportsAndThePipelineNameNoProblem() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "..server..",
                        "..listener..",
                        "..kafka..",
                        "..client..",
                        "..engine..",
                        "..wire..",
                        "..json..",
                        "..formats",
                        "..problems")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(PROBLEMS)
                .check(CLASSES);
    }

    @Test
    void noTwoTypesShareASimpleName() {
        assertThat(CLASSES.stream()
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.isEmpty() && !name.equals("package-info")))
                .doesNotHaveDuplicates();
    }

    @Test
    void ofTheEngineOnlyWhatStreamsShareTakesLocks() {
        noMethods()
                .that()
                .areDeclaredInClassesThat()
                .resideInAnyPackage("..engine", "..client..")
                .should()
                .haveModifier(JavaModifier.SYNCHRONIZED)
                .check(CLASSES);
    }

    @Test
    void solversArePlainJava() {
        noClasses()
                .that()
                .resideInAnyPackage("..escape..", "..queens..", "..wordsearch..", "..problems", "..formats..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("reactor..", "io.netty..", "tools.jackson..")
                .check(CLASSES);
    }

    @Test
    void onlyTheCommandLineNeedsOptionalLibrariesOrTouchesTheJvm() {
        noClasses()
                .that()
                .resideOutsideOfPackage("..cli..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("picocli..", "ch.qos..", "tools.jackson.dataformat..")
                .orShould()
                .callMethod(System.class, "setProperty", String.class, String.class)
                .orShould()
                .callMethod(Runtime.class, "addShutdownHook", Thread.class)
                .orShould()
                .callMethod(Schedulers.class, "boundedElastic")
                .orShould()
                .callMethod(Schedulers.class, "parallel")
                .check(CLASSES);
    }

    @Test
    void promisedClassesShowOnlyPromisedTypesAndNoConstructor() {
        List<Class<?>> promised = CLASSES.stream()
                .filter(type -> Set.of("dev.gridflux", "dev.gridflux.api", "dev.gridflux.spi")
                        .contains(type.getPackageName()))
                .<Class<?>>map(JavaClass::reflect)
                .filter(type -> Modifier.isPublic(type.getModifiers()))
                .toList();

        assertThat(promised).contains(Gridflux.class, Route.class).allSatisfy(type -> {
            assertThat(type.getConstructors()).isEmpty();
            assertThat(List.of(type.getMethods()))
                    .map(Method::toGenericString)
                    .noneMatch(Pattern.compile(
                                    "netty|jackson|micrometer(?!.*(Meter|Observation)Registry)|gridflux\\.(?!api|spi|Gridflux)")
                            .asPredicate());
        });
    }
}
