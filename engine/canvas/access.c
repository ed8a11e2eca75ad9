/* What every call starts and ends with: finding the canvas, and keeping its first failure. */
#include "canvas/canvas.h"

#include "base/error.h"

#include <gesso/context.h>

gso_canvas *gso_canvas_get(gso_context *ctx)
{
    return ctx ? gso_object_singleton(ctx, &gso_canvas_type) : NULL;
}

gso_canvas *gso_canvas_get_open(gso_context *ctx)
{
    gso_canvas *canvas = gso_canvas_get(ctx);
    if (canvas && canvas->mode == GSO_CANVAS_CLOSED) {
        gso_context_fail(ctx, GSO_ERROR_INVALID_STATE,
                         "canvas: none is open; call gso_canvas_begin() first");
        return NULL;
    }
    return canvas;
}

gso_result gso_canvas_note(gso_canvas *canvas, gso_result result)
{
    if (result != GSO_OK && canvas->failure.code == GSO_OK) {
        canvas->failure = *gso_last_error(canvas->ctx);
    }
    return result;
}

gso_result gso_canvas_refuse(gso_canvas *canvas, gso_result code, const char *format, ...)
{
    gso_error cause;
    va_list arguments;
    va_start(arguments, format);
    gso_error_set_list(&cause, code, format, arguments);
    va_end(arguments);
    gso_context_fail(canvas->ctx, code, "canvas: %s", cause.message);
    gso_canvas_note(canvas, code);
    return code;
}

gso_result gso_canvas_refuse_in_batch(gso_canvas *canvas, const char *what)
{
    if (canvas->mode == GSO_CANVAS_RECORDING) {
        return gso_canvas_refuse(canvas, GSO_ERROR_INVALID_STATE,
                                 "%s cannot be recorded in a batch", what);
    }
    return GSO_OK;
}

gso_vec2 gso_canvas_size(gso_context *ctx)
{
    const gso_canvas *canvas = gso_canvas_get(ctx);
    if (!canvas || canvas->mode != GSO_CANVAS_DRAWING) {
        return (gso_vec2){0.0f, 0.0f};
    }
    return canvas->size;
}
