package dev.gridflux.cli;

import ch.qos.logback.classic.spi.LogbackServiceProvider;
import org.jspecify.annotations.Nullable;
import org.slf4j.ILoggerFactory;
import org.slf4j.IMarkerFactory;
import org.slf4j.Marker;
import org.slf4j.event.Level;
import org.slf4j.event.LoggingEvent;
import org.slf4j.helpers.BasicMarkerFactory;
import org.slf4j.helpers.LegacyAbstractLogger;
import org.slf4j.helpers.NOPMDCAdapter;
import org.slf4j.spi.LoggingEventAware;
import org.slf4j.spi.MDCAdapter;
import org.slf4j.spi.SLF4JServiceProvider;

/** Starts Logback with the first message of level info or above. A short command mostly has none. */
public final class LazyLogging implements SLF4JServiceProvider {
    @Override
    public ILoggerFactory getLoggerFactory() {
        return LazyLogger::new;
    }

    @Override
    public IMarkerFactory getMarkerFactory() {
        return new BasicMarkerFactory();
    }

    @Override
    public MDCAdapter getMDCAdapter() {
        return new NOPMDCAdapter();
    }

    @Override
    public String getRequestedApiVersion() {
        return "2.0";
    }

    @Override
    public void initialize() {}

    private static final class Started {
        static final SLF4JServiceProvider LOGBACK = new LogbackServiceProvider();

        static {
            LOGBACK.initialize();
        }
    }

    private static final class LazyLogger extends LegacyAbstractLogger implements LoggingEventAware {
        LazyLogger(String name) {
            this.name = name;
        }

        @Override
        public boolean isTraceEnabled() {
            return false;
        }

        @Override
        public boolean isDebugEnabled() {
            return false;
        }

        @Override
        public boolean isInfoEnabled() {
            return true;
        }

        @Override
        public boolean isWarnEnabled() {
            return true;
        }

        @Override
        public boolean isErrorEnabled() {
            return true;
        }

        /** Without this, SLF4J would write an event's key-value pairs into its message. */
        @Override
        public void log(LoggingEvent event) {
            ((LoggingEventAware) Started.LOGBACK.getLoggerFactory().getLogger(name)).log(event);
        }

        @Override
        protected @Nullable String getFullyQualifiedCallerName() {
            return null;
        }

        @Override
        protected void handleNormalizedLoggingCall(
                Level level,
                @Nullable Marker marker,
                String message,
                Object @Nullable [] arguments,
                @Nullable Throwable cause) {
            Started.LOGBACK
                    .getLoggerFactory()
                    .getLogger(name)
                    .atLevel(level)
                    .setCause(cause)
                    .log(message, arguments);
        }
    }
}
