#include "scene/render/plan.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/srgb.h"
#include "scene/render/indirect/settings.h"

#include <gesso/capabilities.h>

#define LARGEST_RENDER_SCALE 8.0f

enum {
    SMALLEST_SHADOW_MAP = 16
};

gso_color gso_output_color(gso_color color, gso_encoding encoding)
{
    if (encoding != GSO_ENCODE_IN_SHADER) {
        color = (gso_color){gso_srgb_decode(color.r), gso_srgb_decode(color.g),
                            gso_srgb_decode(color.b), color.a};
    }
    return (gso_color){color.r * color.a, color.g * color.a, color.b * color.a, color.a};
}

static const char *fault_of_desc(const gso_render_desc *desc)
{
    const gso_color ambient = desc->ambient.value;
    const float amounts[] = {
        ambient.r,
        ambient.g,
        ambient.b,
        desc->environment_intensity.value,
        desc->exposure.value,
        desc->render_scale,
        desc->lod_scale,
        desc->background_blur,
        desc->shadows.distance,
        desc->shadows.bias.value,
    };
    for (int i = 0; i < GSO_COUNT(amounts); i++) {
        if (!gso_is_amount(amounts[i])) {
            return "a light, exposure, scale, blur or shadow setting is negative or not finite";
        }
    }
    if (!isfinite(desc->environment_rotation) ||
        !gso_all_finite(&desc->background_color, sizeof desc->background_color)) {
        return "environment_rotation or background_color is not finite";
    }
    if ((unsigned)desc->background > GSO_BACKGROUND_KEEP ||
        (unsigned)desc->view > GSO_VIEW_NORMAL || (unsigned)desc->tone_map > GSO_TONE_MAP_AGX ||
        (unsigned)desc->depth_prepass > GSO_DEPTH_PREPASS_ON) {
        return "its background, view, tone_map or depth_prepass is not one of the constants";
    }
    if (desc->custom_draws && !GSO_DESC_IS_VALID(desc->custom_draws)) {
        return "custom_draws is not initialised";
    }
    if (!GSO_DESC_IS_VALID(&desc->shadows) ||
        (unsigned)desc->shadows.cascade_count > GSO_MAX_CASCADES ||
        (desc->shadows.resolution != 0 && desc->shadows.resolution < SMALLEST_SHADOW_MAP)) {
        return "shadows need 1 to 4 cascades, and a resolution of 16 or more";
    }
    if ((unsigned)desc->shadows.max_lamps > GSO_MAX_SHADOWED_LAMPS ||
        !gso_is_zeroed(desc->shadows.reserved_flags, sizeof desc->shadows.reserved_flags)) {
        return "shadows.max_lamps is not from 0 to 64, or the settings are not initialised";
    }
    return desc->samples < 0 || desc->render_scale > LARGEST_RENDER_SCALE
               ? "samples is negative, or render_scale is past 8"
               : NULL;
}

gso_result gso_render_desc_check(gso_context *ctx, const gso_scene_graph *graph,
                                 const gso_render_desc *desc)
{
    const char *fault = fault_of_desc(desc);
    return fault ? gso_object_fail(ctx, graph, GSO_ERROR_INVALID_ARGUMENT, "in a render, %s", fault)
                 : GSO_OK;
}

static gso_result choose_area(gso_context *ctx, const gso_scene_graph *graph,
                              const gso_target_info *target, gso_rect *area)
{
    if (gso_is_zeroed(area, sizeof *area) || target->width == 0 || target->height == 0) {
        *area = (gso_rect){0, 0, target->width, target->height};
    } else if (area->x < 0 || area->y < 0 || area->width < 0 || area->height < 0 ||
               area->width > target->width - area->x || area->height > target->height - area->y) {
        return gso_object_fail(ctx, graph, GSO_ERROR_INVALID_ARGUMENT,
                               "the area %dx%d+%d+%d is not within the target's %dx%d", area->width,
                               area->height, area->x, area->y, target->width, target->height);
    }
    return GSO_OK;
}

