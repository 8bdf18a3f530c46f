package dev.gridflux.internal.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gridflux.internal.wire.ServerInfo;
import dev.gridflux.testing.Lines;
import dev.gridflux.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** What the JavaScript and Python packages have besides their connections: types, versions and a command. */
class ScriptPackagesTest extends ServerFixture {
    private static final Path CLIENTS = Path.of("src/clients");
    private static final Pattern MEMBER = Pattern.compile("(?m)^ +(\\w+)\\??: (.+)$");

    /** Each type, and the parts of the schema that have its members. */
    private static final Map<String, List<String>> DESCRIBED = Map.of(
            "EscapeJob", List.of("/job", "/job/then", "/escapeJob"),
            "QueensJob", List.of("/job", "/job/then", "/queensJob"),
            "WordSearchJob", List.of("/job", "/job/then", "/wordJob", "/findJob", "/readWordsJob"),
            "Query", List.of("/escapeJob/properties/queries/items"),
            "Bits", List.of("/bits"),
            "Answer", List.of("/answer"),
            "Match", List.of("/answer/properties/matches/items"),
            "Fault", List.of("/error"));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            gridflux.d.ts | interface %s(?: extends ([\\w, ]+))? \\{(.*?)\\n}  | boolean | number | number | string
            gridflux.py   | class %s\\(([^)]*)\\):(.*?)\\n\\n\\n               | bool    | int    | float  | str
            """)
    void theTypesAreThoseOfTheSchema(
            String file, String declaration, String bool, String integer, String number, String string)
            throws IOException {
        String source = Files.readString(CLIENTS.resolve(file));
        Map<String, String> plainTypes =
                Map.of("boolean", bool, "integer", integer, "number", number, "string", string);
        JsonNode definitions = Lines.JSON
                .readTree(Server.class.getResourceAsStream("schema.json"))
                .get("$defs");

        DESCRIBED.forEach((type, parts) -> {
            Map<String, String> members = membersOf(type, source, declaration);
            List<Map.Entry<String, JsonNode>> described = parts.stream()
                    .flatMap(part -> definitions.at(part + "/properties").properties().stream())
                    .toList();
            assertThat(members.keySet())
                    .as(type)
                    .hasSameElementsAs(described.stream().map(Map.Entry::getKey).toList());
            for (Map.Entry<String, JsonNode> member : described) {
                JsonNode schema = member.getValue();
                Stream<String> values = Stream.concat(
                                schema.path("enum").valueStream(), Stream.of(schema.path("const")))
                        .filter(JsonNode::isString)
                        .map(JsonNode::asString);
                Stream.concat(
                                values,
                                Stream.ofNullable(
                                        plainTypes.get(schema.path("type").asString(""))))
                        .forEach(word -> assertThat(members.get(member.getKey()))
                                .as("%s.%s", type, member.getKey())
                                .contains(word));
            }
        });
    }

    private static Map<String, String> membersOf(String type, String source, String declaration) {
        Map<String, String> members = new HashMap<>();
        Matcher found =
                Pattern.compile(declaration.formatted(type), Pattern.DOTALL).matcher(source);
        if (found.find()) {
            for (String parent : Objects.toString(found.group(1), "").split(", ", -1)) {
                members.putAll(parent.matches("\\w+") ? membersOf(parent, source, declaration) : Map.of());
            }
            MEMBER.matcher(found.group(2)).results().forEach(member -> members.put(member.group(1), member.group(2)));
        } else if (source.contains(type + " = TypedDict(\"Ends\", {\"from\": Cell, \"to\": Cell}")) {
            members.putAll(Map.of("from", "Cell", "to", "Cell"));
        }
        return members;
    }

    @ParameterizedTest
    @ValueSource(strings = {"package.json", "pyproject.toml"})
    void aPackageHasTheServersVersion(String file) throws IOException {
        assertThat(Files.readString(CLIENTS.resolve(file))).contains('"' + ServerInfo.VERSION + '"');
    }

    @Test
    void aPythonListLongerThanTheBacklogIsAnsweredInOrderUpToItsBadJob() throws Exception {
        Programs.require("/usr/lib/python3/dist-packages/websockets");
        start(FREE_PORTS);
        String program = """
                import asyncio, json, sys
                sys.path.append(sys.argv[1])
                import gridflux

                async def main():
                    jobs = [json.loads(sys.argv[3]) | {"id": n} for n in range(10_000)]
                    ids = []
                    try:
                        async for result in gridflux.solve(sys.argv[2], [*jobs, " ", *jobs]):
                            ids.append(result["id"])
                    except ValueError as error:
                        print(ids == list(range(10_000)), error)

                asyncio.run(main())
                """;

        assertThat(Programs.run("/usr/bin/python3", "-B", "-c", program, CLIENTS, server.webSocketUri(), Lines.WORD))
                .startsWith("True a job must be neither blank");
    }

    @Test
    void thePythonCommandChangesNothingButLineAndExplainsAWrongUrl(@TempDir Path folder) throws Exception {
        Programs.require("/usr/lib/python3/dist-packages/websockets");
        start(FREE_PORTS);
        String meta = "\"meta\":{\"line\":7,\"n\":[1.10,1e400,\"\u00e9\"]}";
        Path jobs = Files.writeString(folder.resolve("jobs"), "\uFEFF\r\n{" + meta + "," + Lines.WORD.substring(1));
        Path command = CLIENTS.resolve("gridflux.py");

        assertThat(Programs.run("/usr/bin/python3", command, server.webSocketUri(), jobs))
                .startsWith("{" + meta + ",\"line\":1,");
        assertThatThrownBy(() -> Programs.run("/usr/bin/python3", command, server.httpUri(), jobs))
                .hasMessageContainingAll("is no WebSocket URL", "but was: 2")
                .hasMessageNotContaining("Traceback");
    }
}
