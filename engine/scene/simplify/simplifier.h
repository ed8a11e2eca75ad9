/* Simplifying a mesh. meshoptimizer collapses edges by positions alone, and cannot move a vertex
 * that several seams meet at. So it is given the mesh welded, and the other attributes are put back
 * afterwards:
 *
 * - At first only normals and tangents are welded over, and seams in anything else are kept.
 * - If the seams are then what stops it, all that is at one position is welded.
 * - If it is still stopped, as by many small parts, vertices are clustered instead. */
#ifndef GESSO_SCENE_SIMPLIFY_SIMPLIFIER_H
#define GESSO_SCENE_SIMPLIFY_SIMPLIFIER_H

#include "scene/assets/mesh.h"

#include <gesso/simplify.h>

/* A vertex of the mesh. The wedges of a point are the vertices that are there. */
typedef struct gso_wedge {
    uint32_t point; /* the first wedge at its position */
    uint32_t sheet; /* the first there that is not the other side of a sheet from it */
    uint32_t kin;   /* the first of those that differs from it only in normal and tangent */
    uint32_t chart; /* one wedge of all that triangles join it to without crossing a seam */
    uint32_t next;  /* at its point, in a ring */
    uint32_t votes; /* scratch, on a chart's wedge */
} gso_wedge;

typedef struct gso_index_list {
    uint32_t *items;
    size_t count;
} gso_index_list;

typedef struct gso_simplifier {
    gso_context *ctx;
    const gso_mesh_data *mesh;
    gso_wedge *wedges;
    gso_vec3 *guides;         /* the positions that meshoptimizer is given */
    gso_index_list triangles; /* of the latest level: kin, or sheets once `crosses_seams` */
    bool crosses_seams;
    bool is_faceted; /* each triangle has one normal */
} gso_simplifier;

/* A vertex of a level. */
typedef struct gso_corner {
    uint32_t shape; /* the wedge that it is */
    uint32_t look;  /* the one that it takes UVs and a colour from */
    gso_vec3 normal;
} gso_corner;

static inline const void *gso_vertex_value(const gso_mesh_data *mesh, gso_attribute attribute,
                                           size_t vertex)
{
    return mesh->layout.attributes >> attribute & 1
               ? mesh->bytes + mesh->layout.offsets[attribute] +
                     vertex * gso_attribute_size(attribute)
               : NULL;
}

/* Zero if the mesh has none. */
static inline vec3s gso_vertex_normal(const gso_mesh_data *mesh, size_t vertex)
{
    const gso_vec3 *normal = gso_vertex_value(mesh, GSO_ATTRIBUTE_NORMAL, vertex);
    return normal ? gso_normalize(gso_vec3s(*normal)) : GLMS_VEC3_ZERO;
}

/* A vertex's (joint, weight) pairs: two for each of the layout's `influence_texels`. */
static inline const gso_vec2 *gso_vertex_influences(const gso_mesh_data *mesh, size_t vertex)
{
    return (const void *)(mesh->texels + vertex * mesh->layout.influence_texels);
}

/* What a target adds to a vertex's position, and then to the layout's other `morph_parts`. */
static inline const gso_vec4 *gso_vertex_morph(const gso_mesh_data *mesh, size_t target,
                                               size_t vertex)
{
    const gso_mesh_layout *layout = &mesh->layout;
    return mesh->texels + gso_mesh_morph_start(layout) +
           (target * layout->vertex_count + vertex) * layout->morph_texels;
}

/* welding.c. The simplifier starts with only `ctx` and `mesh`, and must be freed even on failure.
 */
gso_result gso_simplifier_weld(gso_simplifier *simplifier);
void gso_simplifier_free(gso_simplifier *simplifier);
float gso_mean_edge(const gso_mesh_data *mesh, gso_index_list triangles);

/* corners.c: one for each of the simplifier's indices. Returns the share of the area that is in
 * triangles which had to cross a seam. */
float gso_choose_corners(const gso_simplifier *simplifier, gso_corner *corners);

/* level_mesh.c: an internal mesh of these triangles. It reorders the corners. */
gso_result gso_create_level_mesh(const gso_simplifier *simplifier, gso_corner *corners,
                                 gso_mesh *level);

/* generate.c. The first checks a desc and fills in its defaults, or refuses if there is no
 * meshoptimizer. The second takes the result. */
gso_result gso_simplify_settings(gso_context *ctx, const gso_simplify_desc *desc,
                                 gso_simplify_desc *settings);
gso_result gso_mesh_simplify(gso_context *ctx, gso_mesh mesh, const gso_simplify_desc *settings);

/* levels.c. The meshes of the levels are the caller's to destroy, even on failure. */
gso_result gso_make_levels(gso_context *ctx, const gso_mesh_data *mesh,
                           const gso_simplify_desc *settings, gso_lod *lods, int *count);

#endif
