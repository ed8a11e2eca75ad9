#include "scene/nodes/depths.h"

#include "base/numbers.h"
#include "scene/nodes/deformation.h"

#define NEAR_MARGIN 0.9f
#define CLOSEST_PLANE 0.01f

enum {
    SIDE_COUNT = GSO_PLANE_NEAR,
    MOST_CORNERS = 3 << SIDE_COUNT /* exactly, a side adds one; rounding could double them */
};

gso_sight gso_sight_create(mat4s view_projection, gso_precise_point eye, vec3s forward,
                           uint32_t layers)
{
    gso_sight sight = {gso_frustum_from_matrix(view_projection, eye.position), eye, forward,
                       .layers = layers};
    gso_frustum_open(&sight.frustum, GSO_PLANE_NEAR);
    gso_frustum_open(&sight.frustum, GSO_PLANE_FAR);
    const bool perspective =
        view_projection.m03 != 0.0f || view_projection.m13 != 0.0f || view_projection.m23 != 0.0f;
    sight.least_cosine = perspective ? 1.0f : 0.0f;
    for (int corner = 0; perspective && corner < 4; corner++) {
        const vec3s edge = glms_vec3_cross(gso_plane_normal(sight.frustum.planes[corner % 2]),
                                           gso_plane_normal(sight.frustum.planes[2 + corner / 2]));
        sight.least_cosine =
            fminf(sight.least_cosine, fabsf(glms_vec3_dot(gso_direction_of(edge), forward)));
    }
    for (int side = 0; !perspective && side < SIDE_COUNT; side++) {
        const gso_vec4 plane = sight.frustum.planes[side];
        const vec3s normal = gso_plane_normal(plane);
        const bool parallel = fabsf(glms_vec3_dot(gso_direction_of(normal), forward)) < 1e-6f;
        sight.radius += parallel ? fabsf(plane.w) / glms_vec3_norm(normal) : INFINITY;
    }
    return sight;
}

void gso_sight_limit(gso_sight *sight, float depth)
{
    const vec3s forward = sight->forward;
    const float slack = 2.0f * gso_rounding_at(sight->eye.position);
    sight->frustum.planes[GSO_PLANE_FAR] =
        (gso_vec4){-forward.x, -forward.y, -forward.z, depth + slack};
}

static bool is_seen(const gso_sight *sight, const gso_node_batch *batch)
{
    return sight->casters_only ? (batch->key.layers & sight->layers) && gso_batch_casts(batch)
                               : (gso_batch_shown_layers(batch) & sight->layers) != 0;
}

/* The box is relative to the eye. */
static gso_depth_range depths_of_offsets(const gso_sight *sight, const gso_bounds *box)
{
    gso_depth_range depths = gso_bounds_depths(box, GLMS_VEC3_ZERO, sight->forward);
    const float rounding = 4.0f * FLT_EPSILON * glms_vec3_max(gso_bounds_extent(box));
    depths = (gso_depth_range){depths.nearest - rounding, depths.farthest + rounding};
    if (sight->least_cosine > 0.0f) {
        depths.nearest = gso_max_float(
            depths.nearest, sight->least_cosine * gso_bounds_distance(box, GLMS_VEC3_ZERO));
    }
    for (int axis = 0; sight->radius > 0.0f && axis < 3; axis++) {
        const float step = sight->forward.raw[axis];
        const float low = gso_vec3s(box->min).raw[axis] - sight->radius - rounding;
        const float high = gso_vec3s(box->max).raw[axis] + sight->radius + rounding;
        if (step != 0.0f) {
            depths.nearest = gso_max_float(depths.nearest, (step > 0.0f ? low : high) / step);
            depths.farthest = gso_min_float(depths.farthest, (step > 0.0f ? high : low) / step);
        }
    }
    return depths;
}

