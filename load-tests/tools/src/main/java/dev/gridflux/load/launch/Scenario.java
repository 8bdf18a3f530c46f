package dev.gridflux.load.launch;

import dev.gridflux.load.net.Transport;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What {@code load-tests/run} can do, with its simulation, its usual rate (0: it finds its own) and its seconds. */
enum Scenario {
    REPLAY("Replay", 100, 30),
    CAPACITY("Replay", 100, 10),
    SMOKE("Smoke", 10, 3),
    SMALL("Small", 200, 30),
    GRIDS("Grids", 50, 30),
    KEPT("Kept", 1000, 30),
    MIX("Mix", 100, 30),
    RAMP("Ramp", 0, 60),
    SOAK("Soak", 100, 600),
    FAULTS("Small", 20, 2),
    /** A simulation in the user's own source file. */
    CUSTOM("", 10, 10);

    final String simulation;
    final double rate;
    final int seconds;

    Scenario(String simpleName, double rate, int seconds) {
        simulation = "dev.gridflux.load.scenarios." + simpleName;
        this.rate = rate;
        this.seconds = seconds;
    }

    static Scenario of(String nameOrFile) {
        if (nameOrFile.endsWith(".java")) {
            return CUSTOM;
        }
        return Stream.of(values())
                .filter(scenario -> scenario != CUSTOM && scenario.name().equalsIgnoreCase(nameOrFile))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "there is no scenario " + nameOrFile + "; name a .java file, or one that --help lists"));
    }

    List<Transport> usualTransports() {
        return this == SMOKE || this == FAULTS ? List.of(Transport.values()) : List.of(Transport.WS);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
