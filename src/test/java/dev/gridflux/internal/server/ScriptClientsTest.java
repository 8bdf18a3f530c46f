package dev.gridflux.internal.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.gridflux.testing.Lines;
import dev.gridflux.testing.Programs;
import dev.gridflux.testing.Puppet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The JavaScript and the Python client, each as a program that prints the results of a file. */
class ScriptClientsTest extends ServerFixture {
    private static final String NODE_PROGRAM = """
            import { open } from 'node:fs/promises';
            import { createRequire } from 'node:module';
            import { solve } from './gridflux.mjs';

            const WebSocket = createRequire(import.meta.url)('/usr/share/nodejs/ws');
            const jobs = (await open(process.argv[3])).readLines();
            for await (const result of solve(process.argv[2], jobs, { WebSocket })) {
              console.log(JSON.stringify(result));
            }
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"js", "py"})
    void getsLongResultsOfABatchThatNoBufferHolds(String language) throws Exception {
        start(withBudget(8));

        String output =
                runClient(language, Puppet.padded(1_500_000, "'size':1500000").repeat(30));

        assertThat(Lines.outline(Lines.parse(output))).hasSize(30).allMatch(result -> result.endsWith(" ok"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"js", "py"})
    void answersEachJobOnceAndInOrderThroughARestart(String language) throws Exception {
        start(FREE_PORTS);
        int port = server.httpUri().getPort();
        List<String> command =
                command(language, Lines.WORD.repeat(6000) + Puppet.job("'hold':true") + Lines.WORD.repeat(3000));
        FutureTask<String> client = new FutureTask<>(() -> run(command));
        new Thread(client).start();
        await().until(() -> puppet.running() == 1);

        server.abort();
        puppet.release();
        start(FREE_PORTS.withHttpPort(port));

        assertThat(Lines.outline(Lines.parse(client.get())))
                .isEqualTo(IntStream.rangeClosed(1, 9001)
                        .mapToObj(line -> line + " ok")
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"js", "py"})
    void failsWithTheReasonIfTheServerRefusesTheStream(String language) throws IOException {
        start(FREE_PORTS.withToken("s3cret"));
        List<String> command = command(language, Lines.WORD);

        assertThatThrownBy(() -> run(command)).hasMessageContaining("the server refused the stream");
    }

    private String runClient(String language, String jobs) throws Exception {
        return run(command(language, jobs));
    }

    private static String run(List<String> command) throws IOException, InterruptedException {
        return Programs.run(command.get(0), command.stream().skip(1).toArray());
    }

    private List<String> command(String language, String jobs) throws IOException {
        String file = Files.writeString(folder.resolve("jobs"), jobs).toString();
        String url = server.webSocketUri().toString();
        if (language.equals("py")) {
            Programs.require("/usr/lib/python3/dist-packages/websockets");
            return List.of("/usr/bin/python3", "src/clients/gridflux.py", url, file);
        }
        Programs.require("/usr/share/nodejs/ws");
        Files.copy(Path.of("src/clients/gridflux.js"), folder.resolve("gridflux.mjs"));
        return List.of(
                "/usr/bin/node",
                Files.writeString(folder.resolve("main.mjs"), NODE_PROGRAM).toString(),
                url,
                file);
    }
}
