#include "animated.h"

#include <stdio.h>

static int add_keys(sample *file, const float *from, const float *to, int width)
{
    static const char *const types[] = {"SCALAR", "VEC2", "VEC3", "VEC4"};
    float keys[8];
    const size_t size = (size_t)width * sizeof(float);
    memcpy(keys, from, size);
    memcpy(keys + width, to, size);
    char members[96];
    snprintf(members, sizeof members, "'componentType': 5126, 'count': 2, 'type': '%s'",
             types[width - 1]);
    return sample_add_accessor(file, sample_add_view(file, keys, 2 * size, ""), members);
}

void animate_sample(sample *file, const pointer_channel *channels, int count)
{
    const bool is_first = !strstr(file->text, "'animations'");
    if (is_first) {
        sample_add(file, "'animations': [], 'end': 0");
    }
    sample_edit(file, "], 'end'", &", {'samplers': [$S], 'channels': [$C]}], 'end'"[is_first]);
    const int times = add_keys(file, &(float){0}, &(float){1}, 1);
    for (int i = 0; i < count; i++) {
        const pointer_channel *channel = &channels[i];
        const int values = add_keys(file, channel->from, channel->to, channel->width);
        const bool more = i + 1 < count;
        char text[512];
        snprintf(text, sizeof text, "{'input': %d, 'output': %d, 'interpolation': '%s'}%s", times,
                 values, channel->interpolation ? channel->interpolation : "LINEAR",
                 more ? ", $S" : "");
        sample_edit(file, "$S", text);
        snprintf(text, sizeof text,
                 "{'sampler': %d, 'target': {'path': 'pointer', 'extensions': "
                 "{'KHR_animation_pointer': {'pointer': '%s'}}}}%s",
                 i, channel->pointer, more ? ", $C" : "");
        sample_edit(file, "$C", text);
    }
}

void pose_at(const stage *set, gso_model model, gso_node root, int animation, double time)
{
    const gso_play_desc play = {gso_model_animation(set->ctx, model, animation), time, GSO_GIVEN(0),
                                .once = true};
    assert_ok(set->ctx, gso_node_play(set->ctx, root, &play));
}

gso_node_info named_info(const stage *set, gso_node root, const char *name)
{
    gso_node_info info;
    assert_ok(set->ctx, gso_node_get_info(set->ctx, gso_node_find(set->ctx, root, name), &info));
    return info;
}

gso_material_desc named_material(const stage *set, gso_node root, const char *name)
{
    gso_material_desc desc;
    assert_ok(set->ctx,
              gso_material_get_desc(set->ctx, named_info(set, root, name).material, &desc));
    return desc;
}
