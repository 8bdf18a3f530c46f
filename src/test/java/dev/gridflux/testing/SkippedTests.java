package dev.gridflux.testing;

import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.opentest4j.TestAbortedException;

/** Names each test that lacks its program, since Maven only counts them. */
public final class SkippedTests implements TestExecutionListener {
    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        if (result.getThrowable().orElse(null) instanceof TestAbortedException cause) {
            System.err.println("Skipped " + test.getLegacyReportingName() + ": " + cause.getMessage());
        }
    }
}
