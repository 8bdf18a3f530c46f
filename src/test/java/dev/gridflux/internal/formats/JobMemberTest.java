package dev.gridflux.internal.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gridflux.internal.json.JsonValue;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JobMemberTest {
    @ParameterizedTest
    @ValueSource(strings = {"[7,1234567890]", "[ 7 , 1234567890 ]", "[7.0,\"1234567890\"]", "[70e-1, 1234567890]"})
    void aPairIsReadHoweverItIsWritten(String json) {
        assertThat(new JobMember("to", JsonValue.parse(json)).pair("[x, y]")).containsExactly(7, 1234567890);
    }

    @ParameterizedTest
    @ValueSource(strings = {"[]", "[1]", "[1,2,3]", "[1,2.5]", "[1,4294967298]", "[[1],2]", "12", "\"[1,2]\""})
    void anythingElseIsNoPair(String json) {
        assertThatThrownBy(() -> new JobMember("to", JsonValue.parse(json)).pair("[x, y]"))
                .hasMessageContaining("two whole numbers");
    }
}
