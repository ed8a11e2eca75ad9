#include "hud/hud.h"

#include "hud/labels.h"
#include "hud/menus.h"
#include "hud/minimap.h"
#include "hud/widgets.h"
#include "rules/menu.h"

#define MARGIN 18.0f
#define MINIMAP_RADIUS 62.0f

static void draw_goal(const hud *self, gso_context *ctx, const game *state)
{
    const char *goal =
        state->beacon_is_lit
            ? "The beacon is lit"
            : (state->taken_count == EMBER_COUNT ? "Light the beacon" : "Gather the embers");
    gso_canvas_rectangle(
        ctx, &(gso_rectangle){{MARGIN, MARGIN, 158.0f, 60.0f}, 16.0f, .color = {srgb(INK, 0.55f)}});
    for (int ember = 0; ember < EMBER_COUNT; ember++) {
        draw_gem(ctx, (gso_vec2){MARGIN + 27.0f + 26.0f * (float)ember, MARGIN + 21.0f}, 9.5f,
                 ember < state->taken_count);
    }
    lettering_draw(
        ctx, &self->face,
        &(lettering){goal, {MARGIN + 79.0f, MARGIN + 45.0f}, 9.0f, srgb(CREAM, 1.0f), 0.5f});
}

gso_result hud_draw(const hud *self, gso_context *ctx, const game *state, gso_scene scene,
                    const gso_render_desc *render)
{
    const gso_result result = hud_begin(ctx, render->target, (gso_optional_color){0});
    if (result != GSO_OK) {
        return result;
    }
    if (state->phase == PHASE_PLAYING) {
        labels_draw(ctx, &self->face, state, &render->camera, scene);
        draw_goal(self, ctx, state);
    }
    if (state->phase == PHASE_PLAYING || state->phase == PHASE_PAUSED) {
        const gso_vec2 center = {gso_canvas_size(ctx).x - MARGIN - MINIMAP_RADIUS,
                                 MARGIN + MINIMAP_RADIUS};
        minimap_draw(ctx, self->map, state, center, MINIMAP_RADIUS);
    }
    if (menu_of(state)->count > 0) {
        menus_draw(ctx, &self->face, state);
    }
    return gso_canvas_end(ctx);
}

gso_result hud_draw_loading(const hud *self, gso_context *ctx, gso_target target,
                            const char *activity, float progress)
{
    const gso_result result = hud_begin(ctx, target, (gso_optional_color){srgb(INK, 1.0f)});
    if (result != GSO_OK) {
        return result;
    }
    const gso_vec2 middle = gso_vec2_scale(gso_canvas_size(ctx), 0.5f);
    gso_box bar = {middle.x - 120.0f, middle.y + 24.0f, 240.0f, 8.0f};
    lettering_draw(
        ctx, &self->face,
        &(lettering){"Wick", {middle.x, middle.y - 44.0f}, 56.0f, srgb(CREAM, 1.0f), 0.5f, 0.19f});
    gso_canvas_rectangle(ctx, &(gso_rectangle){bar, 4.0f, .color = {srgb(CREAM, 0.15f)}});
    bar.width *= progress;
    gso_canvas_rectangle(ctx, &(gso_rectangle){bar, 4.0f, .color = {srgb(GOLD, 1.0f)}});
    draw_gem(ctx, (gso_vec2){bar.x + bar.width, bar.y + 4.0f}, 9.0f, true);
    lettering_draw(
        ctx, &self->face,
        &(lettering){activity, {middle.x, middle.y + 64.0f}, 11.0f, srgb(STONE, 1.0f), 0.5f});
    return gso_canvas_end(ctx);
}
