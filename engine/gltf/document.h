/* A glTF file after parsing: checked, decoded, and as near to the scene's descs as it can be
 * without a context. */
#ifndef GESSO_GLTF_DOCUMENT_H
#define GESSO_GLTF_DOCUMENT_H

#include "gltf/catalog.h"
#include "image/basis/basis.h"
#include "scene/assets/material.h"

enum {
    GSO_GLTF_BAND_SIZE = 1 << 20 /* the most bytes that are transcoded before they are uploaded */
};

/* An image as colour or as data. One that materials use in both ways makes two of these. */
typedef struct gso_gltf_texture {
    gso_image image;  /* beside `basis`, it has a size and a colour space but no pixels */
    gso_basis *basis; /* with all its levels, or NULL */
    const char *label;
    bool is_see_through; /* the base colour of a masked or blended material */
} gso_gltf_texture;

typedef struct gso_gltf_material {
    gso_material_desc desc; /* without handles */
    int textures[GSO_MAP_COUNT];
    int samplers[GSO_MAP_COUNT];
} gso_gltf_material;

struct gso_gltf {
    gso_arena arena; /* holds this struct too */
    const char *name;
    gso_blueprint blueprint;
    gso_catalog catalog;
    gso_gltf_info info;
    gso_gltf_texture_info *texture_infos; /* for each of the file's own textures */
    gso_mesh_desc *meshes;                /* one for each part */
    gso_gltf_texture *textures;
    gso_sampler_desc *samplers;
    gso_gltf_material *materials; /* the file's, and then glTF's default */
    gso_animation_desc *animations;
    uint64_t *property_names; /* those in the blueprint, in one array; or NULL */
    int texture_count;
    int sampler_count;
    int material_count; /* with the default */
    int animation_count;
};

#endif
