/* The render test of docs/tutorial.md. */
#include "game.h"

#include <gesso/headless.h>

#include <stdio.h>

int main(void)
{
    const gso_headless_desc desc = {.device = gso_test_device(),
                                    .context.logger = gso_logger_stderr()};
    gso_error error;
    gso_context *ctx = gso_headless_create(&desc, &error);
    if (!ctx) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    game_start(ctx);
    for (int frame = 0; frame < 66; frame++) {
        game_update((controls){.right = -0.4f, .forward = 0.3f}, 1.0f / 60);
    }
    const gso_target target =
        gso_target_create(ctx, &(gso_target_desc){.width = 960, .height = 540});
    game_draw(target);

    const gso_golden_desc golden = {.name = "first_ring", .tolerance = gso_tolerance_3d()};
    gso_golden_check_target(ctx, target, &golden);
    const bool passed = gso_last_error(ctx)->code == GSO_OK;
    gso_context_destroy(ctx);
    return passed ? 0 : 1;
}