static gso_output_features output_for(const gso_render_desc *desc, const gso_target_info *target)
{
    const gso_format_info *format = gso_format_describe(target->color_formats[0]);
    gso_output_features output = {.view = (uint8_t)desc->view, .tone_map = (uint8_t)desc->tone_map};
    if (desc->tone_map == GSO_TONE_MAP_DEFAULT) {
        output.tone_map =
            format->channel_type == GSO_CHANNEL_FLOAT ? GSO_TONE_MAP_NONE : GSO_TONE_MAP_NEUTRAL;
    }
    if (format->srgb) {
        output.encoding = GSO_ENCODE_IN_TARGET;
    } else if (target->color_space == GSO_COLOR_SPACE_SRGB) {
        output.encoding = GSO_ENCODE_IN_SHADER;
    }
    return output;
}

static unsigned buffer_needs(int samples)
{
    return GSO_FORMAT_CAN_FILTER | GSO_FORMAT_CAN_RENDER | GSO_FORMAT_CAN_BLEND |
           (samples > 1 ? GSO_FORMAT_CAN_MULTISAMPLE : 0);
}

static gso_format buffer_format(const gso_context *ctx, const gso_target_info *target, int samples)
{
    const gso_format_info *format = gso_format_describe(target->color_formats[0]);
    if (format->channel_count == 4 &&
        gso_format_supports(ctx, target->color_formats[0], buffer_needs(samples))) {
        return target->color_formats[0];
    }
    return format->channel_type == GSO_CHANNEL_FLOAT ? GSO_FORMAT_RGBA16F : GSO_FORMAT_RGBA8;
}

static int scaled_size(int size, float scale)
{
    return scale > 0.0f ? gso_max_int((int)lroundf((float)size * scale), 1) : size;
}

static gso_result plan_buffer(gso_context *ctx, const gso_scene_graph *graph,
                              const gso_render_desc *desc, gso_render_plan *plan)
{
    const gso_capabilities *device = gso_context_capabilities(ctx);
    const gso_target_info *target = &plan->target;
    const bool has_depth = target->depth_format != GSO_FORMAT_DEFAULT;
    const int own_samples = gso_max_int(target->samples, 1);
    const int samples =
        desc->samples ? gso_clamp_int(device->max_samples, 1, desc->samples) : own_samples;
    const gso_post_settings *post = &plan->post;
    plan->tone_maps_last =
        (desc->hdr_buffer || desc->order_independent || gso_post_needs_light(post)) &&
        desc->view == GSO_VIEW_LIT;
    plan->copies_depth = has_depth && (desc->keep_depth || !desc->discard_depth);
    const bool halves = plan->tone_maps_last || post->dither;
    plan->buffer = (gso_pool_target_key){
        .width = scaled_size(plan->area.width, desc->render_scale),
        .height = scaled_size(plan->area.height, desc->render_scale),
        .samples = samples,
        .colors = {halves ? GSO_FORMAT_RGBA16F : buffer_format(ctx, target, samples)},
        .level_count = 1,
        .depth = GSO_FORMAT_DEPTH24,
        .sampled_depth =
            plan->copies_depth || gso_post_needs_depth(post) || desc->outline_count > 0,
    };
    if (desc->order_independent && plan->tone_maps_last) {
        plan->buffer.colors[1] = GSO_FORMAT_RGBA16F;
        plan->buffer.colors[2] = GSO_FORMAT_R16F;
    }
    plan->buffered = !has_depth || desc->outline_count > 0 || samples != own_samples ||
                     plan->tone_maps_last || gso_post_needs_buffer(post) ||
                     plan->buffer.width != plan->area.width ||
                     plan->buffer.height != plan->area.height;
    if (desc->keep_depth && !has_depth) {
        return gso_object_fail(ctx, graph, GSO_ERROR_INVALID_ARGUMENT,
                               "keep_depth needs a target with depth");
    }
    if (plan->tone_maps_last && !device->half_float_targets) {
        return gso_object_fail(ctx, graph, GSO_ERROR_UNSUPPORTED,
                               "hdr_buffer needs the half_float_targets capability");
    }
    const bool see_through =
        desc->background == GSO_BACKGROUND_COLOR && desc->background_color.a < 1.0f;
    if (target->alpha_mode == GSO_ALPHA_STRAIGHT && see_through &&
        (plan->buffered || !desc->keep_depth)) {
        plan->buffered = true;
        plan->target_output.straight = true;
    }
    plan->upside_down = plan->buffered && samples > 1;
    if (gso_surroundings_features(desc) & GSO_READS_SCREEN_MAP) {
        gso_render_plan_share_depth(desc, plan);
    }
    return GSO_OK;
}

