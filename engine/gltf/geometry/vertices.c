/* A primitive's vertices, mended where exporters stray from the specification. */
#include "gltf/geometry/primitive.h"

#include "base/error.h"
#include "base/numbers.h"
#include "gltf/costs.h"
#include "scene/geometry.h"

enum {
    SET_SIZE = GSO_GLTF_JOINT_SET_SIZE
};

typedef enum number_rule {
    NUMBERS_MENDED,   /* one that is not finite becomes the filler */
    NUMBERS_REQUIRED, /* it is a fault */
    NUMBERS_LEFT      /* a mesh mends its directions itself */
} number_rule;

typedef struct attribute_rule {
    int components;
    int fewest; /* that have a meaning */
    float filler;
    number_rule numbers;
    bool is_color; /* it may lack alpha, and its integers are fractions */
} attribute_rule;

static const attribute_rule position_rule = {3, 3, 0.0f, NUMBERS_REQUIRED};
static const attribute_rule normal_rule = {3, 3, 0.0f, NUMBERS_LEFT};
static const attribute_rule tangent_rule = {4, 3, 1.0f, NUMBERS_LEFT};
static const attribute_rule color_rule = {4, 3, 1.0f, .is_color = true};
static const attribute_rule uv_rule = {2, 2};
static const attribute_rule influence_rule = {SET_SIZE, 1};
static const attribute_rule offset_rule = {3, 3};
static const attribute_rule color_offset_rule = {4, 3, .is_color = true};

/* An attribute, and the member that names it. */
typedef struct attribute_source {
    gso_parser *parser;
    gso_json_value holder;
    const char *key;
    gso_float_array array;
} attribute_source;

/* For messages. */
static int accessor_index(const attribute_source *source)
{
    return gso_json_index(&source->parser->json, source->holder, source->key,
                          source->parser->accessor_count);
}

/* Whether it has an element for each vertex that is kept. */
static bool covers_vertices(const gso_primitive_reader *reader, const attribute_source *source)
{
    gso_json *json = &reader->parser->json;
    const size_t count = source->array.count;
    if (count == reader->full_count) {
        return true;
    }
    if (gso_find_decoded_array(reader->parser, reader->attributes, "POSITION")) {
        /* Draco has merged or split vertices, so no element can be matched with one. */
        gso_json_forgive(json, source->holder, source->key, "it is left out",
                         "it has %zu elements, but Draco's stream has %zu", count,
                         reader->full_count);
        return false;
    }
    if (count < reader->first + reader->count) {
        gso_json_fail(json, source->holder, source->key,
                      "accessors[%d].count is %zu, and must be %zu here", accessor_index(source),
                      count, reader->full_count);
        return false;
    }
    return gso_json_forgive(json, source->holder, source->key, "the spare elements are ignored",
                            "accessors[%d].count is %zu, and must be %zu here",
                            accessor_index(source), count, reader->full_count) == GSO_OK;
}

static gso_result check_shape(const attribute_source *source, attribute_rule rule)
{
    gso_json *json = &source->parser->json;
    const int components = source->array.components;
    if (components == rule.components || (rule.is_color && components == 3)) {
        return GSO_OK;
    }
    if (components < rule.fewest) {
        return gso_json_fail(json, source->holder, source->key,
                             "accessors[%d].type must be VEC%d here", accessor_index(source),
                             rule.components);
    }
    return gso_json_forgive(json, source->holder, source->key,
                            components > rule.components ? "the spare components are ignored"
                                                         : "the rest take their defaults",
                            "accessors[%d].type must be VEC%d here", accessor_index(source),
                            rule.components);
}

static gso_result report_numbers(const attribute_source *source, attribute_rule rule)
{
    gso_json *json = &source->parser->json;
    if (rule.numbers == NUMBERS_REQUIRED) {
        const gso_json_value accessor =
            gso_accessor_object(source->parser, source->holder, source->key);
        return gso_json_fail(json, accessor == GSO_GLTF_NONE ? source->holder : accessor, NULL,
                             "it holds a number that is not finite");
    }
    return gso_json_forgive(json, source->holder, source->key,
                            rule.numbers == NUMBERS_LEFT ? "the faces there give the direction"
                            : rule.filler == 0.0f        ? "that is taken as 0"
                                                         : "that is taken as 1",
                            "it holds a number that is not finite");
}

