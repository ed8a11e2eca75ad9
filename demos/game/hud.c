#include "hud.h"

#include "block_letters.h"

#include <math.h>
#include <stdio.h>

/* The HUD is laid out for at least this many units, and scaled to the target. */
#define DESIGN_WIDTH 720.0f
#define DESIGN_HEIGHT 540.0f
#define ENTRY_PITCH 46.0f

static const gso_color white = {1.0f, 1.0f, 1.0f, 1.0f};
static const gso_color grey = {0.68f, 0.73f, 0.85f, 1.0f};
static const gso_color gold = {1.0f, 0.8f, 0.35f, 1.0f};

/* Centred vertically on `position`, and anchored at a fraction of its width. */
static void label(gso_context *ctx, gso_font font, const char *text, float size, gso_vec2 position,
                  float anchor, gso_color color)
{
    const gso_text_desc desc = {.text = text,
                                .font = font,
                                .size = size,
                                .position = position,
                                .pivot = {anchor, 0.5f},
                                .color.value = color};
    if (font.id) {
        gso_canvas_text(ctx, &desc);
    } else {
        block_letters_draw(ctx, &desc);
    }
}

static void draw_status(gso_context *ctx, gso_font font, const game *state, gso_vec2 size)
{
    char text[64];
    snprintf(text, sizeof text, "%d", state->score);
    label(ctx, font, "SCORE", 13.0f, (gso_vec2){24.0f, 26.0f}, 0.0f, grey);
    label(ctx, font, text, 30.0f, (gso_vec2){24.0f, 52.0f}, 0.0f, white);
    if (state->streak > 1) {
        snprintf(text, sizeof text, "\xc3\x97%d streak", state->streak);
        label(ctx, font, text, 16.0f, (gso_vec2){24.0f, 82.0f}, 0.0f, gold);
    }
    label(ctx, font, level_name(state->level), 16.0f, (gso_vec2){size.x - 24.0f, 26.0f}, 1.0f,
          grey);
    for (int life = 0; life < STARTING_LIVES; life++) {
        const gso_circle ball = {.center = {size.x - 33.0f - 26.0f * (float)life, 54.0f},
                                 .radius = 9.0f,
                                 .color.value = life < state->lives ? gold : (gso_color){0},
                                 .border = {1.5f, {gold}}};
        gso_canvas_circle(ctx, &ball);
    }
    if (state->phase == PHASE_PLAYING && state->ball_is_held) {
        label(ctx, font, "Arrows or stick to move \xc2\xb7 Space or A to serve", 16.0f,
              (gso_vec2){0.5f * size.x, 0.58f * size.y}, 0.5f, white);
    }
}

static void draw_entry(gso_context *ctx, gso_font font, const char *text, float y, bool is_chosen)
{
    const gso_gradient sheen = {
        .kind = GSO_GRADIENT_LINEAR,
        .from = {-120.0f, 0.0f},
        .to = {120.0f, 0.0f},
        .stops = {{0.0f, {0.15f, 0.45f, 0.95f, 1.0f}}, {1.0f, {0.6f, 0.25f, 0.9f, 1.0f}}},
    };
    const gso_vec2 pointer[] = {{-102.0f, y - 7.0f}, {-90.0f, y}, {-102.0f, y + 7.0f}};
    if (is_chosen) {
        gso_canvas_rectangle(
            ctx, &(gso_rectangle){{-120.0f, y - 19.0f, 240.0f, 38.0f}, 19.0f, .gradient = sheen});
        gso_canvas_polygon(ctx, &(gso_polygon){pointer, GSO_COUNT(pointer)});
    }
    label(ctx, font, text, 20.0f, (gso_vec2){0.0f, y}, 0.5f, is_chosen ? white : grey);
}

static void draw_menu(gso_context *ctx, gso_font font, const game *state, gso_vec2 size)
{
    static const char *const headings[] = {[PHASE_TITLE] = "PRISM",
                                           [PHASE_PAUSED] = "Paused",
                                           [PHASE_CLEARED] = "Cleared",
                                           [PHASE_WON] = "You win",
                                           [PHASE_LOST] = "Game over"};
    const char *const *menu = game_menu(state);
    int count = 0;
    while (menu[count]) {
        count++;
    }
    char caption[64];
    snprintf(caption, sizeof caption, "Level %d of %d \xc2\xb7 %s", state->level + 1, LEVEL_COUNT,
             level_name(state->level));
    const float height = 128.0f + ENTRY_PITCH * (float)count;
    gso_canvas_save(ctx);
    gso_canvas_translate(ctx, 0.5f * size.x, 0.62f * size.y - 0.5f * height);
    gso_canvas_rectangle(ctx, &(gso_rectangle){{-165.0f, 0.0f, 330.0f, height},
                                               .radius = 18.0f,
                                               .color.value = {0.03f, 0.04f, 0.1f, 0.85f},
                                               .border = {1.5f, {{0.4f, 0.5f, 0.8f, 0.9f}}}});
    label(ctx, font, headings[state->phase], 44.0f, (gso_vec2){0.0f, 46.0f}, 0.5f, white);
    label(ctx, font, caption, 15.0f, (gso_vec2){0.0f, 88.0f}, 0.5f, gold);
    for (int entry = 0; entry < count; entry++) {
        draw_entry(ctx, font, menu[entry], 134.0f + ENTRY_PITCH * (float)entry,
                   entry == state->choice);
    }
    gso_canvas_restore(ctx);
}

bool hud_draw(gso_context *ctx, gso_font font, const game *state, gso_target target)
{
    gso_target_info info;
    if (gso_target_get_info(ctx, target, &info) != GSO_OK) {
        return false;
    }
    const float scale = fminf((float)info.width / DESIGN_WIDTH, (float)info.height / DESIGN_HEIGHT);
    if (gso_canvas_begin(ctx, &(gso_canvas_desc){target, .scale = scale}) != GSO_OK) {
        return false;
    }
    if (state->phase != PHASE_TITLE) {
        draw_status(ctx, font, state, gso_canvas_size(ctx));
    }
    if (game_menu(state)) {
        draw_menu(ctx, font, state, gso_canvas_size(ctx));
    }
    return gso_canvas_end(ctx) == GSO_OK;
}
