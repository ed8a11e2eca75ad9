/* MikkTSpace tangents, after Mikkelsen's "Simulation of Wrinkled Surfaces Revisited". Around a
 * vertex, triangles that share edges and agree on whether their UVs are mirrored form a group,
 * whose tangent is the mean of theirs, weighted by angle. A vertex in several groups is split. */
#ifndef GESSO_SCENE_ASSETS_TANGENTS_H
#define GESSO_SCENE_ASSETS_TANGENTS_H

#include "scene/assets/mesh.h"
#include "scene/geometry.h"

#define GSO_NO_GROUP UINT32_MAX

typedef struct gso_tangent_groups {
    const gso_mesh_desc *mesh;
    int uv_set;
    size_t corner_count;
    size_t vertex_count; /* the mesh's, and after them those that were split off */
    size_t group_count;
    uint32_t *corners;       /* the vertices of the triangles */
    uint32_t *corner_groups; /* GSO_NO_GROUP where a triangle has no say */
    uint32_t *sources;       /* these two are for each vertex: the mesh's that it is a copy of */
    uint32_t *vertex_groups;
    bool *is_mirrored; /* these two are for each group */
    vec3s *sums;
} gso_tangent_groups;

/* The most that finding groups allocates. */
uint64_t gso_tangent_groups_bytes(const gso_mesh_desc *mesh);

/* For a valid mesh with triangles, normals and that set of UVs, which must outlive the groups. They
 * must be freed even on failure, which means that memory ran out. */
bool gso_tangent_groups_find(const gso_allocator *allocator, const gso_mesh_desc *mesh, int uv_set,
                             gso_tangent_groups *groups);
void gso_tangent_groups_free(const gso_allocator *allocator, gso_tangent_groups *groups);

/* Describes the mesh with tangents, for its morph targets too. New arrays go into `memory`,
 * and the rest stay the mesh's. Returns the size of that; with NULL it does no more. */
uint64_t gso_describe_with_tangents(gso_tangent_groups *groups, void *memory,
                                    gso_mesh_desc *result);

/* Where U grows along a triangle, at any length. Zero if its UVs or its sides have no extent. */
vec3s gso_triangle_tangent(const vec3s positions[3], const gso_vec2 uvs[3], bool *is_mirrored);

#endif
