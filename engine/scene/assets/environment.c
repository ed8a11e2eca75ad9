/* Prefiltering a panorama into a cube. The GPU's results are read back and uploaded as half floats,
 * which every profile can filter though not all can draw to, and which survive a context loss. */
#include "scene/assets/environment.h"

#include "base/error.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "scene/assets/assets.h"
#include "scene/assets/atmosphere.h"
#include "scene/assets/cube_faces.h"
#include "scene/assets/studio.h"

#include <gesso/capabilities.h>
#include <gesso/pass.h>

enum {
    SMALLEST_FIRST_FACE = 64,
    HALF_TEXEL_SIZE = sizeof(gso_half_texel)
};

#define BRIGHTEST_HALF 60000.0f

static void destroy_environment(gso_context *ctx, void *data)
{
    gso_environment_data *environment = data;
    gso_texture_destroy(ctx, environment->panorama);
    gso_sampler_destroy(ctx, environment->panorama_sampler);
    gso_texture_destroy(ctx, environment->atlas);
}

const gso_object_type gso_environment_type = {
    .name = "environment",
    .size = sizeof(gso_environment_data),
    .destroy = destroy_environment,
};

/* What is needed only while an environment is built. */
typedef struct builder {
    gso_context *ctx;
    gso_environment_data *environment;
    gso_bytes file;
    gso_panorama panorama;
    uint16_t *halves; /* room for the panorama's first level, or for a level of the cube */
    int face_size;
    bool is_smooth; /* it has no small bright spots, which take many samples to blur */
    gso_target target;
} builder;

static size_t pixel_count(const gso_panorama *panorama)
{
    return (size_t)panorama->width * (size_t)panorama->height;
}

static float gain_for(const gso_panorama *panorama)
{
    float peak = BRIGHTEST_HALF;
    for (size_t i = 0; i < pixel_count(panorama); i++) {
        const gso_color pixel = panorama->pixels[i];
        peak = gso_max_float(gso_max_float(peak, pixel.r), gso_max_float(pixel.g, pixel.b));
    }
    return peak / BRIGHTEST_HALF;
}

static gso_result upload_panorama(builder *build)
{
    gso_environment_data *environment = build->environment;
    gso_panorama *panorama = &build->panorama;
    environment->gain = gain_for(panorama);
    for (int level = 0;; level++) {
        for (size_t i = 0; i < pixel_count(panorama); i++) {
            const gso_color pixel = panorama->pixels[i];
            build->halves[4 * i] = gso_half_from_float(pixel.r / environment->gain);
            build->halves[4 * i + 1] = gso_half_from_float(pixel.g / environment->gain);
            build->halves[4 * i + 2] = gso_half_from_float(pixel.b / environment->gain);
        }
        GSO_TRY(gso_texture_write_region(build->ctx, environment->panorama,
                                         &(gso_texture_region){.level = level}, build->halves,
                                         pixel_count(panorama) * HALF_TEXEL_SIZE));
        if (pixel_count(panorama) == 1) {
            return GSO_OK;
        }
        gso_panorama_halve(panorama);
    }
}

/* Wider lobes need more samples, and have fewer pixels to pay for. */
static int sample_count_for(const builder *build, int face_size)
{
    const int count = gso_clamp_int(4096 / face_size, 32, 512) * (face_size < 32 ? 2 : 1);
    return build->is_smooth ? count / 4 : count;
}

static gso_result filter_face(builder *build, gso_pipeline pipeline, int level, int face)
{
    gso_context *ctx = build->ctx;
    const gso_environment_data *environment = build->environment;
    const int size = build->face_size >> level;
    const gso_binding bindings[] = {
        gso_bind_texture("gso_panorama", environment->panorama, environment->panorama_sampler),
        gso_bind_int("face", face),
        gso_bind_float("face_size", (float)size),
        gso_bind_float("roughness",
                       1.0f - sqrtf(1.0f - (float)level / (float)environment->last_level)),
        gso_bind_int("sample_count", sample_count_for(build, size)),
    };
    GSO_TRY(gso_pass_begin(ctx, &(gso_pass_desc){.target = build->target,
                                                 .area = {0, 0, size, size},
                                                 .colors[0].load = GSO_LOAD_DISCARD,
                                                 .interrupts = true}));
    const gso_result drawn = gso_draw(ctx, &(gso_draw_desc){.pipeline = pipeline,
                                                            .count = 3,
                                                            .bindings = bindings,
                                                            .binding_count = GSO_COUNT(bindings)});
    GSO_TRY(gso_pass_end(ctx));
    GSO_TRY(drawn);
    const size_t bytes = (size_t)size * (size_t)size * HALF_TEXEL_SIZE;
    return gso_texture_read_region(ctx, gso_target_texture(ctx, build->target),
                                   &(gso_texture_region){.width = size, .height = size},
                                   (char *)build->halves + (size_t)face * bytes, bytes);
}

static gso_result filter_cube(builder *build)
{
    gso_context *ctx = build->ctx;
    gso_environment_data *environment = build->environment;
    const int size = build->face_size;
    build->target =
        gso_target_create(ctx, &(gso_target_desc){size, size, .colors[0].format = GSO_FORMAT_RG32UI,
                                                  .internal = true});
    GSO_TRY(gso_scene_created(ctx, build->target.id));
    gso_pipeline pipeline = {0};
    GSO_TRY(gso_assets_prefilter(ctx, &pipeline));
    for (int level = 0; level <= environment->last_level; level++) {
        for (int face = 0; face < GSO_CUBE_FACES; face++) {
            GSO_TRY(filter_face(build, pipeline, level, face));
        }
        GSO_TRY(gso_lighting_atlas_write_level(ctx, environment->atlas, (void *)build->halves,
                                               size >> level));
    }
    return GSO_OK;
}

