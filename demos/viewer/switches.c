#include "switches.h"

#include <math.h>

enum {
    BAKE_STEPS_IN_FRAME = 48,
    STILL_SAMPLES = 16
};

#define SUN_SIZE 0.05f
#define LAMP_SIZE 0.03f /* as a share of the model's */

const char *const feature_names[FEATURE_COUNT] = {
    "point-shadows",
    "soft-shadows",
    "ambient-occlusion",
    "bounce-light",
    "probe",
    "mirror",
    "reflections",
    "fog",
    "sky",
    "taa",
    "fxaa",
    "alpha-to-coverage",
    "specular-antialiasing",
    "dither",
    "bloom",
    "depth-of-field",
    "auto-exposure",
    "agx",
    "lut",
};

const char feature_keys[FEATURE_COUNT] = {'1', '2', '3', '4', '5', '6', '7', '8', '9', 'T',
                                          'X', 'O', 'P', 'N', 'G', 'D', 'E', 'Y', 'L'};

void features_switch(features *set, feature which)
{
    set->on[which] = !set->on[which];
    set->exposure_is_chosen |= which == AUTO_EXPOSURE;
    set->stage.settled &=
        which > SKY || which == AMBIENT_OCCLUSION || which == SCREEN_REFLECTIONS || which == FOG;
}

static float size_of(const gso_bounds *bounds)
{
    const float size = fmaxf(fmaxf(bounds->max.x - bounds->min.x, bounds->max.y - bounds->min.y),
                             bounds->max.z - bounds->min.z);
    return size > 0.0f ? size : 1.0f;
}

/* The node after one among `root` and its descendants, or the null node. */
static gso_node next_node(gso_context *ctx, gso_node root, gso_node node)
{
    gso_node_info info = {0};
    gso_node_get_info(ctx, node, &info);
    if (info.first_child.id) {
        return info.first_child;
    }
    while (node.id != root.id && !info.next_sibling.id) {
        node = info.parent;
        gso_node_get_info(ctx, node, &info);
    }
    return node.id != root.id ? info.next_sibling : (gso_node){0};
}

static void set_lights(gso_context *ctx, const features *set, gso_node root)
{
    for (gso_node node = root; node.id; node = next_node(ctx, root, node)) {
        gso_node_info info = {0};
        gso_node_get_info(ctx, node, &info);
        gso_light *light = &info.light;
        if (light->type != GSO_LIGHT_NONE) {
            const float size = light->type == GSO_LIGHT_DIRECTIONAL
                                   ? SUN_SIZE
                                   : LAMP_SIZE * size_of(&set->stage.model_bounds);
            light->shadows = light->type != GSO_LIGHT_POINT || set->on[POINT_SHADOWS];
            light->size = set->on[SOFT_SHADOWS] ? size : 0.0f;
            gso_node_set_light(ctx, node, light);
        }
    }
}

static gso_node add_floor(gso_context *ctx, gso_scene scene, const gso_bounds *model)
{
    const gso_material_desc polished = {
        .base_color = {{0.3f, 0.3f, 0.3f, 1.0f}}, .metallic = 0.5f, .roughness = {0.1f}};
    const gso_node_desc floor = {
        .mesh = gso_mesh_create_shape(
            ctx, &(gso_mesh_shape_desc){GSO_MESH_PLANE, .size.x = 4.0f * size_of(model)}),
        .material = gso_material_create(ctx, &polished),
        .position = {0.5f * (model->min.x + model->max.x), model->min.y,
                     0.5f * (model->min.z + model->max.z)},
    };
    const gso_node node = gso_node_create(ctx, scene, &floor);
    gso_mesh_destroy(ctx, floor.mesh);
    gso_material_destroy(ctx, floor.material);
    return node;
}

/* Whatever was baked or captured in the old light is thrown away. */
static bool settle(gso_context *ctx, features *set, gso_scene scene, gso_node model)
{
    staging *stage = &set->stage;
    gso_node_destroy(ctx, stage->floor);
    gso_node_destroy(ctx, stage->sun);
    gso_environment_destroy(ctx, stage->sky);
    gso_history_destroy(ctx, stage->history);
    gso_bounce_light_destroy(ctx, stage->bounce_light);
    gso_environment_destroy(ctx, stage->probe.environment);
    gso_scene_info info = {0};
    gso_scene_get_info(ctx, scene, &info);
    *stage = (staging){true, info.bounds, .history = gso_history_create(ctx, NULL)};
    if (set->on[MIRROR]) {
        stage->floor = add_floor(ctx, scene, &stage->model_bounds);
    }
    if (set->on[SKY]) {
        stage->sky = gso_environment_create(
            ctx, &(gso_environment_desc){.atmosphere = &(gso_atmosphere){0}});
        stage->sun =
            gso_node_create(ctx, scene, &(gso_node_desc){.light = gso_atmosphere_sun(ctx, NULL)});
    }
    if (set->on[BOUNCE_LIGHT]) {
        stage->bounce_light = gso_bounce_light_create(ctx, NULL);
    }
    set_lights(ctx, set, model);
    set_lights(ctx, set, stage->sun);
    return stage->history.id && (!set->on[MIRROR] || stage->floor.id) &&
           (!set->on[SKY] || (stage->sky.id && stage->sun.id)) &&
           (!set->on[BOUNCE_LIGHT] || stage->bounce_light.id);
}

