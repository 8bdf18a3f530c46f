package dev.gridflux.cli.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.internal.wire.Line;
import org.junit.jupiter.api.Test;

class InputJobTest {
    @Test
    void aByteOrderMarkDoesNotHideTheMembers() {
        InputJob job = InputJob.of(0, Line.of(1, "\uFEFF{\"a\":1,\"b\":2}".getBytes(UTF_8)));

        assertThat(job.withDefaultTimeout(5).withLineEnd())
                .asString(UTF_8)
                .isEqualTo("{\"a\":1,\"b\":2,\"timeoutMs\":5}\n");
    }
}
