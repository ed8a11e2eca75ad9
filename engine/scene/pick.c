/* Finding the nearest triangle along a ray. */
#include "scene/graph.h"

#include "base/error.h"
#include "base/memory.h"
#include "scene/deformation.h"

typedef struct picker {
    const gso_graph *graph;
    vec3s origin;
    vec3s direction; /* of unit length */
    gso_pick nearest;
} picker;

static gso_overlap test_box(void *user, const gso_bounds *box)
{
    const picker *search = user;
    const vec3s low = glms_vec3_sub(gso_vec3s(box->min), search->origin);
    const vec3s high = glms_vec3_sub(gso_vec3s(box->max), search->origin);
    float enter = 0.0f;
    float leave = search->nearest.distance;
    for (int axis = 0; axis < 3; axis++) {
        const float step = search->direction.raw[axis];
        if (step != 0.0f) {
            enter = fmaxf(enter, (step > 0.0f ? low : high).raw[axis] / step);
            leave = fminf(leave, (step > 0.0f ? high : low).raw[axis] / step);
        } else if (low.raw[axis] > 0.0f || high.raw[axis] < 0.0f) {
            return GSO_OUTSIDE;
        }
    }
    const float rounding = 0.99999f;
    return enter * rounding <= leave ? GSO_PARTLY_INSIDE : GSO_OUTSIDE;
}

/* Moller and Trumbore's test. cglm's has a fixed tolerance, which misses small triangles. */
static bool hit_triangle(const picker *search, const vec3s corners[3], float *distance,
                         vec3s *normal)
{
    const float slack = 1e-6f;
    const vec3s first_edge = glms_vec3_sub(corners[1], corners[0]);
    const vec3s second_edge = glms_vec3_sub(corners[2], corners[0]);
    *normal = glms_vec3_cross(first_edge, second_edge);
    const float facing = -glms_vec3_dot(search->direction, *normal);
    if (facing == 0.0f) {
        return false;
    }
    const vec3s offset = glms_vec3_sub(search->origin, corners[0]);
    const vec3s sweep = glms_vec3_cross(offset, search->direction);
    const float u = glms_vec3_dot(second_edge, sweep) / facing;
    const float v = -glms_vec3_dot(first_edge, sweep) / facing;
    *distance = glms_vec3_dot(offset, *normal) / facing;
    return u >= -slack && v >= -slack && u + v <= 1.0f + slack && *distance >= 0.0f &&
           *distance < search->nearest.distance;
}

static void test_instance(picker *search, const gso_node_batch *batch, const gso_instance *instance)
{
    const gso_mesh_data *mesh = batch->key.mesh;
    const bool double_sided = batch->key.material && batch->key.material->state.desc.double_sided;
    const bool mirrored = (batch->key.flags & GSO_NODE_MIRRORED) != 0;
    const size_t triangle_count = gso_mesh_triangle_count(&mesh->layout);
    for (size_t triangle = 0; triangle < triangle_count; triangle++) {
        uint32_t vertices[3];
        vec3s corners[3];
        gso_mesh_triangle(mesh, triangle, vertices);
        for (int i = 0; i < 3; i++) {
            corners[i] = gso_deformed_position(search->graph, mesh, instance, vertices[i]);
        }
        float distance = 0.0f;
        vec3s normal;
        if (!hit_triangle(search, corners, &distance, &normal)) {
            continue;
        }
        const bool anticlockwise = glms_vec3_dot(normal, search->direction) < 0.0f;
        if (double_sided || anticlockwise != mirrored) {
            search->nearest = (gso_pick){
                .node = gso_graph_node(search->graph, instance->node),
                .distance = distance,
                .position =
                    gso_from_vec3s(glms_vec3_muladds(search->direction, distance, search->origin)),
                .normal = gso_from_vec3s(glms_vec3_scale_as(normal, anticlockwise ? 1.0f : -1.0f)),
                .triangle = (int)triangle,
            };
        }
    }
}

static gso_result test_run(void *user, const gso_node_batch *batch, uint32_t first, uint32_t count)
{
    picker *search = user;
    for (uint32_t i = first; i < first + count; i++) {
        const gso_bounds box = gso_node_batch_run_bounds(search->graph, batch, i, 1);
        if (test_box(search, &box) != GSO_OUTSIDE) {
            test_instance(search, batch, &batch->instances[i]);
        }
    }
    return GSO_OK;
}

gso_result gso_scene_pick(gso_context *ctx, gso_scene scene, const gso_pick_desc *desc,
                          gso_pick *pick)
{
    gso_graph *graph = NULL;
    GSO_TRY(gso_graph_resolve(ctx, scene, &graph));
    if (!GSO_DESC_IS_VALID(desc) || !pick) {
        return pick ? GSO_BAD_ARGUMENT(ctx, desc) : GSO_BAD_ARGUMENT(ctx, pick);
    }
    if (!gso_all_finite(&desc->ray, sizeof desc->ray) || gso_vec3_is_zero(desc->ray.direction)) {
        return gso_object_fail(ctx, graph, GSO_ERROR_INVALID_ARGUMENT,
                               "a ray needs finite numbers and a direction");
    }
    GSO_TRY(gso_graph_update(ctx, graph));
    picker search = {
        .graph = graph,
        .origin = gso_vec3s(desc->ray.origin),
        .direction = glms_vec3_normalize(gso_vec3s(desc->ray.direction)),
        .nearest.distance = desc->max_distance > 0.0f ? desc->max_distance : FLT_MAX,
    };
    const gso_node_batch_visitor visitor = {test_box, test_run, &search};
    for (size_t i = 0; i < graph->batch_count; i++) {
        if (graph->batches[i]->key.layers & (desc->layers ? desc->layers : UINT32_MAX)) {
            GSO_TRY(gso_node_batch_walk(graph->batches[i], &visitor));
        }
    }
    *pick = search.nearest.node.id ? search.nearest : (gso_pick){0};
    return GSO_OK;
}