/* Of the picture's settings only the history counts, for levels of detail and motion. */
static gso_result plan_data_only(gso_context *ctx, const gso_scene_graph *graph,
                                 const gso_render_desc *desc, gso_render_plan *plan)
{
    plan->data_only = true;
    plan->target = (gso_target_info){plan->data.width, plan->data.height};
    GSO_TRY(gso_post_settings_read(ctx, graph, &(gso_render_desc){.history = desc->history},
                                   &plan->target, &plan->post));
    GSO_TRY(choose_area(ctx, graph, &plan->target, &plan->area));
    plan->buffer = (gso_pool_target_key){plan->area.width, plan->area.height, 1};
    return GSO_OK;
}

gso_result gso_render_plan_create(gso_context *ctx, const gso_scene_graph *graph,
                                  const gso_render_desc *desc, gso_render_plan *plan)
{
    *plan = (gso_render_plan){.area = desc->area};
    const gso_target_info *target = &plan->target;
    const gso_data_settings *data = &plan->data;
    GSO_TRY(
        gso_data_settings_read(ctx, graph, desc->data_outputs, desc->history.id != 0, &plan->data));
    if (data->kinds && !desc->target.id) {
        return plan_data_only(ctx, graph, desc, plan);
    }
    GSO_TRY(gso_target_get_info(ctx, desc->target, &plan->target));
    if (data->kinds && target->width > 0 && target->height > 0 &&
        (data->width != target->width || data->height != target->height)) {
        return gso_object_fail(ctx, graph, GSO_ERROR_INVALID_ARGUMENT,
                               "in a render, its data_outputs are %dx%d, and its target %dx%d",
                               data->width, data->height, target->width, target->height);
    }
    if (target->color_count != 1 ||
        gso_format_describe(target->color_formats[0])->channel_type > GSO_CHANNEL_FLOAT) {
        return gso_object_fail(ctx, graph, GSO_ERROR_INVALID_ARGUMENT,
                               "in a render, its target needs one colour attachment, of a format "
                               "that is not an integer one");
    }
    plan->target_output = output_for(desc, target);
    GSO_TRY(gso_post_settings_read(ctx, graph, desc, target, &plan->post));
    GSO_TRY(choose_area(ctx, graph, target, &plan->area));
    const bool empty = plan->area.width == 0 || plan->area.height == 0;
    return empty ? GSO_OK : plan_buffer(ctx, graph, desc, plan);
}

bool gso_render_plan_outputs_light(const gso_render_plan *plan)
{
    return plan->target_output.tone_map == GSO_TONE_MAP_NONE &&
           gso_format_describe(plan->target.color_formats[0])->channel_type == GSO_CHANNEL_FLOAT;
}

void gso_render_plan_add_glass(const gso_context *ctx, gso_render_plan *plan)
{
    const bool floats =
        gso_format_supports(ctx, GSO_FORMAT_RGBA16F, buffer_needs(plan->buffer.samples));
    plan->upside_down |= !plan->buffered && plan->buffer.samples > 1 && plan->target.bottom_up;
    plan->buffered = true;
    plan->copies_light = true;
    plan->buffer.colors[1] = floats ? GSO_FORMAT_RGBA16F : GSO_FORMAT_RGBA8_SRGB;
}

void gso_render_plan_share_depth(const gso_render_desc *desc, gso_render_plan *plan)
{
    plan->shares_depth = plan->buffered && plan->buffer.samples == 1 && !desc->keep_depth;
    plan->buffer.sampled_depth |= plan->shares_depth;
}

void gso_render_plan_backdrop_only(const gso_context *ctx, gso_render_plan *plan)
{
    plan->buffer.samples = 1;
    plan->buffer.sampled_depth = false;
    plan->light_only = true;
    plan->computed = false; /* it would take kernels of its own, which a preparation leaves out */
    gso_render_plan_add_glass(ctx, plan);
}
