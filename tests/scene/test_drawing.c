/* Which nodes are drawn, in what order, and at what cost. */
#include "fixtures.h"

#include <stdlib.h>

enum {
    CROWD = 3000
};

static void a_node_appears_where_it_is_put(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_node node = stage_add(&set, (gso_node_desc){.mesh = set.quad,
                                                          .material = stage_unlit(&set, 1, 0.5f, 0),
                                                          .position = {0.5f, 0.5f, 0},
                                                          .scale = {0.5f, 0.5f, 1}});
    stage_draw(&set);
    assert_pixel(set.pixels[0][STAGE_SIZE - 1], 255, 128, 0, 255, 1);
    assert_empty(stage_at(&set, -0.1, 0.5));
    assert_empty(stage_at(&set, 0.5, -0.1));

    assert_ok(set.ctx, gso_node_set_position(set.ctx, node, (gso_vec3){-0.5f, -0.5f, 0}));
    assert_ok(set.ctx, gso_node_set_tint(set.ctx, node, (gso_color){0.2f, 1, 1, 1}));
    stage_draw(&set);
    assert_pixel(stage_at(&set, -0.5, -0.5), 51, 128, 0, 255, 1);
    assert_empty(stage_at(&set, 0.5, 0.5));

    assert_ok(set.ctx, gso_node_set_material(set.ctx, node, stage_unlit(&set, 1, 0, 1)));
    stage_draw(&set);
    assert_pixel(stage_at(&set, -0.5, -0.5), 51, 0, 255, 255, 1);
    assert_ok(set.ctx, gso_node_set_hidden(set.ctx, node, true));
    stage_draw(&set);
    assert_empty(stage_at(&set, -0.5, -0.5));
}

static void nodes_keep_their_mesh_and_material_alive(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_material_map map = stage_map(&set, (const uint8_t[]){10, 20, 30, 255}, 1);
    const gso_material material =
        stage_material(&set, (gso_material_desc){GSO_SHADING_UNLIT, .base_color_map = map});
    stage_add(&set, (gso_node_desc){.mesh = set.quad, .material = material});
    assert_ok(set.ctx, gso_texture_destroy(set.ctx, map.texture));
    assert_ok(set.ctx, gso_material_destroy(set.ctx, material));
    assert_ok(set.ctx, gso_mesh_destroy(set.ctx, set.quad));
    assert_pixel(stage_draw(&set), 10, 20, 30, 255, 0);
    assert_ok(set.ctx, gso_context_trim(set.ctx));
    assert_pixel(stage_draw(&set), 10, 20, 30, 255, 0);
}

static gso_transform random_place(uint64_t *seed)
{
    gso_transform place = {.rotation.w = 1, .scale = {0.3f, 0.3f, 0.3f}};
    place.position.x = 24 * test_random_float(seed) - 12;
    place.position.y = 24 * test_random_float(seed) - 12;
    place.position.z = 8 * test_random_float(seed) - 6;
    place.rotation.x = test_random_float(seed);
    place.rotation.y = test_random_float(seed);
    return place;
}

static void add_crowd(stage *set, gso_node *nodes, uint64_t *seed)
{
    const gso_mesh box = stage_shape(set, GSO_MESH_BOX);
    const gso_material materials[] = {
        stage_matte(set),
        stage_material(set, (gso_material_desc){GSO_SHADING_UNLIT, GSO_TRANSPARENCY_BLEND,
                                                .base_color = {{1, 1, 1, 0.5f}}}),
    };
    for (int i = 0; i < CROWD; i++) {
        const gso_color tint = {(float)(i % 7) / 6, (float)(i % 5) / 4, (float)(i % 3) / 2, 1};
        nodes[i] = stage_add(
            set, (gso_node_desc){.mesh = box, .material = materials[i % 8 == 0], .tint = {tint}});
        assert_ok(set->ctx, gso_node_set_transform(set->ctx, nodes[i], random_place(seed)));
    }
    stage_add(set, (gso_node_desc){.light = {GSO_LIGHT_DIRECTIONAL, .direction = {1, -1, -1},
                                             .shadows = true}});
    set->render.camera = (gso_camera){.eye = {0, 0, 5}};
    set->render.shadows.resolution = 64;
}

static uint64_t drawn_nodes(const stage *set)
{
    gso_scene_info info;
    assert_ok(set->ctx, gso_scene_get_info(set->ctx, set->scene, &info));
    return info.drawn_nodes;
}

