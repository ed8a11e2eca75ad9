/* Which corners share a tangent, and which vertices must be split for that. */
#include "scene/assets/tangents.h"

#include "base/memory.h"

#include <stdlib.h>

#define NO_CORNER UINT32_MAX

typedef enum face_kind {
    FACE_COLLAPSED, /* two corners are at one place */
    FACE_UNMAPPED,  /* it has no tangent, and takes the side of the first group to reach it */
    FACE_UPRIGHT,
    FACE_MIRRORED
} face_kind;

typedef struct weld_key {
    float values[8];
    uint32_t vertex;
} weld_key;

/* A corner also stands for the edge from it to the next. */
typedef struct group_finder {
    gso_tangent_groups *groups;
    uint32_t *welded;   /* for each of the mesh's vertices: one of all that are equal to it */
    uint32_t *copies;   /* its copy in the latest group that it is in */
    uint32_t *starts;   /* one more than those, for counting sorts */
    uint32_t *opposite; /* for each corner: the same edge in the other direction */
    uint32_t *edges;
    unsigned char *faces;
    weld_key *keys;
} group_finder;

vec3s gso_triangle_tangent(const vec3s positions[3], const gso_vec2 uvs[3], bool *is_mirrored)
{
    const vec3s first = glms_vec3_sub(positions[1], positions[0]);
    const vec3s second = glms_vec3_sub(positions[2], positions[0]);
    const gso_vec2 first_uv = {uvs[1].x - uvs[0].x, uvs[1].y - uvs[0].y};
    const gso_vec2 second_uv = {uvs[2].x - uvs[0].x, uvs[2].y - uvs[0].y};
    const float area = first_uv.x * second_uv.y - first_uv.y * second_uv.x;
    *is_mirrored = area > 0.0f; /* V runs down a texture, and a normal map's green runs up */
    if (!isnormal(area)) {
        return GLMS_VEC3_ZERO;
    }
    const vec3s along = glms_vec3_muladds(second, -first_uv.y, glms_vec3_scale(first, second_uv.y));
    return area > 0.0f ? along : glms_vec3_negate(along);
}

static uint32_t next_corner(uint32_t corner)
{
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

static uint32_t welded_at(const group_finder *finder, uint32_t corner)
{
    return finder->welded[finder->groups->corners[corner]];
}

static int compare_keys(const void *first, const void *second)
{
    return memcmp(first, second, offsetof(weld_key, vertex));
}

static void weld(const group_finder *finder)
{
    const gso_mesh_desc *mesh = finder->groups->mesh;
    weld_key *keys = finder->keys;
    for (int i = 0; i < mesh->vertex_count; i++) {
        memcpy(keys[i].values, &mesh->positions[i], sizeof(gso_vec3));
        memcpy(keys[i].values + 3, &mesh->normals[i], sizeof(gso_vec3));
        memcpy(keys[i].values + 6, &mesh->uvs[finder->groups->uv_set][i], sizeof(gso_vec2));
        for (int part = 0; part < GSO_COUNT(keys->values); part++) {
            keys[i].values[part] += 0.0f; /* so that -0 equals 0 */
        }
        keys[i].vertex = (uint32_t)i;
    }
    qsort(keys, (size_t)mesh->vertex_count, sizeof *keys, compare_keys);
    for (int i = 0, first = 0; i < mesh->vertex_count; i++) {
        first = compare_keys(&keys[first], &keys[i]) == 0 ? first : i;
        finder->welded[keys[i].vertex] = keys[first].vertex;
    }
}

static face_kind kind_of_face(const gso_tangent_groups *groups, const uint32_t corners[3])
{
    vec3s positions[3];
    gso_vec2 uvs[3];
    for (int i = 0; i < 3; i++) {
        positions[i] = gso_vec3s(groups->mesh->positions[corners[i]]);
        uvs[i] = groups->mesh->uvs[groups->uv_set][corners[i]];
    }
    for (int i = 0; i < 3; i++) {
        if (glms_vec3_eqv(positions[i], positions[(i + 1) % 3])) {
            return FACE_COLLAPSED;
        }
    }
    bool is_mirrored = false;
    if (glms_vec3_eq(gso_triangle_tangent(positions, uvs, &is_mirrored), 0.0f)) {
        return FACE_UNMAPPED;
    }
    return is_mirrored ? FACE_MIRRORED : FACE_UPRIGHT;
}

/* The lower or the higher of an edge's welded vertices. */
static uint32_t end_of(const group_finder *finder, uint32_t edge, bool higher)
{
    const uint32_t from = welded_at(finder, edge);
    const uint32_t to = welded_at(finder, next_corner(edge));
    return (from > to) == higher ? from : to;
}

static void sort_by_end(const group_finder *finder, bool higher, const uint32_t *edges,
                        size_t count, uint32_t *sorted)
{
    const size_t vertex_count = (size_t)finder->groups->mesh->vertex_count;
    uint32_t *starts = memset(finder->starts, 0, (vertex_count + 1) * sizeof *starts);
    for (size_t i = 0; i < count; i++) {
        starts[end_of(finder, edges[i], higher) + 1]++;
    }
    for (size_t i = 0; i < vertex_count; i++) {
        starts[i + 1] += starts[i];
    }
    for (size_t i = 0; i < count; i++) {
        sorted[starts[end_of(finder, edges[i], higher)]++] = edges[i];
    }
}

static bool rises(const group_finder *finder, uint32_t edge)
{
    return welded_at(finder, edge) < welded_at(finder, next_corner(edge));
}

/* Pairs edges between the same two vertices, in their order. */
static void pair_edges(const group_finder *finder, const uint32_t *edges, size_t count)
{
    for (size_t rising = 0, falling = 0; rising < count && falling < count;) {
        if (!rises(finder, edges[rising])) {
            rising++;
        } else if (rises(finder, edges[falling])) {
            falling++;
        } else {
            finder->opposite[edges[rising]] = edges[falling];
            finder->opposite[edges[falling++]] = edges[rising++];
        }
    }
}

static void find_opposites(const group_finder *finder)
{
    uint32_t *edges = finder->edges;
    size_t count = 0;
    for (uint32_t corner = 0; corner < finder->groups->corner_count; corner++) {
        if (finder->faces[corner / 3] != FACE_COLLAPSED) {
            edges[count++] = corner;
        }
    }
    sort_by_end(finder, true, edges, count, finder->opposite);
    sort_by_end(finder, false, finder->opposite, count, edges);
    memset(finder->opposite, 0xff, finder->groups->corner_count * sizeof *finder->opposite);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count &&
               end_of(finder, edges[end], false) == end_of(finder, edges[first], false) &&
               end_of(finder, edges[end], true) == end_of(finder, edges[first], true)) {
            end++;
        }
        pair_edges(finder, edges + first, end - first);
    }
}

