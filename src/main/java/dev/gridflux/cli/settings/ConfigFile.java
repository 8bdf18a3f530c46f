package dev.gridflux.cli.settings;

import dev.gridflux.api.JobException;
import dev.gridflux.cli.Terminal;
import dev.gridflux.cli.UsageException;
import dev.gridflux.cli.input.Encodings;
import dev.gridflux.internal.formats.Errors;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.dataformat.yaml.YAMLFactory;
import tools.jackson.dataformat.yaml.YAMLParser;

/** Reads the YAML configuration. Values stay as they were typed, so that a token of digits keeps its zeros. */
final class ConfigFile {
    private static final int MAX_BYTES = 1 << 20;

    private final String name;
    private final JsonParser parser;
    private final Map<String, @Nullable String> values = new LinkedHashMap<>();

    private ConfigFile(String name, JsonParser parser) {
        this.name = name;
        this.parser = parser;
    }

    /** The values by key, null where empty. A nested key is joined to its parent by a dot, and a list by commas. */
    static Map<String, @Nullable String> read(Terminal terminal, String name) {
        try (JsonParser parser = new YAMLFactory()
                .createParser(ObjectReadContext.empty(), Encodings.readText(terminal.open(name), name, MAX_BYTES))) {
            return new ConfigFile(name, parser).readDocument();
        } catch (JobException | IOException e) {
            throw new UsageException(String.valueOf(e.getMessage()));
        } catch (JacksonException e) {
            // The parser's own message quotes the file, where a token may stand.
            Matcher line = Pattern.compile("(?s).*line (\\d+)").matcher(String.valueOf(e.getOriginalMessage()));
            throw new UsageException(name + " is not valid YAML" + (line.lookingAt() ? " at line " + line.group(1) : "")
                    + "; write key: value, indent with spaces, and quote a value that starts with punctuation");
        }
    }

    private Map<String, @Nullable String> readDocument() {
        for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
            if (token == JsonToken.START_OBJECT) {
                readMapping("");
            } else if (!token.isScalarValue() || scalar() != null) {
                throw fault("the file must be lines of key: value, with a space after the colon");
            }
        }
        return values;
    }

    private void readMapping(String prefix) {
        while (parser.nextToken() == JsonToken.PROPERTY_NAME) {
            String key = prefix + parser.currentName();
            if (values.containsKey(key)) {
                throw fault(Errors.quote(key) + " is given twice");
            }
            switch (parser.nextToken()) {
                case START_OBJECT -> readMapping(key + ".");
                case START_ARRAY -> values.put(key, readList(key));
                default -> values.put(key, scalar());
            }
        }
    }

    private String readList(String key) {
        StringJoiner list = new StringJoiner(",");
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            if (!parser.currentToken().isScalarValue()) {
                throw fault(Errors.quote(key) + " must be a list of plain values");
            }
            list.add(parser.getString());
        }
        return list.toString();
    }

    private @Nullable String scalar() {
        if (parser instanceof YAMLParser yaml && yaml.isCurrentAlias()) {
            throw fault("aliases are not supported; quote a value that starts with *");
        }
        return parser.currentToken() == JsonToken.VALUE_NULL
                        || parser.getString().isEmpty()
                ? null
                : parser.getString();
    }

    private UsageException fault(String message) {
        return new UsageException(
                name + ", line " + parser.currentTokenLocation().getLineNr() + ": " + message);
    }
}
