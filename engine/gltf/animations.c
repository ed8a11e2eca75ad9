/* Animations. A channel's node is its index in the file, which is its index in an instance's rig.
 * The targets of all the channels are read first, since they decide what else that rig has. */
#include "gltf/properties.h"

#include "base/error.h"
#include "gltf/costs.h"
#include "gltf/geometry/accessors.h"
#include "scene/animation/keyframes.h"

enum {
    CORE_COUNT = GSO_COUNT(gso_core_fields)
};

typedef struct animation_reader {
    gso_parser *parser;
    gso_json_list samplers;
    gso_animation_channel *channels;
    int channel_count;
    int number;      /* of the animation, from 1 */
    int *last_users; /* that number, for each property of each node and then for the others */
} animation_reader;

static gso_result read_core_target(gso_parser *parser, gso_json_value object,
                                   gso_channel_target *target)
{
    static const char *const paths[] = {"translation", "rotation", "scale", "weights"};
    gso_json *json = &parser->json;
    const gso_blueprint *blueprint = &parser->gltf->blueprint;
    const int node = gso_json_index(json, object, "node", blueprint->node_count);
    if (node == GSO_GLTF_NONE) {
        return json->result;
    }
    GSO_TRY(gso_json_require(json, object, "path"));
    const int path = gso_json_find_word(json, object, "path", paths, GSO_COUNT(paths));
    if (path == GSO_GLTF_NONE) {
        return gso_json_forgive(json, object, "path", "the channel is left out",
                                "it is not one that glTF defines");
    }
    if (path == GSO_ANIMATE_WEIGHTS && blueprint->nodes[node].weight_count == 0) {
        return gso_json_forgive(json, object, "node", "the channel is left out",
                                "it has no morph targets");
    }
    *target = (gso_channel_target){&gso_core_fields[path], node, path};
    return json->result;
}

static gso_result read_target(gso_parser *parser, const gso_pointer_owners *owners,
                              gso_json_value channel, gso_channel_target *target)
{
    gso_json *json = &parser->json;
    GSO_TRY(gso_json_require(json, channel, "target"));
    const gso_json_value object = gso_json_object(json, channel, "target");
    const gso_json_value pointer = gso_json_extension(json, object, "KHR_animation_pointer");
    const gso_json_value path = gso_json_member(json, object, "path");
    const bool has_node = gso_json_member(json, object, "node") != GSO_GLTF_NONE;
    const bool says_pointer = path != GSO_GLTF_NONE && gso_json_equals(json, path, "pointer");
    if (pointer == GSO_GLTF_NONE || (has_node && !says_pointer)) {
        return read_core_target(parser, object, target);
    }
    if (has_node) {
        gso_json_forgive(json, object, "node", "it is ignored", "the channel has a pointer too");
    } else if (!says_pointer) {
        gso_json_forgive(json, object, "path", "it is taken as that", "it is not \"pointer\"");
    }
    return gso_parse_pointer(parser, owners, pointer, target);
}

/* One for each channel of each animation, in order. NULL after a fault. */
static const gso_channel_target *read_targets(gso_parser *parser, gso_json_list animations)
{
    gso_json *json = &parser->json;
    const gso_pointer_owners owners = {
        gso_json_array(json, GSO_JSON_ROOT, "nodes"),
        gso_json_array(json, GSO_JSON_ROOT, "materials"),
        gso_json_array(json, GSO_JSON_ROOT, "cameras"),
        gso_json_array(json, gso_json_extension(json, GSO_JSON_ROOT, "KHR_lights_punctual"),
                       "lights"),
    };
    size_t count = 0;
    for (int i = 0; i < animations.count; i++) {
        count += (size_t)gso_json_array(json, animations.items[i], "channels").count;
    }
    gso_channel_target *targets =
        GSO_SCRATCH_ARRAY(parser, GSO_JSON_ROOT, count, gso_channel_target);
    gso_channel_target *next = targets;
    for (int animation = 0; animation < animations.count; animation++) {
        const gso_json_list channels =
            gso_json_array(json, animations.items[animation], "channels");
        for (int i = 0; i < channels.count && json->result == GSO_OK; i++) {
            read_target(parser, &owners, channels.items[i], next++);
        }
    }
    const bool ok =
        json->result == GSO_OK && gso_list_properties(parser, &owners, targets, count) == GSO_OK;
    return ok ? targets : NULL;
}

static size_t count_values(const gso_animation_channel *channel)
{
    return (size_t)channel->key_count * (channel->interpolation == GSO_INTERPOLATE_CUBIC ? 3 : 1);
}

