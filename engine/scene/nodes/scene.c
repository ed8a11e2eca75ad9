/* Scenes as objects. */
#include "scene/nodes/graph.h"

#include "base/error.h"
#include "base/memory.h"
#include "scene/nodes/deformation.h"
#include "scene/nodes/names.h"
#include "scene/nodes/origins.h"

static void trim_scene(gso_context *ctx, void *data)
{
    gso_scene_graph *graph = data;
    if (graph->renderer) {
        graph->renderer->destroy(ctx, graph->renderer);
        graph->renderer = NULL;
    }
}

static void destroy_scene(gso_context *ctx, void *data)
{
    gso_scene_graph *graph = data;
    trim_scene(ctx, graph);
    gso_cache_clear(&graph->names);
    for (uint32_t slot = 0; slot < graph->pool.slot_count; slot++) {
        gso_node_free_extras(ctx, graph, slot);
        gso_node_drop_origin(ctx, graph, slot);
    }
    gso_node_batches_free(ctx, graph);
    gso_cache_clear(&graph->bind_poses);
    gso_poses_free(ctx, &graph->poses);
    gso_handle_pool_free(&graph->pool);
    gso_scene_free(ctx, graph->nodes);
    gso_scene_free(ctx, graph->worlds.items);
    gso_scene_free(ctx, graph->queue);
    gso_scene_free(ctx, graph->path);
    gso_scene_free(ctx, graph->origins);
    gso_scene_free(ctx, graph->lines);
    gso_scene_free(ctx, graph->decal_images);
}

/* The renderer has all that a scene keeps on the GPU, and a new one uploads everything. */
static gso_result restore_scene(gso_context *ctx, void *data)
{
    trim_scene(ctx, data);
    return GSO_OK;
}

const gso_object_type gso_scene_type = {
    .name = "scene",
    .size = sizeof(gso_scene_graph),
    .destroy = destroy_scene,
    .restore_early = restore_scene,
    .trim = trim_scene,
};

gso_scene gso_scene_create(gso_context *ctx, const gso_scene_desc *desc)
{
    if (desc && !GSO_DESC_IS_VALID(desc)) {
        GSO_BAD_ARGUMENT(ctx, desc);
        return (gso_scene){0};
    }
    gso_scene scene = {0};
    gso_scene_graph *graph =
        gso_object_create(ctx, &gso_scene_type, desc ? desc->label : NULL, false, &scene.id);
    if (!graph) {
        return (gso_scene){0};
    }
    graph->handle = scene;
    graph->line_bounds = gso_bounds_empty();
    gso_handle_pool_init(&graph->pool, gso_context_allocator(ctx));
    graph->worlds.first_free = GSO_NO_NODE;
    gso_names_init(ctx, graph);
    gso_bind_poses_init(ctx, graph);
    gso_node_batches_init(ctx, graph);
    return scene;
}

gso_result gso_scene_destroy(gso_context *ctx, gso_scene scene)
{
    return gso_object_destroy(ctx, &gso_scene_type, scene.id);
}

gso_result gso_scene_get_info(gso_context *ctx, gso_scene scene, gso_scene_info *info)
{
    gso_scene_graph *graph = NULL;
    GSO_TRY(gso_scene_graph_resolve(ctx, scene, &graph));
    if (!info) {
        return GSO_BAD_ARGUMENT(ctx, info);
    }
    GSO_TRY(gso_scene_graph_update(ctx, graph));
    *info = (gso_scene_info){
        .node_count = (int)graph->pool.live_count,
        .light_count = graph->light_count,
        .bounds = gso_scene_graph_bounds(graph),
        .drawn_nodes = graph->drawn_nodes,
        .drawn_triangles = graph->drawn_triangles,
        .label = gso_object_label(graph),
        .time = graph->time,
        .shadowed_lamps = graph->shadowed_lamps,
        .lamps_past_budget = graph->lamps_past_budget,
        .drawn_shadow_tiles = graph->drawn_shadow_tiles,
    };
    return GSO_OK;
}
