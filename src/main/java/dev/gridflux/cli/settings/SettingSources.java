package dev.gridflux.cli.settings;

import static java.util.Objects.requireNonNullElse;

import dev.gridflux.cli.Terminal;
import dev.gridflux.cli.UsageException;
import dev.gridflux.internal.formats.Errors;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.IDefaultValueProvider;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.TypeConversionException;

/** Gives picocli the settings that have no flag: from {@code GRIDFLUX_*} variables, then the configuration file. */
public final class SettingSources implements IDefaultValueProvider {
    static final String CONFIG = "--config";

    private static final String PREFIX = "GRIDFLUX_";

    /** The logging configuration reads the first. Kubernetes sets the others for a service named "gridflux…". */
    private static final Pattern NOT_A_SETTING = Pattern.compile(
            "GRIDFLUX_(LOG_LEVEL|CONFIG)=.*|.*_(SERVICE_HOST|SERVICE_PORT|PORT_\\d+_).*|.*_PORT=tcp://.*");

    private record Given(String value, String where) {}

    private final CommandLine command;
    private final Terminal terminal;
    private final Map<String, Given> byFlag = new HashMap<>();
    private final Map<String, String> kafka = new HashMap<>();
    private boolean loaded;

    private SettingSources(CommandLine command, Terminal terminal) {
        this.command = command;
        this.terminal = terminal;
    }

    /** Does nothing to a command that has no settings. */
    public static void attach(CommandLine command, Terminal terminal) {
        if (command.getCommandSpec().findOption(CONFIG) != null) {
            bind(command, new SettingSources(command, terminal))
                    .getCommandSpec()
                    .usageMessage()
                    .abbreviateSynopsis(true)
                    .sortOptions(true);
        }
    }

    public static boolean areInVariables(Terminal terminal) {
        return terminal.variables().keySet().stream().anyMatch(name -> name.startsWith(PREFIX));
    }

    /** The mistake in a user's words. Picocli's own would name a method, and quote a value that may be a secret. */
    public static String explain(ParameterException mistake) {
        Throwable cause = mistake.getCause();
        if (!(mistake.getCommandLine().getDefaultValueProvider() instanceof SettingSources sources) || cause == null) {
            return String.valueOf(mistake.getMessage());
        }
        return sources.origin(mistake).map(where -> where + ": ").orElse("") + cause.getMessage();
    }

    @Override
    public @Nullable String defaultValue(ArgSpec argument) {
        if (command.isUsageHelpRequested() || command.isVersionHelpRequested()) {
            return null;
        }
        if (!loaded) {
            loaded = true;
            load();
        }
        Given given = argument instanceof OptionSpec option ? byFlag.get(option.longestName()) : null;
        if (given != null && List.of("--", "_NULL_").contains(given.value())) {
            throw new UsageException(given.where() + " cannot be " + given.value() + ", which is reserved");
        }
        return given == null ? null : given.value();
    }

    /** The section of the file that goes to Kafka's clients. */
    Map<String, String> kafka() {
        return kafka;
    }

    private void load() {
        String file = requireNonNullElse(
                command.getCommandSpec().findOption(CONFIG).getValue(),
                terminal.variables().getOrDefault(variable(CONFIG), ""));
        if (!file.isEmpty() || areInVariables(terminal)) {
            load(file);
        }
    }

    /** Reading every command's options is slow, so this runs only if there is a setting to find. */
    private void load(String file) {
        // The flags have been read, and a token from elsewhere may look like one.
        command.setAllowOptionsAsOptionParameters(true);
        List<CommandLine> all = List.of(new CommandLine(new ServerOptions()), new CommandLine(new WorkerOptions()));
        Map<String, String> flagsByKey = new LinkedHashMap<>();
        all.stream()
                .flatMap(options -> options.getCommandSpec().optionsMap().keySet().stream())
                .filter(flag -> !flag.equals(CONFIG))
                .sorted()
                .forEach(flag -> flagsByKey.put(key(flag), flag));
        if (!file.isEmpty()) {
            ConfigFile.read(terminal, file).forEach((key, value) -> addKey(key, value, file, flagsByKey));
        }
        terminal.variables().forEach((name, value) -> addVariable(name, value, List.copyOf(flagsByKey.values())));
        byFlag.keySet().removeIf(command.getParseResult()::hasMatchedOption);
        // Commands share the file, so any of them reports a mistake in the others' settings.
        try {
            all.forEach(options ->
                    bind(options, this).setAllowOptionsAsOptionParameters(true).parseArgs());
        } catch (ParameterException mistake) {
            throw new UsageException(explain(mistake));
        }
    }

    private void addKey(String key, @Nullable String value, String file, Map<String, String> flagsByKey) {
        if (key.matches("kafka(\\.consumer|\\.producer)?")) {
            if (value != null) {
                throw new UsageException(file + ": " + key + " must hold indented lines of key: value");
            }
        } else if (key.startsWith("kafka.")) {
            // Kafka gives some empty values a meaning.
            kafka.put(key.substring("kafka.".length()), requireNonNullElse(value, ""));
        } else if (!flagsByKey.containsKey(key)) {
            throw new UsageException(file + ": " + Errors.quote(key) + " is not a setting"
                    + Errors.suggestion(key, flagsByKey.keySet()));
        } else if (value != null) {
            byFlag.put(flagsByKey.get(key), new Given(value, key + " in " + file));
        }
    }

    private void addVariable(String name, String value, List<String> flags) {
        if (name.startsWith(PREFIX)
                && !NOT_A_SETTING.matcher(name + "=" + value).matches()) {
            List<String> known = flags.stream().map(SettingSources::variable).toList();
            if (!known.contains(name)) {
                throw new UsageException(
                        "the variable " + Errors.quote(name) + " is not a setting" + Errors.suggestion(name, known));
            }
            byFlag.put(flags.get(known.indexOf(name)), new Given(value, name));
        }
    }

    /** When a setter refuses a value, picocli tells which option it was only by naming the method. */
    private Optional<String> origin(ParameterException mistake) {
        return mistake.getCommandLine().getCommandSpec().options().stream()
                .filter(option -> option.equals(mistake.getArgSpec())
                        || String.valueOf(mistake.getMessage()).startsWith("Could not invoke " + option.userObject()))
                .map(OptionSpec::longestName)
                .map(flag -> byFlag.getOrDefault(flag, new Given("", flag)).where())
                .findFirst();
    }

    static String key(String flag) {
        return Pattern.compile("-(.)")
                .matcher(flag.substring(2))
                .replaceAll(letter -> letter.group(1).toUpperCase(Locale.ROOT));
    }

    static String variable(String flag) {
        return PREFIX + flag.substring(2).replace('-', '_').toUpperCase(Locale.ROOT);
    }

    private static CommandLine bind(CommandLine command, SettingSources sources) {
        return command.setDefaultValueProvider(sources)
                .setInterpolateVariables(false)
                .registerConverter(int.class, text -> (int) wholeNumber(text, Integer.MAX_VALUE))
                .registerConverter(long.class, text -> wholeNumber(text, Long.MAX_VALUE))
                .registerConverter(Duration.class, text -> Duration.ofMillis(wholeNumber(text, Long.MAX_VALUE)));
    }

    private static long wholeNumber(String text, long most) {
        String digits = text.strip().replace("_", "");
        if (!digits.matches("\\d{1,18}") || Long.parseLong(digits) > most) {
            throw new TypeConversionException(Errors.quote(text) + " is not a whole number in range, in plain digits");
        }
        return Long.parseLong(digits);
    }
}
