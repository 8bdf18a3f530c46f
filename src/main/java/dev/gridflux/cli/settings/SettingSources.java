package dev.gridflux.cli.settings;

import static dev.gridflux.cli.settings.Setting.PREFIX;
import static java.util.Objects.requireNonNullElse;

import dev.gridflux.cli.Terminal;
import dev.gridflux.cli.UsageException;
import dev.gridflux.internal.formats.Errors;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** Reads the settings: flags beat {@code GRIDFLUX_*} variables, which beat the configuration file. */
public final class SettingSources {
    private static final String CONFIG = "--config";

    /** The logging configuration reads the first. Kubernetes sets the others for a service named "gridflux…". */
    private static final Pattern NOT_A_SETTING = Pattern.compile(
            "GRIDFLUX_(LOG_LEVEL|CONFIG)=.*|.*_(SERVICE_HOST|SERVICE_PORT|PORT_\\d+_).*|.*_PORT=tcp://.*");

    private record Given(String value, String where) {}

    private final CommandLine command;
    private final Settings settings = new Settings();
    private final Map<String, Given> byFlag = new HashMap<>();

    private SettingSources(CommandLine command) {
        this.command = command;
    }

    /** Gives a command the flags of its settings. */
    public static void addOptions(CommandSpec command) {
        command.addOption(OptionSpec.builder(CONFIG)
                .type(String.class)
                .paramLabel("FILE")
                .description("A YAML file of settings. GRIDFLUX_* variables beat it, and flags beat them.")
                .build());
        Setting.ALL.stream()
                .filter(setting -> setting.isOf(command.name()))
                .map(Setting::toOption)
                .forEach(command::addOption);
        command.interpolateVariables(false)
                .usageMessage()
                .abbreviateSynopsis(true)
                .sortOptions(true);
    }

    public static boolean areInVariables(Terminal terminal) {
        return terminal.variables().keySet().stream().anyMatch(name -> name.startsWith(PREFIX));
    }

    /** For a command whose arguments have been parsed. */
    public static Settings read(CommandSpec command, Terminal terminal) {
        SettingSources sources = new SettingSources(command.commandLine());
        ParseResult flags = command.commandLine().getParseResult();
        String file = flags.matchedOptionValue(CONFIG, terminal.variables().getOrDefault(PREFIX + "CONFIG", ""));
        if (!file.isEmpty()) {
            ConfigFile.read(terminal, file).forEach((key, value) -> sources.addKey(key, value, file));
        }
        terminal.variables().forEach(sources::addVariable);
        for (OptionSpec option : flags.matchedOptions()) {
            sources.byFlag.put(
                    option.longestName(), new Given(String.valueOf(option.<Object>getValue()), option.longestName()));
        }
        // Commands share the file, so any of them reports a mistake in the others' settings.
        Settings ofOthers = new Settings();
        Setting.ALL.forEach(
                setting -> sources.apply(setting, setting.isOf(command.name()) ? sources.settings : ofOthers));
        return sources.settings;
    }

    private void apply(Setting setting, Settings target) {
        Given given = byFlag.get(setting.flag());
        if (given != null) {
            try {
                setting.apply().accept(target, given.value);
            } catch (IllegalArgumentException mistake) {
                String message = given.where + ": " + mistake.getMessage();
                throw given.where.equals(setting.flag())
                        ? new CommandLine.ParameterException(command, message)
                        : new UsageException(message);
            }
        }
    }

    private void addKey(String key, @Nullable String value, String file) {
        if (key.matches("kafka(\\.consumer|\\.producer)?")) {
            if (value != null) {
                throw new UsageException(file + ": " + key + " must hold indented lines of key: value");
            }
        } else if (key.startsWith("kafka.")) {
            // Kafka gives some empty values a meaning.
            settings.kafka.put(key.substring("kafka.".length()), requireNonNullElse(value, ""));
        } else {
            String flag = flagOf(key, Setting::key, file + ": ");
            if (value != null) {
                byFlag.put(flag, new Given(value, key + " in " + file));
            }
        }
    }

    private void addVariable(String name, String value) {
        if (name.startsWith(PREFIX)
                && !NOT_A_SETTING.matcher(name + "=" + value).matches()) {
            byFlag.put(flagOf(name, Setting::variable, "the variable "), new Given(value, name));
        }
    }

    private static String flagOf(String name, Function<Setting, String> nameOf, String where) {
        List<String> known = Setting.ALL.stream().map(nameOf).toList();
        if (!known.contains(name)) {
            throw new UsageException(where + Errors.quote(name) + " is not a setting" + Errors.suggestion(name, known));
        }
        return Setting.ALL.get(known.indexOf(name)).flag();
    }
}
