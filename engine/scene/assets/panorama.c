#include "scene/assets/environment.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/srgb.h"
#include "scene/geometry.h"
#include "scene/storage.h"

enum {
    PAINTED_WIDTH = 256
};

#define BRIGHTEST 1.6e7f

static float polar_angle(const gso_panorama *panorama, int row)
{
    return GLM_PIf * ((float)row + 0.5f) / (float)panorama->height;
}

static vec3s direction_of(const gso_panorama *panorama, int column, int row)
{
    const float around = 2.0f * GLM_PIf * (((float)column + 0.5f) / (float)panorama->width - 0.5f);
    const float polar = polar_angle(panorama, row);
    return (vec3s){{sinf(polar) * cosf(around), cosf(polar), sinf(polar) * sinf(around)}};
}

/* A grey room with a key light, a fill light, a rim light and one overhead. */
static vec3s studio_light(vec3s direction)
{
    static const struct {
        gso_vec3 direction;
        float radius;
        float brightness;
    } softboxes[] = {
        {{-0.45f, 0.65f, 0.75f}, 0.36f, 8.0f},
        {{0.9f, 0.2f, 0.35f}, 0.42f, 2.2f},
        {{0.25f, 0.45f, -0.9f}, 0.3f, 5.0f},
        {{0.0f, 1.0f, -0.1f}, 0.4f, 1.2f},
    };
    float light = glm_lerp(0.18f, 0.42f, glm_smoothstep(-0.35f, 0.35f, direction.y));
    for (int i = 0; i < GSO_COUNT(softboxes); i++) {
        const vec3s axis = gso_vec3s(softboxes[i].direction);
        const float radius = softboxes[i].radius;
        if (glms_vec3_dot(direction, axis) > cosf(1.15f * radius) * glms_vec3_norm(axis)) {
            const float outside =
                glm_smoothstep(0.8f, 1.15f, glms_vec3_angle(direction, axis) / radius);
            light += softboxes[i].brightness * (1.0f - outside);
        }
    }
    return glms_vec3_broadcast(light);
}

static vec3s color_or(gso_vec3 color, gso_vec3 fallback)
{
    return gso_vec3s(gso_vec3_is_zero(color) ? fallback : color);
}

static vec3s sky_light(const gso_sky *sky, vec3s direction)
{
    const vec3s zenith = color_or(sky->zenith, (gso_vec3){0.12f, 0.28f, 0.72f});
    const vec3s horizon = color_or(sky->horizon, (gso_vec3){0.68f, 0.76f, 0.86f});
    const vec3s ground = color_or(sky->ground, (gso_vec3){0.2f, 0.18f, 0.16f});
    vec3s light = glms_vec3_lerp(zenith, horizon, powf(1.0f - fmaxf(direction.y, 0.0f), 4.0f));
    if (!gso_vec3_is_zero(sky->sun_direction)) {
        const float angle = GLM_PIf - glms_vec3_angle(direction, gso_vec3s(sky->sun_direction));
        const float glow = 5.0f * expf(-angle * angle * 300.0f) + 0.8f * expf(-angle * 5.0f);
        light =
            glms_vec3_muladds(color_or(sky->sun_color, (gso_vec3){1.0f, 0.9f, 0.7f}), glow, light);
    }
    return glms_vec3_lerp(ground, light, glm_smoothstep(-0.12f, 0.0f, direction.y));
}

gso_result gso_panorama_allocate(gso_context *ctx, int width, int height, gso_panorama *panorama)
{
    *panorama =
        (gso_panorama){width, height,
                       gso_allocate_zeroed(gso_context_allocator(ctx),
                                           (size_t)width * (size_t)height, sizeof(gso_color))};
    return panorama->pixels ? GSO_OK : gso_scene_out_of_memory(ctx);
}

static gso_result paint(gso_context *ctx, const gso_sky *sky, gso_panorama *panorama)
{
    GSO_TRY(gso_panorama_allocate(ctx, PAINTED_WIDTH, PAINTED_WIDTH / 2, panorama));
    for (int row = 0; row < panorama->height; row++) {
        for (int column = 0; column < panorama->width; column++) {
            const vec3s direction = direction_of(panorama, column, row);
            const vec3s light = sky ? sky_light(sky, direction) : studio_light(direction);
            panorama->pixels[row * panorama->width + column] =
                (gso_color){light.x, light.y, light.z};
        }
    }
    return GSO_OK;
}

