package dev.gridflux.internal.problems.plugin;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.gridflux.api.ErrorCode;
import dev.gridflux.api.JobException;
import dev.gridflux.internal.formats.Errors;
import dev.gridflux.internal.formats.JobMember;
import dev.gridflux.internal.formats.JobMembers;
import dev.gridflux.internal.json.Output;
import dev.gridflux.internal.json.PluginJson;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.cfg.CoercionAction;
import tools.jackson.databind.cfg.CoercionInputShape;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.exc.InvalidDefinitionException;
import tools.jackson.databind.exc.ValueInstantiationException;
import tools.jackson.databind.introspect.Annotated;
import tools.jackson.databind.introspect.JacksonAnnotationIntrospector;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.type.LogicalType;

/** Binds a job's members to a plug-in's record, with no value guessed, rounded or made up. */
final class QuestionReader<Q> {
    private static final int LONGEST_MESSAGE = 1000;
    private static final Pattern NOT_A_NAME = Pattern.compile("[^\\p{L}\\p{N}_$]+");

    private static final JsonMapper STRICT = PluginJson.MAPPER
            .rebuild()
            .addModule(ExactNumbers.module())
            .annotationIntrospector(new PrimitivesAreRequired())
            .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(EnumFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
            .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
            .withCoercionConfig(
                    LogicalType.Textual,
                    text -> text.setCoercion(CoercionInputShape.Integer, CoercionAction.Fail)
                            .setCoercion(CoercionInputShape.Float, CoercionAction.Fail)
                            .setCoercion(CoercionInputShape.Boolean, CoercionAction.Fail))
            .withCoercionConfigDefaults(any -> any.setCoercion(CoercionInputShape.EmptyString, CoercionAction.Fail))
            .changeDefaultNullHandling(nulls -> nulls.withContentNulls(Nulls.FAIL))
            .withConfigOverride(Map.class, map -> map.setNullHandling(JsonSetter.Value.forContentNulls(Nulls.SKIP)))
            .build();

    private final Class<Q> type;
    private final List<String> fields;

    QuestionReader(Class<Q> type) {
        this.type = type;
        fields = PluginJson.fieldsOf(type);
    }

    List<String> fields() {
        return fields;
    }

    /** The question's fields as one object, apart from the job's line. Runs none of the plug-in's code. */
    byte[] copy(JobMembers job) {
        Output json = new Output().raw('{');
        for (String name : fields) {
            JobMember given = job.optional(name);
            if (given != null) {
                json.raw(json.size() > 1 ? "," : "").string(name).raw(':');
                json.raw(
                        given.value().bytes(),
                        given.value().start(),
                        given.value().end());
            }
        }
        return json.raw('}').toByteArray();
    }

    /**
     * Runs the record's constructor.
     *
     * @throws JobException if the job is at fault
     */
    Q read(byte[] json) {
        try {
            return STRICT.readValue(json, type);
        } catch (ValueInstantiationException e) {
            if (e.getCause() instanceof IllegalArgumentException refusal) {
                throw refused(e, requireNonNullElse(refusal.getMessage(), "the question is not valid"));
            }
            throw e;
        } catch (InvalidDefinitionException pluginsFault) {
            throw pluginsFault;
        } catch (JacksonException e) {
            throw refused(e, BindingFaults.describe(e, json));
        }
    }

    /** The field at fault is the one that was being read, or else the first that the message names. */
    private JobException refused(JacksonException where, String message) {
        String field = where.getPath().isEmpty() ? null : where.getPath().get(0).getPropertyName();
        String cut = message.length() > LONGEST_MESSAGE ? message.substring(0, LONGEST_MESSAGE) + "..." : message;
        if (field == null) {
            field = NOT_A_NAME
                    .splitAsStream(cut)
                    .filter(fields::contains)
                    .findFirst()
                    .orElse(fields.size() == 1 ? fields.get(0) : null);
        }
        return field == null ? JobException.of(ErrorCode.INVALID_JOB, cut) : Errors.invalid(field, cut);
    }

    /** Jackson would make an absent or null one zero. */
    private static final class PrimitivesAreRequired extends JacksonAnnotationIntrospector {
        @Override
        public JsonSetter.Value findSetterInfo(MapperConfig<?> config, Annotated member) {
            return member.getRawType().isPrimitive()
                    ? JsonSetter.Value.forValueNulls(Nulls.FAIL)
                    : super.findSetterInfo(config, member);
        }
    }
}
