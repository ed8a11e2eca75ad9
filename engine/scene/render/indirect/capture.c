/* An environment made of the scene: six renders, which are unfolded into a panorama. */
#include "scene/render/indirect/settings.h"
#include "scene/render/indirect/surroundings.h"

#include "base/error.h"
#include "base/memory.h"

#include <gesso/capabilities.h>

enum {
    DEFAULT_RESOLUTION = 128,
    LEAST_RESOLUTION = 16,
    MOST_RESOLUTION = 1024,
    SAMPLES = 4
};

typedef struct capture {
    gso_context *ctx;
    gso_scene scene;
    gso_render_desc render;
    gso_reflections reflections;
    int size;
    gso_half_texel *faces;
    gso_color *panorama;
} capture;

static vec3s axis_of(int face)
{
    vec3s axis = GLMS_VEC3_ZERO;
    axis.raw[face / 2] = face % 2 ? -1.0f : 1.0f;
    return axis;
}

static vec3s up_of(int face)
{
    return face / 2 == 1 ? GLMS_ZUP : GLMS_YUP;
}

static gso_result draw_faces(capture *work, gso_vec3 position)
{
    const size_t count = (size_t)work->size * (size_t)work->size;
    const float far_enough = 1.0f + glms_vec3_max(glms_vec3_abs(gso_vec3s(position)));
    gso_camera *camera = &work->render.camera;
    camera->eye = position;
    camera->fov = GLM_PI_2f;
    for (int face = 0; face < GSO_CUBE_FACES; face++) {
        camera->look_at =
            gso_from_vec3s(glms_vec3_muladds(axis_of(face), far_enough, gso_vec3s(position)));
        camera->up = gso_from_vec3s(up_of(face));
        GSO_TRY(gso_scene_render(work->ctx, work->scene, &work->render));
        GSO_TRY(gso_target_read(work->ctx, work->render.target, work->faces + (size_t)face * count,
                                count * sizeof *work->faces));
    }
    return GSO_OK;
}

static vec4s read_faces(const capture *work, vec3s direction)
{
    int face = 0;
    for (int other = 1; other < GSO_CUBE_FACES; other++) {
        face = glms_vec3_dot(direction, axis_of(other)) > glms_vec3_dot(direction, axis_of(face))
                   ? other
                   : face;
    }
    const int size = work->size;
    const float half = 0.5f * (float)size;
    const vec3s point = glms_vec3_scale(direction, half / glms_vec3_dot(direction, axis_of(face)));
    const float x = half - 0.5f + glms_vec3_dot(point, glms_vec3_cross(axis_of(face), up_of(face)));
    const float y = half - 0.5f - glms_vec3_dot(point, up_of(face));
    vec4s light = GLMS_VEC4_ZERO;
    for (int corner = 0; corner < 4; corner++) {
        const int column = (int)floorf(x) + corner % 2;
        const int row = (int)floorf(y) + corner / 2;
        const float weight = (1.0f - fabsf(x - (float)column)) * (1.0f - fabsf(y - (float)row));
        const gso_half_texel *texel =
            &work->faces[(face * size + gso_clamp_int(row, 0, size - 1)) * size +
                         gso_clamp_int(column, 0, size - 1)];
        for (int channel = 0; channel < 4; channel++) {
            light.raw[channel] += weight * gso_half_to_float(texel->channels[channel]);
        }
    }
    return light;
}

/* The ambient light shows where nothing was drawn. */
static void unfold(const capture *work, const gso_image *panorama)
{
    const float gain = 1.0f / fmaxf(gso_float_or(work->render.exposure, 1.0f), 1e-9f);
    const gso_color ambient = work->render.ambient.value;
    gso_color *pixel = work->panorama;
    for (int row = 0; row < panorama->height; row++) {
        const float down = GLM_PIf * ((float)row + 0.5f) / (float)panorama->height;
        for (int column = 0; column < panorama->width; column++) {
            const float around =
                2.0f * GLM_PIf * (((float)column + 0.5f) / (float)panorama->width - 0.5f);
            const vec4s light = read_faces(
                work, (vec3s){{sinf(down) * cosf(around), cosf(down), sinf(down) * sinf(around)}});
            const float open = 1.0f - light.w;
            *pixel++ =
                (gso_color){light.x * gain + ambient.r * open, light.y * gain + ambient.g * open,
                            light.z * gain + ambient.b * open, 1.0f};
        }
    }
}