static const float *copy_mended(const gso_primitive_reader *reader, const float *values,
                                int components, float divisor, attribute_rule rule)
{
    float *copy = GSO_KEPT_ARRAY(reader->parser, reader->object,
                                 reader->count * (size_t)rule.components, float);
    float *to = copy;
    for (size_t vertex = 0; copy && vertex < reader->count; vertex++, values += components) {
        for (int i = 0; i < rule.components; i++) {
            const bool is_kept =
                i < components && (isfinite(values[i]) || rule.numbers == NUMBERS_LEFT);
            *to++ = is_kept ? values[i] / divisor : rule.filler;
        }
    }
    return copy;
}

/* NULL if it is missing or left out, and after a fault. */
static const void *read_attribute(const gso_primitive_reader *reader, gso_json_value holder,
                                  const char *key, attribute_rule rule)
{
    const attribute_source source = {reader->parser, holder, key,
                                     gso_parse_vectors(reader->parser, holder, key)};
    const gso_float_array array = source.array;
    if (!array.values || check_shape(&source, rule) != GSO_OK ||
        !covers_vertices(reader, &source)) {
        return NULL;
    }
    const size_t components = (size_t)array.components;
    const float *values = array.values + reader->first * components;
    const bool is_finite =
        array.is_finite || gso_all_finite(values, reader->count * components * sizeof *values);
    if (!is_finite && report_numbers(&source, rule) != GSO_OK) {
        return NULL;
    }
    const bool is_whole = rule.is_color && array.largest_integer > 0.0f;
    if (is_whole) {
        gso_json_forgive(&reader->parser->json, holder, key, "they are taken to be",
                         "its integers are not normalized");
    }
    const bool is_usable = array.components == rule.components && !is_whole &&
                           (is_finite || rule.numbers == NUMBERS_LEFT);
    return is_usable ? values
                     : copy_mended(reader, values, array.components,
                                   is_whole ? array.largest_integer : 1.0f, rule);
}

/* `joints` and `weights` are at the set's place in the first vertex. */
static gso_result read_influence_set(const gso_primitive_reader *reader, int set, uint16_t *joints,
                                     float *weights)
{
    gso_json *json = &reader->parser->json;
    const gso_attribute_name joints_key = gso_numbered("JOINTS", set);
    const gso_attribute_name weights_key = gso_numbered("WEIGHTS", set);
    const float *set_joints =
        read_attribute(reader, reader->attributes, joints_key.text, influence_rule);
    const float *set_weights =
        read_attribute(reader, reader->attributes, weights_key.text, influence_rule);
    bool has_negative = false;
    for (size_t i = 0; set_joints && set_weights && i < reader->count * SET_SIZE; i++) {
        has_negative |= set_weights[i] < 0.0f;
        if (set_weights[i] <= 0.0f) {
            continue;
        }
        /* Draco may have quantised them as floats. */
        const float joint = set_joints[i] + 0.5f;
        if (joint < 0.0f || joint >= UINT16_MAX + 1) {
            return gso_json_fail(json, reader->attributes, joints_key.text,
                                 "a joint is not between 0 and 65535");
        }
        const size_t place = i / SET_SIZE * (size_t)reader->desc->influence_count + i % SET_SIZE;
        joints[place] = (uint16_t)joint;
        weights[place] = set_weights[i];
        reader->part->joint_count = gso_max_int(reader->part->joint_count, joints[place] + 1);
    }
    return has_negative ? gso_json_forgive(json, reader->attributes, weights_key.text,
                                           "it is taken as 0", "a weight is negative")
                        : json->result;
}

