/* SVG files at several sizes and in several colours.
 *
 *     svg_tour OUT.png [FILE.svg] */
#include <gesso/gesso.h>
#include <gesso/headless.h>

#include <stdio.h>

static const char potion_file[] =
    "<svg viewBox='0 0 24 24' fill='none' stroke='currentColor' stroke-width='2'"
    "     stroke-linecap='round' stroke-linejoin='round'>"
    "  <path d='M9 2h6M10 2v6.3a7 7 0 1 0 4 0V2'/>"
    "  <path d='M5 15q3.5-2 7 0t7 0a7 7 0 0 1-14 0' fill='currentColor' stroke='none' "
    "opacity='.5'/>"
    "</svg>";

static const char shield_file[] =
    "<svg viewBox='0 0 100 100'>"
    "  <style>.rim { fill: none; stroke: url(#gold); stroke-width: 5; stroke-linejoin: round "
    "}</style>"
    "  <defs><path id='shape' d='M50 8Q66 18 84 18C84 54 76 74 50 88 24 74 16 54 16 18Q34 18 50 "
    "8z'/></defs>"
    "  <linearGradient id='gold' y2='1'>"
    "    <stop stop-color='#ffe9a3'/><stop offset='1' stop-color='#c47f17'/>"
    "  </linearGradient>"
    "  <pattern id='checks' width='8' height='8' patternUnits='userSpaceOnUse' "
    "patternTransform='rotate(45 50 0)'>"
    "    <path d='M0 0h4v8h4V4H0z' fill='#fff' opacity='.15'/>"
    "  </pattern>"
    "  <clipPath id='inside'><use href='#shape'/></clipPath>"
    "  <use href='#shape' fill='#2450b8' filter='drop-shadow(0 4px 3px #000c)'/>"
    "  <use href='#shape' fill='url(#checks)'/>"
    "  <path d='M0 82 50 36l50 46' clip-path='url(#inside)' fill='none' stroke='#f3efe4' "
    "stroke-width='12'/>"
    "  <use href='#shape' class='rim'/>"
    "</svg>";

static void draw_icons(gso_context *ctx, gso_svg icon)
{
    static const gso_color tints[] = {{1.0f, 0.42f, 0.36f, 1.0f},
                                      {1.0f, 0.78f, 0.28f, 1.0f},
                                      {0.2f, 0.8f, 0.72f, 1.0f},
                                      {0.6f, 0.7f, 1.0f, 1.0f}};
    float x = 250.0f;
    for (int index = 0; index < GSO_COUNT(tints); index++) {
        const float side = (float)(16 << index);
        const gso_box box = {x, 184.0f - side, side, side};
        const gso_color tint = tints[index];
        gso_canvas_svg(ctx, icon, &(gso_svg_draw_desc){.box = box, .color.value = tint});
        x += side + 12.0f;
    }
}

int main(int argc, char **argv)
{
    gso_error error = {.message = "usage: svg_tour OUT.png [FILE.svg]"};
    const gso_headless_desc headless = {.context.logger = gso_logger_stderr()};
    gso_context *ctx = argc > 1 ? gso_headless_create(&headless, &error) : NULL;
    if (!ctx) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    const gso_svg_desc potion = {.data = potion_file, .size = sizeof potion_file - 1};
    const gso_svg_desc shield = {.data = shield_file, .size = sizeof shield_file - 1};
    const gso_svg icon = gso_svg_create(ctx, &potion);
    const gso_svg emblem = argc > 2 ? gso_svg_load(ctx, argv[2]) : gso_svg_create(ctx, &shield);
    const gso_target target = gso_target_create(ctx, &(gso_target_desc){560, 240});
    if (icon.id && emblem.id) {
        gso_canvas_begin(ctx,
                         &(gso_canvas_desc){target, .clear.value = {0.2f, 0.22f, 0.28f, 1.0f}});
        gso_canvas_svg(ctx, emblem, &(gso_svg_draw_desc){.box = {10, 10, 220, 220}});
        draw_icons(ctx, icon);
        gso_canvas_end(ctx);
        gso_target_save(ctx, target, argv[1]);
    }
    const bool failed = gso_last_error(ctx)->code != GSO_OK;
    gso_context_destroy(ctx);
    return failed;
}
