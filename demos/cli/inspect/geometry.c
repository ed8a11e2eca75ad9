/* Counting and measuring what an instance of a model draws. */
#include "../paths.h"
#include "inspect.h"

static gso_node_info info_of(gso_context *ctx, gso_node node)
{
    gso_node_info info = {0};
    gso_node_get_info(ctx, node, &info);
    return info;
}

static drawn_geometry *sum_of_file_node(void *user, gso_node node)
{
    model_survey *survey = user;
    return &survey->nodes[file_node_of(survey->ctx, node)].geometry;
}

/* Parents first, and without recursion, since a file may nest its nodes millions deep. */
static gso_node next_node(gso_context *ctx, gso_node node)
{
    gso_node_info info = info_of(ctx, node);
    if (info.first_child.id) {
        return info.first_child;
    }
    while (!info.next_sibling.id && info.parent.id) {
        info = info_of(ctx, info.parent);
    }
    return info.next_sibling;
}

bool survey_model(model_survey *survey)
{
    survey->node_count = gso_gltf_metadata(survey->gltf, GSO_GLTF_NODE, 0).count;
    survey->nodes = resize_array(NULL, (size_t)survey->node_count + 1, sizeof *survey->nodes);
    for (int index = 0; index < survey->node_count; index++) {
        survey->nodes[index] = (node_survey){0};
    }
    for (gso_node node = survey->root; node.id; node = next_node(survey->ctx, node)) {
        const int index = gso_node_metadata(survey->ctx, node, GSO_GLTF_NODE).index;
        if (index >= 0) {
            survey->nodes[index].node = node;
        }
    }
    const bool measured = drawn_measure(survey->ctx, survey->root, sum_of_file_node, survey);
    for (int index = 0; index < survey->node_count; index++) {
        drawn_add(&survey->geometry, &survey->nodes[index].geometry);
    }
    return measured;
}
