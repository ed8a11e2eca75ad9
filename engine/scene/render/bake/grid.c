/* Where the probes of bounce light go. */
#include "scene/render/bake/bake.h"

enum {
    FEWEST_PROBES = 6000,
    MOST_PROBES = 24000,
    PROBES_FOR_NODE = 24
};

/* In cells. The outer probes stand clear of the outer surfaces, and the middle ones of the middle,
 * where a wall often is. */
#define CLEARANCE 0.35f
#define OFF_CENTRE 0.0731f

static bool is_ground(const gso_bounds *box)
{
    const vec3s extent = gso_bounds_extent(box);
    return extent.y < 0.05f * fminf(extent.x, extent.z);
}

/* Things shade the ground around them for about as far as they are tall. */
static gso_bounds bounds_to_light(const gso_scene_graph *graph, uint32_t layers)
{
    gso_bounds all = gso_bounds_empty();
    gso_bounds things = gso_bounds_empty();
    for (uint32_t i = 0; i < graph->leaves.count; i++) {
        const gso_leaf *leaf = &graph->leaves.items[i];
        const gso_bounds *box = &graph->leaves.tree.boxes[i];
        if (leaf->count > 0 && (gso_batch_shown_layers(graph->batches[leaf->batch]) & layers)) {
            gso_bounds_merge(&all, box);
            if (!is_ground(box)) {
                gso_bounds_merge(&things, box);
            }
        }
    }
    if (gso_bounds_is_empty(&things)) {
        return gso_bounds_is_empty(&all) ? (gso_bounds){0} : all;
    }
    const gso_bounds around = gso_bounds_widen(&things, things.max.y - things.min.y);
    return gso_bounds_intersect(&all, &around);
}

static double count_along(float size, float spacing)
{
    return ceil((double)size / spacing + 2.0 * (CLEARANCE + OFF_CENTRE)) + 1.0;
}

static double count_for(vec3s size, float spacing)
{
    return count_along(size.x, spacing) * count_along(size.y, spacing) *
           count_along(size.z, spacing);
}

static float fitted_spacing(const gso_scene_graph *graph, vec3s size)
{
    const double wanted =
        fmin(FEWEST_PROBES + (double)PROBES_FOR_NODE * graph->instances.in_use, MOST_PROBES);
    float spacing = glms_vec3_max(size) / 256.0f;
    if (!(spacing >= 1e-12f)) {
        return 1.0f;
    }
    while (count_for(size, spacing) > wanted) {
        spacing *= 1.01f;
    }
    return spacing;
}

gso_result gso_probe_grid_fit(gso_context *ctx, const gso_scene_graph *graph,
                              const gso_bounce_light_data *light, uint32_t layers,
                              gso_probe_grid *grid)
{
    if (light->keeps_grid) {
        *grid = light->result.grid;
        return GSO_OK;
    }
    const gso_bounce_light_desc *desc = &light->desc;
    const bool given = !gso_vec3_is_zero(desc->bounds.min) || !gso_vec3_is_zero(desc->bounds.max);
    const gso_bounds bounds = given ? desc->bounds : bounds_to_light(graph, layers);
    const vec3s size = glms_vec3_scale(gso_bounds_extent(&bounds), 2.0f);
    grid->spacing = desc->spacing > 0.0f ? desc->spacing : fitted_spacing(graph, size);
    const double count = count_for(size, grid->spacing);
    if (!(count <= GSO_MAX_BOUNCE_PROBES)) {
        return gso_object_fail(
            ctx, light, GSO_ERROR_LIMIT,
            "a spacing of %g in %g x %g x %g needs %.0f probes, and the most is %d", grid->spacing,
            size.x, size.y, size.z, count, GSO_MAX_BOUNCE_PROBES);
    }
    vec3s origin = gso_bounds_center(&bounds);
    for (int axis = 0; axis < 3; axis++) {
        grid->counts[axis] = (int)count_along(size.raw[axis], grid->spacing);
        origin.raw[axis] += (OFF_CENTRE - 0.5f * (float)(grid->counts[axis] - 1)) * grid->spacing;
    }
    grid->origin = gso_from_vec3s(origin);
    return GSO_OK;
}
