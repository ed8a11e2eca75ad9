/* Collecting debug lines. */
#include "scene/nodes/graph.h"

#include "base/error.h"

enum {
    BOX_EDGE_ENDS = 24
};

static gso_result add_lines(gso_context *ctx, gso_scene scene, const gso_vec3 *ends, size_t count,
                            gso_color color)
{
    gso_scene_graph *graph = NULL;
    GSO_TRY(gso_scene_graph_resolve(ctx, scene, &graph));
    if (!gso_all_finite(ends, count * sizeof *ends) || !gso_all_finite(&color, sizeof color)) {
        return gso_object_fail(ctx, graph, GSO_ERROR_INVALID_ARGUMENT,
                               "a line holds a number that is not finite");
    }
    GSO_TRY(GSO_GROW(ctx, graph->lines, graph->line_capacity, graph->line_vertex_count + count));
    for (size_t i = 0; i < count; i++) {
        graph->lines[graph->line_vertex_count++] = (gso_line_vertex){ends[i], color};
        gso_bounds_add_point(&graph->line_bounds, ends[i]);
    }
    return GSO_OK;
}

gso_result gso_scene_add_line(gso_context *ctx, gso_scene scene, gso_vec3 from, gso_vec3 to,
                              gso_color color)
{
    return add_lines(ctx, scene, (gso_vec3[]){from, to}, 2, color);
}

gso_result gso_scene_add_box(gso_context *ctx, gso_scene scene, gso_bounds box, gso_color color)
{
    gso_vec3 ends[BOX_EDGE_ENDS] = {0};
    size_t count = 0;
    for (int corner = 0; corner < 8 && !gso_bounds_is_empty(&box); corner++) {
        for (int axis_bit = 1; axis_bit < 8; axis_bit *= 2) {
            if (!(corner & axis_bit)) {
                ends[count++] = gso_from_vec3s(gso_bounds_corner(&box, corner));
                ends[count++] = gso_from_vec3s(gso_bounds_corner(&box, corner | axis_bit));
            }
        }
    }
    return add_lines(ctx, scene, ends, count, color);
}

gso_result gso_scene_clear_lines(gso_context *ctx, gso_scene scene)
{
    gso_scene_graph *graph = NULL;
    GSO_TRY(gso_scene_graph_resolve(ctx, scene, &graph));
    graph->line_vertex_count = 0;
    graph->line_bounds = gso_bounds_empty();
    return GSO_OK;
}
