#include "hud/menus.h"

#include "hud/widgets.h"
#include "rules/menu.h"

#include <stdio.h>

#define LEFT 64.0f

static gso_box entry_box(int entry, float canvas_height)
{
    return (gso_box){LEFT, 0.5f * canvas_height - 8.0f + 46.0f * (float)entry, 190.0f, 38.0f};
}

int menus_entry_at(const game *state, gso_vec2 size, gso_vec2 point)
{
    const float unit = hud_unit(size.x, size.y);
    point = gso_vec2_scale(point, 1.0f / unit);
    for (int entry = 0; entry < menu_of(state)->count; entry++) {
        const gso_box box = entry_box(entry, size.y / unit);
        if (point.x >= box.x && point.x < box.x + box.width && point.y >= box.y &&
            point.y < box.y + box.height) {
            return entry + 1;
        }
    }
    return 0;
}

static void draw_entry(gso_context *ctx, const typeface *face, const char *label, gso_box box,
                       bool is_chosen)
{
    const gso_vec2 start = {box.x + 42.0f, box.y + 0.5f * box.height};
    gso_canvas_rectangle(
        ctx,
        &(gso_rectangle){box, 19.0f, .color = {is_chosen ? srgb(CREAM, 1.0f) : srgb(INK, 0.45f)}});
    draw_gem(ctx, (gso_vec2){box.x + 22.0f, start.y}, is_chosen ? 9.0f : 5.0f, is_chosen);
    lettering_draw(ctx, face,
                   &(lettering){label, start, 13.0f, srgb(is_chosen ? COCOA : CREAM, 1.0f)});
}

static void draw_heading(gso_context *ctx, const typeface *face, const game *state, float middle)
{
    static const char *const headings[] = {
        [PHASE_TITLE] = "Wick", [PHASE_PAUSED] = "Paused", [PHASE_WON] = "Alight!"};
    const int seconds = state->played_ticks / TICKS_PER_SECOND;
    char caption[80] = "Five embers, and a beacon to light.";
    if (state->phase == PHASE_WON) {
        snprintf(caption, sizeof caption, "The boats will come home. It took %d:%02d.",
                 seconds / 60, seconds % 60);
    }
    lettering heading = {headings[state->phase],
                         {LEFT + 8.0f, middle - 116.0f},
                         state->phase == PHASE_TITLE ? 70.0f : 48.0f,
                         srgb(CORAL, 1.0f),
                         .weight = 0.19f};
    lettering_draw(ctx, face, &heading);
    heading.position.y -= 4.0f;
    heading.color = srgb(CREAM, 1.0f);
    lettering_draw(ctx, face, &heading);
    lettering_draw(ctx, face,
                   &(lettering){caption, {LEFT + 2.0f, middle - 46.0f}, 12.0f, srgb(CREAM, 1.0f)});
}

void menus_draw(gso_context *ctx, const typeface *face, const game *state)
{
    static const char controls[] =
        "WASD  Run     Mouse  Look     Space  Jump\nShift  Walk     E  Take     Esc  Pause\n"
        "On a gamepad, A jumps and X takes.";
    const menu *shown = menu_of(state);
    const gso_vec2 size = gso_canvas_size(ctx);
    const gso_gradient dusk = {
        GSO_GRADIENT_LINEAR, .to = {520.0f, 0.0f},
        .stops = {{0.0f, srgb(INK, 0.62f)}, {0.55f, srgb(INK, 0.36f)}, {1.0f, srgb(INK, 0.0f)}}};
    gso_canvas_rectangle(ctx, &(gso_rectangle){{0.0f, 0.0f, 520.0f, size.y}, .gradient = dusk});
    draw_heading(ctx, face, state, 0.5f * size.y);
    for (int entry = 0; entry < shown->count; entry++) {
        draw_entry(ctx, face, shown->entries[entry].label, entry_box(entry, size.y),
                   entry == state->choice);
    }
    lettering_draw(ctx, face,
                   &(lettering){controls, {LEFT + 2.0f, size.y - 62.0f}, 9.0f, srgb(CREAM, 1.0f)});
}