/* A vertex stays with the first group that it is in, and each later one gets a copy. */
static void join_group(const group_finder *finder, uint32_t corner, uint32_t group)
{
    gso_tangent_groups *groups = finder->groups;
    const uint32_t vertex = groups->corners[corner];
    uint32_t *copy = &finder->copies[vertex];
    if (groups->vertex_groups[*copy] != GSO_NO_GROUP && groups->vertex_groups[*copy] != group) {
        *copy = (uint32_t)groups->vertex_count++;
        groups->sources[*copy] = vertex;
    }
    groups->vertex_groups[*copy] = group;
    groups->corner_groups[corner] = group;
    groups->corners[corner] = *copy;
}

/* The corner at the same vertex in the neighbouring triangle, on one side or the other. */
static uint32_t turn(const group_finder *finder, uint32_t corner, bool clockwise)
{
    const uint32_t edge = finder->opposite[clockwise ? corner : next_corner(next_corner(corner))];
    return clockwise && edge != NO_CORNER ? next_corner(edge) : edge;
}

static void grow_group(const group_finder *finder, uint32_t seed, face_kind kind)
{
    gso_tangent_groups *groups = finder->groups;
    const uint32_t group = (uint32_t)groups->group_count++;
    groups->is_mirrored[group] = kind == FACE_MIRRORED;
    join_group(finder, seed, group);
    for (int side = 0; side < 2; side++) {
        for (uint32_t corner = turn(finder, seed, side);
             corner != NO_CORNER && groups->corner_groups[corner] == GSO_NO_GROUP;
             corner = turn(finder, corner, side)) {
            unsigned char *face = &finder->faces[corner / 3];
            if (*face != FACE_UNMAPPED && *face != kind) {
                break;
            }
            *face = (unsigned char)kind;
            join_group(finder, corner, group);
        }
    }
}

/* A vertex that is only in faces without a say takes the group of one that equals it. */
static void share_groups(const group_finder *finder)
{
    uint32_t *vertex_groups = finder->groups->vertex_groups;
    const int count = finder->groups->mesh->vertex_count;
    for (int i = 0; i < count; i++) {
        if (vertex_groups[finder->welded[i]] == GSO_NO_GROUP) {
            vertex_groups[finder->welded[i]] = vertex_groups[i];
        }
    }
    for (int i = 0; i < count; i++) {
        if (vertex_groups[i] == GSO_NO_GROUP) {
            vertex_groups[i] = vertex_groups[finder->welded[i]];
        }
    }
}

