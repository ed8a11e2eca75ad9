/* Finding the nearest triangle along a ray. */
#include "scene/nodes/graph.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "scene/nodes/deformation.h"
#include "scene/nodes/depths.h"

/* Triangles are placed relative to the ray's origin. */
typedef struct picker {
    gso_context *ctx;
    const gso_scene_graph *graph;
    gso_precise_point origin;
    vec3s direction; /* of unit length */
    uint32_t layers;
    gso_pick nearest;
    gso_result result;
    const gso_node_batch *batch; /* the rest describe the instance at hand */
    uint32_t instance;
    gso_mat3x4 placed;
} picker;

/* The box is relative to the ray's origin, and is widened by `slack`. */
static gso_overlap test_offsets(const picker *search, const gso_bounds *box, float slack)
{
    const vec3s low = glms_vec3_subs(gso_vec3s(box->min), slack);
    const vec3s high = glms_vec3_adds(gso_vec3s(box->max), slack);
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
    const vec3s offset = glms_vec3_negate(corners[0]);
    const vec3s sweep = glms_vec3_cross(offset, search->direction);
    const float u = glms_vec3_dot(second_edge, sweep) / facing;
    const float v = -glms_vec3_dot(first_edge, sweep) / facing;
    *distance = glms_vec3_dot(offset, *normal) / facing;
    return u >= -slack && v >= -slack && u + v <= 1.0f + slack && *distance >= 0.0f &&
           *distance < search->nearest.distance;
}

static gso_billboard billboard_of(const gso_node_batch *batch)
{
    return batch->key.material ? batch->key.material->state.desc.billboard : GSO_BILLBOARD_NONE;
}

/* A ray knows no camera, so a billboard faces back along it, as level as it can be. */
static gso_mat3x4 turned_to_ray(const picker *search, gso_mat3x4 placed)
{
    const mat4s given = gso_mat3x4_to_mat4(&placed);
    const vec3s own_up = gso_direction_of(glms_vec3(given.col[1]));
    const bool upright = billboard_of(search->batch) == GSO_BILLBOARD_UPRIGHT;
    const float rise = upright ? glms_vec3_dot(search->direction, own_up) : 0.0f;
    mat4s turned = glms_mat4_transpose(gso_look_along(
        glms_vec3_muladds(own_up, -rise, search->direction), upright ? own_up : GLMS_YUP));
    const bool mirrored = (search->batch->key.flags & GSO_NODE_MIRRORED) != 0;
    for (int axis = 0; axis < 3; axis++) {
        const float scale = glms_vec3_norm(glms_vec3(given.col[axis]));
        turned.col[axis] =
            glms_vec4_scale(turned.col[axis], mirrored && axis == 0 ? -scale : scale);
    }
    turned.col[3] = given.col[3];
    return gso_mat3x4_from_mat4(turned);
}

static vec3s corner_of(const picker *search, uint32_t vertex)
{
    const gso_mesh_data *mesh = search->batch->key.mesh;
    return gso_mesh_deforms(mesh)
               ? gso_deformed_position(search->graph, mesh, search->instance, vertex,
                                       search->origin)
               : gso_mat3x4_apply(&search->placed, gso_mesh_position(mesh, vertex), 1.0f);
}

static void test_triangles(picker *search, size_t first, size_t end)
{
    const gso_node_batch *batch = search->batch;
    const gso_mesh_data *mesh = batch->key.mesh;
    const bool double_sided = batch->key.material && batch->key.material->state.desc.double_sided;
    const bool mirrored = (batch->key.flags & GSO_NODE_MIRRORED) != 0;
    end = gso_min_size(end, gso_mesh_triangle_count(&mesh->layout));
    for (size_t triangle = first; triangle < end; triangle++) {
        uint32_t vertices[3];
        vec3s corners[3];
        gso_mesh_triangle(mesh, triangle, vertices);
        for (int i = 0; i < 3; i++) {
            corners[i] = corner_of(search, vertices[i]);
        }
        float distance = 0.0f;
        vec3s normal;
        if (!hit_triangle(search, corners, &distance, &normal)) {
            continue;
        }
        const bool anticlockwise = glms_vec3_dot(normal, search->direction) < 0.0f;
        if (double_sided || anticlockwise != mirrored) {
            search->nearest = (gso_pick){
                .node = gso_scene_graph_node(search->graph,
                                             search->graph->instances.owners[search->instance]),
                .distance = distance,
                .position = gso_from_vec3s(
                    glms_vec3_muladds(search->direction, distance, search->origin.position)),
                .normal = gso_from_vec3s(
                    gso_normalize(anticlockwise ? normal : glms_vec3_negate(normal))),
                .triangle = (int)triangle,
            };
        }
    }
}

