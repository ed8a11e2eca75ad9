#include "view/lighting.h"

#include "art/grade.h"
#include "rules/crag.h"

#include <gesso/capabilities.h>
#include <gesso/sky.h>

#define FOG_DENSITY 0.0024f
#define SKY_INTENSITY 1.5f
#define DUSK_SECONDS 4.0f
#define BAKE_STEPS 24

static const gso_vec3 evening_haze = {1.0f, 0.64f, 0.44f};
static const gso_vec3 dusk_haze = {0.42f, 0.17f, 0.2f};

gso_vec3 direction_to_sun(void)
{
    return gso_vec3_normalize((gso_vec3){-1.0f, 0.26f, 0.0f});
}

void lighting_create(lighting *self, const stage *set)
{
    gso_context *ctx = set->ctx;
    const quality *settings = set->quality;
    const bool has_hdr = gso_context_capabilities(ctx)->half_float_targets;
    gso_atmosphere air = {.sun_direction = gso_vec3_scale(direction_to_sun(), -1.0f),
                          .haze = {0.012f},
                          .ground_color = {{0.2f, 0.26f, 0.2f, 1.0f}},
                          .sun_radius = {0.025f}};
    *self = (lighting){
        .sunlight = gso_atmosphere_sun(ctx, &air),
        .fog = {evening_haze, FOG_DENSITY, .start = 15.0f, .height_falloff = 0.06f},
        .mirror = {.render_scale = 0.4f, .layers = LAYER_STILL | LAYER_SCENERY, .no_shadows = true},
        .reflections = {.mirror = &self->mirror},
        .bloom = {.strength = {0.09f}, .spread = {0.6f}},
        .effects = {.bloom = &self->bloom, .lut = create_grade(ctx)},
        /* Thin blades of grass make multisampling cost three times as much. */
        .antialiasing = {.temporal = true, .dither = true},
    };
    self->sunlight.color.value.g *= 0.88f;
    self->sunlight.color.value.b *= 0.76f;
    self->sun = stage_add(set, &(gso_node_desc){.light = self->sunlight});
    /* The sky is that of a later hour, when the sun itself would leave the village in shadow. */
    air.sun_direction.y *= 0.45f;
    self->render = (gso_render_desc){
        .environment = gso_environment_create(ctx, &(gso_environment_desc){.atmosphere = &air}),
        .environment_intensity = {SKY_INTENSITY},
        .ambient = {{0.1f, 0.1f, 0.2f, 1.0f}}, /* keeps the shadows soft and lilac */
        .background = GSO_BACKGROUND_ENVIRONMENT,
        .shadows = {settings->shadow_resolution, settings->cascade_count,
                    settings->shadow_distance},

        .lod_scale = settings->lod_scale,
        .fog = &self->fog,
        .reflections = settings->mirror && has_hdr ? &self->reflections : NULL,

        .discard_depth = true,
    };
    if (settings->post_effects && has_hdr) {
        self->render.effects = &self->effects;
        self->render.antialiasing = &self->antialiasing;
        self->render.history = gso_history_create(ctx, NULL);
    }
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
    render.camera.layers = LAYER_STILL | LAYER_LIGHTS;
    gso_bake_progress progress = {0};
    const bool goes_on =
        render.bounce_light.id &&
        gso_bounce_light_bake(set->ctx, set->scene, &render, BAKE_STEPS, &progress) == GSO_OK &&
        !progress.done;
    return goes_on ? (float)progress.steps_done / (float)(progress.step_count + 1) : 1.0f;
}

void lighting_update(lighting *self, gso_context *ctx, gso_vec3 eye, float lit_seconds,
                     float seconds)
{
    /* The cave is known to be dark, so there is no need to measure the picture. */
    self->darkness = mix(self->darkness, cave_shelter(on_map(eye)), gso_damping(0.35f, seconds));
    self->render.exposure.value = mix(1.05f, 1.9f, self->darkness);
    self->fog.density = FOG_DENSITY * (1.0f - 0.8f * self->darkness);

    self->dusk = smoothstep(0.0f, DUSK_SECONDS, lit_seconds);
    self->render.environment_intensity.value = SKY_INTENSITY * mix(1.0f, 0.25f, self->dusk);
    self->fog.color = gso_vec3_lerp(evening_haze, dusk_haze, self->dusk);
    gso_light sunlight = self->sunlight;
    sunlight.intensity.value *= mix(1.0f, 0.16f, self->dusk);
    sunlight.color.value.g *= mix(1.0f, 0.6f, self->dusk);
    gso_node_set_light(ctx, self->sun, &sunlight);
}