static void change_crowd(const stage *set, gso_node *nodes, uint64_t *seed)
{
    for (int i = 0; i < CROWD; i++) {
        const uint32_t change = test_random(seed) % 16;
        if (!gso_node_is_alive(set->ctx, nodes[i])) {
            continue;
        }
        if (change < 4) {
            gso_transform place = random_place(seed);
            place.scale.x *= change == 0 ? -1.0f : 1.0f;
            assert_ok(set->ctx, gso_nodes_set_transforms(set->ctx, &nodes[i], &place, 1));
        } else if (change < 7) {
            assert_ok(set->ctx, gso_node_set_hidden(set->ctx, nodes[i], change == 4));
        } else if (change == 7) {
            assert_ok(set->ctx, gso_node_destroy(set->ctx, nodes[i]));
        }
    }
}

static void culling_and_instancing_change_no_pixel(void **state)
{
    stage set;
    stage_open(&set, state);
    gso_node nodes[CROWD];
    uint64_t seed = 1;
    add_crowd(&set, nodes, &seed);
    for (int round = 0; round < 3; round++) {
        stage_draw(&set);
        const uint64_t culled_count = drawn_nodes(&set);
        stage plain = set;
        plain.render.no_culling = true;
        plain.render.no_instancing = true;
        stage_draw(&plain);
        assert_memory_equal(set.pixels, plain.pixels, sizeof set.pixels);
        assert_in_range(culled_count, 100, drawn_nodes(&set) * 2 / 3);
        change_crowd(&set, nodes, &seed);
    }
}

static void a_steady_frame_allocates_and_compiles_nothing(void **state)
{
    stage set;
    stage_open(&set, state);
    gso_node nodes[CROWD];
    uint64_t seed = 2;
    add_crowd(&set, nodes, &seed);
    stage_add(&set,
              (gso_node_desc){.light = {GSO_LIGHT_SPOT, .shadows = true}, .position = {0, 0, 4}});
    set.render.samples = 4;
    for (int frame = 0; frame < 64; frame++) {
        const gso_stats before = gso_context_stats(set.ctx);
        assert_ok(set.ctx, gso_node_set_position(set.ctx, nodes[1],
                                                 (gso_vec3){0, 0.001f * (float)frame, 0}));
        stage_draw(&set);
        const gso_stats after = gso_context_stats(set.ctx);
        if (frame >= 60) {
            assert_int_equal(after.allocations, before.allocations);
            assert_int_equal(after.programs_compiled, before.programs_compiled);
        }
    }
}

/* The most that a frame uploads while the camera slides, and perhaps one node with it. */
static uint64_t bytes_for_a_frame(stage *set, gso_node moving)
{
    uint64_t most = 0;
    stage_draw(set);
    for (int frame = 1; frame <= 4; frame++) {
        const uint64_t before = gso_context_stats(set->ctx).bytes_uploaded;
        set->render.camera.eye.x = 0.1f * (float)frame;
        if (moving.id) {
            assert_ok(set->ctx, gso_node_set_position(set->ctx, moving,
                                                      (gso_vec3){0.01f * (float)frame, 0, 0}));
        }
        stage_draw(set);
        const uint64_t bytes = gso_context_stats(set->ctx).bytes_uploaded - before;
        most = bytes > most ? bytes : most;
    }
    return most;
}

/* A frame uploads its uniform blocks, as it does for one node, and a command for each run of nodes
 * that a view draws. Each allowance is less than a twentieth of the nodes' transforms. */
static void a_moving_camera_uploads_no_nodes(void **state)
{
    enum {
        COMMAND_SIZE = 20,
        VIEWS = 4 /* with the cascades */
    };
    stage set;
    stage_open(&set, state);
    const gso_node_desc box = {.mesh = stage_shape(&set, GSO_MESH_BOX),
                               .material = stage_matte(&set)};
    const gso_node first = stage_add(&set, box);
    stage_add(&set, (gso_node_desc){.light = {GSO_LIGHT_DIRECTIONAL, .direction = {1, -1, -1},
                                              .shadows = true}});
    set.render.camera = (gso_camera){.eye = {0, 0, 5}};
    set.render.shadows.resolution = 64;
    const uint64_t blocks = bytes_for_a_frame(&set, (gso_node){0});
    assert_in_range(blocks, 1, 8192);

    uint64_t seed = 2;
    for (int i = 0; i < CROWD; i++) {
        assert_ok(set.ctx,
                  gso_node_set_transform(set.ctx, stage_add(&set, box), random_place(&seed)));
    }
    const uint64_t commands = (uint64_t)VIEWS * 48 * COMMAND_SIZE;
    assert_in_range(bytes_for_a_frame(&set, (gso_node){0}), 1, blocks + commands);
    assert_in_range(bytes_for_a_frame(&set, first), 1, blocks + commands + 2048);
}