static gso_overlap test_mesh_box(void *user, const gso_bounds *box)
{
    const picker *search = user;
    const gso_bounds offsets = gso_bounds_transform(box, &search->placed);
    return test_offsets(search, &offsets, gso_rounding_at(gso_bounds_center(&offsets)));
}

static void test_mesh_leaves(void *user, uint32_t first, uint32_t count)
{
    test_triangles(user, (size_t)first * GSO_TRIANGLES_IN_LEAF,
                   (size_t)(first + count) * GSO_TRIANGLES_IN_LEAF);
}

static gso_result test_instance(picker *search)
{
    const gso_scene_graph *graph = search->graph;
    gso_mesh_data *mesh = search->batch->key.mesh;
    const gso_bounds box = gso_instance_bounds(search->batch, search->instance, search->origin);
    if (search->batch->key.copies ||
        test_offsets(search, &box, gso_rounding_at(gso_bounds_center(&box))) == GSO_OUTSIDE) {
        return GSO_OK;
    }
    if (gso_mesh_deforms(mesh)) {
        test_triangles(search, 0, SIZE_MAX);
        return GSO_OK;
    }
    search->placed =
        gso_world_relative(&graph->instances.items[search->instance].world, search->origin);
    if (billboard_of(search->batch)) {
        search->placed = turned_to_ray(search, search->placed);
    }
    return gso_mesh_walk_triangles(search->ctx, mesh,
                                   &(gso_box_visitor){test_mesh_box, test_mesh_leaves, search});
}

static gso_overlap test_scene_box(void *user, const gso_bounds *box)
{
    const picker *search = user;
    const gso_bounds offsets = gso_bounds_shift(box, glms_vec3_negate(search->origin.position));
    return test_offsets(search, &offsets, gso_rounding_at(gso_bounds_center(box)));
}

static void test_scene_leaf(void *user, uint32_t place, uint32_t count)
{
    picker *search = user;
    const gso_leaf *leaf = &search->graph->leaves.items[place];
    (void)count;
    search->batch = search->graph->batches[leaf->batch];
    for (uint32_t i = 0;
         i < leaf->count && (gso_batch_shown_layers(search->batch) & search->layers); i++) {
        search->instance = leaf->first + i;
        search->result = search->result == GSO_OK ? test_instance(search) : search->result;
    }
}

gso_result gso_scene_pick(gso_context *ctx, gso_scene scene, const gso_pick_desc *desc,
                          gso_pick *pick)
{
    gso_scene_graph *graph = NULL;
    GSO_TRY(gso_scene_graph_resolve(ctx, scene, &graph));
    if (!GSO_DESC_IS_VALID(desc) || !pick) {
        return pick ? GSO_BAD_ARGUMENT(ctx, desc) : GSO_BAD_ARGUMENT(ctx, pick);
    }
    if (!gso_all_finite(&desc->ray, sizeof desc->ray) || gso_vec3_is_zero(desc->ray.direction)) {
        return gso_object_fail(ctx, graph, GSO_ERROR_INVALID_ARGUMENT,
                               "a ray needs finite numbers and a direction");
    }
    GSO_TRY(gso_scene_graph_update(ctx, graph));
    picker search = {
        .ctx = ctx,
        .graph = graph,
        .origin.position = gso_vec3s(desc->ray.origin),
        .layers = desc->layers ? desc->layers : UINT32_MAX,
        .direction = gso_normalize(gso_vec3s(desc->ray.direction)),
        .nearest.distance = desc->max_distance > 0.0f ? desc->max_distance : FLT_MAX,
    };
    gso_box_tree_walk(&graph->leaves.tree, graph->leaves.count,
                      &(gso_box_visitor){test_scene_box, test_scene_leaf, &search});
    GSO_TRY(search.result);
    *pick = search.nearest.node.id ? search.nearest : (gso_pick){0};
    return GSO_OK;
}
