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
                 (unsigned)desc->depth.store <= GSO_STORE_DISCARD &&
                 gso_is_zeroed(desc->reserved_flags, sizeof desc->reserved_flags);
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

static uint64_t sum_revisions(const gso_open_pass *pass)
{
    uint64_t sum = 0;
    for (int index = 0; index < pass->texture_count; index++) {
        sum += pass->textures[index]->contents.revision;
    }
    return sum;
}

void gso_pass_note_first_draw(gso_context *ctx)
{
    gso_open_pass *pass = &ctx->pass;
    pass->has_drawn = true;
    /* What a kernel or a copy has written since the pass began must stay. */
    if (sum_revisions(pass) == pass->revisions_at_start) {
        gso_gl_pass_discard_loads(ctx->gl, &pass->target->gl, &pass->desc);
    }
}

static bool has_gl_pass(const gso_context *ctx)
{
    return ctx->pass.target && ctx->pass.desc.area.width > 0 && !gso_gl_is_lost(ctx->gl);
}

/* Every draw aims at its own target, so a pass can wait as it is. */
static void interrupt(gso_context *ctx)
{
    if (has_gl_pass(ctx)) {
        gso_gl_return_draw_buffers(ctx->gl, &ctx->pass.target->gl);
    }
    ctx->interrupted_pass = ctx->pass;
    ctx->interrupted_pass.has_drawn = true; /* the other may draw into the same target */
}

static void resume(gso_context *ctx)
{
    ctx->pass = ctx->interrupted_pass;
    ctx->interrupted_pass.target = NULL;
    ctx->interrupted_pass.texture_count = 0;
    if (has_gl_pass(ctx)) {
        gso_gl_borrow_draw_buffers(ctx->gl, &ctx->pass.target->gl);
    }
}

/* As a compute shader cannot store to it either, a kernel is refused under both lowerings. */
static gso_result check_interruption(gso_context *ctx, const gso_target_data *target)
{
    for (int slot = 0; slot < GSO_GL_ATTACHMENT_SLOTS; slot++) {
        if (gso_pass_draws_into(&ctx->pass, target->textures[slot])) {
            return gso_object_fail(ctx, target->textures[slot], GSO_ERROR_INVALID_STATE,
                                   "it is an output while the open pass draws into it");
        }
    }
    return GSO_OK;
}

gso_result gso_pass_begin(gso_context *ctx, const gso_pass_desc *desc)
{
    GSO_TRY(GSO_CHECK_CALL(ctx, desc, "pass"));
    if (ctx->pass.target && (!desc->interrupts || ctx->interrupted_pass.target)) {
        return gso_object_fail(ctx, ctx->pass.target, GSO_ERROR_INVALID_STATE,
                               "a pass on it is still open, and passes do not nest");
    }
    GSO_TRY(check_desc(ctx, desc));
    gso_target_data *target = gso_target_get(ctx, desc->target);
    if (!target) {
        return gso_context_failure(ctx);
    }
    GSO_TRY(check_interruption(ctx, target));
    const int group_depth = ctx->groups.depth;
    if (desc->label) {
        GSO_TRY(gso_groups_open(ctx, desc->label));
    }
    if (ctx->pass.target) {
        interrupt(ctx);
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
        pass->revisions_at_start = sum_revisions(pass);
        ctx->stats.passes++;
    }
    return GSO_OK;
}

static void close_innermost(gso_context *ctx)
{
    gso_target_data *target = ctx->pass.target;
    if (has_gl_pass(ctx)) {
        gso_pass_await_attachments(ctx); /* resolving and discarding change them too */
        gso_gl_pass_end(ctx->gl, &target->gl, &ctx->pass.desc);
    }
    gso_groups_close(ctx, ctx->pass.group_depth_outside);
    ctx->pass.target = NULL;
    ctx->pass.texture_count = 0;
    gso_object_release(ctx, target);
    if (ctx->interrupted_pass.target) {
        resume(ctx);
    }
}

void gso_pass_close(gso_context *ctx)
{
    while (ctx->pass.target) {
        close_innermost(ctx);
    }
}

gso_result gso_pass_end(gso_context *ctx)
{
    GSO_TRY(gso_context_check_or_lost(ctx));
    const bool was_open = ctx->pass.target != NULL;
    if (was_open) {
        close_innermost(ctx);
    }
    if (gso_gl_is_lost(ctx->gl)) {
        return gso_context_fail_lost(ctx);
    }
    return was_open ? GSO_OK : gso_context_fail(ctx, GSO_ERROR_INVALID_STATE, "no pass is open");
}
