#include "canvas/pixel_grid.h"

#include <assert.h>

/* About how many pixels lie between the points that can be a batch's anchor. */
#define ANCHOR_SPACING 64.0

static_assert(sizeof(gso_view_grid) == 3 * sizeof(float[4]), "placing.glsl has three vec4");

static gso_vec2 find_anchor(const gso_fine_affine *view, gso_vec2 pixel_size)
{
    const gso_affine axes = view->rounded;
    const double determinant = (double)axes.a * axes.d - (double)axes.b * axes.c;
    const double x = 0.5 * pixel_size.x - view->x_shift.x - view->y_shift.x;
    const double y = 0.5 * pixel_size.y - view->x_shift.y - view->y_shift.y;
    const double zoom = fabsf(axes.a) + fabsf(axes.b) + fabsf(axes.c) + fabsf(axes.d);
    const double spacing = exp2(logb(2.0 * ANCHOR_SPACING / zoom));
    return (gso_vec2){(float)(spacing * round((axes.d * x - axes.c * y) / determinant / spacing)),
                      (float)(spacing * round((axes.a * y - axes.b * x) / determinant / spacing))};
}

gso_view_grid gso_view_grid_of(const gso_fine_affine *view, gso_vec2 pixel_size)
{
    const gso_vec2 anchor = find_anchor(view, pixel_size);
    if (!isfinite(anchor.x) || !isfinite(anchor.y)) {
        return (gso_view_grid){.density = 0.0f};
    }
    gso_view_grid grid = {.anchor = anchor, .density = gso_grid_density(pixel_size)};
    const gso_xy x_part = gso_grid_x_part(view, anchor.x, 0.0);
    const gso_xy y_part = gso_grid_y_part(view, anchor.y, 0.0);
    const double parts[] = {x_part.x, x_part.y, y_part.x, y_part.y};
    double steps[4];
    for (int index = 0; index < 4; index++) {
        steps[index] = round(parts[index] * grid.density);
        grid.remainders[index] = (float)(parts[index] * grid.density - steps[index]);
    }
    grid.landing = (gso_vec2){(float)((steps[0] + steps[2]) / grid.density),
                              (float)((steps[1] + steps[3]) / grid.density)};
    return grid;
}
