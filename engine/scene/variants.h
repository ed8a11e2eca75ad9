/* Pipelines for each combination of material, mesh and pass, compiled on demand and cached. */
#ifndef GESSO_SCENE_VARIANTS_H
#define GESSO_SCENE_VARIANTS_H

#include "scene/material.h"
#include "scene/mesh.h"

#include <gesso/render.h>

enum {
    GSO_VIEW_DEPTH = GSO_VIEW_NORMAL + 1 /* for shadow maps */
};

typedef enum gso_encoding {
    GSO_ENCODE_NOT,
    GSO_ENCODE_IN_SHADER,
    GSO_ENCODE_IN_TARGET
} gso_encoding;

/* These structs are cache keys, so they hold only bytes and have no padding. */
typedef struct gso_output_features {
    uint8_t view;
    uint8_t tone_map;
    uint8_t encoding;
    uint8_t straight; /* these two are for the copy from a buffer to the target */
    uint8_t blended;
} gso_output_features;

typedef struct gso_light_features {
    uint8_t sun_count;
    uint8_t sun_shadow;
    uint8_t clustered;
    uint8_t spot_shadows;
    uint8_t environment;
} gso_light_features;

typedef struct gso_program_features {
    gso_material_features material;
    gso_output_features output;
    gso_light_features lights;
    uint8_t attributes;
    uint8_t skinned;
    uint8_t morph_texels;
    uint8_t faces;
    uint8_t points;
} gso_program_features;

typedef struct gso_variant {
    gso_program_features program;
    uint8_t primitive;
    uint8_t cull;
    uint8_t mirrored;
} gso_variant;

/* Leaves out whatever cannot affect the output, so that more draws share a program. */
gso_variant gso_variant_choose(const gso_material_features *material, const gso_mesh_layout *mesh,
                               gso_output_features output, gso_light_features lights);

/* The pipeline reads instances from vertex buffer 0, and attribute n from buffer n + 1. It is valid
 * until many others have been asked for. */
gso_result gso_variants_mesh(gso_context *ctx, const gso_variant *variant,
                             const gso_material_state *material, gso_pipeline *pipeline);

/* Compiles a material's own GLSL, and checks its bindings against it. */
gso_result gso_variants_check_surface(gso_context *ctx, const gso_material_state *material);

typedef enum gso_utility {
    GSO_UTILITY_PREFILTER,
    GSO_UTILITY_SKY,
    GSO_UTILITY_LINES,
    GSO_UTILITY_COPY,
    GSO_UTILITY_DEVELOP
} gso_utility;

gso_result gso_variants_utility(gso_context *ctx, gso_utility utility, gso_output_features output,
                                gso_pipeline *pipeline);

/* Compiles mesh.vert and mesh.frag, or a utility's shaders. The caller owns the program. */
gso_program gso_compile_mesh_program(gso_context *ctx, const gso_program_features *features,
                                     gso_shader_source surface);
gso_program gso_compile_utility(gso_context *ctx, gso_utility utility, gso_output_features output);

#endif
