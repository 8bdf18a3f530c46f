/**
 * The settings of {@code serve}, {@code worker} and {@code run}. A setting is a row of {@code Setting.ALL}, and a key
 * in {@code config/gridflux.yaml}.
 */
@NullMarked
package dev.gridflux.cli.settings;

import org.jspecify.annotations.NullMarked;
