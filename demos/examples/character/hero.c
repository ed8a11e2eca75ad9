/* The hero's portrait and condition, and how the fight is going. */
#include "gauges.h"
#include "panels.h"

#include <math.h>

static const char arch[] = "M0 268V134a134 134 0 0 1 268 0v134q0 12-12 12H12Q0 280 0 268z";

static void fill_outline(const screen_look *look, const char *outline, gso_color top,
                         gso_color bottom)
{
    const gso_gradient_stop stops[] = {{0, top}, {1, bottom}};
    gso_path_add_svg(look->ctx, look_new_shape(look), outline);
    gso_canvas_fill(look->ctx, look->shape,
                    &(gso_paint){.kind = GSO_PAINT_LINEAR,
                                 .from = {0, 70},
                                 .to = {0, 270},
                                 .stops = stops,
                                 .stop_count = 2});
}

static void draw_landscape(const screen_look *look, double time)
{
    fill_outline(look, "M0 0h268v280H0z", (gso_color){0.2f, 0.13f, 0.42f, 1}, EMBER);
    for (int star = 0; star < 24; star++) {
        const gso_vec2 center = {(float)(star * star * 37 % 268), (float)(star * 53 % 140)};
        const float glint = 0.6f + 0.4f * (float)sin(2.0 * time + star);
        gso_canvas_circle(look->ctx, &(gso_circle){center, 1.1f, {faded(PALE, glint)}});
    }
    gso_canvas_blurred_rectangle(
        look->ctx, &(gso_blurred_rectangle){{72, 58, 124, 124}, 62, 18, {faded(GOLD, 0.6f)}});
    gso_canvas_circle(look->ctx, &(gso_circle){{134, 120}, 60, {{1, 0.93f, 0.76f, 1}}});
    fill_outline(look, "M-9 200l42-48 30 32 26-20 60 50 52-66 30 36 18-14 30 30v90H-9z",
                 (gso_color){0.3f, 0.14f, 0.4f, 1}, (gso_color){0.62f, 0.24f, 0.34f, 1});
    fill_outline(look, "M-9 236l36-26 50 30 90 4 62-38 50 34v50H-9z",
                 (gso_color){0.1f, 0.06f, 0.2f, 1}, (gso_color){0.22f, 0.1f, 0.26f, 1});
}

static void draw_portrait(const screen_look *look, gso_vec2 corner, double time)
{
    gso_context *ctx = look->ctx;
    gso_canvas_save(ctx);
    gso_canvas_translate(ctx, corner.x, corner.y);
    gso_canvas_save(ctx);
    gso_path_add_svg(ctx, look_new_shape(look), arch);
    gso_canvas_clip_path(ctx, look->shape);
    draw_landscape(look, time);
    fill_outline(look,
                 "M134 92c24 14 42 44 40 78l-6 18c34 10 50 40 56 100H44c6-60 22-90 56-100l-6-18"
                 "c-2-34 16-64 40-78z",
                 (gso_color){0.16f, 0.2f, 0.36f, 1}, (gso_color){0.05f, 0.06f, 0.13f, 1});
    fill_outline(look, "M134 124c16 8 27 26 26 44q-10 20-26 28-16-8-26-28c-1-18 10-36 26-44z", WELL,
                 WELL);
    fill_outline(look, "M116 156l14 5q-9 5-14-5zm36 0l-14 5q9 5 14-5z", GOLD, GOLD);
    draw_icon(look, ICON_GEM, (gso_vec2){134, 216}, 22, EMBER);
    gso_canvas_restore(ctx);
    gso_path_add_svg(ctx, look_new_shape(look), arch);
    gso_canvas_stroke(ctx, look->shape, &(gso_stroke){.width.value = 3}, &(gso_paint){{GOLD}});
    gso_canvas_restore(ctx);
}

static void draw_condition(const screen_look *look, float top)
{
    const struct {
        const char *name;
        const char *amount;
        float share;
        gso_color color;
    } rows[] = {{"❤️ Health", "842 / 960", 0.88f, RUBY},
                {"💧 Mana", "215 / 400", 0.54f, SKY},
                {"✨ Experience", "71%", 0.71f, GOLD}};
    for (int row = 0; row < GSO_COUNT(rows); row++) {
        const float y = top + 54.0f * (float)row;
        gso_text_desc text = {rows[row].name,      .font = look->regular, .size = 15,
                              .position = {56, y}, .wrap_width = 268,     .color.value = PALE};
        gso_canvas_text(look->ctx, &text);
        text.text = rows[row].amount;
        text.align = GSO_ALIGN_RIGHT;
        text.color.value = MUTED;
        gso_canvas_text(look->ctx, &text);
        draw_bar(look, (gso_box){56, y + 26, 268, 9}, rows[row].share, rows[row].color);
    }
}

void draw_hero(const screen_look *look, double time)
{
    draw_panel(look, (gso_box){32, 84, 316, 604});
    draw_portrait(look, (gso_vec2){56, 108}, time);
    const gso_text_span title[] = {
        {"Warden of the Ash Road\n", .font = look->bold, .size = 21, .color.value = PALE},
        {"Level "},
        {"27", .font = look->bold, .color.value = GOLD},
        {" ranger"},
    };
    gso_canvas_text(look->ctx, &(gso_text_desc){.font = look->regular,
                                                .size = 15,
                                                .position = {190, 406},
                                                .pivot = {0.5f, 0},
                                                .align = GSO_ALIGN_CENTER,
                                                .line_spacing = 1.2f,
                                                .color.value = MUTED,
                                                .spans = title,
                                                .span_count = GSO_COUNT(title)});
    draw_stars(look, (gso_vec2){135, 480}, 12, 3.5f);
    draw_condition(look, 518);
}

void draw_combat(const screen_look *look, double time)
{
    draw_panel(look, (gso_box){372, 404, 472, 284});
    draw_heading(look, "DAMAGE EACH SECOND", 396, 424);
    float dealt[14];
    for (int index = 0; index < GSO_COUNT(dealt); index++) {
        const double at = index + 0.5 * time;
        dealt[index] = (float)(0.32 + 0.03 * index + 0.15 * sin(1.3 * at) + 0.1 * sin(2.9 * at));
    }
    draw_area_chart(look, (gso_box){396, 454, 420, 114}, dealt, GSO_COUNT(dealt), EMBER);
    const gso_color colors[] = {EMBER, GOLD, SKY, MOSS};
    for (int index = 0; index < 4; index++) {
        const float seconds = 4.0f + 3.0f * (float)index;
        const float share = fminf((float)fmod(time + 4.5, seconds + 3.0) / seconds, 1.0f);
        draw_cooldown(look, (gso_vec2){449 + 106 * (float)index, 628},
                      (icon_name)(ICON_FLAME + index), colors[index], share, seconds);
    }
}
