package dev.gridflux.internal.pipeline;

import static dev.gridflux.testing.Puppet.job;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gridflux.api.ErrorCode;
import dev.gridflux.internal.pipeline.job.EncodedBatch;
import dev.gridflux.internal.protocol.Order;
import dev.gridflux.testing.Lines;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Flux;
import reactor.core.scheduler.Schedulers;
import reactor.test.StepVerifier;

class SerializeStageTest extends StageFixture {
    private Flux<EncodedBatch.Piece> pieces(String lines) {
        return solved(Order.INPUT, checked(lines))
                .map(new SerializeStage(Schedulers.immediate(), timer, () -> ""))
                .concatMap(EncodedBatch::pieces);
    }

    private static List<String> outlineLines(EncodedBatch.Piece piece) {
        return Lines.outline(Lines.parse(new String(piece.bytes(), UTF_8)));
    }

    @Test
    void shortResultsShareOnePieceAndAnUnwritableOneBecomesAnError() {
        StepVerifier.create(pieces(job("") + job("'bug':'write'") + job("")))
                .assertNext(piece -> {
                    assertThat(outlineLines(piece)).containsExactly("1 ok", "2 internal", "3 ok");
                    assertThat(piece.results())
                            .extracting(EncodedBatch.Answered::error)
                            .containsExactly(null, ErrorCode.INTERNAL, null);
                })
                .verifyComplete();
    }

    @Test
    void aLongResultThatCannotBeWrittenBecomesAnErrorToo() {
        StepVerifier.create(pieces(job("'bug':'write','size':900000") + job(""))
                        .flatMapIterable(SerializeStageTest::outlineLines))
                .expectNext("1 internal", "2 ok")
                .verifyComplete();
    }

    @Test
    void aLongResultIsWrittenOnlyAsItIsTaken() {
        AtomicLong written = new AtomicLong();

        StepVerifier.create(pieces(job("'size':900000")).doOnNext(piece -> written.addAndGet(piece.bytes().length)), 1)
                .assertNext(piece -> assertThat(piece.results()).hasSize(1))
                .then(() -> assertThat(written).hasValueLessThan(200_000))
                .then(() -> assertThat(resources.heldBytes()).isBetween(written.get(), 600_000L))
                .thenRequest(Long.MAX_VALUE)
                .thenConsumeWhile(piece -> piece.results().isEmpty())
                .verifyComplete();
        assertThat(written).hasValueBetween(900_000, 900_100);
    }
}
