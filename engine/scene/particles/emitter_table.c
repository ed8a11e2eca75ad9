#include "scene/particles/emitter_table.h"

#include "kit/table.h"

enum {
    ON_SURFACE = 1 << 2, /* the shape is in the bits below */
    OUTWARD = 1 << 3,
    RANDOM_START = 1 << 4,
    STRETCHES_BY_SCALE = 1 << 5
};

/* How fast the eddies change, in radians for each eddy that their top speed crosses. */
#define EDDY_CHURN 1.5

typedef struct settings_texels {
    uint32_t seed, first_number, flags, unused;
    gso_vec4 depth_plane; /* gives 0 at the far side of its bounds, and 1 at the near */
    gso_vec4 shape_size_spread;
    gso_vec4 direction_stretch;
    gso_vec4 speed_lifetime;
    gso_vec4 gravity_drag;
    gso_vec4 wind_frame_count;
    gso_vec4 eddies; /* speed, wave number, phase, and the phase's rate */
    gso_vec4 size_frame_rate;
    gso_vec4 angle_spin;
    gso_vec4 spin_axis;
    gso_color color;
    gso_color other_color;
    float size_times[GSO_MAX_LIFE_KEYS];
    float sizes[GSO_MAX_LIFE_KEYS];
    float color_times[GSO_MAX_LIFE_KEYS];
    gso_vec4 colors[GSO_MAX_LIFE_KEYS];
} settings_texels;

typedef struct cohort_texels {
    uint32_t first_index, count;
    float first_age, interval;
    gso_mat3x4 first;
    gso_mat3x4 last;
    gso_vec4 velocity_scale;
    gso_color tint;
} cohort_texels;

static_assert(sizeof(gso_emitter_entry) == GSO_TEXEL_SIZE, "table.glsl mirrors it");
static_assert(sizeof(settings_texels) == 27 * (size_t)GSO_TEXEL_SIZE, "table.glsl mirrors it");
static_assert(sizeof(cohort_texels) == 9 * (size_t)GSO_TEXEL_SIZE, "table.glsl mirrors it");

static size_t texels_for(uint32_t cohort_count)
{
    return (sizeof(settings_texels) + cohort_count * sizeof(cohort_texels)) / GSO_TEXEL_SIZE;
}

size_t gso_emitter_most_texels(const gso_emitter *emitter)
{
    return 1 + texels_for(emitter->births.cohort_capacity);
}

static uint32_t flags_of(const gso_emitter_desc *desc)
{
    return (uint32_t)desc->shape | (desc->on_surface ? ON_SURFACE : 0U) |
           (desc->outward ? OUTWARD : 0U) | (desc->sheet.random_start ? RANDOM_START : 0U) |
           (gso_emitter_stretches_by_scale(desc) ? STRETCHES_BY_SCALE : 0U);
}

static gso_vec4 depth_plane_of(const gso_bounds *bounds, vec3s forward)
{
    const gso_depth_range depths = gso_bounds_depths(bounds, glms_vec3_zero(), forward);
    const float scale = 1.0f / gso_max_float(depths.farthest - depths.nearest, 1e-30f);
    return gso_extend(gso_from_vec3s(glms_vec3_scale(forward, -scale)), depths.farthest * scale);
}

static gso_vec4 eddies_of(const gso_emitter *emitter)
{
    const gso_emitter_desc *desc = &emitter->settings.desc;
    const float rate = (float)(EDDY_CHURN * desc->turbulence / desc->eddy_size);
    const double phase = fmod(emitter->births.time * rate + emitter->seed % 1024, 2.0 * GLM_PI);
    return (gso_vec4){desc->turbulence, GLM_PIf / desc->eddy_size, (float)phase, rate};
}

static void write_settings(const gso_emitter *emitter, vec3s forward, settings_texels *texels)
{
    const gso_emitter_desc *desc = &emitter->settings.desc;
    const gso_life_curve *sizes = &emitter->settings.sizes;
    const gso_life_curve *colors = &emitter->settings.colors;
    *texels = (settings_texels){
        .seed = emitter->seed,
        .first_number = emitter->births.first_number,
        .flags = flags_of(desc),
        .depth_plane = depth_plane_of(&emitter->companion.bounds, forward),
        .shape_size_spread = gso_extend(desc->shape_size, desc->spread.value),
        .direction_stretch = gso_extend(desc->direction, desc->stretch),
        .speed_lifetime = {desc->speed.min, desc->speed.max, desc->lifetime.min,
                           desc->lifetime.max},
        .gravity_drag = gso_extend(desc->gravity, desc->drag),
        .wind_frame_count = gso_extend(desc->wind, (float)desc->sheet.frame_count),
        .eddies = eddies_of(emitter),
        .size_frame_rate = {desc->size.min, desc->size.max, desc->sheet.rate},
        .angle_spin = {desc->angle.min, desc->angle.max, desc->spin.min, desc->spin.max},
        .spin_axis = gso_extend(desc->spin_axis, 0.0f),
        .color = desc->color.value,
        .other_color = desc->other_color.value,
    };
    for (int key = 0; key < GSO_MAX_LIFE_KEYS; key++) {
        texels->size_times[key] = sizes->at[key];
        texels->sizes[key] = sizes->values[key].x;
        texels->color_times[key] = colors->at[key];
        texels->colors[key] = colors->values[key];
    }
}

size_t gso_emitter_write_texels(const gso_emitter *emitter, vec3s forward, void *texels)
{
    const gso_births *births = &emitter->births;
    settings_texels *settings = texels;
    cohort_texels *cohorts = (cohort_texels *)(settings + 1);
    write_settings(emitter, forward, settings);
    uint32_t first_index = 0;
    for (uint32_t index = 0; index < births->cohort_count; index++) {
        const gso_cohort *cohort = gso_births_cohort(births, index);
        const gso_placement first = gso_emitter_locate(emitter, &cohort->first);
        const gso_placement last = gso_emitter_locate(emitter, &cohort->last);
        cohorts[index] = (cohort_texels){
            .first_index = first_index,
            .count = cohort->count,
            .first_age = (float)(births->time - cohort->first_time),
            .interval = (float)cohort->interval,
            .first = gso_placement_matrix(&first, emitter->companion.anchor),
            .last = gso_placement_matrix(&last, emitter->companion.anchor),
            .velocity_scale =
                gso_extend(gso_from_vec3s(cohort->velocity), gso_placement_scale(&last)),
            .tint = cohort->tint,
        };
        first_index += cohort->count;
    }
    return texels_for(births->cohort_count);
}
