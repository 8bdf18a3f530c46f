package dev.gridflux.internal.problems.puzzle;

import dev.gridflux.api.Job;
import java.util.function.Supplier;

/** A generated job, and the same in its problem's text format. */
public record Sample(Job<?> job, Supplier<String> text) {}
