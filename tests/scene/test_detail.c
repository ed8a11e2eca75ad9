/* Levels of detail. The stage's quad is 2 * sqrt(2) across, and a unit is 16 pixels. */
#include "fixtures.h"

#define QUAD_PIXELS (32.0f * sqrtf(2))

/* The full mesh is red, then green under 20 pixels, blue under 10, and nothing under 5. */
static gso_node add_levelled(stage *set)
{
    const gso_lod lods[] = {{stage_mesh(set, quad_desc()), stage_unlit(set, 0, 1, 0), 20},
                            {set->quad, stage_unlit(set, 0, 0, 1), 10},
                            {.pixels = 5}};
    assert_ok(set->ctx, gso_mesh_set_lods(set->ctx, set->quad, lods, 3));
    gso_mesh_destroy(set->ctx, lods[0].mesh);
    return stage_add(set,
                     (gso_node_desc){.mesh = set->quad, .material = stage_unlit(set, 1, 0, 0)});
}

static void resize(stage *set, gso_node node, float pixels)
{
    const float scale = pixels / QUAD_PIXELS;
    gso_node_set_scale(set->ctx, node, (gso_vec3){scale, scale, scale});
}

static void assert_level(const uint8_t *pixel, int level)
{
    assert_pixel(pixel, level == 0 ? 255 : 0, level == 1 ? 255 : 0, level == 2 ? 255 : 0,
                 level < 3 ? 255 : 0, 0);
}

static void the_size_on_screen_chooses(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_node node = add_levelled(&set);
    const float sizes[] = {20.2f, 19.8f, 10.1f, 9.9f, 5.1f, 4.9f};
    for (int i = 0; i < 6; i++) {
        resize(&set, node, sizes[i]);
        assert_level(stage_draw(&set), (i + 1) / 2);
    }
    set.render.lod_scale = 3;
    assert_level(stage_draw(&set), 1);
    set.render.lod_scale = 0;
    resize(&set, node, QUAD_PIXELS);
    for (int i = 0; i < 6; i++) {
        set.render.camera =
            (gso_camera){.eye = {0, 0, 5 * QUAD_PIXELS / sizes[i]}, .fov = 2 * atanf(0.2f)};
        assert_level(stage_draw(&set), (i + 1) / 2);
    }
    assert_ok(set.ctx, gso_mesh_set_lods(set.ctx, set.quad, NULL, 0));
    assert_level(stage_draw(&set), 0);
}

static void count_colors(const stage *set, int counts[3])
{
    for (int channel = 0; channel < 3; channel++) {
        counts[channel] = 0;
        for (int i = 0; i < STAGE_SIZE * STAGE_SIZE; i++) {
            counts[channel] += set->pixels[i / STAGE_SIZE][i % STAGE_SIZE][channel] == 255;
        }
    }
}

/* The quad fills the view, and the scale of sizes changes in its place. */
static void a_history_holds_a_level_and_then_fades(void **state)
{
    stage set;
    stage_open(&set, state);
    add_levelled(&set);
    set.render.history = gso_history_create(set.ctx, NULL);
    const float wavering[] = {21, 19, 21, 18.5f};
    for (int i = 0; i < 4; i++) {
        set.render.lod_scale = wavering[i] / QUAD_PIXELS;
        assert_level(stage_draw(&set), 0);
    }
    for (int step = 1; step <= 18; step++) {
        set.render.lod_scale = (step == 1 ? 18.0f : 21.5f) / QUAD_PIXELS;
        stage_draw(&set);
        int counts[3];
        count_colors(&set, counts);
        assert_int_equal(counts[1], STAGE_SIZE * STAGE_SIZE * (step < 16 ? step : 16) / 16);
        assert_int_equal(counts[0] + counts[1], STAGE_SIZE * STAGE_SIZE);
    }
    gso_history_reset(set.ctx, set.render.history);
    assert_level(stage_draw(&set), 0);
}

static void a_level_is_one_draw_for_all_its_nodes(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_material white = stage_unlit(&set, 1, 1, 1);
    const gso_mesh sphere = stage_shape(&set, GSO_MESH_SPHERE);
    gso_mesh_info full;
    gso_mesh_get_info(set.ctx, sphere, &full);
    gso_mesh_set_lods(set.ctx, sphere, &(gso_lod){stage_shape(&set, GSO_MESH_BOX), .pixels = 2}, 1);
    for (int i = 0; i < 300; i++) {
        const float size = i % 30 == 0 ? 0.1f : 0.05f;
        stage_add(&set,
                  (gso_node_desc){.mesh = sphere,
                                  .material = white,
                                  .position = {(float)stage_x(i % 20), (float)stage_y(i / 20)},
                                  .scale = {size, size, size}});
    }
    assert_in_range(stage_cost(&set).draws, 1, 2);
    gso_scene_info info;
    gso_scene_get_info(set.ctx, set.scene, &info);
    assert_int_equal(info.drawn_nodes, 300);
    assert_int_equal(info.drawn_triangles, 10 * full.triangle_count + 290 * 12);
    stage_draw(&set);
    int counts[3];
    count_colors(&set, counts);
    assert_int_equal(counts[0], 300);
}