gso_depth_range gso_sight_box_depths(const gso_sight *sight, const gso_bounds *box)
{
    if (gso_bounds_is_empty(box) || gso_frustum_test(&sight->frustum, box) == GSO_OUTSIDE) {
        return (gso_depth_range){FLT_MAX, -FLT_MAX};
    }
    const gso_bounds offsets = gso_bounds_shift(box, glms_vec3_negate(sight->eye.position));
    const gso_depth_range depths = depths_of_offsets(sight, &offsets);
    const float slack = 2.0f * gso_rounding_at(sight->eye.position);
    return (gso_depth_range){depths.nearest - slack, depths.farthest + slack};
}

typedef struct range_search {
    const gso_sight *sight;
    const gso_scene_graph *graph;
    gso_depth_range found;
    gso_depth_range latest; /* of the box that was tested last */
} range_search;

static gso_overlap test_for_range(void *user, const gso_bounds *box)
{
    range_search *search = user;
    search->latest = gso_sight_box_depths(search->sight, box);
    const bool widens = search->latest.nearest < search->found.nearest ||
                        search->latest.farthest > search->found.farthest;
    return widens ? GSO_PARTLY_INSIDE : GSO_OUTSIDE;
}

static void widen_range(void *user, uint32_t leaf, uint32_t count)
{
    range_search *search = user;
    (void)count;
    if (is_seen(search->sight, search->graph->batches[search->graph->leaves.items[leaf].batch])) {
        search->found.nearest = fminf(search->found.nearest, search->latest.nearest);
        search->found.farthest = fmaxf(search->found.farthest, search->latest.farthest);
    }
}

gso_depth_range gso_sight_depths(const gso_sight *sight, const gso_scene_graph *graph)
{
    range_search search = {sight, graph, {FLT_MAX, -FLT_MAX}};
    gso_box_tree_walk(&graph->leaves.tree, graph->leaves.count,
                      &(gso_box_visitor){test_for_range, widen_range, &search});
    return search.found;
}

typedef struct near_search {
    gso_context *ctx;
    const gso_sight *sight;
    const gso_scene_graph *graph;
    gso_frustum sides; /* around the eye, with no slack */
    float clear;       /* nothing found so far is nearer */
    gso_result result;
    const gso_mesh_data *mesh; /* the rest describe the instance at hand */
    gso_mat3x4 placed;
    float closest;
} near_search;

static void note_depth(near_search *search, float depth)
{
    search->clear = fminf(search->clear, fmaxf(depth, search->closest));
}

/* Sutherland and Hodgman's clipping, by one plane through the eye. Returns the new count. */
static int clip_polygon(const vec3s *corners, int count, vec3s normal, vec3s *clipped)
{
    int kept = 0;
    for (int i = 0; i < count; i++) {
        const vec3s next = corners[(i + 1) % count];
        const float here = glms_vec3_dot(normal, corners[i]);
        const float there = glms_vec3_dot(normal, next);
        if (here >= 0.0f) {
            clipped[kept++] = corners[i];
        }
        if ((here >= 0.0f) != (there >= 0.0f)) {
            clipped[kept++] = glms_vec3_lerp(corners[i], next, here / (here - there));
        }
    }
    return kept;
}

static void note_triangles(void *user, uint32_t leaf, uint32_t leaf_count)
{
    near_search *search = user;
    const size_t end = gso_min_size((size_t)(leaf + leaf_count) * GSO_TRIANGLES_IN_LEAF,
                                    gso_mesh_triangle_count(&search->mesh->layout));
    for (size_t triangle = (size_t)leaf * GSO_TRIANGLES_IN_LEAF; triangle < end; triangle++) {
        uint32_t vertices[3];
        vec3s corners[2][MOST_CORNERS];
        int count = GSO_COUNT(vertices);
        gso_mesh_triangle(search->mesh, triangle, vertices);
        for (int i = 0; i < count; i++) {
            corners[0][i] =
                gso_mat3x4_apply(&search->placed, gso_mesh_position(search->mesh, vertices[i]), 1);
        }
        for (int side = 0; side < SIDE_COUNT; side++) {
            count =
                clip_polygon(corners[side % 2], count, gso_plane_normal(search->sides.planes[side]),
                             corners[1 - side % 2]);
        }
        for (int i = 0; i < count; i++) {
            note_depth(search, glms_vec3_dot(corners[0][i], search->sight->forward));
        }
    }
}