static gso_result check(gso_context *ctx, const gso_scene_graph *graph,
                        const gso_render_desc *render, const gso_capture_desc *desc)
{
    if (!GSO_DESC_IS_VALID(render) || !GSO_DESC_IS_VALID(desc) ||
        (desc->resolution != 0 &&
         (desc->resolution < LEAST_RESOLUTION || desc->resolution > MOST_RESOLUTION))) {
        return gso_object_fail(
            ctx, graph, GSO_ERROR_INVALID_ARGUMENT,
            "a capture needs initialised descs, and a resolution from 16 to 1024");
    }
    GSO_TRY(gso_context_check(ctx));
    GSO_TRY(gso_surroundings_check(ctx, graph, render));
    return gso_context_capabilities(ctx)->half_float_targets
               ? GSO_OK
               : gso_object_fail(ctx, graph, GSO_ERROR_UNSUPPORTED,
                                 "a capture needs the half_float_targets capability");
}

static gso_result run(capture *work, const gso_render_desc *render, const gso_capture_desc *desc,
                      gso_environment *environment)
{
    gso_context *ctx = work->ctx;
    gso_scene_graph *graph = NULL;
    GSO_TRY(gso_scene_graph_resolve(ctx, work->scene, &graph));
    GSO_TRY(check(ctx, graph, render, desc));
    gso_render_desc *view = &work->render;
    *view = gso_lighting_of(render, &work->reflections);
    GSO_TRY(gso_surroundings_environment(ctx, view, graph->light_count, &view->environment));
    view->background = view->environment.id ? GSO_BACKGROUND_ENVIRONMENT : GSO_BACKGROUND_COLOR;
    view->samples = gso_samples_of_light(ctx, SAMPLES);
    const int size = work->size = desc->resolution ? desc->resolution : DEFAULT_RESOLUTION;
    view->target = gso_target_create(
        ctx, &(gso_target_desc){size, size, .colors[0].format = GSO_FORMAT_RGBA16F,
                                .alpha_mode = GSO_ALPHA_PREMULTIPLIED, .internal = true});
    GSO_TRY(gso_scene_created(ctx, view->target.id));
    const size_t count = (size_t)size * (size_t)size;
    work->faces =
        gso_allocate(gso_context_allocator(ctx), GSO_CUBE_FACES * count, sizeof *work->faces);
    work->panorama = gso_allocate(gso_context_allocator(ctx), 8 * count, sizeof *work->panorama);
    if (!work->faces || !work->panorama) {
        return gso_scene_out_of_memory(ctx);
    }
    GSO_TRY(draw_faces(work, desc->position));
    const gso_image panorama = {4 * size, 2 * size, GSO_FORMAT_RGBA32F, .pixels = work->panorama};
    unfold(work, &panorama);
    *environment = gso_environment_create(
        ctx, &(gso_environment_desc){.image = &panorama, .label = desc->label});
    return gso_scene_created(ctx, environment->id);
}

gso_environment gso_environment_capture(gso_context *ctx, gso_scene scene,
                                        const gso_render_desc *render, const gso_capture_desc *desc)
{
    capture work = {ctx, scene};
    gso_environment environment = {0};
    run(&work, GSO_DESC_OR_DEFAULTS(render, gso_render_desc),
        GSO_DESC_OR_DEFAULTS(desc, gso_capture_desc), &environment);
    gso_target_destroy(ctx, work.render.target);
    gso_scene_free(ctx, work.faces);
    gso_scene_free(ctx, work.panorama);
    return environment;
}
