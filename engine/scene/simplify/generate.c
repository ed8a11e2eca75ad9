/* The calls that generate levels of detail. */
#include "scene/simplify/simplifier.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "scene/nodes/graph.h"

#include <stdlib.h>

gso_result gso_simplify_settings(gso_context *ctx, const gso_simplify_desc *desc,
                                 gso_simplify_desc *settings)
{
    *settings = *GSO_DESC_OR_DEFAULTS(desc, gso_simplify_desc);
    if (!GSO_DESC_IS_VALID(settings)) {
        return GSO_BAD_ARGUMENT(ctx, desc);
    }
    if (!gso_is_amount(settings->pixel_error) || !gso_is_amount(settings->vanish_pixels) ||
        !(settings->ratio >= 0.0f && settings->ratio <= 0.9f) ||
        (unsigned)settings->max_levels > GSO_MAX_LODS) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                                "generating levels of detail needs a pixel_error (%g) and "
                                "vanish_pixels (%g) of 0 or more, a ratio (%g) from 0 to 0.9, and "
                                "max_levels (%d) from 0 to %d",
                                (double)settings->pixel_error, (double)settings->vanish_pixels,
                                (double)settings->ratio, settings->max_levels, GSO_MAX_LODS);
    }
    const int room = GSO_MAX_LODS - (settings->vanish_pixels > 0.0f);
    settings->max_levels = settings->max_levels ? gso_min_int(settings->max_levels, room) : room;
    settings->pixel_error = settings->pixel_error > 0.0f ? settings->pixel_error : 1.0f;
    settings->ratio = settings->ratio > 0.0f ? settings->ratio : 0.4f;
#ifdef GSO_HAS_MESHOPT
    return gso_context_check(ctx);
#else
    return gso_context_fail(ctx, GSO_ERROR_UNSUPPORTED,
                            "generating levels of detail needs meshoptimizer, and Gesso was built "
                            "without it (libmeshoptimizer-dev)");
#endif
}

gso_result gso_mesh_simplify(gso_context *ctx, gso_mesh mesh, const gso_simplify_desc *settings)
{
    const gso_mesh_data *data = gso_object_get(ctx, &gso_mesh_type, mesh.id);
    gso_result result = data ? GSO_OK : gso_scene_last_result(ctx);
    gso_lod lods[GSO_MAX_LODS];
    int count = 0;
#ifdef GSO_HAS_MESHOPT
    result = data ? gso_make_levels(ctx, data, settings, lods, &count) : result;
#endif
    if (settings->vanish_pixels > 0.0f) {
        lods[count++] = (gso_lod){.pixels = settings->vanish_pixels};
    }
    result = result == GSO_OK ? gso_mesh_set_lods(ctx, mesh, count ? lods : NULL, count) : result;
    for (int i = 0; i < count; i++) {
        gso_mesh_destroy(ctx, lods[i].mesh);
    }
    return result;
}

gso_result gso_mesh_generate_lods(gso_context *ctx, gso_mesh mesh, const gso_simplify_desc *desc)
{
    gso_simplify_desc settings;
    GSO_TRY(gso_simplify_settings(ctx, desc, &settings));
    return gso_mesh_simplify(ctx, mesh, &settings);
}

typedef struct mesh_use {
    const gso_mesh_data *data;
    gso_mesh handle;
} mesh_use;

static int compare_uses(const void *first, const void *second)
{
    const uint32_t one = ((const mesh_use *)first)->data->serial;
    const uint32_t other = ((const mesh_use *)second)->data->serial;
    return (one > other) - (one < other);
}

/* Returns their number, and lists them if `uses` is not NULL. */
static size_t list_uses(gso_node_place root, mesh_use *uses)
{
    size_t count = 0;
    for (uint32_t slot = root.slot; slot != GSO_NO_NODE;
         slot = gso_scene_graph_next(root.graph, root.slot, slot)) {
        const gso_node_batch *batch = root.graph->nodes[slot].batch;
        if (batch && !batch->key.mesh->levels) {
            if (uses) {
                uses[count] = (mesh_use){batch->key.mesh, batch->mesh};
            }
            count++;
        }
    }
    return count;
}

gso_result gso_node_generate_lods(gso_context *ctx, gso_node node, const gso_simplify_desc *desc)
{
    gso_simplify_desc settings;
    gso_node_place place;
    GSO_TRY(gso_node_resolve(ctx, node, &place));
    GSO_TRY(gso_simplify_settings(ctx, desc, &settings));
    mesh_use *uses = gso_allocate(gso_context_allocator(ctx), list_uses(place, NULL), sizeof *uses);
    if (!uses) {
        return gso_scene_out_of_memory(ctx);
    }
    const size_t count = list_uses(place, uses);
    qsort(uses, count, sizeof *uses, compare_uses);
    gso_result result = GSO_OK;
    for (size_t i = 0; i < count && result == GSO_OK; i++) {
        if (i == 0 || uses[i].data != uses[i - 1].data) {
            result = gso_mesh_simplify(ctx, uses[i].handle, &settings);
        }
    }
    gso_scene_free(ctx, uses);
    return result;
}
