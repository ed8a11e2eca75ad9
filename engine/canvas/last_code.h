/* What a call of the canvas, its paths or its text returns when a step of it has failed. */
#ifndef GESSO_CANVAS_LAST_CODE_H
#define GESSO_CANVAS_LAST_CODE_H

#include <gesso/context.h>

/* The code of the error that was just set, for a context that may be NULL. */
static inline gso_result gso_canvas_last_code(gso_context *ctx)
{
    return ctx ? gso_last_error(ctx)->code : GSO_ERROR_INVALID_ARGUMENT;
}

#endif