static bool may_be_nearer(const near_search *search, const gso_bounds *offsets)
{
    return search->closest < search->clear &&
           depths_of_offsets(search->sight, offsets).nearest < search->clear &&
           gso_frustum_test(&search->sides, offsets) != GSO_OUTSIDE;
}

static gso_overlap test_mesh_box(void *user, const gso_bounds *box)
{
    const near_search *search = user;
    const gso_bounds offsets = gso_bounds_transform(box, &search->placed);
    return may_be_nearer(search, &offsets) ? GSO_PARTLY_INSIDE : GSO_OUTSIDE;
}

/* Whether its triangles are where the CPU would put them, without posing them. */
static bool is_rigid(const gso_node_batch *batch)
{
    const gso_batch_reach *reach = &batch->reach;
    return !gso_mesh_deforms(batch->key.mesh) && !batch->key.copies && reach->margin == 0.0f &&
           reach->radius == 0.0f && reach->depth_bias == 0.0f;
}

/* A cloud around the camera is not worth the depth's precision: its nearest puffs may be cut. */
static bool is_cloud(const gso_node_batch *batch)
{
    return batch->key.copies && batch->key.material &&
           batch->key.material->state.features.keeps_depth;
}

static void note_instance(near_search *search, const gso_node_batch *batch, uint32_t instance)
{
    gso_mesh_data *mesh = batch->key.mesh;
    const gso_scene_graph *graph = search->graph;
    const gso_bounds box = gso_instance_bounds(batch, instance, search->sight->eye);
    const float size = 2.0f * glms_vec3_norm(gso_bounds_extent(&box));
    search->closest = CLOSEST_PLANE * (size > 0.0f ? fminf(size, 1.0f) : 1.0f);
    if (!may_be_nearer(search, &box)) {
        return;
    }
    if (!is_rigid(batch) || !gso_primitive_has_faces(mesh->layout.primitive)) {
        note_depth(search, depths_of_offsets(search->sight, &box).nearest);
        return;
    }
    search->mesh = mesh;
    search->placed =
        gso_world_relative(&graph->instances.items[instance].world, search->sight->eye);
    search->result = gso_mesh_walk_triangles(
        search->ctx, mesh, &(gso_box_visitor){test_mesh_box, note_triangles, search});
}

static gso_overlap test_scene_box(void *user, const gso_bounds *box)
{
    const near_search *search = user;
    return gso_sight_box_depths(search->sight, box).nearest < search->clear ? GSO_PARTLY_INSIDE
                                                                            : GSO_OUTSIDE;
}

static void note_leaf(void *user, uint32_t place, uint32_t count)
{
    near_search *search = user;
    const gso_leaf *leaf = &search->graph->leaves.items[place];
    const gso_node_batch *batch = search->graph->batches[leaf->batch];
    (void)count;
    for (uint32_t i = 0; i < leaf->count && is_seen(search->sight, batch) && !is_cloud(batch);
         i++) {
        if (search->result == GSO_OK) {
            note_instance(search, batch, leaf->first + i);
        }
    }
}

gso_result gso_sight_clear_near_plane(gso_context *ctx, const gso_sight *sight,
                                      const gso_scene_graph *graph, float *near_plane)
{
    const float clear = *near_plane / NEAR_MARGIN;
    near_search search = {ctx, sight, graph, sight->frustum, clear, .closest = CLOSEST_PLANE};
    search.sides.origin = GLMS_VEC3_ZERO;
    for (int side = 0; side < SIDE_COUNT; side++) {
        search.sides.planes[side].w = 0.0f;
    }
    if (!sight->casters_only) {
        note_depth(&search, gso_sight_box_depths(sight, &graph->line_bounds).nearest);
    }
    gso_box_tree_walk(&graph->leaves.tree, graph->leaves.count,
                      &(gso_box_visitor){test_scene_box, note_leaf, &search});
    *near_plane = search.clear < clear ? NEAR_MARGIN * search.clear : *near_plane;
    return search.result;
}
