#include "view/materials.h"

#include "art/textures.h"

#include <gesso/capabilities.h>
#include <gesso/texture_image.h>

static gso_texture create_ground_map(gso_context *ctx, const survey *ground)
{
    const gso_image image = {SURVEY_SIDE, SURVEY_SIDE, GSO_FORMAT_RGBA32F, GSO_COLOR_SPACE_DATA,
                             .pixels = (void *)ground->samples};
    const gso_texture_image_desc desc = {GSO_FORMAT_RGBA16F, .keep_copy = true,
                                         .label = "ground map"};
    return gso_texture_from_image(ctx, &image, &desc);
}

/* The uniforms of shaders/world.glsl, and a place for one of a material's own. */
typedef struct world {
    gso_binding bindings[4];
} world;

static const gso_shader_source paint = {.path = "shaders/paint.glsl"};
static const gso_shader_source soft_light = {.path = "shaders/soft_light.glsl"};
static const gso_shader_source leaf_light = {.path = "shaders/leaf_light.glsl"};

static world describe_world(gso_context *ctx, const survey *ground)
{
    /* llvmpipe can take minutes to filter a sea that runs to the horizon. */
    const int anisotropy = gso_context_capabilities(ctx)->software ? 1 : 4;
    const gso_sampler_desc tiling = {
        .wrap_u = GSO_WRAP_REPEAT, .wrap_v = GSO_WRAP_REPEAT, .max_anisotropy = anisotropy};
    return (world){{
        gso_bind_texture("ground_map", create_ground_map(ctx, ground), (gso_sampler){0}),
        gso_bind_float("ground_map_side", 2.0f * ISLAND_REACH),
        gso_bind_texture("noise_map", create_noise_texture(ctx), gso_sampler_create(ctx, &tiling)),
    }};
}

static gso_material create_in_world(gso_context *ctx, world shared, gso_material_desc desc)
{
    if (desc.bindings) {
        shared.bindings[GSO_COUNT(shared.bindings) - 1] = *desc.bindings;
    }
    desc.binding_count += GSO_COUNT(shared.bindings) - 1;
    desc.bindings = shared.bindings;
    return gso_material_create(ctx, &desc);
}

static void create_land(materials *self, gso_context *ctx, world shared)
{
    const gso_binding hero_position = gso_bind_vec3("hero_position", 0.0f, 0.0f, 0.0f);
    const gso_material_desc ground = {
        .label = "ground",
        .shading = GSO_SHADING_LAMBERT,
        .surface.path = "shaders/ground.glsl",
        .light = leaf_light,
    };
    const gso_material_desc rock = {
        .label = "rock",
        .shading = GSO_SHADING_LAMBERT,
        .surface.path = "shaders/rock.glsl",
        .light = soft_light,
    };
    const gso_material_desc grass = {
        .label = "grass",
        .shading = GSO_SHADING_LAMBERT,
        .vertex.path = "shaders/grass.glsl",
        .bounds_margin = 1.6f,
        .light = leaf_light,
        .bindings = &hero_position,
        .binding_count = 1,
        .no_decals = true,
    };
    const gso_material_desc foliage = {
        .label = "foliage",
        .shading = GSO_SHADING_LAMBERT,
        .vertex.path = "shaders/sway.glsl",
        .bounds_margin = 0.5f,
        .surface = paint,
        .light = leaf_light,
        .no_decals = true,
    };
    self->ground = create_in_world(ctx, shared, ground);
    self->rock = create_in_world(ctx, shared, rock);
    self->grass = create_in_world(ctx, shared, grass);
    self->foliage = create_in_world(ctx, shared, foliage);
}

materials materials_create(gso_context *ctx, const survey *ground, gso_vec3 to_sun)
{
    const gso_binding eye_height = gso_bind_float("eye_height", 1.0f);
    const gso_binding sky[] = {gso_bind_vec3("to_sun", to_sun.x, to_sun.y, to_sun.z),
                               gso_bind_float("dusk", 0.0f)};
    const gso_material_desc water = {
        .label = "water",
        .transparency = GSO_TRANSPARENCY_BLEND,
        .depth_write = GSO_DEPTH_WRITE_ON,
        .ior = {1.33f},
        .surface.path = "shaders/water.glsl",
        .bindings = &eye_height,
        .binding_count = 1,
    };
    const gso_material_desc painted = {
        .label = "paint",
        .shading = GSO_SHADING_LAMBERT,
        .surface = paint,
        .light = soft_light,
        .no_decals = true,
    };
    const gso_material_desc cloud = {
        .label = "cloud",
        .shading = GSO_SHADING_UNLIT,
        .surface.path = "shaders/cloud.glsl",
        .bindings = sky,
        .binding_count = GSO_COUNT(sky),
    };
    const world shared = describe_world(ctx, ground);
    materials self;
    create_land(&self, ctx, shared);
    self.water = create_in_world(ctx, shared, water);
    self.paint = gso_material_create(ctx, &painted);
    self.cloud = gso_material_create(ctx, &cloud);
    return self;
}

void materials_update(gso_context *ctx, const materials *self, gso_vec3 hero_position, gso_vec3 eye,
                      float dusk)
{
    gso_material_set_binding(ctx, self->cloud, gso_bind_float("dusk", dusk));
    gso_material_set_binding(
        ctx, self->grass,
        gso_bind_vec3("hero_position", hero_position.x, hero_position.y, hero_position.z));
    gso_material_set_binding(ctx, self->water, gso_bind_float("eye_height", eye.y));
}
