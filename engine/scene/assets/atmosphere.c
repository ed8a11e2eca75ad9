/* What the air is made of, and what it leaves of the sun. */
#include "scene/assets/atmosphere.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"

#define REAL_SUN_RADIUS 0.00465f
#define MOST_HAZE 1.0f
#define HIGHEST_ALTITUDE 50000.0f
#define LARGEST_SUN_RADIUS 0.5f
#define BRIGHTEST_SUN 1e6f

enum {
    SUN_STEPS = 128
};

gso_air_sample gso_air_at(const gso_air *air, float height)
{
    const vec3s rayleigh_at_ground = {{7.98e-3f, 12.16e-3f, 26.43e-3f}};
    const float rayleigh_scale_height = 8.0f;
    const vec3s haze_color = {{0.902f, 1.0f, 1.209f}}; /* an Angstrom exponent of 1 */
    const float haze_scale_height = 1.2f;
    const float haze_albedo = 0.95f;
    const vec3s ozone_at_peak = {{2.31e-3f, 1.88e-3f, 0.16e-3f}}; /* of 300 Dobson units */
    const float ozone_peak_height = 25.0f;
    const float ozone_half_width = 15.0f;

    const vec3s rayleigh =
        glms_vec3_scale(rayleigh_at_ground, expf(-height / rayleigh_scale_height));
    const vec3s haze = glms_vec3_scale(haze_color, air->haze / haze_scale_height *
                                                       expf(-height / haze_scale_height));
    const float ozone = fmaxf(1.0f - fabsf(height - ozone_peak_height) / ozone_half_width, 0.0f);
    return (gso_air_sample){rayleigh, glms_vec3_scale(haze, haze_albedo),
                            glms_vec3_muladds(ozone_at_peak, ozone, glms_vec3_add(rayleigh, haze))};
}

/* The square of the distance from the planet's centre, less the square of its radius. */
static float excess_square(float height)
{
    return height * (2.0f * GSO_PLANET_RADIUS + height);
}

float gso_horizon_sine(float height)
{
    return -sqrtf(excess_square(height)) / (GSO_PLANET_RADIUS + height);
}

gso_air_path gso_air_path_from(float height, float sine)
{
    const float to_lowest = -(GSO_PLANET_RADIUS + height) * sine;
    const float beyond_ground = to_lowest * to_lowest - excess_square(height);
    if (sine < gso_horizon_sine(height)) {
        const float length =
            excess_square(height) / (to_lowest + sqrtf(fmaxf(beyond_ground, 0.0f)));
        return (gso_air_path){height, sine, length, true};
    }
    const float beyond_top = fmaxf(beyond_ground + excess_square(GSO_AIR_HEIGHT), 0.0f);
    return (gso_air_path){height, sine, fmaxf(to_lowest + sqrtf(beyond_top), 0.0f), false};
}

float gso_air_path_height(const gso_air_path *path, float distance)
{
    const float radius = GSO_PLANET_RADIUS + path->height;
    const float excess = fmaxf(
        excess_square(path->height) + distance * (distance + 2.0f * radius * path->sine), 0.0f);
    return excess / (sqrtf(GSO_PLANET_RADIUS * GSO_PLANET_RADIUS + excess) + GSO_PLANET_RADIUS);
}

float gso_air_path_distance(const gso_air_path *path, float share)
{
    const float lowest =
        glm_clamp(-(GSO_PLANET_RADIUS + path->height) * path->sine, 0.0f, path->length);
    const float before = sqrtf(lowest);
    const float from_lowest = share * (before + sqrtf(path->length - lowest)) - before;
    return lowest + from_lowest * fabsf(from_lowest);
}

vec3s gso_air_path_transmittance(const gso_air *air, const gso_air_path *path, int step_count)
{
    vec3s depth = GLMS_VEC3_ZERO;
    float start = 0.0f;
    for (int step = 1; step <= step_count; step++) {
        const float end = gso_air_path_distance(path, (float)step / (float)step_count);
        const float height = gso_air_path_height(path, 0.5f * (start + end));
        depth = glms_vec3_muladds(gso_air_at(air, height).extinction, end - start, depth);
        start = end;
    }
    return gso_transmittance_of(depth);
}

float gso_sun_share(float sine, float horizon_sine)
{
    return glm_smoothstep(-REAL_SUN_RADIUS, REAL_SUN_RADIUS, sine - horizon_sine);
}

/* The real ground is 30,000 times darker at the end of civil twilight than at noon. This leaves a
 * small part of that, and stops rising when the sky is nearly out. */
