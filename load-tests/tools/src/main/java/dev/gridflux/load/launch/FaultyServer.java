package dev.gridflux.load.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gridflux.load.work.KnownJob;
import java.util.concurrent.atomic.AtomicBoolean;
import reactor.core.publisher.Flux;

/** A server that spoils exactly one result, the first route that it finds, to show that the simulations notice. */
public final class FaultyServer {
    private static final String ROUTE = "\"path\":[[1,";

    /** What happens to that result. */
    enum Fault {
        NONE,
        DROP,
        /** The route starts in the second row, and is still well-formed. */
        CORRUPT,
        REPEAT
    }

    private FaultyServer() {}

    public static void main(String[] arguments) {
        Fault fault = Fault.valueOf(arguments[0]);
        AtomicBoolean spoiled = new AtomicBoolean();
        LineServer.serve((line, job) -> {
            String result = new String(KnownJob.result(line, job), UTF_8);
            boolean chosen = result.contains(ROUTE) && !spoiled.getAndSet(true);
            return spoil(result, chosen ? fault : Fault.NONE).map(text -> text.getBytes(UTF_8));
        });
    }

    private static Flux<String> spoil(String result, Fault fault) {
        return switch (fault) {
            case NONE -> Flux.just(result);
            case DROP -> Flux.empty();
            case CORRUPT -> Flux.just(result.replace(ROUTE, "\"path\":[[2,"));
            case REPEAT -> Flux.just(result, result);
        };
    }
}
