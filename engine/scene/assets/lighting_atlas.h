/* The lighting atlas: one array texture for all that is looked up by direction or by roughness, so
 * that it takes one texture unit. shaders/scene/lighting_atlas.glsl reads it.
 *
 * The albedo table is at the top left of layer 0. An environment's cube follows to the right, one
 * face in each layer, from its smallest level to its largest. Each has a border of one texel from
 * the faces around it, so that it is filtered as a seamless cube map is. */
#ifndef GESSO_SCENE_ASSETS_LIGHTING_ATLAS_H
#define GESSO_SCENE_ASSETS_LIGHTING_ATLAS_H

#include <gesso/texture.h>

enum {
    GSO_ALBEDO_TABLE_SIZE = 16,
    GSO_SMALLEST_FACE = 8,
    GSO_LARGEST_FACE = 256,
    GSO_CUBE_FACES = 6
};

typedef struct gso_half_texel {
    uint16_t channels[4];
} gso_half_texel;

/* How much of the light from all around the specular and sheen lobes reflect. */
typedef struct gso_albedo_table {
    gso_half_texel texels[GSO_ALBEDO_TABLE_SIZE][GSO_ALBEDO_TABLE_SIZE];
} gso_albedo_table;

void gso_albedo_table_integrate(gso_albedo_table *table);

/* `face_size` is that of the cube's largest level, or 0 for no cube. */
int gso_lighting_atlas_width(int face_size);
gso_texture gso_lighting_atlas_create(gso_context *ctx, const gso_albedo_table *table,
                                      int face_size, const char *label);

/* The six faces of the level that has this size, without their borders. */
gso_texture_region gso_lighting_atlas_faces(int size);

/* Writes the level of the cube that has this size, from its six faces in GL's order. */
gso_result gso_lighting_atlas_write_level(gso_context *ctx, gso_texture atlas,
                                          const gso_half_texel *faces, int size);

#endif
