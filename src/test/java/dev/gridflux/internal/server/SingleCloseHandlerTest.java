package dev.gridflux.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import org.junit.jupiter.api.Test;

class SingleCloseHandlerTest {
    @Test
    void onlyTheFirstCloseFrameLeavesAndBothWritesSucceed() {
        EmbeddedChannel channel = new EmbeddedChannel(new SingleCloseHandler());
        CloseWebSocketFrame first = new CloseWebSocketFrame(1000, "done");
        CloseWebSocketFrame second = new CloseWebSocketFrame(1001, "reply");

        assertThat(channel.writeAndFlush(first).isSuccess()).isTrue();
        assertThat(channel.writeAndFlush(second).isSuccess()).isTrue();

        assertThat(channel.outboundMessages()).containsExactly(first);
        assertThat(second.refCnt()).isZero();
        channel.finishAndReleaseAll();
    }
}
