#include "view.h"

#include <math.h>

#define HAS(name) self->mix.has[WITH_##name]
#define PICK(name, limit) combination_pick(&self->mix, WITH_##name, limit)

gso_camera view_camera(const view *self, int frame)
{
    const float angle = 0.1f * (float)(PICK(ORTHOGRAPHIC, 17) - 8) + 0.01f * (float)frame;
    const float distance = HAS(CLOSE_UP) ? 1.7f : 3.5f + (float)PICK(GIVEN_PLANES, 3);
    const gso_vec3 eye = {distance * sinf(angle), HAS(CLOSE_UP) ? 0.9f : 2.3f,
                          distance * cosf(angle)};
    gso_camera camera = {
        .eye = gso_vec3_add(self->set->origin, eye),
        .look_at = gso_vec3_add(self->set->origin, (gso_vec3){0, 0.5f, 0}),
        .orthographic_height = HAS(ORTHOGRAPHIC) ? 3.7f : 0,
        .near_plane = HAS(GIVEN_PLANES) || HAS(KEEP_DEPTH) ? 0.5f : 0,
        .far_plane = HAS(GIVEN_PLANES) || HAS(KEEP_DEPTH) ? 20 : 0,
        .layers = SEEN_LAYERS,
    };
    if (HAS(ORTHOGRAPHIC) && (HAS(CLOSE_UP) || HAS(WIDE_GROUND))) {
        camera.near_plane = -9;
    }
    if (HAS(EYE_INSIDE)) {
        const gso_vec3 middle = camera.look_at;
        camera.look_at = gso_vec3_lerp(camera.eye, middle, 1.1f);
        camera.eye = middle;
        camera.near_plane = -9;
    }
    if (!HAS(OWN_MATRICES)) {
        return camera;
    }
    return (gso_camera){
        .view = gso_mat4_look_at(camera.eye, camera.look_at, (gso_vec3){0.1f, 1, 0}),
        .projection = HAS(ORTHOGRAPHIC) ? gso_mat4_orthographic(-3, 2.7f, -2, 1.8f, -9, 20)
                                        : gso_mat4_perspective(0.9f, 1.5f, 0.5f, 20),
        .layers = SEEN_LAYERS,
    };
}

static void describe_picture(view *self)
{
    gso_render_desc *desc = &self->desc;
    desc->background = HAS(KEPT_BACKGROUND)  ? GSO_BACKGROUND_KEEP
                       : HAS(SKY_BACKGROUND) ? GSO_BACKGROUND_ENVIRONMENT
                                             : GSO_BACKGROUND_COLOR;
    desc->background_color = (gso_color){0.3f, 0.4f, 0.6f, HAS(CLEAR_BACKGROUND) ? 0 : 1};
    desc->keep_depth = HAS(KEEP_DEPTH);
    desc->exposure.value = HAS(EXPOSURE) ? 1.7f : 1;
    desc->tone_map = HAS(ACES)  ? GSO_TONE_MAP_ACES
                     : HAS(AGX) ? GSO_TONE_MAP_AGX
                                : GSO_TONE_MAP_DEFAULT;
    desc->view = HAS(NORMAL_VIEW)       ? GSO_VIEW_NORMAL
                 : HAS(BASE_COLOR_VIEW) ? GSO_VIEW_BASE_COLOR
                                        : GSO_VIEW_LIT;
    desc->samples = HAS(SAMPLES) ? 4 : 0;
    desc->render_scale = HAS(RENDER_SCALE) ? (float[]){0.7f, 1.5f, 2}[PICK(RENDER_SCALE, 3)] : 0;
    desc->hdr_buffer = HAS(HDR_BUFFER);
    desc->order_independent = HAS(ORDER_INDEPENDENT);
    desc->no_culling = HAS(NO_CULLING);
    desc->no_instancing = HAS(NO_INSTANCING);
    desc->depth_prepass = HAS(PREPASS) ? GSO_DEPTH_PREPASS_ON : GSO_DEPTH_PREPASS_AUTOMATIC;
    desc->occlusion_culling = HAS(OCCLUSION_CULLING);
    desc->discard_depth = HAS(DISCARD_DEPTH);
}

