package dev.gridflux.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.internal.problems.Trials;
import dev.gridflux.testing.Lines;
import java.util.HexFormat;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The fast readers of grids agree with the general one, to which a string of nothing but escapes must fall back. */
public final class GridFuzzer {
    private static final List<String> JOBS = List.of(
            "{'problem':'escape','moves':['2S 1E'],'grid':[ROWS]}",
            "{'problem':'escape','grid':TEXT}",
            "{'problem':'escape','input':TEXT}",
            "{'problem':'wordsearch','from':[0,0],'to':[1,1],'grid':[ROWS]}",
            "{'problem':'wordsearch','from':[0,0],'to':[1,0],'grid':TEXT}",
            "{'problem':'wordsearch','op':'find','words':['ox','xo','o'],'limit':9,'grid':[ROWS]}");

    private GridFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) {
        assertThat(outcome(data, Trials::quoted)).isEqualTo(outcome(data, GridFuzzer::allEscapes));
    }

    private static String outcome(byte[] data, UnaryOperator<String> quote) {
        String text = Outcomes.text(data);
        String job = Lines.json(Outcomes.choice(data, JOBS));
        String rows = Stream.of(text.split("\n", -1))
                .map(quote)
                .collect(Collectors.joining(text.length() % 2 == 0 ? "," : ", "));
        return Outcomes.of(job.contains("ROWS") ? job.replace("ROWS", rows) : job.replace("TEXT", quote.apply(text)));
    }

    private static String allEscapes(String text) {
        return text.chars()
                .mapToObj(c -> "\\u" + HexFormat.of().toHexDigits((char) c))
                .collect(Collectors.joining("", "\"", "\""));
    }
}
