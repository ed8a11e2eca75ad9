/* From a target's desc to its attachments: checking those given, and creating the rest. */
#include "core/context.h"
#include "core/target.h"

static bool is_empty(const gso_attachment *attachment)
{
    return attachment->texture.id == 0 && attachment->format == GSO_FORMAT_DEFAULT;
}

/* Lists the attachments by slot, and counts the colour ones. */
static gso_result list_attachments(gso_context *ctx, gso_target_data *target,
                                   const gso_target_desc *desc, gso_attachment *wanted)
{
    int count = 0;
    for (; count < GSO_MAX_COLOR_ATTACHMENTS && !is_empty(&desc->colors[count]); count++) {
        wanted[count] = desc->colors[count];
    }
    wanted[GSO_GL_DEPTH_SLOT] = desc->depth;
    if (desc->depth_only && (count > 0 || is_empty(&desc->depth))) {
        return gso_object_fail(ctx, target, GSO_ERROR_INVALID_ARGUMENT,
                               "depth_only needs a depth attachment and no colour");
    }
    if (count == 0 && !desc->depth_only) {
        wanted[count++].format = GSO_FORMAT_RGBA8;
    }
    if (count > ctx->capabilities->max_color_attachments) {
        return gso_object_fail(ctx, target, GSO_ERROR_LIMIT,
                               "%d colour attachments pass the limit of %d", count,
                               ctx->capabilities->max_color_attachments);
    }
    target->gl.color_count = count;
    return GSO_OK;
}

static gso_result check_format(gso_context *ctx, const gso_target_data *target, int slot,
                               gso_format format)
{
    const gso_format_info *info = gso_format_describe(format);
    const bool is_depth = info && info->channel_type == GSO_CHANNEL_DEPTH;
    if (!info || info->compressed || is_depth != (slot == GSO_GL_DEPTH_SLOT)) {
        return gso_object_fail(ctx, target, GSO_ERROR_INVALID_ARGUMENT,
                               "%s is no format for a %s attachment", info ? info->name : "that",
                               slot == GSO_GL_DEPTH_SLOT ? "depth" : "colour");
    }
    if (!gso_format_supports(ctx, format, GSO_FORMAT_CAN_RENDER)) {
        const bool half = info->block_size == 2 * info->channel_count;
        const char *capability = half ? "half_float_targets" : "float_targets";
        return gso_object_fail(ctx, target, GSO_ERROR_UNSUPPORTED,
                               "drawing to %s needs %s, which profile %s lacks on this driver",
                               info->name,
                               info->channel_type == GSO_CHANNEL_FLOAT ? capability : "that format",
                               gso_profile_name(ctx->capabilities->profile));
    }
    if (target->gl.samples > 1 && !gso_format_supports(ctx, format, GSO_FORMAT_CAN_MULTISAMPLE)) {
        return gso_object_fail(ctx, target, GSO_ERROR_UNSUPPORTED,
                               "%s cannot be multisampled on this driver", info->name);
    }
    return GSO_OK;
}

/* Takes over `handle`, an internal one. */
static void hold(gso_context *ctx, gso_target_data *target, int slot, gso_texture handle,
                 const gso_attachment *place)
{
    gso_texture_data *texture = gso_object_retain(gso_texture_get(ctx, handle));
    target->handles[slot].id = gso_object_lend(ctx, handle.id);
    target->textures[slot] = texture;
    target->gl.attachments[slot] = (gso_gl_attachment){
        .format = texture->gl.format,
        .texture = &texture->gl,
        .level = place->level,
        .layer = place->layer,
    };
}

