package dev.gridflux.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.json.JsonFactory;

/** Bytes that are not one JSON value, or that nest too deeply. */
public final class MalformedJsonException extends RuntimeException {
    private final boolean tooDeep;

    private MalformedJsonException(String message, boolean tooDeep) {
        super(message, null, false, false);
        this.tooDeep = tooDeep;
    }

    static MalformedJsonException tooDeep(int maxDepth) {
        return new MalformedJsonException("JSON nests deeper than the limit of " + maxDepth + " levels", true);
    }

    static MalformedJsonException textAfter(int offset) {
        return new MalformedJsonException("text follows the JSON value, at byte " + (offset + 1), false);
    }

    /** Has the JDK and Jackson say what is wrong with bytes that the scanner declined. */
    static MalformedJsonException explain(byte[] bytes, int from, int to) {
        ByteBuffer input = ByteBuffer.wrap(bytes, from, to - from);
        CharsetDecoder decoder = UTF_8.newDecoder();
        CharBuffer scratch = CharBuffer.allocate(Math.min(to - from + 2, 4096));
        CoderResult decoded;
        do {
            decoded = decoder.decode(input, scratch.clear(), true);
        } while (decoded.isOverflow());
        String cause = decoded.isError()
                ? "not valid UTF-8 at byte " + (input.position() - from + 1)
                : "not valid JSON" + Jackson.complaint(bytes, from, to);
        return new MalformedJsonException(cause, false);
    }

    /** Checks a value that may be too long to hold. The stream is left open. */
    public static void requireWellFormed(InputStream json) {
        if (!Jackson.isOneValue(json)) {
            throw new MalformedJsonException("not valid JSON", false);
        }
    }

    public boolean isTooDeep() {
        return tooDeep;
    }

    /** Loaded only when something is wrong, which keeps short commands quick to start. */
    private static final class Jackson {
        /** Advice about Jackson's own switches and source references mean nothing to a client. */
        private static final Pattern NOISE = Pattern.compile(
                "(?s)\\s*(\\(start marker|\\(for \\w+ starting|\\(not recognized as|\\(consider|: enable `).*");

        /** Canonicalizing would keep every name that is ever seen, and takes quadratic time on long ones. */
        private static final JsonFactory FACTORY = JsonFactory.builder()
                .disable(JsonFactory.Feature.CANONICALIZE_PROPERTY_NAMES)
                .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
                .streamReadConstraints(
                        StreamReadConstraints.builder().maxNumberLength(100_000).build())
                .build();

        static boolean isOneValue(InputStream json) {
            try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), json)) {
                return parser.nextToken() != null && parser.skipChildren().nextToken() == null;
            } catch (JacksonException e) {
                return false;
            }
        }

        static String complaint(byte[] bytes, int from, int to) {
            Reader text = new InputStreamReader(new ByteArrayInputStream(bytes, from, to - from), UTF_8);
            try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), text)) {
                if (parser.nextToken() == null) {
                    return ": there is nothing but white space";
                }
                parser.skipChildren();
                parser.nextToken();
                return "";
            } catch (JacksonException e) {
                String position = e.getLocation() == null
                        ? ""
                        : " near character " + Math.min(e.getLocation().getCharOffset() + 1, to - from);
                return position + ": " + NOISE.matcher(e.getOriginalMessage()).replaceFirst("");
            }
        }
    }
}
