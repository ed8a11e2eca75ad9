/* Who has the GL context: entering it, leaving it, and giving it up to another thread. */
#include "core/context.h"

void gso_context_begin_visit(gso_context *ctx, bool save_host_state)
{
    ctx->entered = true;
    if (gso_context_is_guest(ctx)) {
        gso_gl_clear_errors(ctx->gl);
        gso_gl_forget_state(ctx->gl);
        if (save_host_state) {
            gso_gl_save_host_state(ctx->gl);
        }
    }
    gso_gl_prepare_state(ctx->gl);
}

void gso_context_end_visit(gso_context *ctx)
{
    assert(!ctx->pass.target);
    ctx->entered = false;
    if (!gso_gl_is_lost(ctx->gl)) {
        gso_hazards_settle(ctx);
        gso_gl_restore_host_state(ctx->gl);
    }
    if (ctx->hooks.restore_current) {
        ctx->hooks.restore_current(ctx->hooks.user);
    }
}

static gso_result reach_gl_context(gso_context *ctx)
{
    if (!gso_gl_is_lost(ctx->gl) && !gso_context_is_guest(ctx)) {
        GSO_TRY(gso_context_make_current(ctx));
    }
    if (gso_gl_detect_loss(ctx->gl)) {
        return gso_context_fail_lost(ctx);
    }
    const char *obstacle = gso_context_is_guest(ctx) ? gso_gl_find_host_obstacle(ctx->gl) : NULL;
    if (obstacle) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_STATE, "cannot enter: %s", obstacle);
    }
    return GSO_OK;
}

gso_result gso_context_enter(gso_context *ctx)
{
    if (!ctx || ctx->entered) {
        return gso_context_fail(ctx, ctx ? GSO_ERROR_INVALID_STATE : GSO_ERROR_INVALID_ARGUMENT,
                                "the context is already entered: enter and leave do not nest");
    }
    const gso_context_hooks *hooks = &ctx->hooks;
    if (hooks->remember_current) {
        hooks->remember_current(hooks->user);
    }
    const gso_result result = reach_gl_context(ctx);
    if (result == GSO_OK) {
        gso_context_begin_visit(ctx, !ctx->host_resets_state);
    } else if (hooks->restore_current) {
        hooks->restore_current(hooks->user);
    }
    return result;
}

gso_result gso_context_leave(gso_context *ctx)
{
    if (!ctx || !ctx->entered) {
        return gso_context_fail(ctx, ctx ? GSO_ERROR_INVALID_STATE : GSO_ERROR_INVALID_ARGUMENT,
                                "gso_context_leave() was called without gso_context_enter()");
    }
    GSO_TRY(gso_context_check_or_lost(ctx));
    const bool pass_was_open = ctx->pass.target != NULL;
    gso_pass_close(ctx);
    const bool group_was_open = ctx->groups.depth > 0;
    gso_groups_close(ctx, 0);
    gso_context_end_visit(ctx);
    if (gso_gl_is_lost(ctx->gl)) {
        return gso_context_fail_lost(ctx);
    }
    if (pass_was_open || group_was_open) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_STATE, "leaving ended a %s that was open",
                                pass_was_open ? "pass" : "group");
    }
    return GSO_OK;
}

gso_result gso_context_release(gso_context *ctx)
{
    if (!ctx) {
        return GSO_ERROR_INVALID_ARGUMENT;
    }
    if (!ctx->hooks.release || ctx->entered) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_STATE, "cannot release the context: %s",
                                ctx->entered ? "it is entered" : "the host makes it current");
    }
    ctx->hooks.release(ctx->hooks.user);
    return GSO_OK;
}
