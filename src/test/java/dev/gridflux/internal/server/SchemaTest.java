package dev.gridflux.internal.server;

import static dev.gridflux.testing.Lines.JSON;
import static dev.gridflux.testing.Lines.json;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.gridflux.internal.Problems;
import dev.gridflux.internal.problems.Problem;
import dev.gridflux.testing.Lines;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

class SchemaTest extends ServerFixture {
    /** Each operation of each problem, with each of its fields in at least one job. */
    private static final Path VALID_JOBS = Path.of("src/test/resources/schema-jobs.ndjson");

    private static final JsonNode ODD_VALUES = JSON.readTree(json("""
            [-1, 0, 1, 1.5, 33, 3000000000, true, '', ' ', '?', 'solve', 'check', 'find', 'count', 'routes', 'read',
             [], [[]], [''], ['?'], [1], [0,0], [-1,1], [1,1,1], [[true]], [['']], [{}], {}, {'a':1}]
            """));

    /** The errors that the schema's description says it cannot foresee, as "field: message". */
    private static final Pattern BEYOND_A_SCHEMA = Pattern.compile(String.join(
            "|",
            "^input: ",
            "^blocked: .* no cell is one of those",
            "^grid: row \\d+, column \\d+ (holds|must be one cell|is empty)",
            "nearest needs one goal",
            "^grid: row \\d+ has \\d+ cells?, but",
            "^grid: bits has \\d+ characters?",
            "is outside the \\d+x\\d+"));

    private JsonNode served;
    private Schema schema;

    @BeforeEach
    void fetchSchema() throws Exception {
        start(FREE_PORTS);
        served = JSON.readTree(request("/v1/schema", null).body());
        schema = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                .getSchema(served);
    }

    @Test
    void describesValidJobsAndAllThatTheServerWrites() throws Exception {
        String lines = json("{'hello':{'order':'input'}}\n") + Files.readString(VALID_JOBS) + Lines.END;

        List<JsonNode> replies = Lines.parse(request("/v1/stream", lines).body());

        assertThat(replies).hasSize((int) lines.lines().count()).noneMatch(reply -> reply.has("error"));
        assertThat(Stream.concat(Lines.parse(lines).stream(), replies.stream()))
                .allSatisfy(line -> assertThat(schema.validate(line)).isEmpty());
        assertThat(schema.validate(JSON.readTree(json("{'status':'ok','problem':'escape','result':{'length':'9'}}"))))
                .isNotEmpty();
    }

    @Test
    void agreesWithTheServerOnEveryJobThatIsOneChangeFromAValidOne() throws Exception {
        List<JsonNode> valid = Lines.parse(Files.readString(VALID_JOBS));
        List<JsonNode> jobs = valid.stream()
                .flatMap(job -> Stream.concat(changesWithin(job), withAFieldOfAnother(job, valid)))
                // The server takes a number for its digits, which is not the plain spelling.
                .filter(job -> !job.path("blocked").isNumber())
                .distinct()
                .toList();

        List<JsonNode> replies = Lines.parse(
                request("/v1/stream", jobs.stream().map(job -> job + "\n").collect(joining()))
                        .body());

        assertThat(replies).hasSameSizeAs(jobs).hasSizeGreaterThan(2000);
        assertThat(IntStream.range(0, jobs.size())
                        .filter(i -> !agrees(jobs.get(i), replies.get(i)))
                        .mapToObj(i -> jobs.get(i) + " got " + replies.get(i)))
                .isEmpty();
    }

    @Test
    void namesEveryFieldOfEveryOperation() {
        Set<String> described = new HashSet<>();
        served.findValues("properties").forEach(properties -> described.addAll(properties.propertyNames()));

        for (Problem problem : Problems.CATALOG.problems()) {
            Problems.CATALOG
                    .operations(problem)
                    .forEach(operation -> assertThat(described).containsAll(operation.members()));
        }
    }

    private boolean agrees(JsonNode job, JsonNode reply) {
        assertThat(schema.validate(reply)).as("%s", reply).isEmpty();
        boolean fits = schema.validate(job).isEmpty();
        if (!reply.at("/error/code").asString().equals("invalid_job")) {
            return fits;
        }
        String error = reply.at("/error/field").asString() + ": "
                + reply.at("/error/message").asString();
        return !fits || BEYOND_A_SCHEMA.matcher(error).find();
    }

    /** Copies in which one member at any depth, or an array's first element, is odd or gone. */
    private static Stream<JsonNode> changesWithin(JsonNode node) {
        if (node instanceof ObjectNode object) {
            return object.propertyNames().stream()
                    .flatMap(name -> Stream.<JsonNode>concat(
                            Stream.of(object.deepCopy().without(name)),
                            replacementsOf(object.get(name))
                                    .map(value -> object.deepCopy().set(name, value))));
        }
        return node instanceof ArrayNode array && !array.isEmpty()
                ? replacementsOf(array.get(0)).map(value -> array.deepCopy().set(0, value))
                : Stream.empty();
    }

    private static Stream<JsonNode> replacementsOf(JsonNode node) {
        return Stream.concat(ODD_VALUES.valueStream(), changesWithin(node));
    }

    private static Stream<JsonNode> withAFieldOfAnother(JsonNode job, List<JsonNode> others) {
        return others.stream()
                .flatMap(JsonNode::propertyStream)
                .map(field -> ((ObjectNode) job).deepCopy().set(field.getKey(), field.getValue()));
    }

    @Test
    void refusesWhatTheServerRefusesWithinCostsAndQueries() {
        for (String members : List.of(
                "'costs':{'~~':2}",
                "'costs':{'':2}",
                "'costs':{',':2}",
                "'op':'routes','queries':[{'goal':[1,1],'goals':[[1,1]]}]")) {
            assertThat(schema.validate(JSON.readTree(json("{'problem':'escape','grid':['O']," + members + "}"))))
                    .as(members)
                    .isNotEmpty();
        }
        assertThat(schema.validate(
                        JSON.readTree(json("{'problem':'escape','grid':['O'],'costs':{'é':2,'🌲':3,'-':4}}"))))
                .isEmpty();
    }
}
