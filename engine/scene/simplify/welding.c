/* Finding which vertices of a mesh are really one, and what the simplifier is shown of them. */
#include "scene/simplify/simplifier.h"

#ifdef GSO_HAS_MESHOPT

#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"

#include <meshoptimizer.h>

/* Positions are told apart to this many steps across the mesh, which closes the seam where an
 * exporter's sine of 2 pi was not quite 0. */
#define STEPS_ACROSS 1e6f

/* How far a joint or a colour moves a guide at most, as a part of the mesh's size. */
#define LARGEST_HINT 0.02f

typedef struct weld_key {
    uint32_t numbers[3];
} weld_key;

typedef struct welder {
    const gso_mesh_data *mesh;
    gso_wedge *wedges;
    weld_key *keys;
    uint32_t *groups;
    uint32_t *firsts;
} welder;

/* Replaces each of `groups` with the first vertex that has the same key. */
static void group_by_key(const welder *work)
{
    const size_t count = work->mesh->layout.vertex_count;
    meshopt_generateVertexRemap(work->groups, NULL, count, work->keys, count, sizeof *work->keys);
    for (size_t vertex = count; vertex-- > 0;) {
        work->firsts[work->groups[vertex]] = (uint32_t)vertex;
    }
    for (size_t vertex = 0; vertex < count; vertex++) {
        work->groups[vertex] = work->firsts[work->groups[vertex]];
    }
}

static float size_of(const gso_mesh_data *mesh)
{
    return 2.0f * glms_vec3_max(gso_bounds_extent(&mesh->bounds));
}

static void find_points(const welder *work)
{
    const gso_mesh_data *mesh = work->mesh;
    const double scale = STEPS_ACROSS / (double)size_of(mesh);
    const vec3s least = gso_vec3s(mesh->bounds.min);
    for (uint32_t vertex = 0; vertex < mesh->layout.vertex_count; vertex++) {
        const vec3s offset = glms_vec3_sub(gso_mesh_position(mesh, vertex), least);
        for (int axis = 0; axis < 3; axis++) {
            work->keys[vertex].numbers[axis] = (uint32_t)lrint(offset.raw[axis] * scale);
        }
    }
    group_by_key(work);
    for (uint32_t vertex = 0; vertex < mesh->layout.vertex_count; vertex++) {
        work->wedges[vertex] = (gso_wedge){.point = work->groups[vertex], .next = vertex};
    }
}

/* The rim of a leaf that has a face on each side must stay a seam, or nothing would hold it. */
static void find_sheets(const welder *work)
{
    const gso_mesh_data *mesh = work->mesh;
    for (uint32_t vertex = 0; vertex < mesh->layout.vertex_count; vertex++) {
        const uint32_t point = work->wedges[vertex].point;
        const float facing =
            glms_vec3_dot(gso_vertex_normal(mesh, vertex), gso_vertex_normal(mesh, point));
        work->keys[vertex] = (weld_key){{point, facing < -0.95f}};
    }
    group_by_key(work);
    for (uint32_t vertex = 0; vertex < mesh->layout.vertex_count; vertex++) {
        work->wedges[vertex].sheet = work->groups[vertex];
    }
}

static uint64_t hash_all_but_directions(const gso_mesh_data *mesh, size_t vertex)
{
    uint64_t hash = 0;
    for (gso_attribute attribute = GSO_ATTRIBUTE_COLOR; attribute < GSO_ATTRIBUTE_COUNT;
         attribute++) {
        const void *value = gso_vertex_value(mesh, attribute, vertex);
        hash = value ? gso_hash(value, gso_attribute_size(attribute), hash) : hash;
    }
    if (mesh->layout.influence_texels > 0) {
        hash = gso_hash(gso_vertex_influences(mesh, vertex),
                        mesh->layout.influence_texels * sizeof(gso_vec4), hash);
    }
    const size_t looks = gso_morph_texel_count(mesh->layout.morph_parts / GSO_MORPHS_COLOR);
    for (size_t target = 0; target < mesh->layout.morph_count; target++) {
        const gso_vec4 *offsets = gso_vertex_morph(mesh, target, vertex);
        hash = gso_hash(offsets, sizeof(gso_vec3), hash);
        if (looks > 0) {
            hash = gso_hash(offsets + mesh->layout.morph_texels - looks, looks * sizeof *offsets,
                            hash);
        }
    }
    return hash;
}

