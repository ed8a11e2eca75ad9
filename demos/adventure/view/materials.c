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

/* Adds the uniforms of shaders/world.glsl to a material, and one of its own if that has a name. */
static gso_material create_in_world(gso_context *ctx, const gso_binding world[3], gso_binding own,
                                    gso_material_desc desc)
{
    const gso_binding bindings[] = {world[0], world[1], world[2], own};
    desc.bindings = bindings;
    desc.binding_count = own.name ? 4 : 3;
    return gso_material_create(ctx, &desc);
}

materials materials_create(gso_context *ctx, const survey *ground, gso_vec3 to_sun)
{
    /* llvmpipe can take minutes to filter a sea that runs to the horizon. */
    const bool is_software = gso_context_capabilities(ctx)->software;
    const gso_sampler_desc tiling = {.wrap_u = GSO_WRAP_REPEAT,
                                     .wrap_v = GSO_WRAP_REPEAT,
                                     .max_anisotropy = is_software ? 1 : 4};
    const gso_binding world[] = {
        gso_bind_texture("ground_map", create_ground_map(ctx, ground), (gso_sampler){0}),
        gso_bind_float("ground_map_side", 2.0f * ISLAND_REACH),
        gso_bind_texture("noise_map", create_noise_texture(ctx), gso_sampler_create(ctx, &tiling)),
    };
    const gso_binding none = {0};
    const gso_binding sky[] = {gso_bind_vec3("to_sun", to_sun.x, to_sun.y, to_sun.z),
                               gso_bind_float("dusk", 0.0f)};
    const gso_shader_source paint = {.path = "shaders/paint.glsl"};
    const gso_shader_source soft_light = {.path = "shaders/soft_light.glsl"};
    const gso_shader_source leaf_light = {.path = "shaders/leaf_light.glsl"};

    materials self;
    self.ground = create_in_world(ctx, world, none,
                                  (gso_material_desc){GSO_SHADING_LAMBERT,
                                                      .surface.path = "shaders/ground.glsl",
                                                      .light = leaf_light, .label = "ground"});
    self.grass = create_in_world(ctx, world, gso_bind_vec3("hero_position", 0, 0, 0),
                                 (gso_material_desc){GSO_SHADING_LAMBERT,
                                                     .vertex.path = "shaders/grass.glsl",
                                                     .bounds_margin = 1.6f, .light = leaf_light,
                                                     .no_decals = true, .label = "grass"});
    self.foliage = create_in_world(
        ctx, world, none,
        (gso_material_desc){GSO_SHADING_LAMBERT, .vertex.path = "shaders/sway.glsl",
                            .bounds_margin = 0.5f, .surface = paint, .light = leaf_light,
                            .no_decals = true, .label = "foliage"});
    self.rock = create_in_world(ctx, world, none,
                                (gso_material_desc){GSO_SHADING_LAMBERT,
                                                    .surface.path = "shaders/rock.glsl",
                                                    .light = soft_light, .label = "rock"});
    self.water = create_in_world(ctx, world, gso_bind_float("eye_height", 1.0f),
                                 (gso_material_desc){.transparency = GSO_TRANSPARENCY_BLEND,
                                                     .depth_write = GSO_DEPTH_WRITE_ON,
                                                     .ior = {1.33f},
                                                     .surface.path = "shaders/water.glsl",
                                                     .label = "water"});
    self.paint = gso_material_create(
        ctx, &(gso_material_desc){GSO_SHADING_LAMBERT, .surface = paint, .light = soft_light,
                                  .no_decals = true, .label = "paint"});
    self.cloud = gso_material_create(
        ctx,
        &(gso_material_desc){GSO_SHADING_UNLIT, .surface.path = "shaders/cloud.glsl",
                             .bindings = sky, .binding_count = GSO_COUNT(sky), .label = "cloud"});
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
