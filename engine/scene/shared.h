/* What all the scenes of a context share. Each part is made when it is first needed. */
#ifndef GESSO_SCENE_SHARED_H
#define GESSO_SCENE_SHARED_H

#include "base/cache.h"
#include "scene/material.h"

#include <gesso/light.h>

typedef struct gso_shared {
    gso_cache programs;
    gso_cache pipelines;
    gso_sampler repeating_sampler;
    gso_sampler shadow_sampler;
    gso_texture albedo_table;
    gso_material default_material;
    gso_environment studio;
    uint32_t material_count;
} gso_shared;

/* NULL, with the error set, on failure. */
gso_shared *gso_shared_get(gso_context *ctx);
gso_material_data *gso_shared_default_material(gso_context *ctx);

gso_result gso_shared_repeating_sampler(gso_context *ctx, gso_sampler *sampler);
gso_result gso_shared_shadow_sampler(gso_context *ctx, gso_sampler *sampler);
gso_result gso_shared_albedo_table(gso_context *ctx, gso_texture *texture);
gso_result gso_shared_studio(gso_context *ctx, gso_environment *environment);

/* The texture that shaders/scene/pbr.glsl calls gso_albedo_table. */
gso_texture gso_albedo_table_create(gso_context *ctx);

#endif