static void equal_nodes_share_one_draw(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_material materials[] = {
        stage_unlit(&set, 1, 1, 1),
        stage_material(&set, (gso_material_desc){GSO_SHADING_UNLIT, GSO_TRANSPARENCY_BLEND}),
    };
    for (int i = 0; i < 1000; i++) {
        stage_add(&set, (gso_node_desc){.mesh = set.quad,
                                        .material = materials[i % 2],
                                        .position = {0, 0, (float)(i % 17) / 17},
                                        .scale = {0.1f, 0.1f, 1}});
    }
    const gso_stats before = gso_context_stats(set.ctx);
    stage_draw(&set);
    assert_int_equal(gso_context_stats(set.ctx).draws - before.draws, 2);
    assert_int_equal(drawn_nodes(&set), 1000);
}

static void mirrored_nodes_keep_their_fronts(void **state)
{
    stage set;
    stage_open(&set, state);
    set.render.view = GSO_VIEW_NORMAL;
    const gso_node mirror = stage_add(&set, (gso_node_desc){.scale = {-1, 1, 1}});
    const gso_node_desc small = {
        .mesh = set.quad, .position = {0.5f, 0, 0}, .scale = {0.25f, 0.25f, 1}};
    stage_add(&set, small);
    assert_ok(set.ctx, gso_node_set_parent(set.ctx, stage_add(&set, small), mirror));
    stage_draw(&set);
    assert_pixel(stage_at(&set, 0.5, 0), 128, 128, 255, 255, 1);
    assert_pixel(stage_at(&set, -0.5, 0), 128, 128, 255, 255, 1);
}

static void backs_show_only_with_two_sides(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_node node = stage_add(&set, (gso_node_desc){.mesh = set.quad});
    set.render.view = GSO_VIEW_NORMAL;
    set.render.camera.eye.z = -5;
    assert_empty(stage_draw(&set));
    assert_ok(set.ctx,
              gso_node_set_material(
                  set.ctx, node, stage_material(&set, (gso_material_desc){.double_sided = true})));
    assert_pixel(stage_draw(&set), 128, 128, 0, 255, 1);
}

static void a_mask_cuts_and_opaque_ignores_alpha(void **state)
{
    stage set;
    stage_open(&set, state);
    gso_material_desc desc = {GSO_SHADING_UNLIT, GSO_TRANSPARENCY_MASK, GSO_GIVEN(0.3f)};
    desc.base_color_map = stage_map(&set, (const uint8_t[]){255, 0, 0, 70, 0, 255, 0, 80}, 2);
    const gso_material material = stage_material(&set, desc);
    stage_add(&set, (gso_node_desc){.mesh = set.quad, .material = material});
    stage_draw(&set);
    assert_empty(stage_at(&set, -0.5, 0));
    assert_pixel(stage_at(&set, 0.5, 0), 0, 255, 0, 255, 0);

    assert_ok(set.ctx, gso_material_get_desc(set.ctx, material, &desc));
    desc.transparency = GSO_TRANSPARENCY_OPAQUE;
    assert_ok(set.ctx, gso_material_update(set.ctx, material, &desc));
    stage_draw(&set);
    assert_pixel(stage_at(&set, -0.5, 0), 255, 0, 0, 255, 0);
}

static void blended_nodes_are_drawn_far_to_near(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_material_desc veil = {GSO_SHADING_UNLIT, GSO_TRANSPARENCY_BLEND,
                                    .double_sided = true};
    const gso_material material = stage_material(&set, veil);
    stage_add(&set, (gso_node_desc){.mesh = set.quad,
                                    .material = material,
                                    .position.z = 1,
                                    .tint = {{1, 0, 0, 0.5f}}});
    stage_add(&set, (gso_node_desc){.mesh = set.quad,
                                    .material = material,
                                    .position.z = -1,
                                    .tint = {{0, 0, 1, 0.5f}}});
    stage_add(&set, (gso_node_desc){.mesh = set.quad,
                                    .material = stage_material(&set, veil),
                                    .tint = {{0, 1, 0, 0.5f}}});
    assert_pixel(stage_draw(&set), 128, 64, 32, 223, 1);
    set.render.camera.eye.z = -5;
    assert_pixel(stage_draw(&set), 32, 64, 128, 223, 1);
}

