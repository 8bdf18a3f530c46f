package dev.gridflux.internal.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.api.ErrorCode;
import dev.gridflux.api.JobException;
import dev.gridflux.internal.wire.KeptField;
import dev.gridflux.internal.wire.Line;
import java.util.List;
import org.junit.jupiter.api.Test;

class SentFieldsTest {
    private static final String NAMING = "{\"kept\":\"city\",\"id\":1}";
    private final SentFields fields = new SentFields();

    private static PendingJob job(String keep) {
        KeptField field = keep == null ? null : new KeptField("city", Line.of(0, keep.getBytes(UTF_8)));
        return new PendingJob(Line.of(1, NAMING.getBytes(UTF_8)).naming(field), 1, null) {
            @Override
            protected void answered(Reply reply) {}

            @Override
            protected void abandoned(Cut cut) {}
        };
    }

    private String send(PendingJob job, long line) {
        return new String(fields.send(job, line).toByteArray(), UTF_8);
    }

    private boolean miss(PendingJob job, long line) {
        return fields.isMiss(job, Reply.of(Line.of(line, new byte[0]), JobException.of(ErrorCode.NOT_KEPT, "no")));
    }

    @Test
    void theFirstToMissCarriesTheFieldAndTheOthersOnlyIfTheyMissAgain() {
        PendingJob first = job("{}");
        PendingJob second = job("{}");

        assertThat(List.of(send(first, 1), send(second, 2))).containsOnly(NAMING);
        assertThat(miss(first, 1)).isTrue();
        assertThat(send(first, 3)).isEqualTo("{\"kept\":{},\"id\":1}");
        assertThat(miss(second, 2)).isTrue();
        assertThat(send(second, 4)).isEqualTo(NAMING);
        assertThat(miss(second, 4)).isTrue();
        assertThat(send(second, 5)).contains("{}");
    }

    @Test
    void aNameThatWasNeverKeptStaysAMiss() {
        assertThat(miss(job(null), 1)).isFalse();
    }

    @Test
    void fieldsOnTheirWayAreBounded() {
        PendingJob large = job("{" + " ".repeat(5 << 20) + "}");
        PendingJob next = job("{}");
        miss(large, 1);
        miss(next, 2);
        miss(next, 3);
        send(large, 4);

        assertThat(fields.hasRoomFor(next)).isFalse();
        assertThat(fields.hasRoomFor(job("{}"))).isTrue();
        miss(large, 4);
        assertThat(fields.hasRoomFor(next)).isTrue();
    }
}
