#include "staging.h"

void open_both(stage *set, sample *file, void **state)
{
    stage_open(set, state);
    set->render.view = GSO_VIEW_BASE_COLOR;
    sample_open(file);
}

gso_model load_sample(const stage *set, sample *file, gso_model_desc desc)
{
    gso_gltf *gltf = sample_parse(file);
    if (!gltf) {
        fail_msg("%s", file->error.message);
    }
    desc.gltf = gltf;
    const gso_model model = gso_model_create(set->ctx, &desc);
    gso_gltf_free(gltf);
    assert_created(set->ctx, model);
    return model;
}

gso_node place_model(const stage *set, gso_model model, const gso_instance_desc *desc)
{
    const gso_node root = gso_model_instantiate(set->ctx, model, set->scene, desc);
    assert_created(set->ctx, root);
    return root;
}

const uint8_t *draw_sample(stage *set, sample *file)
{
    const gso_model model = load_sample(set, file, (gso_model_desc){0});
    const gso_node root = place_model(set, model, NULL);
    assert_ok(set->ctx, gso_model_destroy(set->ctx, model));
    const uint8_t *center = stage_draw(set);
    assert_ok(set->ctx, gso_node_destroy(set->ctx, root));
    return center;
}

void paint_sample(sample *file, const char *image_members)
{
    sample_add(file, "'samplers': [{'magFilter': 9728}], 'images': [{IMAGE}],"
                     "'textures': [{'source': 0, 'sampler': 0}]");
    sample_edit(file, "IMAGE", image_members);
    sample_edit(file, "'name': 'paint'",
                "'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}");
}
