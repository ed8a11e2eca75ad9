#include "view/lighting.h"

#include "rules/crag.h"

#include <gesso/capabilities.h>
#include <gesso/sky.h>

#define FOG_DENSITY 0.0021f
#define BAKE_STEPS 24

gso_vec3 direction_to_sun(void)
{
    return gso_vec3_normalize((gso_vec3){-1.0f, 0.26f, 0.0f});
}

void lighting_create(lighting *self, const stage *set)
{
    gso_context *ctx = set->ctx;
    const quality *settings = set->quality;
    const bool has_hdr = gso_context_capabilities(ctx)->half_float_targets;
    const gso_atmosphere air = {.sun_direction = gso_vec3_scale(direction_to_sun(), -1.0f),
                                .haze = {0.02f},
                                .ground_color = {{0.2f, 0.26f, 0.2f, 1.0f}},
                                .sun_radius = {0.02f}};
    gso_light sun = gso_atmosphere_sun(ctx, &air);
    sun.color.value.g *= 0.92f;
    sun.color.value.b *= 0.85f;
    stage_add(set, &(gso_node_desc){.light = sun});

    *self = (lighting){
        .fog = {{1.0f, 0.66f, 0.47f}, FOG_DENSITY, .start = 15.0f, .height_falloff = 0.04f},
        .bloom = {.strength = {0.09f}, .spread = {0.6f}},
        .effects = {.bloom = &self->bloom},
        .antialiasing = {.dither = true},
    };
    self->render = (gso_render_desc){
        .environment = gso_environment_create(ctx, &(gso_environment_desc){.atmosphere = &air}),
        .environment_intensity = {1.55f},
        .background = GSO_BACKGROUND_ENVIRONMENT,
        .shadows = {settings->shadow_resolution, settings->cascade_count,
                    settings->shadow_distance},
        .samples = settings->samples,
        .fog = &self->fog,
        .effects = settings->bloom && has_hdr ? &self->effects : NULL,
        .antialiasing = settings->bloom && has_hdr ? &self->antialiasing : NULL,
        .history = gso_history_create(ctx, NULL),
        .discard_depth = true,
    };
    if (has_hdr) {
        const gso_bounce_light_desc cave = {
            .bounds = {{14.0f, CAVE_FLOOR + 0.4f, -33.0f}, {37.0f, CAVE_FLOOR + 6.0f, -12.0f}},
            .spacing = settings->probe_spacing,
            .ray_count = settings->probe_rays,
            .bounce_count = 5};
        self->render.bounce_light = gso_bounce_light_create(ctx, &cave);
    }
}

float lighting_bake(const lighting *self, const stage *set)
{
    gso_render_desc render = self->render;
    render.camera.layers = LAYER_STILL;
    gso_bake_progress progress = {0};
    const bool goes_on =
        render.bounce_light.id &&
        gso_bounce_light_bake(set->ctx, set->scene, &render, BAKE_STEPS, &progress) == GSO_OK &&
        !progress.done;
    return goes_on ? (float)progress.steps_done / (float)(progress.step_count + 1) : 1.0f;
}

/* The cave is known to be dark, so there is no need to measure the picture. */
void lighting_adapt(lighting *self, gso_vec3 eye, float seconds)
{
    self->darkness = mix(self->darkness, cave_shelter(on_map(eye)), gso_damping(0.35f, seconds));
    self->render.exposure.value = mix(1.05f, 1.6f, self->darkness);
    self->fog.density = FOG_DENSITY * (1.0f - 0.8f * self->darkness);
}