/* A node's weights are all in one list of scalars, and any other value is one element. */
static gso_result read_keys(gso_parser *parser, gso_json_value sampler, bool as_scalars,
                            gso_animation_channel *channel)
{
    static const char *const interpolations[] = {"LINEAR", "STEP", "CUBICSPLINE"};
    gso_json *json = &parser->json;
    const int interpolation = gso_json_find_word(json, sampler, "interpolation", interpolations,
                                                 GSO_COUNT(interpolations));
    if (interpolation == GSO_GLTF_NONE) {
        gso_json_forgive(json, sampler, "interpolation", "it is LINEAR",
                         "it is not one that glTF defines");
    }
    channel->interpolation = (gso_interpolation)(interpolation < 0 ? 0 : interpolation);
    GSO_TRY(gso_json_require(json, sampler, "input"));
    GSO_TRY(gso_json_require(json, sampler, "output"));
    const gso_float_array times = gso_parse_floats(parser, sampler, "input", 1, 0);
    channel->key_count = (int)times.count;
    channel->times = times.values;
    const size_t width = gso_channel_width(channel);
    channel->values = gso_parse_floats(parser, sampler, "output", as_scalars ? 1 : (int)width,
                                       count_values(channel) * (as_scalars ? width : 1))
                          .values;
    for (size_t key = 1; key < times.count; key++) {
        if (times.values[key] < times.values[key - 1]) {
            return gso_json_fail(json, sampler, "input",
                                 "key %zu is earlier than the one before it", key);
        }
    }
    return json->result;
}

/* Any number but 0 is true. They become 0 and 1, so that a fade changes over in its middle. */
static gso_result make_switch(gso_parser *parser, gso_json_value sampler,
                              gso_animation_channel *channel)
{
    if (channel->interpolation != GSO_INTERPOLATE_STEP) {
        gso_json_forgive(&parser->json, sampler, "interpolation", "it is taken as that",
                         "it must be STEP for a boolean");
    }
    float *values = GSO_KEPT_ARRAY(parser, sampler, channel->key_count, float);
    const bool is_cubic = channel->interpolation == GSO_INTERPOLATE_CUBIC;
    for (size_t key = 0; values && key < (size_t)channel->key_count; key++) {
        values[key] = channel->values[is_cubic ? 3 * key + 1 : key] != 0.0f ? 1.0f : 0.0f;
    }
    channel->values = values;
    channel->interpolation = GSO_INTERPOLATE_STEP;
    return parser->json.result;
}

/* Returns whether the animation had a channel for its target already. */
static bool add_channel(animation_reader *reader, const gso_animation_channel *channel)
{
    const size_t node_count = (size_t)reader->parser->gltf->blueprint.node_count;
    const size_t node = (size_t)channel->node;
    int *last_user = &reader->last_users[node < node_count ? CORE_COUNT * node + channel->property
                                                           : (CORE_COUNT - 1) * node_count + node];
    const bool repeats = *last_user == reader->number;
    *last_user = reader->number;
    reader->channels[reader->channel_count++] = *channel;
    return repeats;
}

/* The property of a node's first weight, if this is a channel for all the weights of a node whose
 * weights are mixed one by one. */
static int first_split_weight(const gso_blueprint *blueprint, const gso_channel_target *target)
{
    return target->field == &gso_core_fields[GSO_ANIMATE_WEIGHTS]
               ? gso_find_property(blueprint, GSO_FIELD_WEIGHT, target->owner, 0)
               : GSO_GLTF_NONE;
}

static bool add_each_weight(animation_reader *reader, gso_json_value sampler,
                            const gso_animation_channel *whole, int first_property)
{
    gso_parser *parser = reader->parser;
    const size_t count = count_values(whole);
    const size_t width = (size_t)whole->weight_count;
    gso_charge_split_keys(parser, sampler, whole);
    float *values = GSO_KEPT_ARRAY(parser, sampler, count * width, float);
    bool repeats = false;
    for (size_t weight = 0; values && weight < width; weight++) {
        gso_animation_channel channel = *whole;
        channel.node = parser->gltf->blueprint.node_count + first_property + (int)weight;
        channel.weight_count = 1;
        channel.values = values;
        for (size_t i = 0; i < count; i++) {
            *values++ = whole->values[i * width + weight];
        }
        repeats |= add_channel(reader, &channel);
    }
    return repeats;
}

static gso_animation_channel channel_for(const gso_blueprint *blueprint,
                                         const gso_channel_target *target)
{
    const gso_pointer_field *field = target->field;
    if (field->kind == GSO_FIELD_CORE) {
        return (gso_animation_channel){target->owner, (gso_animated_property)target->offset,
                                       .weight_count =
                                           blueprint->nodes[target->owner].weight_count};
    }
    const int property = gso_find_property(blueprint, field->kind, target->owner, target->offset);
    return (gso_animation_channel){blueprint->node_count + property, GSO_ANIMATE_WEIGHTS,
                                   .weight_count = field->width};
}

