/* What a model holds. */
#ifndef GESSO_GLTF_MODEL_H
#define GESSO_GLTF_MODEL_H

#include "gltf/document.h"

/* How far the upload has come. Textures go first, then materials, then meshes. */
typedef struct gso_model_progress {
    int texture;
    int level;
    int row;
    gso_image shrunk; /* the texture's pixels, if it was too large */
    int material;
    int mesh;
} gso_model_progress;

typedef struct gso_model_data {
    gso_arena arena;
    gso_blueprint blueprint;
    uint64_t catalog;    /* a gso_shared_catalog */
    gso_model_desc desc; /* `gltf` is NULL once the upload is complete */
    gso_model_progress progress;
    gso_texture *textures;
    gso_sampler *samplers;
    gso_material *materials;
    gso_mesh *meshes; /* one for each part */
    gso_animation *animations;
    int texture_count;
    int sampler_count;
    int material_count;
    int mesh_count;
    int animation_count;
} gso_model_data;

/* The second also refuses a model that is not completely uploaded. */
gso_result gso_model_resolve(gso_context *ctx, gso_model model, gso_model_data **data);
gso_result gso_model_resolve_complete(gso_context *ctx, gso_model model, gso_model_data **data);

/* Refuses an index that is not below `count`, naming the kind of thing. */
gso_result gso_model_check_index(gso_context *ctx, const gso_model_data *model, const char *kind,
                                 int index, int count);

/* Refuses a name that no animation, or no variant, has. The message lists those that there are. */
gso_result gso_model_refuse_name(gso_context *ctx, const gso_model_data *model, gso_gltf_kind kind,
                                 const char *name);

gso_result gso_model_continue_upload(gso_context *ctx, gso_model_data *model, size_t budget);

#endif
