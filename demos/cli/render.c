/* gesso render: a glTF model as a picture, or as the frames of a turntable. */
#include "basis_target.h"
#include "commands.h"
#include "render_options.h"

#include <gesso/gesso.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

#define FULL_TURN 6.28318530717959

enum {
    SETTLING_FRAMES = 31 /* of TAA, before the first picture */
};

typedef struct studio {
    gso_context *ctx;
    const render_options *options;
    gso_scene scene;
    gso_render_desc render;
    gso_reflections reflections;
    render_effects effects;
} studio;

static bool add_model(studio *set, const gso_gltf *gltf)
{
    gso_context *ctx = set->ctx;
    const render_options *options = set->options;
    const gso_model model =
        gso_model_create(ctx, &(gso_model_desc){gltf, .no_texture_copies = true,
                                                .basis_target = basis_target_for(ctx)});
    set->scene = model.id ? gso_scene_create(ctx, NULL) : (gso_scene){0};
    const gso_node root = set->scene.id
                              ? gso_model_instantiate(ctx, model, set->scene, &options->instance)
                              : (gso_node){0};
    if (!root.id ||
        (options->variant && gso_model_set_variant(ctx, model, root, options->variant))) {
        return false;
    }
    if (options->camera != NOT_CHOSEN &&
        gso_model_get_camera(ctx, model, root, options->camera, &set->render.camera)) {
        return false;
    }
    if (options->animation == NOT_CHOSEN) {
        return true;
    }
    const gso_play_desc play = {
        .animation = gso_model_animation(ctx, model, options->animation),
        .time = options->time,
        .once = options->turntable_frames == 0,
    };
    return play.animation.id && gso_node_play(ctx, root, &play) == GSO_OK;
}

static gso_vec3 difference(gso_vec3 to, gso_vec3 from)
{
    return (gso_vec3){to.x - from.x, to.y - from.y, to.z - from.z};
}

/* The smallest box that holds `bounds` and has `center` in its middle. */
static gso_bounds centered_on(gso_bounds bounds, gso_vec3 center)
{
    const gso_vec3 below = difference(center, bounds.min);
    const gso_vec3 above = difference(bounds.max, center);
    const gso_vec3 back = {-fmaxf(below.x, above.x), -fmaxf(below.y, above.y),
                           -fmaxf(below.z, above.z)};
    return (gso_bounds){{center.x + back.x, center.y + back.y, center.z + back.z},
                        difference(center, back)};
}

static gso_camera turned(gso_camera camera, double angle)
{
    const gso_vec3 arm = difference(camera.eye, camera.look_at);
    camera.eye.x = camera.look_at.x + (float)(cos(angle) * arm.x + sin(angle) * arm.z);
    camera.eye.z = camera.look_at.z + (float)(cos(angle) * arm.z - sin(angle) * arm.x);
    return camera;
}

/* Far enough back for every frame of the turntable. */
static gso_camera frame_bounds(const render_options *options, gso_bounds bounds)
{
    const float aspect = (float)options->width / (float)options->height;
    const gso_camera first =
        gso_camera_frame((gso_camera){.fov = options->render.camera.fov}, bounds, aspect);
    gso_camera farthest = first;
    for (int frame = 1; frame < options->turntable_frames; frame++) {
        const double angle = FULL_TURN * frame / options->turntable_frames;
        const gso_camera other =
            turned(gso_camera_frame(turned(first, angle), bounds, aspect), -angle);
        farthest = other.eye.z > farthest.eye.z ? other : farthest;
    }
    return farthest;
}

static bool place_camera(studio *set)
{
    const render_options *options = set->options;
    gso_camera *camera = &set->render.camera;
    gso_scene_info scene;
    if (gso_scene_get_info(set->ctx, set->scene, &scene) != GSO_OK) {
        return false;
    }
    const gso_bounds bounds =
        options->has_target ? centered_on(scene.bounds, camera->look_at) : scene.bounds;
    const gso_camera framing = frame_bounds(options, bounds);
    camera->eye = options->has_eye ? camera->eye : framing.eye;
    camera->look_at = options->has_target ? camera->look_at : framing.look_at;
    return true;
}

static bool add_sky(studio *set)
{
    const gso_atmosphere *air = &set->options->atmosphere;
    gso_light sun = gso_atmosphere_sun(set->ctx, air);
    sun.shadows = set->options->instance.light_shadows;
    set->render.environment =
        gso_environment_create(set->ctx, &(gso_environment_desc){.atmosphere = air});
    return set->render.environment.id &&
           gso_node_create(set->ctx, set->scene, &(gso_node_desc){.light = sun}).id;
}