static gso_render_desc with_light(const staging *stage, gso_render_desc render)
{
    render.environment = stage->sky.id ? stage->sky : render.environment;
    render.background = stage->sky.id ? GSO_BACKGROUND_ENVIRONMENT : render.background;
    render.bounce_light = stage->bounce_light;
    return render;
}

/* From the eye, with a box that holds the eye and the model. */
static bool capture_probe(gso_context *ctx, staging *stage, gso_scene scene,
                          const gso_render_desc *render)
{
    const gso_vec3 eye = render->camera.eye;
    const gso_bounds *model = &stage->model_bounds;
    const float margin = 0.01f * size_of(model);
    stage->probe = (gso_reflection_probe){
        gso_environment_capture(ctx, scene, render, &(gso_capture_desc){eye}),
        eye,
        {{fminf(model->min.x, eye.x) - margin, fminf(model->min.y, eye.y) - margin,
          fminf(model->min.z, eye.z) - margin},
         {fmaxf(model->max.x, eye.x) + margin, fmaxf(model->max.y, eye.y) + margin,
          fmaxf(model->max.z, eye.z) + margin}},
    };
    return stage->probe.environment.id != 0;
}

gso_result features_update(gso_context *ctx, features *set, gso_scene scene, gso_node model,
                           const gso_render_desc *render)
{
    staging *stage = &set->stage;
    if (!stage->settled && !settle(ctx, set, scene, model)) {
        return gso_last_error(ctx)->code;
    }
    const gso_render_desc lit = with_light(stage, *render);
    if (stage->bounce_light.id && !stage->bake.done) {
        return gso_bounce_light_bake(ctx, scene, &lit, BAKE_STEPS_IN_FRAME, &stage->bake);
    }
    if (set->on[REFLECTION_PROBE] && !stage->probe.environment.id &&
        !capture_probe(ctx, stage, scene, &lit)) {
        return gso_last_error(ctx)->code;
    }
    return GSO_OK;
}

gso_result features_draw(gso_context *ctx, const features *set, gso_scene scene,
                         const gso_render_desc *render, bool still)
{
    const bool *on = set->on;
    const staging *stage = &set->stage;
    const float size = size_of(&stage->model_bounds);
    const gso_fog fog = {{0.6f, 0.65f, 0.7f}, 0.3f / size, .sky_color = true};
    const gso_planar_mirror mirror = {.point.y = stage->model_bounds.min.y,
                                      .tolerance = 1e-3f * size};
    const gso_reflections reflections = {
        &stage->probe, stage->probe.environment.id != 0, on[MIRROR] ? &mirror : NULL,
        on[SCREEN_REFLECTIONS] ? &(gso_screen_reflections){0} : NULL};
    const gso_antialiasing antialiasing = {
        .alpha_to_coverage = on[ALPHA_TO_COVERAGE],
        .specular = on[SPECULAR_ANTIALIASING],
        .temporal = on[TAA] && !still,
        .fxaa = on[FXAA],
        .dither = on[DITHER],
        .accumulated_samples = on[TAA] && still ? STILL_SAMPLES : 0,
    };
    const gso_camera_effects effects = {
        .bloom = on[BLOOM] ? &(gso_bloom){0} : NULL,
        .depth_of_field = on[DEPTH_OF_FIELD] ? &(gso_depth_of_field){0} : NULL,
        .auto_exposure = on[AUTO_EXPOSURE] ? &(gso_auto_exposure){0} : NULL,
        .lut = on[LUT] ? set->lut : (gso_lut){0},
    };
    gso_render_desc desc = with_light(stage, *render);
    desc.fog = on[FOG] ? &fog : NULL;
    desc.ambient_occlusion = on[AMBIENT_OCCLUSION] ? &(gso_ambient_occlusion){0} : NULL;
    desc.reflections = &reflections;
    desc.antialiasing = &antialiasing;
    desc.effects = &effects;
    desc.history = still ? (gso_history){0} : stage->history;
    desc.samples = on[TAA] || on[FXAA] ? 1 : desc.samples;
    desc.tone_map = on[AGX] ? GSO_TONE_MAP_AGX : desc.tone_map;
    return gso_scene_render(ctx, scene, &desc);
}
