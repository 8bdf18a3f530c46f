package dev.gridflux.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.encoder.JsonEncoder;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.awaitility.Awaitility;
import org.slf4j.LoggerFactory;

/** What is logged while it is open, each line after its level. */
final class LogLines extends AppenderBase<ILoggingEvent> implements AutoCloseable {
    final List<String> lines = new CopyOnWriteArrayList<>();

    private final List<ILoggingEvent> events = new CopyOnWriteArrayList<>();
    private final Logger root = (Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME);

    LogLines() {
        start();
        root.addAppender(this);
    }

    /** The first line with this text, once there is one. */
    String await(String text) {
        return Awaitility.await(text)
                .atMost(Duration.ofSeconds(20))
                .until(
                        () -> lines.stream()
                                .filter(line -> line.contains(text))
                                .findFirst()
                                .orElse(""),
                        line -> !line.isEmpty());
    }

    /** That line, as Logback's own encoder writes it. */
    String asJson(String text) {
        String line = await(text);
        return new String(new JsonEncoder().encode(events.get(lines.indexOf(line))), UTF_8);
    }

    @Override
    protected void append(ILoggingEvent event) {
        events.add(event);
        lines.add(event.getLevel() + " " + event.getFormattedMessage());
    }

    @Override
    public void close() {
        root.detachAppender(this);
    }
}
