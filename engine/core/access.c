/* The check before all GPU work, and yielding to a host's own GL calls. */
#include "core/context.h"

gso_result gso_context_make_current(gso_context *ctx)
{
    if (ctx->hooks.make_current(ctx->hooks.user)) {
        return GSO_OK;
    }
    return gso_context_fail(ctx, GSO_ERROR_PLATFORM,
                            "the GL context cannot be made current; if another thread used it "
                            "last, that thread must call gso_context_release()");
}

gso_result gso_context_check(gso_context *ctx)
{
    if (!ctx) {
        return GSO_ERROR_INVALID_ARGUMENT;
    }
    if (gso_gl_is_lost(ctx->gl)) {
        return gso_context_fail_lost(ctx);
    }
    if (!gso_context_is_guest(ctx)) {
        GSO_TRY(gso_context_make_current(ctx));
    } else if (!ctx->entered) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_STATE,
                                "in a host's context, work goes between gso_context_enter() and "
                                "gso_context_leave()");
    }
    gso_gl_prepare_state(ctx->gl);
    return GSO_OK;
}

gso_result gso_context_check_or_lost(gso_context *ctx)
{
    return ctx && gso_gl_is_lost(ctx->gl) ? GSO_OK : gso_context_check(ctx);
}

gso_result gso_context_check_call(gso_context *ctx, bool desc_is_valid, const char *what)
{
    if (!desc_is_valid) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                                "%s: the desc is NULL, or its reserved space is not zero", what);
    }
    return gso_context_check(ctx);
}

gso_result gso_context_yield(gso_context *ctx)
{
    GSO_TRY(gso_context_check(ctx));
    gso_hazards_settle(ctx);
    gso_gl_forget_state(ctx->gl);
    return GSO_OK;
}
