#include "gauges.h"

#include <math.h>
#include <stdio.h>

#define DIAL_RADIUS 33.0f

static gso_vec2 around(gso_vec2 center, float radius, float turns)
{
    return (gso_vec2){center.x + radius * sinf(turns * TURN),
                      center.y - radius * cosf(turns * TURN)};
}

void draw_stars(const screen_look *look, gso_vec2 first_center, float radius, float rating)
{
    const float pitch = 2.3f * radius;
    const gso_path stars = look_new_shape(look);
    for (int star = 0; star < 5; star++) {
        const gso_vec2 center = {first_center.x + pitch * (float)star, first_center.y};
        gso_vec2 points[10];
        for (int index = 0; index < 10; index++) {
            points[index] = around(center, index % 2 ? 0.46f * radius : radius, (float)index / 10);
        }
        gso_path_add_polyline(look->ctx, stars, points, 10, true);
    }
    const gso_gradient_stop stops[] = {
        {0, EMBER}, {rating / 5, GOLD}, {rating / 5, faded(MUTED, 0.3f)}};
    const float left = first_center.x - pitch / 2;
    gso_canvas_fill(look->ctx, stars,
                    &(gso_paint){.kind = GSO_PAINT_LINEAR,
                                 .from = {left, 0},
                                 .to = {left + 5 * pitch, 0},
                                 .stops = stops,
                                 .stop_count = 3});
}

void draw_bar(const screen_look *look, gso_box box, float share, gso_color color)
{
    gso_canvas_rectangle(look->ctx, &(gso_rectangle){box, box.height, .color.value = WELL});
    box.width *= share;
    gso_canvas_blurred_rectangle(
        look->ctx, &(gso_blurred_rectangle){box, box.height, 5, {faded(color, 0.45f)}});
    const gso_gradient rise = {GSO_GRADIENT_LINEAR,
                               {box.x, 0},
                               {box.x + box.width, 0},
                               .stops = {{0, faded(color, 0.45f)}, {1, color}}};
    gso_canvas_rectangle(look->ctx, &(gso_rectangle){box, box.height, .gradient = rise});
}

static void draw_wait(const screen_look *look, gso_vec2 center, float share, float seconds)
{
    gso_context *ctx = look->ctx;
    const gso_path pie = look_new_shape(look);
    gso_path_move_to(ctx, pie, center.x, center.y);
    gso_path_arc(ctx, pie, center, DIAL_RADIUS - 3, (share - 0.25f) * TURN, (1 - share) * TURN);
    gso_canvas_fill(ctx, pie, &(gso_paint){{faded(WELL, 0.78f)}});
    char left[16];
    snprintf(left, sizeof left, "%.1f", (double)((1 - share) * seconds));
    gso_canvas_text(ctx, &(gso_text_desc){left, .font = look->bold, .size = 20, .position = center,
                                          .pivot = {0.5f, 0.5f}, .outline = {2, {WELL}}});
}

void draw_cooldown(const screen_look *look, gso_vec2 center, icon_name icon, gso_color color,
                   float share, float seconds)
{
    gso_context *ctx = look->ctx;
    const gso_gradient glow = {GSO_GRADIENT_RADIAL, center, .radius = DIAL_RADIUS,
                               .stops = {{0, faded(color, 0.4f)}, {1, WELL}}};
    gso_canvas_circle(ctx, &(gso_circle){center, DIAL_RADIUS, .gradient = glow});
    draw_icon(look, icon, center, 40, color);
    if (share < 1) {
        draw_wait(look, center, share, seconds);
    }
    const gso_path rim = look_new_shape(look);
    gso_path_arc(ctx, rim, center, DIAL_RADIUS, -0.25f * TURN, share * TURN);
    const gso_gradient_stop stops[] = {{0, faded(color, share < 1 ? 0.15f : 1)}, {1, color}};
    gso_canvas_stroke(ctx, rim, &(gso_stroke){.width.value = 3.5f},
                      &(gso_paint){.kind = GSO_PAINT_CONIC,
                                   .from = center,
                                   .angle = -0.25f * TURN,
                                   .sweep = share * TURN,
                                   .stops = stops,
                                   .stop_count = 2});
}

static void draw_grid(const screen_look *look, gso_box box)
{
    const gso_path grid = look_new_shape(look);
    for (int row = 0; row <= 3; row++) {
        const float y = floorf(box.y + box.height * (float)row / 3) + 0.5f;
        gso_path_move_to(look->ctx, grid, box.x, y);
        gso_path_line_to(look->ctx, grid, box.x + box.width, y);
    }
    const float dashes[] = {2, 5};
    gso_canvas_stroke(look->ctx, grid, &(gso_stroke){.dashes = dashes, .dash_count = 2},
                      &(gso_paint){{faded(MUTED, 0.3f)}});
}

void draw_area_chart(const screen_look *look, gso_box box, const float *shares, int count,
                     gso_color color)
{
    gso_context *ctx = look->ctx;
    draw_grid(look, box);
    const float bottom = box.y + box.height;
    const float step = box.width / (float)(count - 1);
    const gso_path curve = look_new_shape(look);
    gso_vec2 last = {box.x, bottom - shares[0] * box.height};
    gso_path_move_to(ctx, curve, last.x, last.y);
    for (int index = 1; index < count; index++) {
        const gso_vec2 next = {last.x + step, bottom - shares[index] * box.height};
        gso_path_cubic_to(ctx, curve, (gso_vec2){last.x + step / 2, last.y},
                          (gso_vec2){next.x - step / 2, next.y}, next);
        last = next;
    }
    gso_canvas_stroke(ctx, curve, &(gso_stroke){.width.value = 2.5f, .cap = GSO_CAP_ROUND},
                      &(gso_paint){{color}});
    gso_path_line_to(ctx, curve, last.x, bottom);
    gso_path_line_to(ctx, curve, box.x, bottom);
    const gso_gradient_stop stops[] = {{0, faded(color, 0.5f)}, {1, faded(color, 0.02f)}};
    gso_canvas_fill(ctx, curve,
                    &(gso_paint){.kind = GSO_PAINT_LINEAR,
                                 .from = {0, box.y},
                                 .to = {0, bottom},
                                 .stops = stops,
                                 .stop_count = 2});
    gso_canvas_circle(ctx, &(gso_circle){last, 5, {WELL}, .border = {2.5f, {color}}});
}
