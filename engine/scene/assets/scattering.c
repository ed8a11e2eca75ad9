#include "scene/assets/scattering.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "scene/assets/assets.h"

#define ISOTROPIC_PHASE (0.25f / GLM_PIf)
#define LAST_ROW ((float)(GSO_SCATTERING_HEIGHTS - 1))
#define LAST_COLUMN ((float)(GSO_SCATTERING_SINES - 1))
#define DARKEST_SINE (-0.4f) /* no light is left with the sun this low */

enum {
    SUNLIGHT_STEPS = 24,
    SKYLIGHT_STEPS = 16,
    SKYLIGHT_RINGS = 12,
    SKYLIGHT_AZIMUTHS = 2
};

typedef vec3s table[GSO_SCATTERING_HEIGHTS][GSO_SCATTERING_SINES];

static float square(float value)
{
    return value * value;
}

static float signed_square(float value)
{
    return value * fabsf(value);
}

static float signed_root(float value)
{
    return copysignf(sqrtf(fabsf(value)), value);
}

static vec3s fourth_root(vec3s value)
{
    return glms_vec3_sqrt(glms_vec3_sqrt(value));
}

/* Rows are closest near the ground, and columns near the horizon. */
static float height_of_row(int row)
{
    return GSO_AIR_HEIGHT * square((float)row / LAST_ROW);
}

static vec3s read_table(const table entries, float row, float share)
{
    const float column = gso_min_float(share, 1.0f) * LAST_COLUMN;
    const int left = gso_min_int((int)column, GSO_SCATTERING_SINES - 2);
    const int low = gso_min_int((int)row, GSO_SCATTERING_HEIGHTS - 2);
    const float across = column - (float)left;
    const vec3s root =
        glms_vec3_lerp(glms_vec3_lerp(entries[low][left], entries[low][left + 1], across),
                       glms_vec3_lerp(entries[low + 1][left], entries[low + 1][left + 1], across),
                       row - (float)low);
    const vec3s squared = glms_vec3_mul(root, root);
    return glms_vec3_mul(squared, squared);
}

static vec3s sunlight_at(const gso_scattering_tables *tables, const gso_ray_step *step, float sine)
{
    const float above =
        gso_max_float(sine - step->horizon_sine, 0.0f) / (1.0f - step->horizon_sine);
    return glms_vec3_scale(read_table(tables->sunlight, step->row, sqrtf(above)),
                           gso_sun_share(sine, step->horizon_sine));
}

static vec3s skylight_at(const gso_scattering_tables *tables, const gso_ray_step *step, float sine)
{
    const float darkest = signed_root(DARKEST_SINE);
    const float share =
        (signed_root(gso_max_float(sine, DARKEST_SINE)) - darkest) / (1.0f - darkest);
    return read_table(tables->skylight, step->row, share);
}

static gso_ray_step step_at(const gso_air_path *path, float distance, float height)
{
    const float radius = GSO_PLANET_RADIUS + height;
    return (gso_ray_step){
        .start_weight = (GSO_PLANET_RADIUS + path->height) / radius,
        .angle_weight = distance / radius,
        .horizon_sine = gso_horizon_sine(height),
        .row = LAST_ROW * sqrtf(fminf(height / GSO_AIR_HEIGHT, 1.0f)),
    };
}

/* The integral of transmittance over a step of even air. */
static vec3s clear_length(vec3s extinction, float length)
{
    vec3s clear;
    for (int i = 0; i < 3; i++) {
        clear.raw[i] = -expm1f(-extinction.raw[i] * length) / extinction.raw[i];
    }
    return clear;
}

void gso_air_ray_trace(const gso_air *air, gso_air_path path, int step_count, gso_air_ray *ray)
{
    assert(step_count <= GSO_MOST_RAY_STEPS);
    vec3s passed = GLMS_VEC3_ONE;
    float start = 0.0f;
    for (int i = 0; i < step_count; i++) {
        const float end = gso_air_path_distance(&path, (float)(i + 1) / (float)step_count);
        const float middle = 0.5f * (start + end);
        const float height = gso_air_path_height(&path, middle);
        const gso_air_sample sample = gso_air_at(air, height);
        const vec3s weight = glms_vec3_mul(passed, clear_length(sample.extinction, end - start));
        ray->steps[i] = step_at(&path, middle, height);
        ray->steps[i].rayleigh = glms_vec3_mul(sample.rayleigh, weight);
        ray->steps[i].mie = glms_vec3_mul(sample.mie, weight);
        passed = glms_vec3_mul(
            passed, gso_transmittance_of(glms_vec3_scale(sample.extinction, end - start)));
        start = end;
    }
    ray->step_count = step_count;
    ray->end = step_at(&path, path.length, 0.0f);
    ray->ground = glms_vec3_scale(glms_vec3_mul(passed, air->ground_color),
                                  path.meets_ground ? GLM_1_PIf : 0.0f);
}