static float usable_light(float stored, bool encoded)
{
    const float value = gso_min_float(gso_max_float(0.0f, stored), BRIGHTEST);
    return encoded ? gso_srgb_decode(fminf(value, 1.0f)) : value;
}

static void make_usable(gso_panorama *panorama, bool encoded)
{
    for (size_t i = 0; i < (size_t)panorama->width * (size_t)panorama->height; i++) {
        const gso_color pixel = panorama->pixels[i];
        panorama->pixels[i] =
            (gso_color){usable_light(pixel.r, encoded), usable_light(pixel.g, encoded),
                        usable_light(pixel.b, encoded), 1.0f};
    }
}

/* An image that comes from a file is allocated by the context, so its pixels can be adopted. */
static gso_result obtain_image(gso_context *ctx, const gso_environment_desc *desc, gso_span file,
                               gso_image *image)
{
    if (desc->path) {
        gso_error error;
        const gso_image_load_desc load = {
            .path = desc->path,
            .data = file.data,
            .size = file.size,
            .format = GSO_FORMAT_RGBA32F,
            .allocator = *gso_context_allocator(ctx),
            .logger = *gso_context_logger(ctx),
            .files = *gso_context_files(ctx),
        };
        return gso_image_load(&load, image, &error) == GSO_OK
                   ? GSO_OK
                   : gso_context_fail(ctx, error.code, "%s", error.message);
    }
    *image = *desc->image;
    const size_t size = gso_format_size(image->format, image->width, image->height, 1);
    if (image->format != GSO_FORMAT_RGBA32F || size == 0 || !image->pixels) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                                "an environment's image must be RGBA32F, and not empty");
    }
    image->pixels = gso_duplicate(gso_context_allocator(ctx), image->pixels, size);
    return image->pixels ? GSO_OK : gso_scene_out_of_memory(ctx);
}

gso_result gso_panorama_create(gso_context *ctx, const gso_environment_desc *desc, gso_span file,
                               gso_panorama *panorama)
{
    gso_image image = {0};
    if (desc->path || desc->image) {
        GSO_TRY(obtain_image(ctx, desc, file, &image));
        *panorama = (gso_panorama){image.width, image.height, image.pixels};
    } else {
        GSO_TRY(paint(ctx, desc->sky, panorama));
    }
    make_usable(panorama, image.color_space == GSO_COLOR_SPACE_SRGB);
    return GSO_OK;
}

/* Each new pixel comes no later in memory than the old ones it is made from. */
void gso_panorama_halve(gso_panorama *panorama)
{
    const gso_panorama large = *panorama;
    panorama->width = gso_max_int(large.width / 2, 1);
    panorama->height = gso_max_int(large.height / 2, 1);
    for (int row = 0; row < panorama->height; row++) {
        const int end_row = row + 1 == panorama->height ? large.height : 2 * row + 2;
        float weights[3];
        for (int y = 2 * row; y < end_row; y++) {
            weights[y - 2 * row] = sinf(polar_angle(&large, y));
        }
        for (int column = 0; column < panorama->width; column++) {
            const int end_column = column + 1 == panorama->width ? large.width : 2 * column + 2;
            vec4s total = GLMS_VEC4_ZERO;
            for (int y = 2 * row; y < end_row; y++) {
                for (int x = 2 * column; x < end_column; x++) {
                    const gso_color pixel =
                        large.pixels[(size_t)y * (size_t)large.width + (size_t)x];
                    total = glms_vec4_muladds((vec4s){{pixel.r, pixel.g, pixel.b, 1.0f}},
                                              weights[y - 2 * row], total);
                }
            }
            panorama->pixels[(size_t)row * (size_t)panorama->width + (size_t)column] =
                (gso_color){total.x / total.w, total.y / total.w, total.z / total.w, 1.0f};
        }
    }
}
