/* Animations. A channel's node is its index in the file, which is its index in an instance's rig.
 */
#include "gltf/geometry/accessors.h"

#include "base/error.h"
#include "scene/animation/keyframes.h"

static gso_result read_keys(gso_parser *parser, gso_json_value sampler,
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
    const size_t width = gso_channel_width(channel);
    const size_t values = times.count * (channel->interpolation == GSO_INTERPOLATE_CUBIC ? 3 : 1);
    const gso_float_array output =
        channel->property == GSO_ANIMATE_WEIGHTS
            ? gso_parse_floats(parser, sampler, "output", 1, values * width)
            : gso_parse_floats(parser, sampler, "output", (int)width, values);
    for (size_t key = 1; key < times.count; key++) {
        if (times.values[key] < times.values[key - 1]) {
            return gso_json_fail(json, sampler, "input",
                                 "key %zu is earlier than the one before it", key);
        }
    }
    channel->key_count = (int)times.count;
    channel->times = times.values;
    channel->values = output.values;
    return json->result;
}

/* Leaves the channel without keys if it moves nothing that core glTF can. */
static gso_result read_channel(gso_parser *parser, gso_json_value object, gso_json_list samplers,
                               gso_animation_channel *channel)
{
    static const char *const paths[] = {"translation", "rotation", "scale", "weights"};
    gso_json *json = &parser->json;
    const gso_blueprint *blueprint = &parser->gltf->blueprint;
    const int sampler = gso_json_required_index(json, object, "sampler", samplers.count);
    GSO_TRY(gso_json_require(json, object, "target"));
    const gso_json_value target = gso_json_object(json, object, "target");
    channel->node = gso_json_index(json, target, "node", blueprint->node_count);
    if (channel->node == GSO_GLTF_NONE) {
        return json->result;
    }
    GSO_TRY(gso_json_require(json, target, "path"));
    const int path = gso_json_find_word(json, target, "path", paths, GSO_COUNT(paths));
    if (path == GSO_GLTF_NONE) {
        return gso_json_forgive(json, target, "path", "the channel is left out",
                                "it is not one that glTF defines");
    }
    channel->property = (gso_animated_property)path;
    channel->weight_count = blueprint->nodes[channel->node].weight_count;
    if (gso_channel_width(channel) == 0) {
        return gso_json_forgive(json, target, "node", "the channel is left out",
                                "it has no morph targets");
    }
    return read_keys(parser, samplers.items[sampler], channel);
}

static gso_result read_animation(gso_parser *parser, gso_json_value object,
                                 gso_animation_desc *animation)
{
    const gso_json_list samplers = gso_json_array(&parser->json, object, "samplers");
    const gso_json_list list = gso_json_array(&parser->json, object, "channels");
    gso_animation_channel *channels =
        GSO_KEPT_ARRAY(parser, object, list.count, gso_animation_channel);
    animation->channels = channels;
    animation->label = gso_parse_name(parser, object);
    GSO_TRY(parser->json.result);
    for (int i = 0; i < list.count; i++) {
        gso_animation_channel channel = {0};
        GSO_TRY(read_channel(parser, list.items[i], samplers, &channel));
        if (channel.key_count > 0) {
            channels[animation->channel_count++] = channel;
        }
    }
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
    const gso_json_list list = gso_json_array(&parser->json, GSO_JSON_ROOT, "animations");
    gltf->animations = GSO_KEPT_ARRAY(parser, GSO_JSON_ROOT, list.count, gso_animation_desc);
    gltf->animation_count = list.count;
    const gso_animation_joint *joints = list.count > 0 ? list_joints(parser) : NULL;
    GSO_TRY(parser->json.result);
    for (int i = 0; i < list.count; i++) {
        gltf->animations[i].joints = joints;
        gltf->animations[i].joint_count = gltf->blueprint.node_count;
        GSO_TRY(read_animation(parser, list.items[i], &gltf->animations[i]));
    }
    return GSO_OK;
}