static gso_scattered_light gather(const gso_scattering_tables *tables, const gso_air_ray *ray,
                                  float sun_sine, float cosine_to_sun, bool with_skylight)
{
    const float end_sine = ray->end.start_weight * sun_sine + ray->end.angle_weight * cosine_to_sun;
    const vec3s on_ground =
        glms_vec3_scale(sunlight_at(tables, &ray->end, end_sine), gso_max_float(end_sine, 0.0f));
    gso_scattered_light light = {.rest = glms_vec3_mul(ray->ground, on_ground)};
    for (int i = 0; i < ray->step_count; i++) {
        const gso_ray_step *step = &ray->steps[i];
        const float sine = step->start_weight * sun_sine + step->angle_weight * cosine_to_sun;
        const vec3s sunlight = sunlight_at(tables, step, sine);
        light.rayleigh = glms_vec3_muladd(step->rayleigh, sunlight, light.rayleigh);
        light.mie = glms_vec3_muladd(step->mie, sunlight, light.mie);
        if (with_skylight) {
            light.rest = glms_vec3_muladd(glms_vec3_add(step->rayleigh, step->mie),
                                          skylight_at(tables, step, sine), light.rest);
        }
    }
    return light;
}

gso_scattered_light gso_air_ray_gather(const gso_scattering_tables *tables, const gso_air_ray *ray,
                                       float sun_sine, float cosine_to_sun)
{
    return gather(tables, ray, sun_sine, cosine_to_sun, true);
}

static void fill_sunlight(gso_scattering_tables *tables, int row)
{
    const float height = height_of_row(row);
    const float horizon = gso_horizon_sine(height);
    for (int column = 0; column < GSO_SCATTERING_SINES; column++) {
        const float sine = horizon + (1.0f - horizon) * square((float)column / LAST_COLUMN);
        const gso_air_path path = gso_air_path_from(height, sine);
        tables->sunlight[row][column] =
            fourth_root(gso_air_path_transmittance(&tables->air, &path, SUNLIGHT_STEPS));
    }
}

/* The mean over a ring of rays around the vertical, of light that was scattered once. */
static vec3s mean_around(const gso_scattering_tables *tables, const gso_air_ray *ray, float sine,
                         float sun_sine)
{
    const float level = sqrtf((1.0f - square(sine)) * fmaxf(1.0f - square(sun_sine), 0.0f));
    vec3s sum = GLMS_VEC3_ZERO;
    for (int i = 0; i < SKYLIGHT_AZIMUTHS; i++) {
        const float azimuth = GLM_PIf * ((float)i + 0.5f) / SKYLIGHT_AZIMUTHS;
        const gso_scattered_light light =
            gather(tables, ray, sun_sine, sine * sun_sine + level * cosf(azimuth), false);
        sum = glms_vec3_muladds(glms_vec3_add(light.rayleigh, light.mie), ISOTROPIC_PHASE,
                                glms_vec3_add(sum, light.rest));
    }
    return glms_vec3_scale(sum, 1.0f / SKYLIGHT_AZIMUTHS);
}

/* Each further scattering is taken to return the same share of the light, so that all of them make
 * a geometric series. Rings are closest near the horizontal, where the air is deepest. */
static void fill_skylight(gso_scattering_tables *tables, int row)
{
    vec3s once[GSO_SCATTERING_SINES] = {0};
    vec3s lost = GLMS_VEC3_ONE;
    for (int ring = 0; ring < SKYLIGHT_RINGS; ring++) {
        const float low = signed_square(2.0f * (float)ring / SKYLIGHT_RINGS - 1.0f);
        const float high = signed_square(2.0f * (float)(ring + 1) / SKYLIGHT_RINGS - 1.0f);
        const float sine = 0.5f * (low + high);
        const float weight = 0.5f * (high - low);
        gso_air_ray ray;
        gso_air_ray_trace(&tables->air, gso_air_path_from(height_of_row(row), sine), SKYLIGHT_STEPS,
                          &ray);
        for (int i = 0; i < ray.step_count; i++) {
            lost = glms_vec3_muladds(glms_vec3_add(ray.steps[i].rayleigh, ray.steps[i].mie),
                                     -weight, lost);
        }
        for (int column = 0; column < GSO_SCATTERING_SINES; column++) {
            const float sun_sine = signed_square(
                glm_lerp(signed_root(DARKEST_SINE), 1.0f, (float)column / LAST_COLUMN));
            once[column] =
                glms_vec3_muladds(mean_around(tables, &ray, sine, sun_sine), weight, once[column]);
        }
    }
    for (int column = 0; column < GSO_SCATTERING_SINES; column++) {
        tables->skylight[row][column] = fourth_root(glms_vec3_div(once[column], lost));
    }
}

const gso_scattering_tables *gso_scattering_tables_get(gso_context *ctx, const gso_air *air)
{
    gso_assets *assets = gso_assets_get(ctx);
    if (!assets) {
        return NULL;
    }
    gso_scattering_tables *tables = assets->scattering;
    if (tables && tables->air.haze == air->haze &&
        glms_vec3_eqv(tables->air.ground_color, air->ground_color)) {
        return tables;
    }
    tables = tables ? tables : gso_allocate(gso_context_allocator(ctx), 1, sizeof *tables);
    if (!tables) {
        gso_scene_out_of_memory(ctx);
        return NULL;
    }
    assets->scattering = tables;
    tables->air = *air;
    for (int row = 0; row < GSO_SCATTERING_HEIGHTS; row++) {
        fill_sunlight(tables, row);
    }
    for (int row = 0; row < GSO_SCATTERING_HEIGHTS; row++) {
        fill_skylight(tables, row);
    }
    return tables;
}
