/* Pipelines for each combination of material, mesh and pass, compiled on demand and cached. */
#ifndef GESSO_SCENE_RENDER_VARIANTS_H
#define GESSO_SCENE_RENDER_VARIANTS_H

#include "scene/assets/material.h"
#include "scene/assets/mesh.h"

#include <gesso/pipeline.h>
#include <gesso/render.h>

#include <string.h>

enum {
    GSO_VIEW_DEPTH = GSO_VIEW_NORMAL + 1, /* for the passes that write no colour */
    GSO_VIEW_MOTION,
    GSO_VIEW_SILHOUETTE,
    GSO_VIEW_DATA,
    GSO_MOST_MESH_PROGRAMS = 512
};

typedef enum gso_encoding {
    GSO_ENCODE_NOT,
    GSO_ENCODE_IN_SHADER,
    GSO_ENCODE_IN_TARGET
} gso_encoding;

typedef enum gso_pass_kind {
    GSO_PASS_SHADOW,
    GSO_PASS_DEPTH,
    GSO_PASS_DATA, /* these four draw some of the camera's items again: see data/ and post/ */
    GSO_PASS_MOTION,
    GSO_PASS_UNMAPPED,
    GSO_PASS_SILHOUETTE,
    GSO_PASS_OPAQUE,
    GSO_PASS_GLASS,
    GSO_PASS_BLENDED,
    GSO_PASS_WEIGHTED, /* blended in no order */
    GSO_PASS_KIND_COUNT
} gso_pass_kind;

typedef struct gso_pass_kind_info {
    bool depth_only;
    bool both_sides;
    float slope_bias;
} gso_pass_kind_info;

const gso_pass_kind_info *gso_pass_kind_describe(gso_pass_kind kind);

/* The kinds of light that a program has code for. Uniforms say which of them are there, so a
 * program with more than a render needs draws the same picture. */
typedef enum gso_light_feature {
    GSO_LIT_BY_SUN = 1 << 0,
    GSO_LIT_BY_MORE_SUNS = 1 << 1,
    GSO_LIT_BY_CLUSTERS = 1 << 2,
    GSO_LIT_BY_ENVIRONMENT = 1 << 3,
    GSO_SUN_SHADOWS = 1 << 4,
    GSO_LAMP_SHADOWS = 1 << 5,
    GSO_LIT_BY_MANY_LAMPS = 1 << 6,
    GSO_SOFT_SHADOWS = 1 << 7, /* the wider filters, for lights with a size and for fading */
    GSO_ALL_LIGHT_FEATURES = (1 << 8) - 1
} gso_light_feature;

/* What a program has code for, of the light that does not come straight from a lamp or a sun. */
typedef enum gso_surroundings_feature {
    GSO_FOG = 1 << 0,
    GSO_BOUNCE_LIGHT = 1 << 1,
    GSO_AMBIENT_OCCLUSION = 1 << 2,
    GSO_REFLECTION_PROBES = 1 << 3,
    GSO_PLANAR_MIRROR = 1 << 4,
    GSO_SCREEN_REFLECTIONS = 1 << 5,
    GSO_BAKES = 1 << 6, /* it outputs what the rays of bounce light meet, and no picture */
    GSO_DECALS = 1 << 7,
    GSO_READS_SCREEN_MAP = GSO_AMBIENT_OCCLUSION | GSO_SCREEN_REFLECTIONS,
    GSO_INDIRECT_FEATURES = (1 << 7) - 1 - GSO_FOG
} gso_surroundings_feature;

/* How a program keeps edges and highlights clean. */
typedef enum gso_edge_feature {
    GSO_EDGES_MULTISAMPLED = 1 << 0,
    GSO_EDGES_MASK_COVERAGE = 1 << 1, /* a mask chooses among the samples of a pixel */
    GSO_EDGES_SPECULAR = 1 << 2,
    GSO_EDGES_JITTERED_MASK = 1 << 3 /* many shifted pictures are averaged */
} gso_edge_feature;

typedef struct gso_output_features {
    uint8_t view;
    uint8_t tone_map;
    uint8_t encoding;
    uint8_t writes_light; /* to a second colour too, before tone mapping */
    uint8_t straight;     /* these two are for the copy from a buffer to the target */
    uint8_t blended;
    uint8_t normals; /* these two are for GSO_VIEW_DATA */
    uint8_t motion;
} gso_output_features;

/* What a pass asks of every draw in it. */
typedef struct gso_pass_features {
    uint8_t kind;
    uint8_t lights;
    uint8_t surroundings;
    uint8_t upside_down;
    uint8_t edges;
    gso_output_features output;
} gso_pass_features;

typedef enum gso_kernel_job {
    GSO_NO_KERNEL,
    GSO_KERNEL_RASTERIZES,
    GSO_KERNEL_SHADES
} gso_kernel_job;

/* For a program of the compute rasteriser, which has both of a mesh's stages in it. */
typedef struct gso_kernel_features {
    uint8_t job;
    uint8_t four_samples;
    uint8_t depth_keys; /* its pass needs no triangle's id */
    uint8_t bindless;
} gso_kernel_features;

