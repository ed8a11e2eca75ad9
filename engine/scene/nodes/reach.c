/* How far the nodes of a batch reach. */
#include "scene/nodes/graph.h"

#include "scene/assets/mesh_levels.h"

static void add_shape(gso_batch_reach *reach, const gso_mesh_data *mesh,
                      const gso_material_data *material)
{
    static const gso_material_desc plain = {0};
    const gso_material_desc *desc = material ? &material->state.desc : &plain;
    if (gso_bounds_is_empty(&mesh->bounds)) {
        return;
    }
    const gso_bounds bounds = gso_bounds_widen(&mesh->bounds, desc->bounds_margin);
    gso_bounds_merge(&reach->bounds, &bounds);
    reach->margin = fmaxf(reach->margin, desc->bounds_margin);
    reach->depth_bias = fmaxf(reach->depth_bias, desc->depth_bias);
    if (desc->billboard) {
        const vec3s corner = glms_vec3_maxv(glms_vec3_abs(gso_vec3s(bounds.min)),
                                            glms_vec3_abs(gso_vec3s(bounds.max)));
        reach->radius = fmaxf(reach->radius, glms_vec3_norm(corner));
    }
}

gso_batch_reach gso_batch_reach_measure(const gso_node_batch_key *key)
{
    gso_batch_reach reach = {gso_bounds_empty()};
    add_shape(&reach, key->mesh, key->material);
    if (key->copies) {
        return (gso_batch_reach){key->copies->bounds, .depth_bias = reach.depth_bias};
    }
    const gso_mesh_levels *levels = key->mesh->levels;
    for (int i = 0; levels && i < levels->count; i++) {
        const gso_mesh_level *level = &levels->items[i];
        if (level->mesh) {
            add_shape(&reach, level->mesh, level->material ? level->material : key->material);
        }
    }
    return reach;
}
