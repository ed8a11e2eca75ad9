#include "badge.h"

#include <gesso/headless.h>

#include <stdio.h>

int main(void)
{
    gso_error error;
    gso_context *ctx = gso_headless_create(&(gso_headless_desc){0}, &error);
    if (!ctx) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    const gso_target badge = draw_badge(ctx);
    const bool saved = badge.id && gso_target_save(ctx, badge, "badge.png") == GSO_OK;
    puts(saved ? "Saved badge.png" : gso_last_error(ctx)->message);
    gso_context_destroy(ctx);
    return !saved;
}