static float adapted_intensity(float sun_sine)
{
    static const struct {
        float degrees;
        float intensity;
    } points[] = {{-12.0f, 100000.0f}, {-9.0f, 25000.0f}, {-6.0f, 3500.0f}, {-3.0f, 380.0f},
                  {0.0f, 60.0f},       {2.0f, 28.0f},     {5.0f, 16.0f},    {10.0f, 11.0f},
                  {25.0f, 7.5f},       {60.0f, 6.0f}};
    const float degrees = glm_deg(asinf(glm_clamp(sun_sine, -1.0f, 1.0f)));
    int above = 1;
    while (above < GSO_COUNT(points) - 1 && points[above].degrees < degrees) {
        above++;
    }
    const float share = glm_percentc(points[above - 1].degrees, points[above].degrees, degrees);
    return points[above - 1].intensity *
           powf(points[above].intensity / points[above - 1].intensity, share);
}

static gso_result check_atmosphere(gso_context *ctx, const gso_atmosphere *atmosphere)
{
    if (!GSO_DESC_IS_VALID(atmosphere) ||
        !gso_all_finite(&atmosphere->sun_direction, sizeof atmosphere->sun_direction)) {
        return gso_context_fail(
            ctx, GSO_ERROR_INVALID_ARGUMENT,
            "an atmosphere is not initialised, or its sun_direction not finite");
    }
    const struct {
        const char *name;
        float value;
        float most;
    } fields[] = {
        {"haze", atmosphere->haze.value, MOST_HAZE},
        {"ground_color.r", atmosphere->ground_color.value.r, 1.0f},
        {"ground_color.g", atmosphere->ground_color.value.g, 1.0f},
        {"ground_color.b", atmosphere->ground_color.value.b, 1.0f},
        {"altitude", atmosphere->altitude.value, HIGHEST_ALTITUDE},
        {"sun_intensity", atmosphere->sun_intensity.value, BRIGHTEST_SUN},
        {"sun_radius", atmosphere->sun_radius.value, LARGEST_SUN_RADIUS},
    };
    for (int i = 0; i < GSO_COUNT(fields); i++) {
        if (!(fields[i].value >= 0.0f && fields[i].value <= fields[i].most)) {
            return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                                    "an atmosphere's %s is %g, and must be from 0 to %g",
                                    fields[i].name, (double)fields[i].value,
                                    (double)fields[i].most);
        }
    }
    return GSO_OK;
}

gso_result gso_sky_settings_read(gso_context *ctx, const gso_atmosphere *atmosphere,
                                 gso_sky_settings *settings)
{
    GSO_TRY(check_atmosphere(ctx, atmosphere));
    const vec3s to_sun =
        gso_vec3_is_zero(atmosphere->sun_direction)
            ? (vec3s){{-0.5f, GLM_SQRT1_2f, 0.5f}}
            : glms_vec3_negate(gso_direction_of(gso_vec3s(atmosphere->sun_direction)));
    const gso_color ground =
        gso_color_or(atmosphere->ground_color, (gso_color){0.2f, 0.18f, 0.15f, 1.0f});
    *settings = (gso_sky_settings){
        .air = {gso_float_or(atmosphere->haze, 0.03f), {{ground.r, ground.g, ground.b}}},
        .to_sun = to_sun,
        .height = gso_float_or(atmosphere->altitude, 200.0f) / 1000.0f,
        .sun_radius = gso_float_or(atmosphere->sun_radius, REAL_SUN_RADIUS),
    };
    const float above_horizon = to_sun.y - gso_horizon_sine(settings->height);
    settings->sun_intensity =
        gso_float_or(atmosphere->sun_intensity, adapted_intensity(above_horizon));
    return GSO_OK;
}

/* A setting sun's light comes from the part that is still above the horizon. */
gso_sun_disc gso_sky_sun_disc(const gso_sky_settings *settings)
{
    const float horizon = gso_horizon_sine(settings->height);
    const gso_air_path path =
        gso_air_path_from(settings->height, fmaxf(settings->to_sun.y, horizon));
    const vec3s passed = gso_air_path_transmittance(&settings->air, &path, SUN_STEPS);
    return (gso_sun_disc){gso_from_vec3s(settings->to_sun), settings->sun_radius,
                          gso_from_vec3s(glms_vec3_scale(passed, settings->sun_intensity)),
                          horizon};
}

gso_light gso_atmosphere_sun(gso_context *ctx, const gso_atmosphere *atmosphere)
{
    gso_sky_settings settings = {0};
    if (gso_sky_settings_read(ctx, GSO_DESC_OR_DEFAULTS(atmosphere, gso_atmosphere), &settings) !=
        GSO_OK) {
        return (gso_light){0};
    }
    const gso_sun_disc disc = gso_sky_sun_disc(&settings);
    const gso_vec3 light = disc.illuminance;
    const float peak = fmaxf(glms_vec3_max(gso_vec3s(light)), FLT_MIN);
    return (gso_light){
        .type = GSO_LIGHT_DIRECTIONAL,
        .color = {{light.x / peak, light.y / peak, light.z / peak, 1.0f}, true},
        .intensity = {peak * gso_sun_share(disc.direction.y, disc.horizon_sine), true},
        .direction = gso_from_vec3s(glms_vec3_negate(settings.to_sun)),
        .shadows = true,
    };
}