static bool set_up(studio *set, const gso_gltf *gltf, gso_image_codec codec)
{
    const render_options *options = set->options;
    const gso_target_desc target = {
        .width = options->width,
        .height = options->height,
        .colors[0].format = codec == GSO_CODEC_HDR ? GSO_FORMAT_RGBA16F : GSO_FORMAT_RGBA8,
        .label = options->output,
    };
    set->render.target = gso_target_create(set->ctx, &target);
    if (!set->render.target.id || !add_model(set, gltf) || !place_camera(set) ||
        !apply_effects(set->ctx, &set->effects, options->frame_rate, &set->render)) {
        return false;
    }
    if (options->has_sky) {
        return add_sky(set);
    }
    if (options->environment) {
        set->render.environment =
            gso_environment_create(set->ctx, &(gso_environment_desc){.path = options->environment});
    }
    return !options->environment || set->render.environment.id;
}

/* Comes after everything that gives light, which bounce light is baked from. */
static bool add_indirect_light(studio *set)
{
    static const gso_ambient_occlusion occlusion = {.direction_count = 8, .full_resolution = true};
    static const gso_screen_reflections screen = {.step_count = 96};
    const render_options *options = set->options;
    gso_render_desc *render = &set->render;
    set->reflections = (gso_reflections){.mirror = options->has_mirror ? &options->mirror : NULL,
                                         .screen = options->reflects_screen ? &screen : NULL};
    render->reflections =
        options->has_mirror || options->reflects_screen ? &set->reflections : NULL;
    render->ambient_occlusion = options->has_occlusion ? &occlusion : NULL;
    render->fog = options->fog.density > 0.0f ? &options->fog : NULL;
    if (!options->has_bounce_light || render->view != GSO_VIEW_LIT) {
        return true;
    }
    render->bounce_light = gso_bounce_light_create(set->ctx, NULL);
    return render->bounce_light.id &&
           gso_bounce_light_bake(set->ctx, set->scene, render, 0, NULL) == GSO_OK;
}

static bool save_picture(const studio *set, gso_camera camera, const char *path)
{
    gso_render_desc render = set->render;
    render.camera = camera;
    return gso_scene_render(set->ctx, set->scene, &render) == GSO_OK &&
           gso_target_save(set->ctx, render.target, path) == GSO_OK;
}

static bool save_turntable(const studio *set)
{
    const render_options *options = set->options;
    const char *extension = strrchr(options->output, '.');
    for (int frame = 0; frame < options->turntable_frames; frame++) {
        char path[4096];
        if (snprintf(path, sizeof path, "%.*s-%04d%s", (int)(extension - options->output),
                     options->output, frame, extension) >= (int)sizeof path) {
            gso_context_fail(set->ctx, GSO_ERROR_FILE, "the output's path is too long");
            return false;
        }
        const double angle = FULL_TURN * frame / options->turntable_frames;
        if (!save_picture(set, turned(set->render.camera, angle), path) ||
            gso_scene_advance(set->ctx, set->scene, 1.0 / options->frame_rate) != GSO_OK) {
            return false;
        }
    }
    return true;
}

static bool save_output(const studio *set)
{
    for (int frame = 0; set->effects.antialiasing.temporal && frame < SETTLING_FRAMES; frame++) {
        if (gso_scene_render(set->ctx, set->scene, &set->render) != GSO_OK) {
            return false;
        }
    }
    return set->options->turntable_frames > 0
               ? save_turntable(set)
               : save_picture(set, set->render.camera, set->options->output);
}

int command_render(int argc, char **argv)
{
    arguments line = arguments_begin("gesso render", render_usage, argc, argv);
    const render_options options = read_render_options(&line);
    if (line.finished) {
        return line.status;
    }
    gso_error error;
    gso_image_codec codec;
    gso_gltf *gltf = gso_image_codec_for_path(options.output, &codec, &error) == GSO_OK
                         ? gso_gltf_parse(&options.file, &error)
                         : NULL;
    if (!gltf) {
        return arguments_fail(&line, "%s", error.message);
    }
    studio set = {.ctx = open_context(&line),
                  .options = &options,
                  .render = options.render,
                  .effects = options.effects};
    const bool ready = set.ctx && set_up(&set, gltf, codec) && add_indirect_light(&set);
    gso_gltf_free(gltf);
    if (set.ctx && !(ready && save_output(&set))) {
        arguments_fail(&line, "%s", gso_last_error(set.ctx)->message);
    }
    gso_context_destroy(set.ctx);
    return line.status;
}
