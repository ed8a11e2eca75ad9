/* An environment made of the scene: six renders, which are unfolded into a panorama. */
#include "scene/render/indirect/settings.h"
#include "scene/render/indirect/surroundings.h"

#include "base/error.h"
#include "base/memory.h"
#include "scene/assets/cube_faces.h"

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
    gso_half_texel *drawn;
    gso_panorama faces[GSO_CUBE_FACES];
    gso_panorama panorama;
} capture;

/* The ambient light shows where nothing was drawn. */
static void keep_face(const capture *work, const gso_panorama *face)
{
    const float gain = 1.0f / fmaxf(gso_float_or(work->render.exposure, 1.0f), 1e-9f);
    const gso_color ambient = work->render.ambient.value;
    for (int i = 0; i < work->size * work->size; i++) {
        const uint16_t *light = work->drawn[i].channels;
        const float open = 1.0f - gso_half_to_float(light[3]);
        face->pixels[i] = (gso_color){gso_half_to_float(light[0]) * gain + ambient.r * open,
                                      gso_half_to_float(light[1]) * gain + ambient.g * open,
                                      gso_half_to_float(light[2]) * gain + ambient.b * open, 1.0f};
    }
}

static gso_result draw_faces(capture *work, gso_vec3 position)
{
    const size_t count = (size_t)work->size * (size_t)work->size;
    const float far_enough = 1.0f + glms_vec3_max(glms_vec3_abs(gso_vec3s(position)));
    gso_camera *camera = &work->render.camera;
    camera->eye = position;
    camera->fov = GLM_PI_2f;
    for (int face = 0; face < GSO_CUBE_FACES; face++) {
        camera->look_at = gso_from_vec3s(
            glms_vec3_muladds(gso_cube_face_forward(face), far_enough, gso_vec3s(position)));
        camera->up = gso_from_vec3s(gso_cube_face_up(face));
        GSO_TRY(gso_scene_render(work->ctx, work->scene, &work->render));
        GSO_TRY(gso_target_read(work->ctx, work->render.target, work->drawn,
                                count * sizeof *work->drawn));
        GSO_TRY(gso_panorama_allocate(work->ctx, work->size, work->size, &work->faces[face]));
        keep_face(work, &work->faces[face]);
    }
    return GSO_OK;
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
    work->drawn =
        gso_allocate(gso_context_allocator(ctx), (size_t)size * (size_t)size, sizeof *work->drawn);
    if (!work->drawn) {
        return gso_scene_out_of_memory(ctx);
    }
    GSO_TRY(draw_faces(work, desc->position));
    GSO_TRY(gso_cube_faces_unfold(ctx, work->faces, 1, &work->panorama));
    const gso_image panorama = {work->panorama.width, work->panorama.height, GSO_FORMAT_RGBA32F,
                                .pixels = work->panorama.pixels};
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
    gso_scene_free(ctx, work.drawn);
    for (int face = 0; face < GSO_CUBE_FACES; face++) {
        gso_scene_free(ctx, work.faces[face].pixels);
    }
    gso_scene_free(ctx, work.panorama.pixels);
    return environment;
}
