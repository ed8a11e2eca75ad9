/* Copying the depth or the colour of any target into a texture. */
#include "core/context.h"
#include "core/target.h"

static const char *name_of(int slot)
{
    return slot == GSO_GL_DEPTH_SLOT ? "depth" : "colour";
}

static gso_result check_source(gso_context *ctx, const gso_target_data *target, int slot,
                               gso_rect area)
{
    if (slot == GSO_GL_DEPTH_SLOT && ctx->pass.target) {
        return gso_object_fail(ctx, target, GSO_ERROR_INVALID_STATE,
                               "its depth cannot be copied while a pass is open");
    }
    if (target->gl.attachments[slot].format == GSO_FORMAT_DEFAULT) {
        return gso_object_fail(ctx, target, GSO_ERROR_INVALID_ARGUMENT, "it has no %s to copy",
                               name_of(slot));
    }
    if (slot == GSO_GL_DEPTH_SLOT && target->gl.foreign_depth) {
        return gso_object_fail(ctx, target, GSO_ERROR_UNSUPPORTED,
                               "the host's depth is in none of Gesso's formats, and a copy cannot "
                               "convert");
    }
    if (slot != GSO_GL_DEPTH_SLOT && target->gl.unresolvable) {
        return gso_object_fail(ctx, target, GSO_ERROR_UNSUPPORTED,
                               "the host's colour is multisampled and packed, such as RGB565, and "
                               "OpenGL ES cannot convert it in a copy");
    }
    if (area.width < 0 || area.height < 0) {
        return gso_object_fail(ctx, target, GSO_ERROR_INVALID_ARGUMENT,
                               "an area of %dx%d is out of range", area.width, area.height);
    }
    return GSO_OK;
}

static gso_result check_destination(gso_context *ctx, const gso_texture_data *texture,
                                    const gso_target_data *target, int slot)
{
    const gso_gl_texture *shape = &texture->gl;
    const gso_format format = target->gl.attachments[slot].format;
    if (shape->kind == GSO_TEXTURE_2D && shape->format == format &&
        shape->width == target->gl.width && shape->height == target->gl.height) {
        return GSO_OK;
    }
    return gso_object_fail(ctx, texture, GSO_ERROR_INVALID_ARGUMENT,
                           "the %s of \"%s\" needs a 2D texture of %dx%d %s, and this is "
                           "%dx%dx%d %s",
                           name_of(slot), gso_object_label(target), target->gl.width,
                           target->gl.height, gso_format_describe(format)->name, shape->width,
                           shape->height, shape->depth, gso_format_describe(shape->format)->name);
}

static gso_result copy_color(gso_context *ctx, gso_texture_data *texture,
                             const gso_target_data *target, gso_rect area)
{
    if (target->textures[0]) {
        gso_hazard_await(ctx, &target->textures[0]->hazard, GSO_CONSUMER_FRAMEBUFFER);
    }
    gso_hazard_await(ctx, &texture->hazard, GSO_CONSUMER_FRAMEBUFFER);
    return gso_object_outcome(ctx, target,
                              gso_gl_copy_color(ctx->gl, &texture->gl, &target->gl, area));
}

static gso_result copy_slot(gso_context *ctx, gso_texture destination, gso_target source, int slot,
                            gso_rect area)
{
    GSO_TRY(gso_context_check(ctx));
    gso_texture_data *texture = gso_texture_get(ctx, destination);
    const gso_target_data *target = texture ? gso_target_get(ctx, source) : NULL;
    if (!target) {
        return gso_context_failure(ctx);
    }
    GSO_TRY(check_source(ctx, target, slot, area));
    const gso_rect whole = {0, 0, target->gl.width, target->gl.height};
    if (whole.width == 0 || whole.height == 0) {
        return GSO_OK; /* a minimised window */
    }
    GSO_TRY(check_destination(ctx, texture, target, slot));
    area = gso_rect_is_zero(area) ? whole : gso_rect_intersect(area, whole);
    if (area.width == 0 || texture == target->textures[slot]) {
        return GSO_OK;
    }
    if (slot == GSO_GL_DEPTH_SLOT) {
        gso_gl_copy_depth(ctx->gl, &texture->gl, &target->gl, area);
    } else {
        GSO_TRY(copy_color(ctx, texture, target, area));
    }
    gso_contents_note_gpu_write(&texture->contents);
    return GSO_OK;
}

gso_result gso_target_copy_depth(gso_context *ctx, gso_texture destination, gso_target source,
                                 gso_rect area)
{
    return copy_slot(ctx, destination, source, GSO_GL_DEPTH_SLOT, area);
}

gso_result gso_target_copy_color(gso_context *ctx, gso_texture destination, gso_target source,
                                 gso_rect area)
{
    return copy_slot(ctx, destination, source, 0, area);
}