static gso_result read_channel(animation_reader *reader, gso_json_value object,
                               const gso_channel_target *target)
{
    gso_parser *parser = reader->parser;
    gso_json *json = &parser->json;
    const gso_blueprint *blueprint = &parser->gltf->blueprint;
    const int index = gso_json_required_index(json, object, "sampler", reader->samplers.count);
    if (index == GSO_GLTF_NONE || !target->field) {
        return json->result;
    }
    const gso_json_value sampler = reader->samplers.items[index];
    gso_animation_channel channel = channel_for(blueprint, target);
    GSO_TRY(read_keys(parser, sampler, target->field == &gso_core_fields[GSO_ANIMATE_WEIGHTS],
                      &channel));
    if (target->field->kind == GSO_FIELD_VISIBILITY) {
        GSO_TRY(make_switch(parser, sampler, &channel));
    }
    const int split = first_split_weight(blueprint, target);
    const bool repeats = split == GSO_GLTF_NONE ? add_channel(reader, &channel)
                                                : add_each_weight(reader, sampler, &channel, split);
    return repeats ? gso_json_forgive(json, object, "target", "the last of them counts",
                                      "an earlier channel has the same one")
                   : json->result;
}

/* How many channels an animation has beyond the file's, with one for each weight that is split. */
static uint64_t count_split_channels(const gso_blueprint *blueprint,
                                     const gso_channel_target *targets, int count)
{
    uint64_t added = 0;
    for (int i = 0; i < count; i++) {
        if (first_split_weight(blueprint, &targets[i]) != GSO_GLTF_NONE) {
            added += (uint64_t)blueprint->nodes[targets[i].owner].weight_count - 1;
        }
    }
    return added;
}

/* All are counted before any is made, since a line of the file can stand for thousands. */
static gso_result charge_split_channels(gso_parser *parser, gso_json_list animations,
                                        const gso_channel_target *targets)
{
    gso_json *json = &parser->json;
    for (int i = 0; i < animations.count; i++) {
        const int count = gso_json_array(json, animations.items[i], "channels").count;
        const uint64_t added = count_split_channels(&parser->gltf->blueprint, targets, count);
        if ((uint64_t)count + added > (uint64_t)json->limits.max_elements) {
            return gso_json_fail_as(json, GSO_ERROR_LIMIT, animations.items[i], "channels",
                                    "with one for each morph weight, they pass max_elements, %d",
                                    json->limits.max_elements);
        }
        GSO_TRY(gso_charge_channels(parser, animations.items[i], added));
        GSO_TRY(gso_json_expect(json, animations.items[i], added * sizeof(gso_animation_channel)));
        targets += count;
    }
    return gso_json_settle(json);
}

/* Moves `*targets` past those of this animation. */
static gso_result read_animation(animation_reader *reader, gso_json_value object,
                                 const gso_channel_target **targets, gso_animation_desc *animation)
{
    gso_parser *parser = reader->parser;
    const gso_blueprint *blueprint = &parser->gltf->blueprint;
    const gso_json_list list = gso_json_array(&parser->json, object, "channels");
    const uint64_t room =
        (uint64_t)list.count + count_split_channels(blueprint, *targets, list.count);
    reader->samplers = gso_json_array(&parser->json, object, "samplers");
    reader->channels = GSO_KEPT_ARRAY(parser, object, room, gso_animation_channel);
    reader->channel_count = 0;
    animation->label = gso_parse_name(parser, object);
    GSO_TRY(parser->json.result);
    for (int i = 0; i < list.count; i++) {
        GSO_TRY(read_channel(reader, list.items[i], (*targets)++));
    }
    animation->channels = reader->channels;
    animation->channel_count = reader->channel_count;
    return GSO_OK;
}

/* They let an animation play on other models. */
static const gso_animation_joint *list_joints(gso_parser *parser)
{
    const gso_blueprint *blueprint = &parser->gltf->blueprint;
    gso_animation_joint *joints =
        GSO_KEPT_ARRAY(parser, GSO_JSON_ROOT, blueprint->node_count, gso_animation_joint);
    for (int i = 0; joints && i < blueprint->node_count; i++) {
        joints[i] =
            (gso_animation_joint){blueprint->nodes[i].name, blueprint->nodes[i].transform.position};
    }
    return joints;
}

gso_result gso_parse_animations(gso_parser *parser)
{
    gso_gltf *gltf = parser->gltf;
    const gso_blueprint *blueprint = &gltf->blueprint;
    const gso_json_list list = gso_json_array(&parser->json, GSO_JSON_ROOT, "animations");
    gltf->animations = GSO_KEPT_ARRAY(parser, GSO_JSON_ROOT, list.count, gso_animation_desc);
    gltf->animation_count = list.count;
    const gso_channel_target *targets = list.count > 0 ? read_targets(parser, list) : NULL;
    if (!targets) {
        return parser->json.result;
    }
    GSO_TRY(charge_split_channels(parser, list, targets));
    const gso_animation_joint *joints = list_joints(parser);
    const size_t target_count =
        CORE_COUNT * (size_t)blueprint->node_count + (size_t)blueprint->property_count;
    animation_reader reader = {
        parser, .last_users = GSO_SCRATCH_ARRAY(parser, GSO_JSON_ROOT, target_count, int)};
    GSO_TRY(parser->json.result);
    for (int i = 0; i < list.count; i++) {
        gltf->animations[i].joints = joints;
        gltf->animations[i].joint_count = blueprint->node_count;
        reader.number = i + 1;
        GSO_TRY(read_animation(&reader, list.items[i], &targets, &gltf->animations[i]));
    }
    return GSO_OK;
}
