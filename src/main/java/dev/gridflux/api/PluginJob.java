package dev.gridflux.api;

import dev.gridflux.internal.json.JsonValue;
import dev.gridflux.internal.json.Members;
import dev.gridflux.internal.json.PluginJson;
import dev.gridflux.spi.ProblemPlugin;
import tools.jackson.core.JacksonException;

/** A question of a user's own problem. */
final class PluginJob<A> extends AbstractJob<PluginJob<A>, A> {
    private final Class<A> answerType;

    private PluginJob(Members members, Class<A> answerType) {
        super(members);
        this.answerType = answerType;
    }

    static <Q, A> PluginJob<A> of(ProblemPlugin<Q, A> plugin, Q question) {
        // A field named like the envelope's would otherwise replace it in silence.
        PluginJson.fieldsOf(plugin.questionType());
        return new PluginJob<>(Members.of(plugin.name()).withAll(write(question)), plugin.answerType());
    }

    private static JsonValue write(Object question) {
        try {
            return JsonValue.parse(PluginJson.MAPPER.writeValueAsBytes(question));
        } catch (JacksonException e) {
            throw new IllegalArgumentException("the question cannot be written as JSON: " + e.getOriginalMessage(), e);
        }
    }

    @Override
    PluginJob<A> copy(Members changed) {
        return new PluginJob<>(changed, answerType);
    }

    @Override
    A readAnswer(Reading result) {
        JsonValue json = result.json();
        try {
            return PluginJson.MAPPER.readValue(json.bytes(), json.start(), json.length(), answerType);
        } catch (JacksonException e) {
            throw new IllegalArgumentException(
                    "the result is not a " + answerType.getName() + ": " + e.getOriginalMessage(), e);
        }
    }
}
