package dev.gridflux.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gridflux.api.JobException;
import dev.gridflux.api.SolverSettings;
import dev.gridflux.api.StreamCutException;
import dev.gridflux.cli.settings.SettingSources;
import dev.gridflux.internal.wire.ServerInfo;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import reactor.core.Exceptions;

/** The runnable jar's entry point. */
@Command(
        name = "gridflux",
        description = "Solves escape, queens and wordsearch jobs, from files or as a streaming server.",
        footer = "%nExample:%n  java -jar gridflux.jar serve",
        versionProvider = Main.Version.class,
        sortOptions = false,
        scope = ScopeType.INHERIT)
public final class Main {
    /** A job was bad or timed out. */
    static final int JOB_FAILED = 1;

    static final List<Class<?>> COMMANDS = List.of(
            ServeCommand.class,
            WorkerCommand.class,
            RunCommand.class,
            SendCommand.class,
            SolveCommand.class,
            FindCommand.class,
            CountCommand.class,
            CheckCommand.class,
            GenerateCommand.class,
            RenderCommand.class);

    final Terminal terminal;

    // Picocli's own two options name themselves by variables, which are off so that a secret may hold "${".
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help message and exit.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            scope = ScopeType.INHERIT,
            description = "Print version information and exit.")
    boolean version;

    private Main(Terminal terminal) {
        this.terminal = terminal;
    }

    public static void main(String[] args) {
        configureLibraries(args.length > 0 && List.of("serve", "worker").contains(args[0]));
        System.exit(run(Terminal.system(), args));
    }

    /** A service logs on its event loops, which must not wait for Logback to start. */
    static void configureLibraries(boolean isService) {
        Properties properties = System.getProperties();
        boolean ownLogging =
                properties.putIfAbsent("logback.configurationFile", "dev/gridflux/cli/logback.xml") == null;
        if (ownLogging && System.getenv("GRIDFLUX_LOG_LEVEL") == null && !isService) {
            properties.putIfAbsent("slf4j.provider", LazyLogging.class.getName());
            properties.putIfAbsent("slf4j.internal.verbosity", "WARN");
        }
        // No option has these types, and loading them slows the start.
        properties.putIfAbsent("picocli.converters.excludes", "java.sql.*,java.time.(?!Duration).*");
    }

    /** Has only the command that {@code args} name, if they do, since reading the others' options slows the start. */
    static CommandLine commandLine(Terminal terminal, String... args) {
        List<Class<?>> named = COMMANDS.stream()
                .filter(type -> args.length > 0
                        && type.getAnnotation(Command.class).name().equals(args[0]))
                .toList();
        CommandLine commandLine = new CommandLine(new Main(terminal));
        (named.isEmpty() ? COMMANDS : named).forEach(commandLine::addSubcommand);
        commandLine.getSubcommands().values().stream()
                .filter(command -> command.<Subcommand>getCommand().hasSettings())
                .forEach(command -> SettingSources.addOptions(command.getCommandSpec()));
        return commandLine;
    }

    static int run(Terminal terminal, String... args) {
        // Java has put this in place of bytes that mean nothing in the locale, so what was meant is lost.
        if (String.join(" ", args).contains("\uFFFD")) {
            terminal.err()
                    .println("gridflux: an argument has characters that the locale's encoding, "
                            + System.getProperty("sun.jnu.encoding")
                            + ", cannot read; write it in UTF-8, and set LC_ALL=C.UTF-8");
            return args[0].equals("check") ? CheckCommand.JUDGE_FAILED : CommandLine.ExitCode.USAGE;
        }
        if (isPlainRun(terminal, args)) {
            try {
                return new RunCommand(List.of(args).subList(1, args.length)).run(terminal, SolverSettings.defaults());
            } catch (IOException | RuntimeException | VirtualMachineError e) {
                return explain(e, "gridflux run", false, terminal);
            }
        }
        CommandLine commandLine = commandLine(terminal, args)
                .setExpandAtFiles(false)
                .setUsageHelpWidth(100)
                .setUsageHelpLongOptionsMaxWidth(30)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOut(new PrintWriter(terminal.out(), true, UTF_8))
                .setErr(new PrintWriter(terminal.err(), true, UTF_8))
                .setParameterExceptionHandler((mistake, given) -> explainUsage(mistake))
                .setExecutionExceptionHandler((failure, command, parsed) -> explain(failure, command, terminal));
        try {
            return commandLine.execute(args);
        } catch (VirtualMachineError e) {
            // Left alone, the JVM would exit with 1, which to a judge means a wrong answer.
            List<CommandLine> commands = commandLine.getParseResult().asCommandLineList();
            return explain(e, commands.get(commands.size() - 1), terminal);
        }
    }

    /** Picocli would have nothing to read here, and a run of three jobs takes a third less time without it. */
    private static boolean isPlainRun(Terminal terminal, String... args) {
        return args.length > 0
                && args[0].equals("run")
                && Stream.of(args).noneMatch(argument -> argument.startsWith("-"))
                && !SettingSources.areInVariables(terminal);
    }

    private static int explainUsage(ParameterException mistake) {
        CommandLine command = mistake.getCommandLine();
        CommandSpec spec = command.getCommandSpec();
        if (spec.parent() == null && !(mistake instanceof CommandLine.UnmatchedArgumentException)) {
            command.usage(command.getErr());
        } else {
            command.getErr().println(spec.qualifiedName() + ": " + mistake.getMessage());
            CommandLine.UnmatchedArgumentException.printSuggestions(mistake, command.getErr());
            command.getErr().println("Try '" + spec.qualifiedName() + " --help'.");
        }
        return spec.exitCodeOnInvalidInput();
    }

    private static int explain(Throwable thrown, CommandLine command, Terminal terminal) {
        CommandSpec spec = command.getCommandSpec();
        return explain(thrown, spec.qualifiedName(), spec.userObject() instanceof CheckCommand, terminal);
    }

    /** Only a bug gets a stack trace. */
    private static int explain(Throwable thrown, String command, boolean judging, Terminal terminal) {
        Throwable failure = Exceptions.unwrap(thrown);
        boolean expected = failure instanceof JobException
                || failure instanceof UsageException
                || failure instanceof StreamCutException
                || failure instanceof IOException
                || failure instanceof UncheckedIOException;
        if (failure instanceof VirtualMachineError) {
            terminal.err().println(command + ": " + failure + "; give Java more memory with -Xmx");
        } else if (expected) {
            terminal.err().println(command + ": " + failure.getMessage());
        } else {
            failure.printStackTrace(terminal.err());
        }
        return judging
                ? CheckCommand.JUDGE_FAILED
                : failure instanceof JobException ? JOB_FAILED : CommandLine.ExitCode.USAGE;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"gridflux " + ServerInfo.VERSION};
        }
    }
}