static void add_light(view *self)
{
    static const gso_sky sky = {0};
    static const gso_atmosphere air = {0};
    gso_context *ctx = self->set->ctx;
    gso_render_desc *desc = &self->desc;
    desc->shadows = (gso_shadow_settings){256, PICK(SHADOWS, 3), .fading = HAS(FADING_SHADOWS)};
    if (HAS(AMBIENT)) {
        desc->ambient.value = (gso_color){0.3f, 0.3f, 0.4f, 1};
    }
    if (HAS(SKY) || HAS(ATMOSPHERE)) {
        const gso_environment_desc around = {.sky = HAS(SKY) ? &sky : NULL,
                                             .atmosphere = HAS(SKY) ? NULL : &air};
        INSIST_ON(ctx, desc->environment, gso_environment_create(ctx, &around));
    }
    if (HAS(BOUNCE_LIGHT)) {
        const gso_bounce_light_desc coarse = {.spacing = 2, .ray_count = 32, .bounce_count = 2};
        INSIST_ON(ctx, desc->bounce_light, gso_bounce_light_create(ctx, &coarse));
        INSIST(ctx, gso_bounce_light_bake(ctx, self->set->scene, desc, 0, NULL));
    }
}

static void add_surroundings(view *self)
{
    static const gso_ambient_occlusion occlusion = {0};
    static const gso_screen_reflections screen = {0};
    gso_context *ctx = self->set->ctx;
    const gso_vec3 origin = self->set->origin;
    if (HAS(PROBE)) {
        const gso_capture_desc capture = {gso_vec3_add(origin, (gso_vec3){0, 1.5f, 1.7f}), 16};
        self->probe.position = capture.position;
        self->probe.box = (gso_bounds){gso_vec3_add(origin, (gso_vec3){-3, -1, -3}),
                                       gso_vec3_add(origin, (gso_vec3){3, 3, 3})};
        INSIST_ON(ctx, self->probe.environment,
                  gso_environment_capture(ctx, self->set->scene, &self->desc, &capture));
    }
    self->mirror = (gso_planar_mirror){origin, .render_scale = PICK(MIRROR, 2) ? 1 : 0.5f};
    self->reflections =
        (gso_reflections){&self->probe, HAS(PROBE) ? 1 : 0, HAS(MIRROR) ? &self->mirror : NULL,
                          HAS(SCREEN_REFLECTIONS) ? &screen : NULL};
    self->fog = (gso_fog){.color = {0.5f, 0.5f, 0.6f},
                          .density = 0.1f,
                          .height_falloff = 0.5f * (float)PICK(FOG, 2),
                          .height = origin.y,
                          .sky_color = PICK(FOG, 3) == 0};
    const bool reflects = HAS(PROBE) || HAS(MIRROR) || HAS(SCREEN_REFLECTIONS);
    self->desc.reflections = reflects ? &self->reflections : NULL;
    self->desc.fog = HAS(FOG) ? &self->fog : NULL;
    self->desc.ambient_occlusion = HAS(OCCLUSION) ? &occlusion : NULL;
}

static void add_post(view *self)
{
    static const gso_bloom bloom = {.strength = {0.3f}};
    static const gso_depth_of_field focus = {.blur = {0.08f}};
    static const gso_auto_exposure metering = {0};
    static const gso_vec3 warmer[] = {{0.1f, 0, 0}, {1, 1, 0.8f}};
    gso_context *ctx = self->set->ctx;
    self->antialiasing =
        (gso_antialiasing){HAS(ALPHA_TO_COVERAGE), HAS(SPECULAR_ANTIALIASING), HAS(TAA), HAS(FXAA),
                           HAS(DITHERING),         HAS(ACCUMULATION) ? 3 : 0};
    self->effects =
        (gso_camera_effects){HAS(BLOOM) ? &bloom : NULL, HAS(DEPTH_OF_FIELD) ? &focus : NULL,
                             HAS(AUTO_EXPOSURE) ? &metering : NULL};
    if (HAS(LUT)) {
        const gso_lut_desc lut = {.entries = warmer, .size = 2};
        INSIST_ON(ctx, self->effects.lut, gso_lut_create(ctx, &lut));
    }
    if (HAS(HISTORY)) {
        INSIST_ON(ctx, self->desc.history, gso_history_create(ctx, NULL));
    }
    self->outlines[0] = (gso_outline){self->set->actors, 2, {{1, 0.6f, 0, 1}}};
    self->outlines[1] = (gso_outline){self->set->actors + 2, 1, {{0, 1, 1, 0.7f}}, 3, true};
    self->desc.outlines = self->outlines;
    self->desc.outline_count = HAS(OUTLINES) ? 2 : 0;
    self->desc.antialiasing = &self->antialiasing;
    self->desc.effects = &self->effects;
}

void view_build(view *self, const stage *set, const combination *mix)
{
    *self = (view){set, *mix};
    INSIST(set->ctx, stage_pose(set, 0));
    self->desc.camera = view_camera(self, 0);
    describe_picture(self);
    add_light(self);
    add_surroundings(self);
    add_post(self);
    view_add_own_draws(self);
    self->hud = overlay_build(set, mix);
}