static void a_skinned_level_takes_the_nodes_pose(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_mesh full = stage_mesh(&set, skinned_quad_desc());
    gso_material_desc paint = {.shading = GSO_SHADING_UNLIT,
                               .transparency = GSO_TRANSPARENCY_BLEND,
                               .base_color = GSO_GIVEN_COLOR(0, 1, 0, 1)};
    const gso_lod lod = {stage_mesh(&set, skinned_quad_desc()), stage_material(&set, paint), 20};
    assert_ok(set.ctx, gso_mesh_set_lods(set.ctx, full, &lod, 1));
    const gso_node joint = stage_add(&set, (gso_node_desc){0});
    stage_add_skinned(&set, (gso_node_desc){.mesh = full, .material = stage_unlit(&set, 1, 0, 0)},
                      joint);
    assert_level(stage_draw(&set), 0);
    gso_node_set_transform(set.ctx, joint,
                           (gso_transform){{0.5f, 0, 0}, .scale = {0.25f, 0.25f, 1}});
    assert_empty(stage_draw(&set));
    assert_level(stage_at(&set, 0.5, 0), 1);

    paint.transparency = GSO_TRANSPARENCY_OPAQUE;
    paint.base_color = (gso_optional_color)GSO_GIVEN_COLOR(0, 0, 1, 0);
    gso_material_update(set.ctx, lod.material, &paint);
    stage_draw(&set);
    assert_level(stage_at(&set, 0.5, 0), 2);
}

/* The caster is 0.7 across, and the map's 256 texels span between 2 and 8. */
static void a_shadow_goes_by_the_texels_of_its_map(void **state)
{
    stage set;
    stage_open(&set, state);
    stage_add(&set, (gso_node_desc){.mesh = set.quad, .material = stage_matte(&set)});
    stage_add(&set, (gso_node_desc){.light = {GSO_LIGHT_DIRECTIONAL, .direction = {1, 0, -1},
                                              .shadows = true}});
    const gso_mesh caster = stage_mesh(&set, quad_desc());
    stage_add(&set, (gso_node_desc){.mesh = caster,
                                    .position.z = 0.5f,
                                    .scale = {0.25f, 0.25f, 0.25f},
                                    .shadow_only = true});
    set.render.shadows = (gso_shadow_settings){.resolution = 256, .cascade_count = 1};
    for (int vanishes = 0; vanishes < 2; vanishes++) {
        gso_mesh_set_lods(set.ctx, caster, &(gso_lod){.pixels = vanishes ? 100 : 20}, 1);
        stage_draw(&set);
        assert_grey(stage_at(&set, 0.5, 0), vanishes ? sqrt(0.5) : 0, 2);
    }
}

static void bad_levels_are_refused_and_change_nothing(void **state)
{
    stage set;
    stage_open(&set, state);
    gso_context *ctx = set.ctx;
    add_levelled(&set);
    const gso_lod rising[] = {{.pixels = 5}, {.pixels = 6}};
    assert_refused(ctx, gso_mesh_set_lods(ctx, set.quad, rising, 2), GSO_ERROR_INVALID_ARGUMENT,
                   "level of detail 1");
    assert_refused(ctx, gso_mesh_set_lods(ctx, set.quad, rising, GSO_MAX_LODS + 1),
                   GSO_ERROR_INVALID_ARGUMENT, "at most 7");
    const gso_lod skinned = {stage_mesh(&set, skinned_quad_desc()), .pixels = 5};
    assert_refused(ctx, gso_mesh_set_lods(ctx, set.quad, &skinned, 1), GSO_ERROR_INVALID_ARGUMENT,
                   "more joints");
    gso_lod lods[GSO_MAX_LODS];
    int count = 0;
    assert_ok(ctx, gso_mesh_get_lods(ctx, set.quad, lods, &count));
    assert_int_equal(count, 3);
    assert_true(lods[1].mesh.id == set.quad.id && lods[2].mesh.id == 0 && lods[2].pixels == 5);
    assert_refused(ctx, gso_mesh_set_lods(ctx, lods[0].mesh, &lods[1], 1),
                   GSO_ERROR_INVALID_ARGUMENT, "levels of its own");
    assert_ok(ctx, gso_mesh_set_lods(ctx, set.quad, lods, count));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(the_size_on_screen_chooses),
        GPU_TEST(a_history_holds_a_level_and_then_fades),
        GPU_TEST(a_level_is_one_draw_for_all_its_nodes),
        GPU_TEST(a_skinned_level_takes_the_nodes_pose),
        GPU_TEST(a_shadow_goes_by_the_texels_of_its_map),
        GPU_TEST(bad_levels_are_refused_and_change_nothing),
    };
    return RUN_GPU_TESTS(tests);
}