static void find_kin(const welder *work)
{
    for (uint32_t vertex = 0; vertex < work->mesh->layout.vertex_count; vertex++) {
        const uint64_t hash = hash_all_but_directions(work->mesh, vertex);
        work->keys[vertex] =
            (weld_key){{work->wedges[vertex].sheet, (uint32_t)hash, (uint32_t)(hash >> 32)}};
    }
    group_by_key(work);
    for (uint32_t vertex = 0; vertex < work->mesh->layout.vertex_count; vertex++) {
        work->wedges[vertex].kin = work->wedges[vertex].chart = work->groups[vertex];
    }
}

/* Only vertices that a triangle uses are in a ring, but for its first. */
static void join_ring(gso_wedge *wedges, uint32_t vertex)
{
    gso_wedge *first = &wedges[wedges[vertex].point];
    if (wedges[vertex].point != vertex && wedges[vertex].next == vertex) {
        wedges[vertex].next = first->next;
        first->next = vertex;
    }
}

static uint32_t chart_of(gso_wedge *wedges, uint32_t vertex)
{
    while (wedges[vertex].chart != vertex) {
        vertex = wedges[vertex].chart = wedges[wedges[vertex].chart].chart;
    }
    return vertex;
}

static bool has_one_normal(const gso_mesh_data *mesh, const uint32_t corners[3])
{
    const vec3s first = gso_vertex_normal(mesh, corners[0]);
    return glms_vec3_dot(first, gso_vertex_normal(mesh, corners[1])) > 0.99999f &&
           glms_vec3_dot(first, gso_vertex_normal(mesh, corners[2])) > 0.99999f;
}

/* Leaves out those that welding has closed up. */
static void list_triangles(gso_simplifier *simplifier)
{
    const gso_mesh_data *mesh = simplifier->mesh;
    gso_wedge *wedges = simplifier->wedges;
    gso_index_list *list = &simplifier->triangles;
    simplifier->is_faceted = true;
    for (size_t triangle = 0; triangle < gso_mesh_triangle_count(&mesh->layout); triangle++) {
        uint32_t corners[3];
        gso_mesh_triangle(mesh, triangle, corners);
        const uint32_t points[] = {wedges[corners[0]].point, wedges[corners[1]].point,
                                   wedges[corners[2]].point};
        if (points[0] == points[1] || points[1] == points[2] || points[2] == points[0]) {
            continue;
        }
        simplifier->is_faceted = simplifier->is_faceted && has_one_normal(mesh, corners);
        for (int i = 0; i < 3; i++) {
            join_ring(wedges, corners[i]);
            const uint32_t chart = chart_of(wedges, corners[0]);
            wedges[chart_of(wedges, corners[i])].chart = chart;
            list->items[list->count++] = wedges[corners[i]].kin;
        }
    }
    for (uint32_t vertex = 0; vertex < mesh->layout.vertex_count; vertex++) {
        const uint32_t chart = chart_of(wedges, vertex);
        wedges[vertex].chart = chart;
    }
}

float gso_mean_edge(const gso_mesh_data *mesh, gso_index_list triangles)
{
    double total = 0.0;
    for (size_t i = 0; i < triangles.count; i++) {
        const size_t next = i % 3 == 2 ? i - 2 : i + 1;
        total += glms_vec3_distance(gso_mesh_position(mesh, triangles.items[i]),
                                    gso_mesh_position(mesh, triangles.items[next]));
    }
    return triangles.count > 0 ? (float)(total / (double)triangles.count) : 0.0f;
}

/* Each part is from -1 to 1, and neighbouring numbers are far apart: Roberts's R3 sequence. */
static vec3s scatter(float number)
{
    return (vec3s){{2.0f * fmodf(0.81917f * number, 1.0f) - 1.0f,
                    2.0f * fmodf(0.67104f * number, 1.0f) - 1.0f,
                    2.0f * fmodf(0.54970f * number, 1.0f) - 1.0f}};
}

