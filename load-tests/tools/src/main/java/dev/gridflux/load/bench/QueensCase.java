package dev.gridflux.load.bench;

import dev.gridflux.api.QueensJob;
import dev.gridflux.load.work.Internals;
import dev.gridflux.load.work.Internals.ValidJob;

/** A benchmark's parameter, such as "15on8". */
record QueensCase(int queens, int size, ValidJob task) {
    static QueensCase of(String name) {
        int on = name.indexOf("on");
        int queens = Integer.parseInt(name.substring(0, on));
        int size = Integer.parseInt(name.substring(on + 2));
        return new QueensCase(
                queens, size, Internals.read(QueensJob.of(queens, size).toJson()));
    }
}
