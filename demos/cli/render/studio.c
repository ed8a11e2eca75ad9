#include "studio.h"

#include "basis_target.h"

static bool add_environment(studio *set)
{
    const render_options *options = set->options;
    if (!options->has_sky && !options->environment) {
        return true;
    }
    set->render.environment = gso_environment_create(
        set->ctx,
        &(gso_environment_desc){options->environment,
                                .atmosphere = options->has_sky ? &options->atmosphere : NULL});
    return set->render.environment.id != 0;
}

bool studio_open(studio *set)
{
    static const gso_ambient_occlusion occlusion = {.direction_count = 8, .full_resolution = true};
    static const gso_screen_reflections screen = {.step_count = 96};
    const render_options *options = set->options;
    gso_render_desc *render = &set->render;
    *render = options->render;
    set->effects = options->effects;
    set->reflections = (gso_reflections){.mirror = options->has_mirror ? &options->mirror : NULL,
                                         .screen = options->reflects_screen ? &screen : NULL};
    render->reflections =
        options->has_mirror || options->reflects_screen ? &set->reflections : NULL;
    render->ambient_occlusion = options->has_occlusion ? &occlusion : NULL;
    render->fog = options->fog.density > 0.0f ? &options->fog : NULL;
    return apply_effects(set->ctx, &set->effects, options->frame_rate, render) &&
           add_environment(set);
}

static bool add_model(studio *set, const gso_gltf *gltf)
{
    gso_context *ctx = set->ctx;
    const render_options *options = set->options;
    exhibit *shown = &set->shown;
    shown->model = gso_model_create(ctx, &(gso_model_desc){gltf, .no_texture_copies = true,
                                                           .basis_target = basis_target_for(ctx)});
    shown->scene = shown->model.id ? gso_scene_create(ctx, NULL) : (gso_scene){0};
    shown->root = shown->scene.id
                      ? gso_model_instantiate(ctx, shown->model, shown->scene, &options->instance)
                      : (gso_node){0};
    gso_scene_info info;
    if (!shown->root.id || gso_scene_get_info(ctx, shown->scene, &info) != GSO_OK) {
        return false;
    }
    shown->has_lights = info.light_count > 0;
    return !options->variant ||
           gso_model_set_variant(ctx, shown->model, shown->root, options->variant) == GSO_OK;
}

static bool add_sun(const studio *set)
{
    gso_light sun = gso_atmosphere_sun(set->ctx, &set->options->atmosphere);
    sun.shadows = set->options->instance.light_shadows;
    return gso_node_create(set->ctx, set->shown.scene, &(gso_node_desc){.light = sun}).id != 0;
}

bool studio_show(studio *set, const char *path, const gso_gltf *gltf)
{
    gso_context *ctx = set->ctx;
    exhibit *shown = &set->shown;
    gso_scope_destroy(ctx, shown->scope);
    *shown = (exhibit){path, gso_scope_create(ctx, NULL), .render = set->render};
    if (!shown->scope.id || gso_scope_use(ctx, shown->scope) != GSO_OK) {
        return false;
    }
    for (view_kind view = 0; view < VIEW_COUNT; view++) {
        shown->histories[view] = gso_history_create(ctx, NULL);
        if (!shown->histories[view].id) {
            return false;
        }
    }
    return add_model(set, gltf) && studio_pose(set, set->options->time) &&
           (!set->options->has_sky || add_sun(set));
}

bool studio_pose(const studio *set, double seconds)
{
    const render_options *options = set->options;
    if (options->animation == NOT_CHOSEN) {
        return true;
    }
    const gso_play_desc play = {
        .animation = gso_model_animation(set->ctx, set->shown.model, options->animation),
        .time = seconds,
        .once = options->turntable_frames == 0,
    };
    return play.animation.id && gso_node_play(set->ctx, set->shown.root, &play) == GSO_OK;
}

bool studio_bake(studio *set, gso_camera camera)
{
    gso_render_desc *render = &set->shown.render;
    if (!set->options->has_bounce_light) {
        return true;
    }
    render->camera = camera;
    render->bounce_light = gso_bounce_light_create(set->ctx, NULL);
    return render->bounce_light.id &&
           gso_bounce_light_bake(set->ctx, set->shown.scene, render, 0, NULL) == GSO_OK;
}

bool studio_read_picture(const studio *set, gso_render_desc render, gso_target_desc target,
                         int repeat_count, gso_image *image)
{
    gso_context *ctx = set->ctx;
    target.label = set->shown.path;
    render.target = gso_target_create(ctx, &target);
    bool drawn = render.target.id != 0;
    for (int i = 0; drawn && i <= repeat_count; i++) {
        drawn = gso_scene_render(ctx, set->shown.scene, &render) == GSO_OK;
    }
    drawn = drawn && gso_target_to_image(ctx, render.target, image) == GSO_OK;
    gso_target_destroy(ctx, render.target);
    return drawn;
}

static gso_texture *output_with(gso_format format, gso_data_outputs *outputs)
{
    switch (format) {
    case GSO_FORMAT_R32F:
        return &outputs->depth;
    case GSO_FORMAT_R32UI:
        return &outputs->ids;
    case GSO_FORMAT_RG32F:
        return &outputs->motion;
    default:
        return &outputs->normals;
    }
}

bool studio_read_data(const studio *set, gso_render_desc render, gso_optional_float alpha_cutoff,
                      gso_image_desc desc, gso_image *image)
{
    gso_context *ctx = set->ctx;
    gso_data_outputs outputs = {.alpha_cutoff = alpha_cutoff};
    gso_texture *texture = output_with(desc.format, &outputs);
    *texture = gso_texture_create(ctx, &(gso_texture_desc){.format = desc.format,
                                                           .width = desc.width,
                                                           .height = desc.height,
                                                           .color_space = GSO_COLOR_SPACE_DATA,
                                                           .uninitialized = true});
    render.data_outputs = &outputs;
    /* An image cannot be made with integers, but it can be given them. */
    desc.format = desc.format == GSO_FORMAT_R32UI ? GSO_FORMAT_R32F : desc.format;
    desc.color_space = GSO_COLOR_SPACE_DATA;
    gso_error error;
    if (gso_image_create(&desc, image, &error) != GSO_OK) {
        gso_context_fail(ctx, error.code, "%s", error.message);
    }
    const size_t size = gso_format_size(desc.format, desc.width, desc.height, 1);
    const bool read = texture->id && image->pixels &&
                      gso_scene_render(ctx, set->shown.scene, &render) == GSO_OK &&
                      gso_texture_read(ctx, *texture, image->pixels, size) == GSO_OK;
    gso_texture_destroy(ctx, *texture);
    if (!read) {
        gso_image_free(image);
    }
    return read;
}
