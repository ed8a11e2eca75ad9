#include "hud/minimap.h"

#include "art/textures.h"
#include "hud/widgets.h"
#include "rules/crag.h"

#include <gesso/sprite.h>

#define MAP_RADIUS 62.0f
static const gso_vec2 map_center = {4.0f, -3.0f};

static gso_color blend(gso_color under, uint32_t over, float share)
{
    const gso_color top = srgb(over, 1.0f);
    return (gso_color){mix(under.r, top.r, share), mix(under.g, top.g, share),
                       mix(under.b, top.b, share), 1.0f};
}

static gso_color paint_map(gso_vec2 at, const void *user)
{
    const gso_vec2 place = gso_vec2_add(map_center, gso_vec2_scale(at, MAP_RADIUS));
    const int column = (int)((place.x + ISLAND_REACH) / SURVEY_CELL);
    const int row = (int)((place.y + ISLAND_REACH) / SURVEY_CELL);
    const ground_sample *ground = survey_at(user, column, row);
    gso_color color =
        blend(srgb(0x2F7F9A, 1.0f), 0x6CCBC4, smoothstep(-2.5f, 0.0f, ground->height));
    color = blend(color, 0xF0DAA8, smoothstep(-0.08f, 0.08f, ground->height));
    color = blend(color, 0x93B855, ground->grass);
    color =
        blend(color, 0x4F8A50,
              smoothstep(0.9f, 0.5f, ground->openness) * smoothstep(0.5f, 1.0f, ground->height));
    if (ground->shelter > 0.0f) {
        color = blend(srgb(0x6B5560, 1.0f), STONE,
                      smoothstep(0.3f, -0.3f, crag_distance(at_height(place, CAVE_FLOOR + 1.0f))));
    }
    color = brightened(color, 1.0f - 0.3f * survey_normal(user, column, row).x);
    color.a = smoothstep(1.0f, 0.99f, gso_vec2_length(at));
    return color;
}

gso_texture minimap_create(gso_context *ctx, const survey *ground)
{
    return paint_texture(ctx, (int)(2.0f * MAP_RADIUS / SURVEY_CELL), paint_map, ground);
}

/* From here on the canvas is in the island's metres. */
static void draw_hero(gso_context *ctx, const game *state)
{
    const gso_vec2 place = on_map(state->hero.position);
    const gso_vec2 sight[] = {place, step_along(place, state->camera.heading - 0.6f, 24.0f),
                              step_along(place, state->camera.heading + 0.6f, 24.0f)};
    const gso_gradient fade = {GSO_GRADIENT_RADIAL, place, .radius = 19.0f,
                               .stops = {{0.0f, {1, 1, 1, 0.6f}}, {1.0f, {1, 1, 1, 0}}}};
    gso_canvas_polygon(ctx, &(gso_polygon){sight, GSO_COUNT(sight), .gradient = fade});
    gso_canvas_circle(ctx, &(gso_circle){place, 4.0f, {srgb(FOX, 1.0f)}, .border = {1.4f}});
}

void minimap_draw(gso_context *ctx, gso_texture map, const game *state, gso_vec2 center,
                  float radius)
{
    gso_canvas_circle(ctx, &(gso_circle){center, radius + 3.0f, {srgb(CREAM, 0.95f)}});
    gso_canvas_save(ctx);
    gso_canvas_translate(ctx, center.x, center.y);
    gso_canvas_scale(ctx, radius / MAP_RADIUS, radius / MAP_RADIUS);
    gso_canvas_sprite(ctx, &(gso_sprite){map, .size = {2.0f * MAP_RADIUS, 2.0f * MAP_RADIUS},
                                         .pivot = {0.5f, 0.5f}});
    gso_canvas_translate(ctx, -map_center.x, -map_center.y);
    for (int index = 0; index < CROWD_SIZE; index++) {
        gso_canvas_circle(
            ctx,
            &(gso_circle){on_map(state->crowd.members[index].position), 0.8f, {srgb(COCOA, 0.8f)}});
    }
    const bool is_goal = state->taken_count == EMBER_COUNT && !state->beacon_is_lit;
    const float pulse = is_goal ? 1.5f + 1.5f * sinf(6.0f * state->phase_seconds) : 0.0f;
    gso_canvas_circle(ctx, &(gso_circle){beacon_place,
                                         3.6f + pulse,
                                         {srgb(state->beacon_is_lit ? GOLD : CORAL, 1.0f)},
                                         .border = {1.2f}});
    for (int ember = 0; ember < EMBER_COUNT; ember++) {
        if (!state->taken[ember]) {
            draw_gem(ctx, on_map(ember_position(ember)), 4.2f, true);
        }
    }
    draw_hero(ctx, state);
    gso_canvas_restore(ctx);
}