/* A vertex as it might be posed, and moved by its colour. So the rings of an elbow, and vertices on
 * a flat face that a target lifts or a colour marks, cost the simplifier something to remove. */
static vec3s guide_of(const gso_mesh_data *mesh, uint32_t vertex, float hint)
{
    vec3s guide = glms_vec3_sub(gso_mesh_position(mesh, vertex), gso_bounds_center(&mesh->bounds));
    for (size_t i = 0; i < 2 * mesh->layout.influence_texels; i++) {
        const gso_vec2 influence = gso_vertex_influences(mesh, vertex)[i];
        guide = glms_vec3_muladds(scatter(influence.x), hint * influence.y, guide);
    }
    for (size_t target = 0; target < mesh->layout.morph_count; target++) {
        const gso_vec4 *offset = gso_vertex_morph(mesh, target, vertex);
        const float weight =
            (0.75f - 0.25f * scatter((float)target).y) / sqrtf((float)mesh->layout.morph_count);
        guide = glms_vec3_muladds((vec3s){{offset->x, offset->y, offset->z}}, weight, guide);
    }
    const gso_color *color = gso_vertex_value(mesh, GSO_ATTRIBUTE_COLOR, vertex);
    if (color) {
        const vec3s sums = {{color->r + color->a, color->g + color->a, color->b + color->a}};
        guide = glms_vec3_muladds(glms_vec3_clamp(sums, 0.0f, 2.0f), hint, guide);
    }
    return guide;
}

static void place_guides(gso_simplifier *simplifier)
{
    const gso_mesh_data *mesh = simplifier->mesh;
    const float hint =
        fminf(LARGEST_HINT * size_of(mesh), gso_mean_edge(mesh, simplifier->triangles));
    for (uint32_t vertex = 0; vertex < mesh->layout.vertex_count; vertex++) {
        const uint32_t point = simplifier->wedges[vertex].point;
        simplifier->guides[vertex] = point < vertex ? simplifier->guides[point]
                                                    : gso_from_vec3s(guide_of(mesh, vertex, hint));
    }
}

gso_result gso_simplifier_weld(gso_simplifier *simplifier)
{
    const gso_allocator *allocator = gso_context_allocator(simplifier->ctx);
    const gso_mesh_layout *layout = &simplifier->mesh->layout;
    simplifier->wedges = gso_allocate(allocator, layout->vertex_count, sizeof(gso_wedge));
    simplifier->guides = gso_allocate(allocator, layout->vertex_count, sizeof(gso_vec3));
    simplifier->triangles.items =
        gso_allocate(allocator, gso_mesh_triangle_count(layout), 3 * sizeof(uint32_t));
    const welder work = {simplifier->mesh, simplifier->wedges,
                         gso_allocate(allocator, layout->vertex_count, sizeof(weld_key)),
                         gso_allocate(allocator, layout->vertex_count, sizeof(uint32_t)),
                         gso_allocate(allocator, layout->vertex_count, sizeof(uint32_t))};
    const bool has_room = simplifier->wedges && simplifier->guides && simplifier->triangles.items &&
                          work.keys && work.groups && work.firsts;
    if (has_room) {
        find_points(&work);
        find_sheets(&work);
        find_kin(&work);
        list_triangles(simplifier);
        place_guides(simplifier);
    }
    gso_scene_free(simplifier->ctx, work.keys);
    gso_scene_free(simplifier->ctx, work.groups);
    gso_scene_free(simplifier->ctx, work.firsts);
    return has_room ? GSO_OK : gso_scene_out_of_memory(simplifier->ctx);
}

void gso_simplifier_free(gso_simplifier *simplifier)
{
    gso_scene_free(simplifier->ctx, simplifier->wedges);
    gso_scene_free(simplifier->ctx, simplifier->guides);
    gso_scene_free(simplifier->ctx, simplifier->triangles.items);
}

#endif
