package dev.gridflux.load.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The lines that end a stream: the client's request, and the server's reply with its counts. */
public final class EndLine {
    private static final byte[] REQUEST = "{\"end\":true}".getBytes(UTF_8);
    private static final byte[] REPLY_START = "{\"status\":\"end\",".getBytes(UTF_8);

    private EndLine() {}

    public static byte[] request() {
        return REQUEST.clone();
    }

    public static boolean isRequest(byte[] line) {
        return Arrays.equals(line, REQUEST);
    }

    /** The reply after so many jobs, none of which failed. */
    public static byte[] reply(long jobs, long line) {
        return ("{\"status\":\"end\",\"end\":{\"reason\":\"done\",\"jobs\":" + jobs + ",\"errors\":0,\"line\":" + line
                        + "}}")
                .getBytes(UTF_8);
    }

    /** Whether the line says that so many jobs were answered, and that none failed. */
    public static boolean isCleanReply(byte[] line, long jobs) {
        JsonNode end = JsonMapper.shared().readTree(line).path("end");
        return end.path("reason").asString("").equals("done")
                && end.path("jobs").asLong(-1) == jobs
                && end.path("errors").asLong(-1) == 0;
    }

    public static boolean isReply(byte[] line) {
        int length = REPLY_START.length;
        return line.length > length && Arrays.equals(line, 0, length, REPLY_START, 0, length);
    }
}