static gso_result copy_studio_cube(const builder *build)
{
    assert(build->face_size == GSO_STUDIO_FACE);
    gso_half_texel *texels = (void *)build->halves;
    const uint16_t *grey = gso_studio_cube;
    for (int size = GSO_STUDIO_FACE; size >= GSO_SMALLEST_FACE; size /= 2) {
        for (int i = 0; i < GSO_CUBE_FACES * size * size; i++, grey++) {
            texels[i] = (gso_half_texel){{*grey, *grey, *grey}};
        }
        GSO_TRY(
            gso_lighting_atlas_write_level(build->ctx, build->environment->atlas, texels, size));
    }
    return GSO_OK;
}

static int source_count(const gso_environment_desc *desc)
{
    return (desc->path != NULL) + (desc->image != NULL) + (desc->faces != NULL) +
           (desc->sky != NULL) + (desc->atmosphere != NULL);
}

static gso_result obtain_panorama(builder *build, const gso_environment_desc *desc)
{
    if (desc->faces) {
        return gso_cube_faces_read(build->ctx, desc->faces, &build->panorama);
    }
    if (!desc->atmosphere) {
        return gso_panorama_create(build->ctx, desc, (gso_span){build->file.data, build->file.size},
                                   &build->panorama);
    }
    gso_sky_settings settings = {0};
    GSO_TRY(gso_sky_settings_read(build->ctx, desc->atmosphere, &settings));
    build->is_smooth = true;
    build->environment->sun = gso_sky_sun_disc(&settings);
    return gso_sky_paint(build->ctx, &settings, &build->panorama);
}

static gso_result prefilter(builder *build, const gso_environment_desc *desc)
{
    gso_context *ctx = build->ctx;
    GSO_TRY(obtain_panorama(build, desc));
    const int device_limit = gso_context_capabilities(ctx)->max_texture_size;
    const int limit = gso_min_int(GSO_WIDEST_PANORAMA, device_limit);
    while (gso_max_int(build->panorama.width, build->panorama.height) > limit) {
        gso_panorama_halve(&build->panorama);
    }
    int size = GSO_LARGEST_FACE;
    while ((size > 2 * GSO_SMALLEST_FACE && gso_lighting_atlas_width(size) > device_limit) ||
           (size > SMALLEST_FIRST_FACE && 4 * size > build->panorama.width)) {
        size /= 2;
    }
    build->face_size = size;
    const size_t texels =
        gso_max_size(pixel_count(&build->panorama), (size_t)(GSO_CUBE_FACES * size * size));
    build->halves = gso_allocate_zeroed(gso_context_allocator(ctx), texels, HALF_TEXEL_SIZE);
    if (!build->halves) {
        return gso_scene_out_of_memory(ctx);
    }
    GSO_TRY(gso_environment_create_textures(ctx, build->environment, build->panorama.width,
                                            build->panorama.height, size));
    GSO_TRY(upload_panorama(build));
    return source_count(desc) == 0 ? copy_studio_cube(build) : filter_cube(build);
}

static gso_result build_environment(builder *build, const gso_environment_desc *desc)
{
    gso_context *ctx = build->ctx;
    GSO_TRY(gso_context_check(ctx));
    gso_error error;
    if (desc->path && gso_file_read(gso_context_files(ctx), gso_context_allocator(ctx), desc->path,
                                    UINT32_MAX, &build->file, &error) != GSO_OK) {
        return gso_context_fail(ctx, error.code, "%s", error.message);
    }
    const gso_span file = {build->file.data, build->file.size};
    return gso_is_environment_file(file)
               ? gso_environment_read_file(ctx, desc->path, file, build->environment)
               : prefilter(build, desc);
}

gso_environment gso_environment_create(gso_context *ctx, const gso_environment_desc *desc)
{
    desc = GSO_DESC_OR_DEFAULTS(desc, gso_environment_desc);
    if (!GSO_DESC_IS_VALID(desc) || (desc->sky && !GSO_DESC_IS_VALID(desc->sky)) ||
        (desc->faces && !GSO_DESC_IS_VALID(desc->faces))) {
        GSO_BAD_ARGUMENT(ctx, desc);
        return (gso_environment){0};
    }
    if (source_count(desc) > 1) {
        gso_context_fail(
            ctx, GSO_ERROR_INVALID_ARGUMENT,
            "an environment takes only one of `path`, `image`, `faces`, `sky` and `atmosphere`");
        return (gso_environment){0};
    }
    gso_environment handle = {0};
    builder build = {.ctx = ctx};
    build.environment =
        gso_object_create(ctx, &gso_environment_type, desc->label ? desc->label : desc->path,
                          desc->internal, &handle.id);
    if (!build.environment) {
        return (gso_environment){0};
    }
    const gso_result result = build_environment(&build, desc);
    gso_target_destroy(ctx, build.target);
    gso_scene_free(ctx, build.file.data);
    gso_scene_free(ctx, build.halves);
    gso_scene_free(ctx, build.panorama.pixels);
    if (result != GSO_OK) {
        gso_environment_destroy(ctx, handle);
        return (gso_environment){0};
    }
    return handle;
}

gso_result gso_environment_save(gso_context *ctx, gso_environment environment, const char *path)
{
    const gso_environment_data *data = gso_object_get(ctx, &gso_environment_type, environment.id);
    if (!data || !path) {
        return data ? GSO_BAD_ARGUMENT(ctx, path) : gso_scene_last_result(ctx);
    }
    return gso_environment_write_file(ctx, data, path);
}

gso_result gso_environment_destroy(gso_context *ctx, gso_environment environment)
{
    return gso_object_destroy(ctx, &gso_environment_type, environment.id);
}
