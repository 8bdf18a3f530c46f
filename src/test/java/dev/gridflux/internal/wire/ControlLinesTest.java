package dev.gridflux.internal.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gridflux.testing.Lines;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ControlLinesTest {
    private static Line line(String text) {
        return Line.of(0, Lines.json(text).getBytes(UTF_8));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'end':true}                 | true  | 0
            { 'end' : true }             | true  | 0
            {'hello':null,'end':true}    | true  | 0
            {'id':null,'end':true}       | true  | 0
            {'\\u0065nd':true}           | true  | 0
            {'end':false}                | false | 0
            {'end':true,'id':1}          | false | 0
            {'cancel':7}                 | false | 7
            {'cancel':'7','meta':null}   | false | 7
            {'cancel':-7}                | false | 0
            {'cancel':7,'end':true}      | false | 0
            {'cancel'                    | false | 0
            """)
    void aControlLineHasOneMemberBesidesNulls(String text, boolean ends, long cancels) {
        assertThat(ControlLines.isEnd(line(text))).isEqualTo(ends);
        assertThat(ControlLines.cancelledLine(line(text))).isEqualTo(cancels);
    }

    @Test
    void aHelloIsReadAsItWasWritten() {
        Hello hello = new Hello(Order.COMPLETION, "s\"ecret", Duration.ofSeconds(5));

        assertThat(Hello.read(ControlLines.hello(Line.of(0, hello.toLine())))).isEqualTo(hello);
    }

    @Test
    void aHeartbeatOutOfRangeIsRefused() {
        assertThatThrownBy(() -> Hello.read(ControlLines.hello(line("{'hello':{'heartbeatMs':5}}"))))
                .hasMessage("heartbeatMs must be a whole number from 100 to 3600000, not 5");
    }
}
