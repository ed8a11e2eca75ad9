/* What all the meshes, materials and environments of a context share. Each part is made when it is
 * first needed. */
#ifndef GESSO_SCENE_ASSETS_ASSETS_H
#define GESSO_SCENE_ASSETS_ASSETS_H

#include "kit/programs.h"
#include "scene/assets/environment.h"
#include "scene/assets/material.h"

#include <gesso/pipeline.h>

/* The values of every material, in one uniform buffer. It is freed with the last material. */
typedef struct gso_material_table {
    gso_range_allocator rows;
    gso_growing_buffer buffer;
    gso_list with_glsl;
    gso_list changed;           /* those whose rows are out of date */
    uint64_t programs_reloaded; /* as of when those were last looked at */
} gso_material_table;

typedef struct gso_assets {
    gso_list arenas;
    gso_list premultiplied_copies;
    gso_material_table materials;
    uint32_t material_count; /* these two only rise, and give serial numbers */
    uint32_t geometry_count;

    /* The rest is emptied by a trim. */
    gso_variant_cache surface_trials;
    gso_pipeline prefilter;
    gso_pipeline premultiplier;
    gso_sampler repeating_sampler;
    gso_albedo_table *albedo_table;
    struct gso_scattering_tables *scattering;
    gso_texture plain_atlas;
    gso_material default_material;
    gso_environment studio;
} gso_assets;

/* These return NULL, with the error set, on failure. */
gso_assets *gso_assets_get(gso_context *ctx);
gso_material_data *gso_assets_default_material(gso_context *ctx);
const gso_albedo_table *gso_assets_albedo_table(gso_context *ctx);

gso_result gso_assets_repeating_sampler(gso_context *ctx, gso_sampler *sampler);
gso_result gso_assets_prefilter(gso_context *ctx, gso_pipeline *pipeline);
gso_result gso_assets_premultiplier(gso_context *ctx, gso_pipeline *pipeline);
gso_result gso_assets_studio(gso_context *ctx, gso_environment *environment);

/* The lighting atlas of a render without an environment. */
gso_result gso_assets_plain_atlas(gso_context *ctx, gso_texture *atlas);

#endif
