package dev.gridflux.internal.json;

import com.fasterxml.jackson.annotation.JsonInclude;
import tools.jackson.databind.json.JsonMapper;

/**
 * Writes JSON with Jackson, for HTTP's own routes. A stream's control lines do without, since loading the mapper would
 * hold up an event loop, or a short command, for half a second.
 */
public final class JsonLines {
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .changeDefaultPropertyInclusion(rule -> rule.withValueInclusion(JsonInclude.Include.NON_NULL))
            .build();

    private JsonLines() {}

    /** A record, map or list as one line with its line end. A record's null components are left out. */
    public static byte[] of(Object value) {
        return new Output()
                .raw(Output.onOneLine(MAPPER.writeValueAsBytes(value)))
                .newline()
                .toByteArray();
    }
}
