package dev.gridflux.cli.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.internal.json.Output;
import dev.gridflux.testing.Lines;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobLayoutTest {
    /** In the cases, | is LF, ~ is CR and ^ is a BOM. */
    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            {'a':1}|{'b':2}                          => {'a':1}|{'b':2}|
            ^{'a':1}~|~|  {'b':2}~{'c':3}~|          => {'a':1}||{'b':2}|{'c':3}|
            {| 'a': [| {'b':'}'}| ]|}|{|'c':1|}|     => {'a':[{'b':'}'}]}|||||{'c':1}|||
            [| {'a':1},| {|  'b':2| }|]|             => |{'a':1}|{'b':2}||||
            [{'a':'\\''},{'b':[2]},3,'x',{},]        => {'a':'\\''}|{'b':[2]}|3|'x'|{}|
            {|'a': [|{|'b': 1|},|true,|null|]|}|{}|  => {'a':[{'b':1},true,null]}|||||||||{}|
            [|{|'a': [|{}|]|},|{|'b': 2|}|]|         => |{'a':[{}]}|||||{'b':2}||||
            {|'a': 1,|{|'b': 2|}|                    => {'a':1,||{'b':2}|||
            {'a':[|{'b':2}|                          => {'a':[|{'b':2}|
            []|{'a':1}                               => |{'a':1}|
            [1]|{'a':1}{'b':2}                       => [1]|{'a':1}{'b':2}|
            {'a':1,|{'b':2}|                         => {'a':1,|{'b':2}|
            {'a':1|  {'b':2}|                        => {'a':1|{'b':2}|
            {'a':'cut|{'b':2}|                       => {'a':'cut|{'b':2}|
            {'a':1,|oops|{'b':2}|                    => {'a':1,|oops|{'b':2}|
            {'a':1}}}[]|{'b':2}|                     => {'a':1}}}[]|{'b':2}|
            [{'a':1},|                               => {'a':1}|[|
            """)
    void givesOneLinePerJobWhereverTheChunksFall(String file, String expected) {
        byte[] bytes = spelledOut(file).getBytes(UTF_8);

        for (int cut = 0; cut <= bytes.length; cut++) {
            JobLayout layout = new JobLayout();
            Output out = new Output().raw(layout.convert(bytes, cut));
            out.raw(layout.convert(Arrays.copyOfRange(bytes, cut, bytes.length), bytes.length - cut))
                    .raw(layout.finish());

            assertThat(out.toString().replace(" ", "")).isEqualTo(spelledOut(expected));
        }
    }

    /** A resumed batch knows its jobs by their bytes. Single bytes never take the fast path. */
    @Test
    void theBytesDoNotDependOnTheChunks() {
        List<String> parts =
                List.of("{", "}", "}|{", "}|{", "}~|{", "|", "~", "[", "]", "'", "\\", ",", ":", " ", "\t", "é", "^");
        SplittableRandom random = new SplittableRandom(3);
        for (int i = 0; i < 20_000; i++) {
            String file =
                    random.ints(14, 0, parts.size()).mapToObj(parts::get).collect(Collectors.joining("", "|{", ""));
            byte[] bytes = spelledOut(file).getBytes(UTF_8);
            JobLayout slow = new JobLayout();
            Output expected = new Output();
            for (byte b : bytes) {
                expected.raw(slow.convert(new byte[] {b}, 1));
            }
            JobLayout fast = new JobLayout();
            Output out = new Output().raw(fast.convert(bytes, bytes.length));
            assertThat(out.raw(fast.finish()).toString())
                    .as(file)
                    .isEqualTo(expected.raw(slow.finish()).toString());
        }
    }

    private static String spelledOut(String brief) {
        return Lines.json(brief).replace('|', '\n').replace('~', '\r').replace('^', '\uFEFF');
    }
}