static void find_groups(const group_finder *finder)
{
    gso_tangent_groups *groups = finder->groups;
    const gso_mesh_desc *mesh = groups->mesh;
    for (uint32_t vertex = 0; vertex < (uint32_t)mesh->vertex_count; vertex++) {
        groups->sources[vertex] = finder->copies[vertex] = vertex;
        groups->vertex_groups[vertex] = GSO_NO_GROUP;
    }
    for (size_t face = 0; face < groups->corner_count / 3; face++) {
        gso_primitive_triangle(mesh->primitive, mesh->indices, face, &groups->corners[3 * face]);
        finder->faces[face] = (unsigned char)kind_of_face(groups, &groups->corners[3 * face]);
    }
    weld(finder);
    find_opposites(finder);
    memset(groups->corner_groups, 0xff, groups->corner_count * sizeof *groups->corner_groups);
    for (uint32_t corner = 0; corner < groups->corner_count; corner++) {
        const face_kind kind = (face_kind)finder->faces[corner / 3];
        if (kind >= FACE_UPRIGHT && groups->corner_groups[corner] == GSO_NO_GROUP) {
            grow_group(finder, corner, kind);
        }
    }
    share_groups(finder);
}

static uint64_t count_corners(const gso_mesh_desc *mesh)
{
    const int elements = mesh->indices ? mesh->index_count : mesh->vertex_count;
    return 3 * (uint64_t)gso_primitive_triangle_count(mesh->primitive, (size_t)elements);
}

/* qsort() may copy the keys. */
uint64_t gso_tangent_groups_bytes(const gso_mesh_desc *mesh)
{
    return ((uint64_t)mesh->vertex_count + 1) * (5 * sizeof(uint32_t) + 2 * sizeof(weld_key)) +
           count_corners(mesh) * (6 * sizeof(uint32_t) + sizeof(vec3s) + 2);
}

bool gso_tangent_groups_find(const gso_allocator *allocator, const gso_mesh_desc *mesh, int uv_set,
                             gso_tangent_groups *groups)
{
    const size_t vertices = (size_t)mesh->vertex_count;
    *groups = (gso_tangent_groups){mesh, uv_set, (size_t)count_corners(mesh), vertices};
    if (count_corners(mesh) + vertices > INT32_MAX) {
        return false;
    }
    const size_t corners = groups->corner_count;
    groups->corners = gso_allocate(allocator, corners, sizeof(uint32_t));
    groups->corner_groups = gso_allocate(allocator, corners, sizeof(uint32_t));
    groups->sources = gso_allocate(allocator, vertices + corners, sizeof(uint32_t));
    groups->vertex_groups = gso_allocate(allocator, vertices + corners, sizeof(uint32_t));
    groups->is_mirrored = gso_allocate(allocator, corners, sizeof(bool));
    group_finder finder = {groups};
    finder.welded = gso_allocate(allocator, 3 * (vertices + 1), sizeof(uint32_t));
    finder.opposite = gso_allocate(allocator, 2 * corners, sizeof(uint32_t));
    finder.faces = gso_allocate(allocator, corners / 3, 1);
    finder.keys = gso_allocate(allocator, vertices, sizeof(weld_key));
    if (groups->corners && groups->corner_groups && groups->sources && groups->vertex_groups &&
        groups->is_mirrored && finder.welded && finder.opposite && finder.faces && finder.keys) {
        finder.copies = finder.welded + vertices;
        finder.starts = finder.copies + vertices;
        finder.edges = finder.opposite + corners;
        find_groups(&finder);
        groups->sums = gso_allocate(allocator, groups->group_count, sizeof(vec3s));
    }
    gso_deallocate(allocator, finder.welded);
    gso_deallocate(allocator, finder.opposite);
    gso_deallocate(allocator, finder.faces);
    gso_deallocate(allocator, finder.keys);
    return groups->sums != NULL;
}

void gso_tangent_groups_free(const gso_allocator *allocator, gso_tangent_groups *groups)
{
    gso_deallocate(allocator, groups->corners);
    gso_deallocate(allocator, groups->corner_groups);
    gso_deallocate(allocator, groups->sources);
    gso_deallocate(allocator, groups->vertex_groups);
    gso_deallocate(allocator, groups->is_mirrored);
    gso_deallocate(allocator, groups->sums);
    *groups = (gso_tangent_groups){0};
}