static int count_influence_sets(const gso_primitive_reader *reader)
{
    gso_parser *parser = reader->parser;
    int count = 0;
    for (; count < GSO_GLTF_MOST_JOINT_SETS &&
           gso_has_accessor(parser, reader->attributes, gso_numbered("JOINTS", count).text);
         count++) {
        const gso_attribute_name key = gso_numbered("WEIGHTS", count);
        if (!gso_has_accessor(parser, reader->attributes, key.text)) {
            gso_json_forgive(&parser->json, reader->attributes, key.text, "its joints are ignored",
                             "it is missing");
            break;
        }
    }
    const gso_attribute_name next = gso_numbered("JOINTS", count);
    if (count == GSO_GLTF_MOST_JOINT_SETS &&
        gso_has_accessor(parser, reader->attributes, next.text)) {
        gso_json_forgive(&parser->json, reader->attributes, next.text,
                         "it and the later ones are ignored", "it passes the limit of %d sets",
                         count);
    }
    return count;
}

static gso_result read_influences(const gso_primitive_reader *reader)
{
    gso_json *json = &reader->parser->json;
    const int set_count = count_influence_sets(reader);
    if (set_count == 0) {
        return json->result;
    }
    gso_arena *arena = &reader->parser->gltf->arena;
    const size_t influences = (size_t)set_count * SET_SIZE;
    uint16_t *joints =
        gso_json_allocate(json, arena, reader->object, reader->count, influences * sizeof *joints);
    float *weights =
        gso_json_allocate(json, arena, reader->object, reader->count, influences * sizeof *weights);
    GSO_TRY(json->result);
    reader->desc->influence_count = (int)influences;
    for (int set = 0; set < set_count; set++) {
        GSO_TRY(read_influence_set(reader, set, joints + set * SET_SIZE, weights + set * SET_SIZE));
    }
    reader->desc->joints = joints;
    reader->desc->weights = weights;
    reader->part->joint_count = gso_max_int(reader->part->joint_count, 1);
    return gso_charge_joints(reader->parser, reader->object, reader->part->joint_count);
}

static const gso_morph_attributes *read_further_offsets(const gso_primitive_reader *reader,
                                                        gso_json_value target)
{
    gso_morph_attributes offsets = {read_attribute(reader, target, "COLOR_0", color_offset_rule)};
    bool has_any = offsets.colors != NULL;
    for (int set = 0; set < GSO_MAX_UV_SETS; set++) {
        offsets.uvs[set] =
            read_attribute(reader, target, gso_numbered("TEXCOORD", set).text, uv_rule);
        has_any |= offsets.uvs[set] != NULL;
    }
    gso_morph_attributes *kept =
        has_any ? GSO_KEPT_ARRAY(reader->parser, target, 1, gso_morph_attributes) : NULL;
    return kept ? memcpy(kept, &offsets, sizeof offsets) : NULL;
}

static gso_result read_targets(const gso_primitive_reader *reader)
{
    gso_json *json = &reader->parser->json;
    const gso_json_list list = gso_json_array(json, reader->object, "targets");
    gso_morph_target *targets =
        GSO_KEPT_ARRAY(reader->parser, reader->object, list.count, gso_morph_target);
    GSO_TRY(json->result);
    for (int i = 0; i < list.count; i++) {
        targets[i].positions = read_attribute(reader, list.items[i], "POSITION", position_rule);
        targets[i].normals = read_attribute(reader, list.items[i], "NORMAL", offset_rule);
        targets[i].tangents = read_attribute(reader, list.items[i], "TANGENT", offset_rule);
        targets[i].attributes = read_further_offsets(reader, list.items[i]);
    }
    reader->desc->morph_targets = targets;
    reader->desc->morph_target_count = list.count;
    return json->result;
}

gso_result gso_read_vertices(const gso_primitive_reader *reader)
{
    gso_mesh_desc *desc = reader->desc;
    desc->vertex_count = (int)reader->count;
    desc->positions = read_attribute(reader, reader->attributes, "POSITION", position_rule);
    desc->normals = read_attribute(reader, reader->attributes, "NORMAL", normal_rule);
    desc->tangents = read_attribute(reader, reader->attributes, "TANGENT", tangent_rule);
    desc->colors = read_attribute(reader, reader->attributes, "COLOR_0", color_rule);
    for (int set = 0; set < GSO_MAX_UV_SETS; set++) {
        desc->uvs[set] =
            read_attribute(reader, reader->attributes, gso_numbered("TEXCOORD", set).text, uv_rule);
    }
    GSO_TRY(read_influences(reader));
    return read_targets(reader);
}
