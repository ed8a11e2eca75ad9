#include "viewer.h"

#include "basis_target.h"

#include <ctype.h>
#include <string.h>

#define FADE_SECONDS 0.3

static bool has_ending(const char *path, const char *ending)
{
    const char *extension = strrchr(path, '.');
    while (extension && *ending && tolower((unsigned char)*extension) == *ending) {
        extension++;
        ending++;
    }
    return extension && !*extension && !*ending;
}

bool viewer_open_lut(viewer *app, const char *path)
{
    const gso_lut lut = gso_lut_create(app->ctx, &(gso_lut_desc){.path = path});
    if (lut.id) {
        gso_lut_destroy(app->ctx, app->features.lut);
        app->features.lut = lut;
        app->features.on[LUT] = true;
    }
    return lut.id != 0;
}

bool viewer_open_panorama(viewer *app, const char *path)
{
    const gso_environment environment =
        gso_environment_create(app->ctx, &(gso_environment_desc){.path = path});
    if (environment.id) {
        gso_environment_destroy(app->ctx, app->render.environment);
        app->render.environment = environment;
        app->render.background = GSO_BACKGROUND_ENVIRONMENT;
        app->features.stage.settled = false;
    }
    return environment.id != 0;
}

static bool load_model(const viewer *app, const char *path, exhibit *loaded)
{
    gso_context *ctx = app->ctx;
    const gso_gltf_desc file = {.path = path,
                                .allow_outside_folder = app->allow_outside_folder,
                                .logger = *gso_context_logger(ctx)};
    gso_error error;
    gso_gltf *gltf = gso_gltf_parse(&file, &error);
    if (!gltf) {
        gso_context_fail(ctx, error.code, "%s", error.message);
        return false;
    }
    loaded->model = gso_model_create(ctx, &(gso_model_desc){gltf, .no_texture_copies = true,
                                                            .max_anisotropy = 8,
                                                            .basis_target = basis_target_for(ctx)});
    gso_gltf_free(gltf);
    if (loaded->model.id) {
        loaded->root = gso_model_instantiate(ctx, loaded->model, loaded->scene,
                                             &(gso_instance_desc){.light_shadows = true});
    }
    return loaded->root.id && gso_model_get_info(ctx, loaded->model, &loaded->info) == GSO_OK;
}

bool viewer_open(viewer *app, const char *path)
{
    if (path &&
        (has_ending(path, ".hdr") || has_ending(path, ".exr") || has_ending(path, ".gsoenv"))) {
        return viewer_open_panorama(app, path);
    }
    if (path && has_ending(path, ".cube")) {
        return viewer_open_lut(app, path);
    }
    gso_context *ctx = app->ctx;
    exhibit loaded = {.animation = NONE_CHOSEN, .variant = NONE_CHOSEN, .camera = NONE_CHOSEN};
    loaded.scope = gso_scope_create(ctx, &(gso_scope_desc){.label = path});
    gso_scope_use(ctx, loaded.scope);
    loaded.scene = gso_scene_create(ctx, NULL);
    const bool opened = loaded.scene.id && (!path || load_model(app, path, &loaded));
    gso_scope_use(ctx, (gso_scope){0});
    gso_scope_destroy(ctx, opened ? app->shown.scope : loaded.scope);
    if (opened) {
        app->shown = loaded;
        app->features.stage = (staging){0};
        if (!app->features.exposure_is_chosen) {
            app->features.on[AUTO_EXPOSURE] =
                loaded.info.light_count > 0 && gso_context_capabilities(ctx)->half_float_targets;
        }
        app->paused = false;
        viewer_frame_model(app);
        viewer_next_animation(app);
    }
    return opened;
}

void viewer_frame_model(viewer *app)
{
    gso_bounds bounds = {0};
    gso_target_info window = {0};
    if (app->shown.root.id) {
        gso_node_get_bounds(app->ctx, app->shown.root, &bounds);
    }
    gso_target_get_info(app->ctx, gso_window_target(app->window), &window);
    app->orbit =
        orbit_around(bounds, window.height > 0 ? (float)window.width / (float)window.height : 1.0f);
    app->shown.camera = NONE_CHOSEN;
}

static int next_choice(int choice, int count)
{
    return choice + 1 < count ? choice + 1 : NONE_CHOSEN;
}

void viewer_next_animation(viewer *app)
{
    exhibit *shown = &app->shown;
    if (shown->info.animation_count == 0) {
        return;
    }
    shown->animation = next_choice(shown->animation, shown->info.animation_count);
    gso_play_desc play = {.fade = app->paused ? 0.0 : FADE_SECONDS};
    if (shown->animation != NONE_CHOSEN) {
        play.animation = gso_model_animation(app->ctx, shown->model, shown->animation);
    }
    gso_node_play(app->ctx, shown->root, &play);
}

void viewer_next_variant(viewer *app)
{
    exhibit *shown = &app->shown;
    if (shown->info.variant_count > 0) {
        shown->variant = next_choice(shown->variant, shown->info.variant_count);
        gso_model_set_variant(
            app->ctx, shown->model, shown->root,
            shown->variant == NONE_CHOSEN ? NULL : shown->info.variant_names[shown->variant]);
    }
}

void viewer_next_camera(viewer *app)
{
    app->shown.camera = next_choice(app->shown.camera, app->shown.info.camera_count);
}

static gso_render_desc describe_render(const viewer *app, gso_target target)
{
    const exhibit *shown = &app->shown;
    gso_render_desc render = app->render;
    render.target = target;
    render.camera = orbit_camera(&app->orbit);
    /* A camera from another of the file's scenes is refused, which leaves the orbit's. */
    if (shown->camera != NONE_CHOSEN) {
        gso_model_get_camera(app->ctx, shown->model, shown->root, shown->camera, &render.camera);
    }
    return render;
}

gso_result viewer_update(viewer *app)
{
    const gso_render_desc render = describe_render(app, (gso_target){0});
    gso_scope_use(app->ctx, app->shown.scope);
    const gso_result result =
        features_update(app->ctx, &app->features, app->shown.scene, app->shown.root, &render);
    gso_scope_use(app->ctx, (gso_scope){0});
    return result;
}

bool viewer_is_baking(const viewer *app)
{
    const staging *stage = &app->features.stage;
    return (stage->bounce_light.id && !stage->bake.done) ||
           (app->features.on[REFLECTION_PROBE] && !stage->probe.environment.id);
}

gso_result viewer_draw(const viewer *app, gso_target target, bool still)
{
    const gso_render_desc render = describe_render(app, target);
    return features_draw(app->ctx, &app->features, app->shown.scene, &render, still);
}

gso_result viewer_save(const viewer *app, const char *path)
{
    const gso_window_frame *frame = gso_window_get_frame(app->window);
    const gso_target target =
        gso_target_create(app->ctx, &(gso_target_desc){frame->pixel_width, frame->pixel_height});
    const bool saved = target.id && viewer_draw(app, target, true) == GSO_OK &&
                       gso_target_save(app->ctx, target, path) == GSO_OK;
    gso_target_destroy(app->ctx, target);
    return saved ? GSO_OK : gso_last_error(app->ctx)->code;
}
