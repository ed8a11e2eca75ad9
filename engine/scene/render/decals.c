#include "scene/render/renderer.h"

#include "base/error.h"

static gso_decal_record record_of(const gso_node_decal *decal, mat4s from_box)
{
    const gso_decal *desc = &decal->desc;
    gso_color color = gso_color_or(desc->color, (gso_color){1.0f, 1.0f, 1.0f, 1.0f});
    color.a = fminf(color.a, 1.0f);
    return (gso_decal_record){
        gso_mat3x4_from_mat4(glms_mat4_inv(from_box)),
        color,
        desc->emissive,
        cosf(desc->steepest_angle),
        gso_float_or(desc->roughness, -1.0f),
        gso_float_or(desc->metallic, -1.0f),
        {(float)decal->images[0], (float)decal->images[1]},
    };
}

static void add_if_seen(const gso_render_job *job, const gso_frustum *frustum,
                        const gso_node_decal *decal, gso_decal_view *decals)
{
    static const gso_bounds unit = {{-0.5f, -0.5f, -0.5f}, {0.5f, 0.5f, 0.5f}};
    const gso_node_data *node = &job->graph->nodes[decal->slot];
    if (!(node->layers & job->camera.layers) || (node->flags & GSO_NODE_UNSEEN)) {
        return;
    }
    const gso_mat3x4 placed = gso_world_relative(gso_node_world(job->graph, node), job->camera.eye);
    const mat4s from_box = glms_scale(gso_mat3x4_to_mat4(&placed), gso_vec3s(decal->desc.size));
    const gso_mat3x4 rows = gso_mat3x4_from_mat4(from_box);
    const gso_bounds box = gso_bounds_transform(&unit, &rows);
    if (gso_frustum_test(frustum, &box) == GSO_OUTSIDE) {
        return;
    }
    gso_seen_decal *seen = &decals->items[decals->count];
    *seen = (gso_seen_decal){record_of(decal, from_box), gso_bounds_center(&box),
                             glms_vec3_norm(gso_bounds_extent(&box))};
    /* One that is scaled to nothing has no inverse. */
    if (gso_all_finite(&seen->record.to_box, sizeof seen->record.to_box)) {
        decals->order[decals->count] = (gso_sort_item){
            (uint32_t)(gso_draw_order_in(node->flags) - INT8_MIN), (uint32_t)decals->count};
        decals->count++;
    }
}

gso_result gso_decals_gather(const gso_render_job *job)
{
    const gso_scene_graph *graph = job->graph;
    gso_decal_view *decals = &job->renderer->decals;
    decals->count = 0;
    if (!(job->surroundings & GSO_DECALS)) {
        return GSO_OK;
    }
    GSO_TRY(GSO_GROW(job->ctx, decals->items, decals->capacity, graph->decal_count));
    GSO_TRY(GSO_GROW(job->ctx, decals->order, decals->order_capacity, 2 * graph->decal_count));
    const gso_frustum frustum =
        gso_frustum_from_matrix(job->camera.view_projection, GLMS_VEC3_ZERO);
    for (gso_link *link = graph->decals.first; link; link = link->next) {
        add_if_seen(job, &frustum, GSO_LIST_ITEM(link, gso_node_decal, in_scene), decals);
    }
    gso_sort_items(decals->order, decals->count);
    return gso_decal_atlas_update(job->ctx, graph, &decals->atlas);
}

void gso_decals_free(gso_context *ctx, gso_decal_view *decals)
{
    gso_decal_atlas_free(ctx, &decals->atlas);
    gso_scene_free(ctx, decals->items);
    gso_scene_free(ctx, decals->order);
}
