#include "kit/steady_play.h"

#include <gesso/extension.h>

static void end_steady_play(gso_context *ctx, void *data)
{
    (void)ctx;
    *(bool *)data = false;
}

static const gso_object_type steady_play_type = {"steady play", sizeof(bool),
                                                 .trim = end_steady_play};

gso_result gso_steady_play_begin(gso_context *ctx)
{
    bool *has_begun = gso_object_singleton(ctx, &steady_play_type);
    if (!has_begun) {
        return GSO_ERROR_OUT_OF_MEMORY;
    }
    *has_begun = true;
    return GSO_OK;
}

bool gso_steady_play_has_begun(gso_context *ctx)
{
    const bool *has_begun = gso_object_singleton(ctx, &steady_play_type);
    return has_begun && *has_begun;
}
