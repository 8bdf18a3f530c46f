package dev.gridflux.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.manual.Shell.Outcome;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What docs/install.md says of the archive, beyond its samples. */
@Timeout(600)
class DistributionIT {
    private Shell shell;

    @BeforeEach
    void unpack(@TempDir Path folder) throws Exception {
        shell = new Shell(folder);
    }

    @AfterEach
    void close() {
        shell.close();
    }

    @Test
    void theLauncherWorksThroughLinksAndWithSpaces() throws Exception {
        Outcome outcome = shell.run("""
                mv ../installed "../a folder"
                ln -s "../a folder/bin/gridflux" first
                ln -s first second
                echo 5 4 > "an input"
                ./second solve queens "an input"
                """);

        assertThat(outcome).isEqualTo(new Outcome(0, "-1\n"));
    }

    @Test
    void laterCallsStartFromArchivedClassesButNeverDependOnThem() throws Exception {
        Outcome outcome = shell.run("""
                export XDG_CACHE_HOME="$HOME/a cache"
                echo 5 4 | gridflux solve queens
                until [ -f "$XDG_CACHE_HOME"/gridflux/*.jsa ]; do sleep 0.1; done
                echo 5 4 | JAVA_OPTS=-Xlog:class+load:classes.log gridflux solve queens
                grep -c 'QueensPuzzle source: shared' classes.log
                for options in -Xshare:off -Xmx32m -XX:MaxRAM=64m -XX:-UseCompressedOops; do
                  echo 5 4 | JAVA_OPTS=$options gridflux solve queens 2>&1
                done
                archive=$(echo "$XDG_CACHE_HOME"/gridflux/*.jsa)
                chmod u+w "$archive"
                dd if=/dev/zero of="$archive" bs=1M seek=1 count=8 conv=notrunc 2>/dev/null
                echo 5 4 | gridflux solve queens 2>&1
                """);

        assertThat(outcome).isEqualTo(new Outcome(0, "-1\n-1\n1\n" + "-1\n".repeat(5)));
    }

    @Test
    void theLauncherYieldsToACollectorThatTheUserNames() throws Exception {
        Outcome outcome = shell.run("""
                echo 5 4 | JAVA_OPTS='-XX:+UseParallelGC -Xlog:gc:gc.log' gridflux solve queens
                echo 5 4 | JAVA_TOOL_OPTIONS=-XX:+UseG1GC gridflux solve queens 2>/dev/null
                grep -c 'Using Parallel' gc.log
                """);

        assertThat(outcome).isEqualTo(new Outcome(0, "-1\n-1\n1\n"));
    }

    @Test
    void theLauncherReadsArgumentsAsUtf8InTheCLocale() throws Exception {
        Outcome outcome = shell.run("""
                wall=$(printf '\\342\\226\\210')
                printf '.\\n%s\\n.\\n' "$wall" | LC_ALL=C gridflux solve escape --blocked "$wall" 2>/dev/null
                """);

        assertThat(outcome).isEqualTo(new Outcome(0, "-1\n"));
    }

    @Test
    void aMissingJavaIsNoVerdict() throws Exception {
        assertThat(shell.run("JAVA_HOME=/none gridflux solve queens").status()).isEqualTo(2);
        assertThat(shell.run("JAVA_HOME=/none gridflux check queens in out"))
                .matches(outcome -> outcome.status() == 3 && outcome.output().contains("/none/bin/java"));
    }

    @Test
    void systemdAcceptsTheUnit() throws Exception {
        assertThat(shell.run("systemd-analyze verify ../installed/systemd/gridflux.service"))
                .matches(outcome -> outcome.status() == 0 && !outcome.output().contains("gridflux"));
    }

    @Test
    void bashCompletesAFlag() throws Exception {
        Outcome outcome = shell.run("""
                set +e
                source ../installed/completion/gridflux.bash
                COMP_LINE='gridflux solve --best' COMP_WORDS=(gridflux solve --best) COMP_CWORD=2
                _complete_gridflux 2>/dev/null
                echo "${COMPREPLY[@]}"
                """);

        assertThat(outcome.output()).isEqualTo("--best-effort\n");
    }
}