static gso_result attach_given(gso_context *ctx, gso_target_data *target, int slot,
                               const gso_attachment *attachment)
{
    const gso_texture_data *texture = gso_texture_get(ctx, attachment->texture);
    if (!texture) {
        return gso_context_failure(ctx);
    }
    GSO_TRY(check_format(ctx, target, slot, texture->gl.format));
    const gso_texture_region layer = {.level = attachment->level, .z = attachment->layer};
    gso_transfer place;
    GSO_TRY(gso_transfer_resolve(ctx, texture, &layer, "attachment", &place));
    gso_gl_framebuffer *framebuffer = &target->gl;
    framebuffer->width = framebuffer->width ? framebuffer->width : place.region.width;
    framebuffer->height = framebuffer->height ? framebuffer->height : place.region.height;
    if (framebuffer->width != place.region.width || framebuffer->height != place.region.height) {
        return gso_object_fail(ctx, target, GSO_ERROR_INVALID_ARGUMENT,
                               "it is %dx%d, and texture \"%s\" is %dx%d at level %d",
                               framebuffer->width, framebuffer->height, gso_object_label(texture),
                               place.region.width, place.region.height, attachment->level);
    }
    const gso_texture handle = gso_texture_share(ctx, attachment->texture);
    if (!handle.id) {
        return gso_context_failure(ctx);
    }
    hold(ctx, target, slot, handle, attachment);
    return GSO_OK;
}

static gso_result attach_new(gso_context *ctx, gso_target_data *target, int slot, gso_format format,
                             const gso_target_desc *desc)
{
    GSO_TRY(check_format(ctx, target, slot, format));
    if (slot == GSO_GL_DEPTH_SLOT) {
        target->gl.attachments[slot].format = format;
        return GSO_OK;
    }
    const gso_texture handle = gso_texture_create(
        ctx, &(gso_texture_desc){
                 .format = format,
                 .width = target->gl.width,
                 .height = target->gl.height,
                 .color_space = desc->color_space,
                 .alpha_mode = desc->alpha_mode ? desc->alpha_mode : GSO_ALPHA_PREMULTIPLIED,
                 .uninitialized = true, /* the target clears it, which is faster on some drivers */
                 .label = desc->label,
                 .internal = true,
             });
    if (!handle.id) {
        return gso_context_failure(ctx);
    }
    hold(ctx, target, slot, handle, &(gso_attachment){0});
    target->textures[slot]->bottom_up = target->gl.bottom_up;
    target->owned_slots |= 1U << slot;
    return GSO_OK;
}

static gso_result check_size(gso_context *ctx, const gso_target_data *target)
{
    const gso_gl_framebuffer *framebuffer = &target->gl;
    const int limit = ctx->capabilities->max_texture_size;
    if (framebuffer->width <= 0 || framebuffer->height <= 0) {
        return gso_object_fail(ctx, target, GSO_ERROR_INVALID_ARGUMENT,
                               "its size of %dx%d must be positive", framebuffer->width,
                               framebuffer->height);
    }
    if (framebuffer->width > limit || framebuffer->height > limit) {
        return gso_object_fail(ctx, target, GSO_ERROR_LIMIT,
                               "its size of %dx%d passes the limit of %d", framebuffer->width,
                               framebuffer->height, limit);
    }
    return GSO_OK;
}

static gso_result take_orientation(gso_context *ctx, gso_target_data *target)
{
    const gso_texture_data *first = NULL;
    for (int slot = 0; slot < GSO_GL_ATTACHMENT_SLOTS; slot++) {
        const gso_texture_data *texture = target->textures[slot];
        first = first ? first : texture;
        if (texture && texture->bottom_up != first->bottom_up) {
            return gso_object_fail(ctx, target, GSO_ERROR_INVALID_ARGUMENT,
                                   "some of its textures are bottom up and some are not");
        }
    }
    target->gl.bottom_up = first && first->bottom_up;
    return GSO_OK;
}

gso_result gso_target_attach(gso_context *ctx, gso_target_data *target, const gso_target_desc *desc)
{
    gso_attachment wanted[GSO_GL_ATTACHMENT_SLOTS] = {0};
    GSO_TRY(list_attachments(ctx, target, desc, wanted));
    for (int slot = 0; slot < GSO_GL_ATTACHMENT_SLOTS; slot++) {
        if (wanted[slot].texture.id) {
            GSO_TRY(attach_given(ctx, target, slot, &wanted[slot]));
        }
    }
    GSO_TRY(check_size(ctx, target));
    GSO_TRY(take_orientation(ctx, target));
    for (int slot = 0; slot < GSO_GL_ATTACHMENT_SLOTS; slot++) {
        if (!wanted[slot].texture.id && wanted[slot].format) {
            GSO_TRY(attach_new(ctx, target, slot, wanted[slot].format, desc));
        }
    }
    return GSO_OK;
}
