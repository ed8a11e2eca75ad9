/* Depth of field. A copy of the light is reduced until the widest circle of confusion is a few
 * texels, and each texel then gathers every other whose circle reaches it, with no noise. What is
 * in front of the focus goes to a layer of its own, which is laid over the rest. */
#include "scene/render/post/stages.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"

#define SENSOR_HEIGHT 0.024f

enum {
    WIDEST_RADIUS = 12 /* in reduced texels, as in shaders/scene/post/focus_fields.glsl */
};

static const gso_utility measuring = {"scene focus", "#include <gesso/scene/post/confusion.frag>",
                                      .outputs = {{"circle", GSO_FORMAT_R16F}}};
static const gso_utility reduction = {
    "scene focus", "#include <gesso/scene/post/focus_reduce.frag>",
    .outputs = {{"reduced", GSO_FORMAT_RGBA16F}, {"circle", GSO_FORMAT_RG16F}}};
static const gso_utility tiling = {"scene focus", "#include <gesso/scene/post/focus_tiles.frag>",
                                   .outputs = {{"widest", GSO_FORMAT_RGBA16F}}};
static const gso_utility gathering = {"scene focus",
                                      "#include <gesso/scene/post/focus_gather.frag>",
                                      .outputs = {{"far_field", GSO_FORMAT_RGBA16F},
                                                  {"near_field", GSO_FORMAT_RGBA16F},
                                                  {"near_cover", GSO_FORMAT_R16F}}};

typedef struct lens {
    float focus;
    float radius; /* in pixels, of a point at infinity */
    int reduction;
} lens;

static float default_focus(const gso_render_job *job)
{
    const gso_camera *camera = &job->desc->camera;
    const float distance = glms_vec3_distance(gso_vec3s(camera->look_at), gso_vec3s(camera->eye));
    const bool aimed =
        distance > 0.0f && !camera->node.id && gso_is_zeroed(&camera->view, sizeof camera->view);
    return aimed ? distance : 0.5f * (job->camera.depths.nearest + job->camera.depths.farthest);
}

/* By the thin lens equation. */
static float blur_of_aperture(const gso_camera_view *camera, float f_number, float focus)
{
    const float focal_length = 0.5f * SENSOR_HEIGHT * fabsf(camera->projection.m11);
    const float blur = focal_length * focal_length /
                       (f_number * fmaxf(focus - focal_length, 1e-6f) * SENSOR_HEIGHT);
    return fminf(blur, GSO_MOST_BLUR);
}

static lens lens_of(const gso_render_job *job)
{
    const gso_depth_of_field *settings = job->plan.post.depth_of_field;
    const float focus =
        settings->focus_distance > 0.0f ? settings->focus_distance : default_focus(job);
    const float blur = settings->f_number > 0.0f
                           ? blur_of_aperture(&job->camera, settings->f_number, focus)
                           : gso_float_or(settings->blur, 0.03f);
    const float radius = 0.5f * blur * (float)job->plan.buffer.height;
    return (lens){focus, radius, gso_max_int((int)ceilf(2.0f * radius / WIDEST_RADIUS), 1)};
}

static gso_result measure_circles(gso_post_frame *frame, lens own)
{
    const gso_render_job *job = frame->job;
    gso_pool_target_key key = gso_post_key(job, 1);
    key.colors[0] = GSO_FORMAT_R16F;
    gso_post_bindings bindings = {
        {gso_bind_range("gso_post_view_block", frame->view, GSO_ACCESS_READ),
         gso_post_bind("gso_scene_depth", job->buffer.depth),
         gso_bind_vec2("lens", own.focus, own.radius),
         gso_bind_int("mixes_edges", job->plan.buffer.samples > 1)},
        4};
    gso_layers_bind_unmapped(frame, &bindings);
    gso_pooled_target circles;
    GSO_TRY(gso_post_run(job, gso_post_variant(&measuring, 0), key, &bindings, &circles));
    frame->circles = circles.colors[0];
    return GSO_OK;
}

gso_result gso_focus_blur(gso_post_frame *frame)
{
    const gso_render_job *job = frame->job;
    const lens own = lens_of(job);
    const int factor = own.reduction;
    GSO_TRY(measure_circles(frame, own));

    gso_pool_target_key key = gso_post_key(job, factor);
    key.colors[1] = GSO_FORMAT_RG16F;
    gso_post_bindings bindings = {{gso_post_bind("light", frame->light),
                                   gso_post_bind("circles", frame->circles),
                                   gso_bind_int("reduction", factor)},
                                  3};
    gso_pooled_target reduced;
    GSO_TRY(gso_post_run(job, gso_post_variant(&reduction, 0), key, &bindings, &reduced));
    GSO_TRY(gso_temporal_steady(frame, GSO_MEMORY_FOCUS, factor, &reduced.colors[0]));
    frame->confusion = reduced.colors[1];

    bindings = (gso_post_bindings){{gso_post_bind("confusion", frame->confusion)}, 1};
    gso_pooled_target tiles;
    GSO_TRY(gso_post_run(job, gso_post_variant(&tiling, 0),
                         gso_post_key(job, factor * WIDEST_RADIUS), &bindings, &tiles));

    gso_post_add(&bindings, gso_post_bind("tiles", tiles.colors[0]));
    gso_post_add(&bindings, gso_post_bind("light", reduced.colors[0]));
    key.colors[1] = key.colors[0];
    key.colors[2] = GSO_FORMAT_R16F;
    return gso_post_run(job, gso_post_variant(&gathering, 0), key, &bindings, &frame->blurred);
}

void gso_focus_bind(const gso_post_frame *frame, gso_post_bindings *bindings)
{
    gso_post_add(bindings, gso_bind_float("reduction", (float)lens_of(frame->job).reduction));
    gso_post_add(bindings, gso_post_bind("circles", frame->circles));
    gso_post_add(bindings, gso_post_bind("far_field", frame->blurred.colors[0]));
    gso_post_add(bindings, gso_post_bind("near_field", frame->blurred.colors[1]));
    gso_post_add(bindings, gso_post_bind("near_cover", frame->blurred.colors[2]));
    gso_post_add(bindings, gso_post_bind("confusion", frame->confusion));
}

void gso_focus_list_utilities(gso_utility_list *list)
{
    gso_utility_list_add(list, gso_post_variant(&measuring, 0));
    gso_utility_list_add(list, gso_post_variant(&reduction, 0));
    gso_utility_list_add(list, gso_post_variant(&tiling, 0));
    gso_utility_list_add(list, gso_post_variant(&gathering, 0));
}
