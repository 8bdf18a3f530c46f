package dev.gridflux.internal.json;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BytesTest {
    @ParameterizedTest
    @ValueSource(chars = {' ', '#', 'O', '[', 'o', 0x7F})
    void aLongPlainRunEndsAtAnyByteThatIsNotPlain(char filler) {
        byte[] run = new byte[200];
        for (int other = 0; other < 256; other++) {
            boolean isPlain = other >= ' ' && other < 0x80 && other != '"' && other != '\\';
            for (int at = 0; at < run.length; at++) {
                Arrays.fill(run, (byte) filler);
                run[at] = (byte) other;

                assertThat(Bytes.skipPlain(run, 0, run.length)).isEqualTo(isPlain ? run.length : at);
            }
        }
    }
}