static void cameras_choose_layers_and_areas(void **state)
{
    stage set;
    stage_open(&set, state);
    stage_add(&set, (gso_node_desc){.mesh = set.quad, .material = stage_unlit(&set, 1, 0, 0)});
    const gso_node group = stage_add(&set, (gso_node_desc){.position.z = 1});
    stage_add(&set, (gso_node_desc){
                        .parent = group, .mesh = set.quad, .material = stage_unlit(&set, 0, 1, 0)});
    assert_ok(set.ctx, gso_node_set_layers(set.ctx, group, 4));
    stage_draw(&set);
    set.render.camera.layers = 1;
    for (int samples = 1; samples <= 4; samples += 3) {
        set.render.samples = samples;
        set.render.area = (gso_rect){4 * samples, 2, 8, 8};
        stage_draw(&set);
        assert_pixel(set.pixels[2][4 * samples], 255, 0, 0, 255, 0);
        assert_pixel(set.pixels[1][4 * samples], 0, 255, 0, 255, 0);
        assert_pixel(set.pixels[10][4 * samples], 0, 255, 0, 255, 0);
    }
}

static void an_updated_mesh_may_pass_65536_vertices(void **state)
{
    enum {
        VERTICES = 70001
    };
    stage set;
    stage_open(&set, state);
    stage_add(&set, (gso_node_desc){.mesh = set.quad,
                                    .material = stage_unlit(&set, 1, 1, 1),
                                    .position.x = 50});
    assert_empty(stage_draw(&set));
    gso_vec3 *positions = calloc(VERTICES, sizeof *positions);
    positions[0] = (gso_vec3){-51, -1, 0};
    positions[1] = (gso_vec3){-49, -1, 0};
    positions[VERTICES - 1] = (gso_vec3){-50, 1, 0};
    const uint32_t indices[] = {0, 1, VERTICES - 1};
    const gso_mesh_desc desc = {
        .vertex_count = VERTICES, .positions = positions, .indices = indices, .index_count = 3};
    assert_ok(set.ctx, gso_mesh_update(set.ctx, set.quad, &desc));
    free(positions);
    assert_grey(stage_draw(&set), 1, 0);
    assert_empty(stage_at(&set, 0.9, 0.9));
}

static void debug_lines_hide_behind_meshes(void **state)
{
    stage set;
    stage_open(&set, state);
    stage_add(&set, (gso_node_desc){
                        .mesh = set.quad, .material = stage_unlit(&set, 0, 0, 1), .position.x = 1});
    const float y = (float)stage_y(8);
    assert_ok(set.ctx, gso_scene_add_line(set.ctx, set.scene, (gso_vec3){-1, y, -3},
                                          (gso_vec3){1, y, -3}, (gso_color){1, 0, 0, 1}));
    assert_ok(set.ctx, gso_scene_add_box(set.ctx, set.scene, (gso_bounds){{-y, -y, 1}, {y, 0, 2}},
                                         (gso_color){0, 1, 0, 1}));
    stage_draw(&set);
    assert_pixel(set.pixels[8][4], 255, 0, 0, 255, 0);
    assert_pixel(set.pixels[8][28], 0, 0, 255, 255, 0);
    assert_pixel(set.pixels[23][20], 0, 255, 0, 255, 0);
    assert_ok(set.ctx, gso_scene_clear_lines(set.ctx, set.scene));
    stage_draw(&set);
    assert_empty(set.pixels[8][4]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_node_appears_where_it_is_put),
        GPU_TEST(nodes_keep_their_mesh_and_material_alive),
        GPU_TEST(culling_and_instancing_change_no_pixel),
        GPU_TEST(a_steady_frame_allocates_and_compiles_nothing),
        GPU_TEST(a_moving_camera_uploads_no_nodes),
        GPU_TEST(equal_nodes_share_one_draw),
        GPU_TEST(mirrored_nodes_keep_their_fronts),
        GPU_TEST(backs_show_only_with_two_sides),
        GPU_TEST(a_mask_cuts_and_opaque_ignores_alpha),
        GPU_TEST(blended_nodes_are_drawn_far_to_near),
        GPU_TEST(cameras_choose_layers_and_areas),
        GPU_TEST(an_updated_mesh_may_pass_65536_vertices),
        GPU_TEST(debug_lines_hide_behind_meshes),
    };
    return RUN_GPU_TESTS(tests);
}
