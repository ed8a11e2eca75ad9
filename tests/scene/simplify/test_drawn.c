/* A generated level draws as its mesh does, with every attribute, its skin and its morph target. */
#include "../fixtures.h"

enum {
    CELLS = 32,
    SIDE = CELLS + 1,
    VERTICES = SIDE * SIDE
};

/* A flat sheet from -1 to 1, so that nothing but its joints makes the row at y = 0 worth keeping.
 * Those above it follow joint 1, more the higher they are. Green rises with x and, through a second
 * set of UVs, a texture takes the red out of the upper half. The target halves its width. */
static gso_mesh create_sheet(stage *set)
{
    static gso_vec3 positions[VERTICES];
    static gso_vec3 narrowing[VERTICES];
    static gso_color colors[VERTICES];
    static gso_vec2 uvs[VERTICES];
    static uint16_t joints[VERTICES][2];
    static float weights[VERTICES][2];
    static uint32_t indices[6 * CELLS * CELLS];
    for (int i = 0; i < VERTICES; i++) {
        const int row = i / SIDE;
        const float x = 2.0f * (float)(i % SIDE) / CELLS - 1;
        const float y = 2.0f * (float)row / CELLS - 1;
        positions[i] = (gso_vec3){x, y, 0};
        narrowing[i] = (gso_vec3){-x / 2, 0, 0};
        colors[i] = (gso_color){1, (x + 1) / 2, 0, 1};
        uvs[i] = (gso_vec2){0.5f + y / 4, 0.5f};
        joints[i][1] = 1;
        weights[i][1] = fmaxf(y, 0);
        weights[i][0] = 1 - weights[i][1];
    }
    static const uint32_t steps[] = {0, 1, SIDE + 1, 0, SIDE + 1, SIDE};
    for (uint32_t i = 0; i < (uint32_t)GSO_COUNT(indices); i++) {
        indices[i] = i / 6 / CELLS * SIDE + i / 6 % CELLS + steps[i % 6];
    }
    return stage_mesh(set, (gso_mesh_desc){.vertex_count = VERTICES,
                                           .positions = positions,
                                           .uvs = {NULL, uvs},
                                           .colors = colors,
                                           .indices = indices,
                                           .index_count = GSO_COUNT(indices),
                                           .joints = joints[0],
                                           .weights = weights[0],
                                           .influence_count = 2,
                                           .morph_targets = &(gso_morph_target){narrowing},
                                           .morph_target_count = 1});
}

static void a_small_mesh_draws_the_same_with_few_triangles(void **state)
{
    stage set;
    stage_open(&set, state);
    gso_context *ctx = set.ctx;
    const gso_mesh sheet = create_sheet(&set);
    assert_ok(ctx, gso_mesh_generate_lods(ctx, sheet, NULL));
    gso_material_desc look = {
        .shading = GSO_SHADING_UNLIT,
        .base_color_map = stage_map(&set, (const uint8_t[]){255, 255, 0, 255, 0, 255, 0, 255}, 2)};
    look.base_color_map.uv_set = 1;
    const gso_node node =
        stage_add(&set, (gso_node_desc){.mesh = sheet, .material = stage_material(&set, look)});
    const gso_node joints[] = {stage_add(&set, (gso_node_desc){0}),
                               stage_add(&set, (gso_node_desc){.position.x = 0.4f})};
    assert_ok(ctx, gso_node_set_skin(ctx, node, &(gso_skin_desc){joints, NULL, 2}));
    assert_ok(ctx, gso_node_set_morph_weights(ctx, node, (const float[]){1}, 1));
    stage_draw(&set);

    gso_scene_info info;
    assert_ok(ctx, gso_scene_get_info(ctx, set.scene, &info));
    assert_in_range(info.drawn_triangles, 4, 2 * CELLS * CELLS / 10);
    for (int row = 0; row < STAGE_SIZE; row++) {
        for (int column = 0; column < STAGE_SIZE; column++) {
            const double x = 2 * (stage_x(column) - 0.4 * fmax(stage_y(row), 0));
            if (fabs(x) < 0.99) {
                assert_pixel(set.pixels[row][column], stage_y(row) < 0 ? 255 : 0,
                             level_of((x + 1) / 2), 0, 255, 2);
            } else if (fabs(x) > 1.01) {
                assert_empty(set.pixels[row][column]);
            }
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {GPU_TEST(a_small_mesh_draws_the_same_with_few_triangles)};
    return RUN_GPU_TESTS(tests);
}
