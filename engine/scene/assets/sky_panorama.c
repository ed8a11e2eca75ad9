/* Painting an atmosphere's sky. The rays of one row pass through the same air, and what they gather
 * changes slowly around it, so only the phase functions are worked out for each pixel. */
#include "scene/assets/scattering.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "scene/storage.h"

/* Rows are closer than columns, for the horizon and the bands of colour above it. */
enum {
    WIDTH = 128,
    HEIGHT = 256,
    AZIMUTHS = 9, /* from toward the sun to away from it */
    GROUND_RINGS = 12
};

/* The light from all the directions that have one sine. */
typedef struct ring {
    float cosine_offset; /* the cosine to the sun is this, */
    float cosine_scale;  /* plus this times the cosine of the azimuth from it */
    gso_scattered_light lights[AZIMUTHS];
} ring;

typedef struct painter {
    const gso_scattering_tables *tables;
    float sun_sine;
    vec3s skylight_on_ground;
} painter;

static int step_count_for(const gso_air_path *path)
{
    return gso_min_int(2 + (int)(2.0f * sqrtf(path->length)), GSO_MOST_RAY_STEPS);
}

static void gather_ring(const painter *paint, float height, float sine, ring *around)
{
    const float sun_sine = paint->sun_sine;
    gso_air_ray ray;
    const gso_air_path path = gso_air_path_from(height, sine);
    gso_air_ray_trace(&paint->tables->air, path, step_count_for(&path), &ray);
    around->cosine_offset = sine * sun_sine;
    around->cosine_scale = sqrtf((1.0f - sine * sine) * fmaxf(1.0f - sun_sine * sun_sine, 0.0f));
    for (int i = 0; i < AZIMUTHS; i++) {
        const float facing = 1.0f - 2.0f * (float)i / (AZIMUTHS - 1);
        gso_scattered_light *light = &around->lights[i];
        *light = gso_air_ray_gather(paint->tables, &ray, sun_sine,
                                    around->cosine_offset + around->cosine_scale * facing);
        light->rest = glms_vec3_muladd(ray.ground, paint->skylight_on_ground, light->rest);
    }
}

static float rayleigh_phase(float cosine)
{
    return 3.0f / (16.0f * GLM_PIf) * (1.0f + cosine * cosine);
}

/* Cornette and Shanks's. */
static float mie_phase(float cosine)
{
    const float forward = 0.76f;
    const float square = forward * forward;
    const float spread = 1.0f + square - 2.0f * forward * cosine;
    return 2.0f * (1.0f - square) / (2.0f + square) * rayleigh_phase(cosine) /
           (spread * sqrtf(spread));
}

/* `facing` is the cosine of the azimuth from the sun. */
static vec3s light_of_ring(const ring *around, float facing)
{
    const float cosine = around->cosine_offset + around->cosine_scale * facing;
    const float place = (0.5f - 0.5f * facing) * (AZIMUTHS - 1);
    const int first = gso_min_int((int)place, AZIMUTHS - 2);
    const float rayleigh = rayleigh_phase(cosine);
    const float mie = mie_phase(cosine);
    vec3s ends[2];
    for (int i = 0; i < GSO_COUNT(ends); i++) {
        const gso_scattered_light *light = &around->lights[first + i];
        ends[i] = glms_vec3_muladds(light->mie, mie,
                                    glms_vec3_muladds(light->rayleigh, rayleigh, light->rest));
    }
    return glms_vec3_lerp(ends[0], ends[1], place - (float)first);
}

static vec3s irradiance_on_ground(const painter *paint, const float facings[WIDTH])
{
    vec3s sum = GLMS_VEC3_ZERO;
    for (int i = 0; i < GROUND_RINGS; i++) {
        const float sine = ((float)i + 0.5f) / GROUND_RINGS;
        ring around;
        gather_ring(paint, 0.0f, sine, &around);
        for (int column = 0; column < WIDTH; column++) {
            sum = glms_vec3_muladds(light_of_ring(&around, facings[column]), sine, sum);
        }
    }
    return glms_vec3_scale(sum, 2.0f * GLM_PIf / (GROUND_RINGS * WIDTH));
}

gso_result gso_sky_paint(gso_context *ctx, const gso_sky_settings *settings, gso_panorama *panorama)
{
    painter paint = {gso_scattering_tables_get(ctx, &settings->air), settings->to_sun.y};
    if (!paint.tables) {
        return gso_scene_last_result(ctx);
    }
    gso_color *pixel =
        gso_allocate(gso_context_allocator(ctx), (size_t)WIDTH * HEIGHT, sizeof *pixel);
    if (!pixel) {
        return gso_scene_out_of_memory(ctx);
    }
    *panorama = (gso_panorama){WIDTH, HEIGHT, pixel};
    const float sun_azimuth = atan2f(settings->to_sun.z, settings->to_sun.x);
    float facings[WIDTH];
    for (int column = 0; column < WIDTH; column++) {
        facings[column] =
            cosf(2.0f * GLM_PIf * (((float)column + 0.5f) / WIDTH - 0.5f) - sun_azimuth);
    }
    paint.skylight_on_ground = irradiance_on_ground(&paint, facings);
    for (int row = 0; row < HEIGHT; row++) {
        ring around;
        gather_ring(&paint, settings->height, cosf(GLM_PIf * ((float)row + 0.5f) / HEIGHT),
                    &around);
        for (int column = 0; column < WIDTH; column++) {
            const vec3s light =
                glms_vec3_scale(light_of_ring(&around, facings[column]), settings->sun_intensity);
            *pixel++ = (gso_color){light.x, light.y, light.z, 1.0f};
        }
    }
    return GSO_OK;
}
