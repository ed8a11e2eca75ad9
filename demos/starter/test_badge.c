#include "badge.h"

#include <gesso/headless.h>

#include <stdio.h>

int main(void)
{
    gso_error error;
    gso_context *ctx = gso_headless_create(&(gso_headless_desc){gso_test_device()}, &error);
    if (!ctx) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    const gso_golden_desc golden = {.name = "badge", .tolerance = gso_tolerance_2d()};
    const gso_target badge = draw_badge(ctx);
    const bool passed = badge.id && gso_golden_check_target(ctx, badge, &golden) == GSO_OK;
    if (!passed) {
        fprintf(stderr, "%s\n", gso_last_error(ctx)->message);
    }
    gso_context_destroy(ctx);
    return !passed;
}
