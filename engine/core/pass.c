#include "core/pass.h"

#include "base/numbers.h"
#include "core/context.h"

static int64_t end_of_overlap(int first_start, int first_size, int second_start, int second_size)
{
    const int64_t first = (int64_t)first_start + first_size;
    const int64_t second = (int64_t)second_start + second_size;
    return first < second ? first : second;
}

gso_rect gso_rect_intersect(gso_rect first, gso_rect second)
{
    const int x = gso_max_int(first.x, second.x);
    const int y = gso_max_int(first.y, second.y);
    const int64_t width = end_of_overlap(first.x, first.width, second.x, second.width) - x;
    const int64_t height = end_of_overlap(first.y, first.height, second.y, second.height) - y;
    return width > 0 && height > 0 ? (gso_rect){x, y, (int)width, (int)height} : (gso_rect){0};
}

static gso_result check_desc(gso_context *ctx, const gso_pass_desc *desc)
{
    bool valid = (unsigned)desc->depth.load <= GSO_LOAD_DISCARD &&
                 (unsigned)desc->depth.store <= GSO_STORE_DISCARD;
    for (int slot = 0; slot < GSO_MAX_COLOR_ATTACHMENTS; slot++) {
        valid = valid && (unsigned)desc->colors[slot].load <= GSO_LOAD_DISCARD &&
                (unsigned)desc->colors[slot].store <= GSO_STORE_DISCARD;
    }
    const gso_rect area = desc->area;
    const int most = 1 << 24;
    valid = valid && area.width >= 0 && area.height >= 0 && area.width <= most &&
            area.height <= most && area.y >= -most && area.y <= most;
    return valid ? GSO_OK
                 : gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                                    "pass \"%s\": its area or an action is out of range",
                                    desc->label ? desc->label : "");
}

void gso_pass_await_attachments(gso_context *ctx)
{
    assert(ctx->pass.target);
    for (int index = 0; index < ctx->pass.texture_count; index++) {
        gso_texture_data *texture = ctx->pass.textures[index];
        gso_hazard_await(ctx, &texture->hazard, GSO_CONSUMER_FRAMEBUFFER);
        gso_contents_note_gpu_write(&texture->contents);
    }
}

gso_result gso_pass_begin(gso_context *ctx, const gso_pass_desc *desc)
{
    GSO_TRY(GSO_CHECK_CALL(ctx, desc, "pass"));
    if (ctx->pass.target) {
        return gso_object_fail(ctx, ctx->pass.target, GSO_ERROR_INVALID_STATE,
                               "a pass on it is still open, and passes do not nest");
    }
    GSO_TRY(check_desc(ctx, desc));
    gso_target_data *target = gso_target_get(ctx, desc->target);
    if (!target) {
        return gso_context_failure(ctx);
    }
    const int group_depth = ctx->groups.depth;
    if (desc->label) {
        GSO_TRY(gso_groups_open(ctx, desc->label));
    }
    const gso_rect whole = {0, 0, target->gl.width, target->gl.height};
    gso_open_pass *pass = &ctx->pass;
    *pass = (gso_open_pass){
        .target = gso_object_retain(target),
        .desc = *desc,
        .viewport = gso_rect_is_zero(desc->area) ? whole : desc->area,
        .group_depth_outside = group_depth,
        .group_depth_inside = ctx->groups.depth,
    };
    for (int slot = 0; slot < GSO_GL_ATTACHMENT_SLOTS; slot++) {
        if (target->textures[slot]) {
            pass->textures[pass->texture_count++] = target->textures[slot];
        }
    }
    pass->desc.label = NULL;
    pass->desc.area = gso_rect_intersect(pass->viewport, whole);
    if (pass->desc.area.width > 0) {
        gso_pass_await_attachments(ctx);
        gso_gl_pass_begin(ctx->gl, &target->gl, &pass->desc);
        ctx->stats.passes++;
    }
    return GSO_OK;
}

void gso_pass_close(gso_context *ctx)
{
    gso_target_data *target = ctx->pass.target;
    if (!target) {
        return;
    }
    if (ctx->pass.desc.area.width > 0 && !gso_gl_is_lost(ctx->gl)) {
        gso_pass_await_attachments(ctx); /* resolving and discarding change them too */
        gso_gl_pass_end(ctx->gl, &target->gl, &ctx->pass.desc);
    }
    gso_groups_close(ctx, ctx->pass.group_depth_outside);
    ctx->pass.target = NULL;
    ctx->pass.texture_count = 0;
    gso_object_release(ctx, target);
}

gso_result gso_pass_end(gso_context *ctx)
{
    GSO_TRY(gso_context_check_or_lost(ctx));
    const bool was_open = ctx->pass.target != NULL;
    gso_pass_close(ctx);
    if (gso_gl_is_lost(ctx->gl)) {
        return gso_context_fail_lost(ctx);
    }
    return was_open ? GSO_OK : gso_context_fail(ctx, GSO_ERROR_INVALID_STATE, "no pass is open");
}
