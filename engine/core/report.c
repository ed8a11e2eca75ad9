/* Recording errors and writing to the log. */
#include "core/context.h"

gso_result gso_context_fail(gso_context *ctx, gso_result code, const char *format, ...)
{
    if (!ctx || !format) {
        return code;
    }
    va_list arguments;
    va_start(arguments, format);
    gso_error_set_list(&ctx->error, code, format, arguments);
    va_end(arguments);
    gso_log(&ctx->logger, GSO_LOG_ERROR, "%s", ctx->error.message);
    return code;
}

gso_result gso_object_fail(gso_context *ctx, const void *data, gso_result code, const char *format,
                           ...)
{
    if (!data || !format) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT, "the object or format is NULL");
    }
    gso_error detail;
    va_list arguments;
    va_start(arguments, format);
    gso_error_set_list(&detail, code, format, arguments);
    va_end(arguments);

    const gso_object *object = gso_object_of(data);
    if (object->label[0] == '\0') {
        return gso_context_fail(ctx, code, "%s: %s", object->type->name, detail.message);
    }
    return gso_context_fail(ctx, code, "%s \"%.200s\": %s", object->type->name, object->label,
                            detail.message);
}

gso_result gso_context_fail_lost(gso_context *ctx)
{
    return gso_context_fail(ctx, GSO_ERROR_CONTEXT_LOST,
                            "the GL context is lost; gso_context_restore() rebuilds its objects");
}

gso_result gso_object_outcome(gso_context *ctx, const void *data, gso_result result)
{
    switch (result) {
    case GSO_OK:
        return GSO_OK;
    case GSO_ERROR_CONTEXT_LOST:
        return gso_context_fail_lost(ctx);
    case GSO_ERROR_OUT_OF_MEMORY:
        return gso_object_fail(ctx, data, result, "out of memory");
    default:
        return gso_object_fail(ctx, data, result, "the driver refused it");
    }
}

void gso_context_log(gso_context *ctx, gso_log_level level, const char *format, ...)
{
    if (!ctx || !format) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    gso_log_list(&ctx->logger, level, format, arguments);
    va_end(arguments);
}

const gso_error *gso_last_error(const gso_context *ctx)
{
    static const gso_error no_context = {GSO_ERROR_INVALID_ARGUMENT, "the context is NULL"};
    return ctx ? &ctx->error : &no_context;
}
