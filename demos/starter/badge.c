#include "badge.h"

gso_target draw_badge(gso_context *ctx)
{
    const gso_target target = gso_target_create(ctx, &(gso_target_desc){128, 128});
    if (!target.id || gso_canvas_begin(ctx, &(gso_canvas_desc){target}) != GSO_OK) {
        return (gso_target){0};
    }
    gso_canvas_rectangle(ctx, &(gso_rectangle){.box = {8, 8, 112, 112},
                                               .radius = 24,
                                               .color = GSO_GIVEN_COLOR(0.1f, 0.2f, 0.4f, 1)});
    gso_canvas_circle(ctx, &(gso_circle){.center = {64, 64},
                                         .radius = 32,
                                         .color = GSO_GIVEN_COLOR(1, 0.6f, 0.2f, 1)});
    return gso_canvas_end(ctx) == GSO_OK ? target : (gso_target){0};
}
