package dev.gridflux.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gridflux.internal.wire.Framer;
import dev.gridflux.internal.wire.Line;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import reactor.core.publisher.Flux;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Jobs to send, and ways to look at what comes back. */
public final class Lines {
    public static final JsonMapper JSON = JsonMapper.builder().build();
    public static final String WORD =
            json("{'problem':'wordsearch','grid':['C A T','O W L'],'from':[0,1],'to':[2,1]}\n");
    public static final String END = json("{'end':true}\n");

    private Lines() {}

    /** JSON written with single quotes. */
    public static String json(String singleQuoted) {
        return singleQuoted.replace('\'', '"');
    }

    public static List<JsonNode> parse(String ndjson) {
        return ndjson.lines().map(JSON::readTree).toList();
    }

    /** Each line in brief: "3 ok", "4 timeout", "hello" or "end done". */
    public static List<String> outline(List<JsonNode> replies) {
        return replies.stream().map(Lines::outline).toList();
    }

    public static String outline(JsonNode reply) {
        return switch (reply.get("status").asString()) {
            case "ok" -> reply.get("line") + " ok";
            case "error" -> reply.get("line") + " " + reply.at("/error/code").asString();
            case "end" -> "end " + reply.at("/end/reason").asString();
            default -> reply.get("status").asString();
        };
    }

    public static Flux<ByteBuffer> chunks(String text, int chunkBytes) {
        byte[] bytes = text.getBytes(UTF_8);
        return Flux.range(0, (bytes.length + chunkBytes - 1) / chunkBytes)
                .map(index -> ByteBuffer.wrap(
                        bytes, index * chunkBytes, Math.min(bytes.length - index * chunkBytes, chunkBytes)));
    }

    /** Output pieces as JSON lines, with no more read ahead than one piece. */
    public static Flux<JsonNode> replies(Flux<byte[]> pieces) {
        return Flux.defer(() -> {
            Framer framer = new Framer(1 << 30);
            return pieces.concatMap(
                    piece -> {
                        framer.feed(piece);
                        List<JsonNode> lines = new ArrayList<>();
                        for (Line line = framer.next(); line != null; line = framer.next()) {
                            lines.add(JSON.readTree(line.toByteArray()));
                        }
                        return Flux.fromIterable(lines);
                    },
                    0);
        });
    }
}