typedef struct gso_program_features {
    gso_material_features material;
    gso_output_features output;
    uint8_t lights;
    uint8_t surroundings;
    uint8_t attributes;
    uint8_t skinned;
    uint8_t morph_parts;
    uint8_t faces;
    uint8_t points;
    uint8_t blended_shape;       /* it draws the shadow or silhouette of a blended material */
    uint8_t may_lack_directions; /* a normal or a tangent may have no length */
    uint8_t faces_light;         /* it draws the shadow of a billboard */
    uint8_t weighted;
    uint8_t cross_fades;  /* between two levels of detail */
    uint8_t copy_streams; /* a bit for each gso_copy_stream */
    uint8_t edges;
    gso_kernel_features kernel;
} gso_program_features;

typedef struct gso_mesh_variant {
    gso_program_features program;
    uint8_t kind;
    uint8_t primitive;
    uint8_t cull;
    uint8_t mirrored;
    uint8_t copy_stride;
} gso_mesh_variant;

enum {
    GSO_MOST_UTILITY_OUTPUTS = 3
};

/* A program that draws something other than a mesh. Define each once, as a static constant. */
typedef struct gso_utility {
    const char *label;
    const char *fragment;
    const char *vertex;     /* Default: a triangle that covers the viewport, with `gso_uv` */
    const char *options[8]; /* the define for each bit of a variant's options */
    bool depth_test;
    bool depth_only;                           /* writes depth, and no colour */
    bool adds;                                 /* to the target, in place of replacing it */
    void (*describe)(gso_pipeline_desc *desc); /* optional: any further fixed state */
    const char *compute; /* in place of the two stages; it then has no pipeline */
    /* Optional: all that the fragment shader writes. Where compute is the rasteriser, it then runs
     * as a compute shader. It may use neither derivatives nor varyings. */
    struct gso_utility_output {
        const char *name;
        gso_format format;
    } outputs[GSO_MOST_UTILITY_OUTPUTS];
} gso_utility;

typedef struct gso_utility_variant {
    uint8_t address[sizeof(const gso_utility *)];
    uint8_t options;
    uint8_t as_kernel; /* see gso_utility_lower() */
    gso_output_features output;
} gso_utility_variant;

static inline gso_utility_variant
gso_utility_variant_of(const gso_utility *utility, unsigned options, gso_output_features output)
{
    gso_utility_variant variant = {.options = (uint8_t)options, .output = output};
    memcpy(variant.address, (const void *)&utility, sizeof variant.address);
    return variant;
}

static inline const gso_utility *gso_variant_utility(const gso_utility_variant *variant)
{
    const gso_utility *utility = NULL;
    memcpy((void *)&utility, variant->address, sizeof variant->address);
    return utility;
}

static inline bool gso_utility_is_kernel(const gso_utility_variant *variant)
{
    return variant->as_kernel || gso_variant_utility(variant)->compute;
}

static_assert(_Alignof(gso_mesh_variant) == 1 && _Alignof(gso_pass_features) == 1 &&
                  _Alignof(gso_utility_variant) == 1,
              "a cache key must have no padding");

/* Leaves out whatever cannot affect the output, so that more draws share a program. */
gso_mesh_variant gso_mesh_variant_choose(const gso_material_features *material,
                                         const gso_mesh_layout *mesh, gso_pass_features pass);

/* Added to its depth: so much of its slope across a pixel, and so many steps of the depth buffer.
 */
typedef struct gso_depth_bias {
    float slope;
    float steps;
} gso_depth_bias;

gso_depth_bias gso_mesh_variant_bias(const gso_mesh_variant *variant);

/* Alpha cannot both choose a pixel's samples and be stored as 1. So a mask with coverage is drawn
 * twice: this variant writes the depth of its samples, and then its own shades those. */
bool gso_mesh_variant_for_coverage(const gso_mesh_variant *variant, gso_mesh_variant *coverage);

/* One program that a render may need: a mesh's, or if `mesh` is NULL a utility's. */
typedef struct gso_program_request {
    const gso_program_features *mesh;
    const gso_material_desc *functions; /* has its GLSL; NULL without a material */
    gso_utility_variant utility;
    bool asynchronous;
} gso_program_request;

static inline const void *gso_program_request_key(const gso_program_request *request, size_t *size)
{
    *size = request->mesh ? sizeof *request->mesh : sizeof request->utility;
    return request->mesh ? (const void *)request->mesh : &request->utility;
}

static inline bool gso_program_request_is_kernel(const gso_program_request *request)
{
    return request->mesh ? request->mesh->kernel.job != GSO_NO_KERNEL
                         : gso_utility_is_kernel(&request->utility);
}

/* The handles are the cache's, and are valid until many others have been asked for. The first of
 * these compiles nothing, and may give a null handle. */
gso_result gso_variants_find_program(gso_context *ctx, const gso_program_request *request,
                                     gso_program *program);
gso_result gso_variants_program(gso_context *ctx, const gso_program_request *request,
                                gso_program *program);
gso_result gso_variants_utility(gso_context *ctx, gso_utility_variant variant,
                                gso_pipeline *pipeline);

enum {
    GSO_FIRST_COPY_BUFFER = 1 + GSO_ATTRIBUTE_COUNT
};

/* It reads the numbers of instances from vertex buffer 0, attribute n from buffer n + 1, and any
 * streams of copies from those that follow. */
gso_result gso_variants_mesh(gso_context *ctx, const gso_mesh_variant *variant,
                             const gso_material_desc *functions, gso_pipeline *pipeline);

/* The caller owns the program. */
gso_program gso_compile_request(gso_context *ctx, const gso_program_request *request);

#endif
