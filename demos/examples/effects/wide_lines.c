/* A grid in pixels, a blended star, a lit knot and a dashed route, saved as wide_lines.png. */
#include "example.h"

static void add_line(gso_context *ctx, gso_scene scene, gso_vec3 position,
                     const gso_polyline_desc *line)
{
    gso_node_set_polyline(ctx, gso_node_create(ctx, scene, &(gso_node_desc){.position = position}),
                          line);
}

/* It runs on behind the eye. */
static void add_grid(gso_context *ctx, gso_scene scene)
{
    gso_vec3 points[4 * 21];
    for (int i = 0; i < 2 * 21; i++) {
        const int row = i / 2;
        const float along = (i + 1) & 2 ? 10.0f : -10.0f;
        points[i] = (gso_vec3){(float)row - 10, 0, along};
        points[2 * 21 + i] = (gso_vec3){-along, 0, 10 - (float)row};
    }
    add_line(ctx, scene, (gso_vec3){0},
             &(gso_polyline_desc){points, GSO_COUNT(points), .color = {{0.2f, 0.25f, 0.35f, 1}},
                                  .width = 1.5f, .in_pixels = true});
}

static void add_star(gso_context *ctx, gso_scene scene)
{
    gso_vec3 points[10];
    gso_color colors[10];
    for (int i = 0; i < 10; i++) {
        const float angle = 0.6283185f * (float)i;
        const float radius = i % 2 ? 0.45f : 1.0f;
        points[i] = (gso_vec3){radius * sinf(angle), radius * cosf(angle), 0};
        colors[i] = (gso_color){1, 0.45f + 0.4f * cosf(angle), 0.05f, 0.6f};
    }
    const gso_polyline_desc star = {
        points, 10, colors, .width = 0.18f, .closed = true, .transparency = GSO_TRANSPARENCY_BLEND};
    gso_node_set_polyline(
        ctx, gso_node_create(ctx, scene, &(gso_node_desc){.position = {-1.5f, 1, 0}}), &star);
}

static void add_knot(gso_context *ctx, gso_scene scene)
{
    gso_vec3 points[160];
    for (int i = 0; i < GSO_COUNT(points); i++) {
        const float angle = 6.2831853f * (float)i / (float)GSO_COUNT(points);
        const float radius = 0.65f + 0.3f * cosf(3 * angle);
        points[i] =
            (gso_vec3){radius * sinf(2 * angle), radius * cosf(2 * angle), 0.3f * sinf(3 * angle)};
    }
    add_line(ctx, scene, (gso_vec3){1.5f, 1.05f, 0},
             &(gso_polyline_desc){points, GSO_COUNT(points), .color = {{0.1f, 0.5f, 0.9f, 1}},
                                  .width = 0.16f, .closed = true, .lit = true});
}

static void add_route(gso_context *ctx, gso_scene scene)
{
    gso_vec3 points[48];
    for (int i = 0; i < GSO_COUNT(points); i++) {
        const float z = 3.5f - 0.25f * (float)i;
        points[i] = (gso_vec3){0.7f * sinf(1.1f * z), 0.06f, z};
    }
    const uint8_t dash[8][4] = {{90, 255, 140, 255}, {90, 255, 140, 255}, {90, 255, 140, 255},
                                {90, 255, 140, 255}, {90, 255, 140, 255}, {90, 255, 140, 0},
                                {90, 255, 140, 0},   {90, 255, 140, 0}};
    const gso_texture_desc dashes = {
        .width = 8, .height = 1, .level_count = GSO_ALL_LEVELS, .data = dash};
    add_line(ctx, scene, (gso_vec3){0},
             &(gso_polyline_desc){points, GSO_COUNT(points), .width = 5, .in_pixels = true,
                                  .transparency = GSO_TRANSPARENCY_BLEND,
                                  .texture = gso_texture_create(ctx, &dashes),
                                  .texture_length = 0.3f});
}

int main(void)
{
    gso_context *ctx = example_open();
    const gso_scene scene = gso_scene_create(ctx, NULL);
    add_grid(ctx, scene);
    add_star(ctx, scene);
    add_knot(ctx, scene);
    add_route(ctx, scene);
    const gso_light sun = {GSO_LIGHT_DIRECTIONAL, .direction = {1, -1, -1}};
    gso_node_create(ctx, scene, &(gso_node_desc){.light = sun});

    const gso_render_desc render = {
        .target = example_target(ctx),
        .camera = {.eye = {0.3f, 1.9f, 4.6f}, .look_at = {0, 0.7f, 0}},
        .ambient = {{0.15f, 0.15f, 0.2f, 1}},
        .background_color = {0.07f, 0.08f, 0.12f, 1},
        .samples = 4,
    };
    return example_finish(ctx, scene, &render, "wide_lines.png");
}
