#include "post_fixtures.h"

#include <stdlib.h>

enum {
    FACTOR = 8,
    LARGE_SIZE = FACTOR * STAGE_SIZE,
    MOST_BLOTCHES = 32
};

void stage_open_with_floats(stage *set, void **state)
{
    stage_open(set, state);
    if (!gso_context_capabilities(set->ctx)->half_float_targets) {
        skip();
    }
}

stage stage_supersampled(const stage *set)
{
    static uint8_t large[LARGE_SIZE][LARGE_SIZE][4];
    gso_context *ctx = set->ctx;
    gso_target_info own;
    assert_ok(ctx, gso_target_get_info(ctx, set->render.target, &own));
    gso_render_desc render = set->render;
    render.target = gso_target_create(
        ctx, &(gso_target_desc){LARGE_SIZE, LARGE_SIZE, .color_space = own.color_space});
    render.antialiasing = NULL;
    render.effects = NULL;
    render.history = (gso_history){0};
    render.samples = 0;
    render.render_scale = 0;
    assert_ok(ctx, gso_scene_render(ctx, set->scene, &render));
    assert_ok(ctx, gso_target_read(ctx, render.target, large, sizeof large));
    assert_ok(ctx, gso_target_destroy(ctx, render.target));

    stage small = *set;
    for (int i = 0; i < STAGE_SIZE * STAGE_SIZE * 4; i++) {
        const int row = i / 4 / STAGE_SIZE;
        const int column = i / 4 % STAGE_SIZE;
        int sum = FACTOR * FACTOR / 2;
        for (int part = 0; part < FACTOR * FACTOR; part++) {
            sum += large[row * FACTOR + part / FACTOR][column * FACTOR + part % FACTOR][i % 4];
        }
        small.pixels[row][column][i % 4] = (uint8_t)(sum / (FACTOR * FACTOR));
    }
    return small;
}

static int error_at(const stage *first, const stage *second, size_t index)
{
    return abs(((const uint8_t *)first->pixels)[index] - ((const uint8_t *)second->pixels)[index]);
}

double stage_mean_error(const stage *first, const stage *second)
{
    double sum = 0;
    for (size_t i = 0; i < sizeof first->pixels; i++) {
        sum += error_at(first, second, i);
    }
    return sum / sizeof first->pixels;
}

int stage_worst_error(const stage *first, const stage *second)
{
    int worst = 0;
    for (size_t i = 0; i < sizeof first->pixels; i++) {
        worst = error_at(first, second, i) > worst ? error_at(first, second, i) : worst;
    }
    return worst;
}

light_picture stage_draw_light(stage *set)
{
    stage floats = *set;
    stage_retarget(&floats, (gso_target_desc){.colors[0].format = GSO_FORMAT_RGBA16F});
    floats.render.tone_map = GSO_TONE_MAP_NONE;
    uint16_t halves[STAGE_SIZE * STAGE_SIZE * 4];
    assert_ok(set->ctx, gso_scene_render(set->ctx, set->scene, &floats.render));
    assert_ok(set->ctx, gso_target_read(set->ctx, floats.render.target, halves, sizeof halves));
    assert_ok(set->ctx, gso_target_destroy(set->ctx, floats.render.target));
    light_picture light;
    for (int i = 0; i < GSO_COUNT(halves); i++) {
        light.pixels[i / 4 / STAGE_SIZE][i / 4 % STAGE_SIZE][i % 4] = gso_half_to_float(halves[i]);
    }
    return light;
}

gso_node stage_add_square(stage *set, gso_vec3 center, float width, gso_vec3 light)
{
    return stage_add(set, (gso_node_desc){.mesh = set->quad,
                                          .material = stage_unlit(set, light.x, light.y, light.z),
                                          .position = center,
                                          .scale = {width / STAGE_SIZE, width / STAGE_SIZE, 1}});
}

gso_material stage_blotches(stage *set, int count, gso_vec3 from, gso_vec3 to)
{
    uint8_t texels[MOST_BLOTCHES * MOST_BLOTCHES][4];
    uint64_t seed = 7;
    assert_true(count <= MOST_BLOTCHES);
    for (int i = 0; i < count * count; i++) {
        const float share = test_random_float(&seed);
        texels[i][0] = (uint8_t)level_of(from.x + share * (to.x - from.x));
        texels[i][1] = (uint8_t)level_of(from.y + share * (to.y - from.y));
        texels[i][2] = (uint8_t)level_of(from.z + share * (to.z - from.z));
        texels[i][3] = 255;
    }
    const gso_texture_desc texture = {
        .width = count, .height = count, .color_space = GSO_COLOR_SPACE_DATA, .data = texels};
    return stage_material(
        set, (gso_material_desc){.shading = GSO_SHADING_UNLIT,
                                 .base_color_map = {gso_texture_create(set->ctx, &texture)}});
}
