/* Decals: where they land, what they change, and how they stack. */
#include "fixtures.h"

static gso_node add_decal(stage *set, gso_vec3 position, gso_decal decal)
{
    const gso_node node = stage_add(set, (gso_node_desc){.position = position});
    assert_ok(set->ctx, gso_node_set_decal(set->ctx, node, &decal));
    return node;
}

static gso_node add_wall(stage *set, gso_material material)
{
    return stage_add(set, (gso_node_desc){.mesh = set->quad, .material = material});
}

static gso_texture texture_of(stage *set, int width, int height, const uint8_t *texels)
{
    return gso_texture_create(set->ctx, &(gso_texture_desc){.width = width,
                                                            .height = height,
                                                            .data = texels,
                                                            .color_space = GSO_COLOR_SPACE_SRGB});
}

static const gso_decal red = {.color = GSO_GIVEN_COLOR(1, 0, 0, 1)};
static const gso_decal green = {.color = GSO_GIVEN_COLOR(0, 1, 0, 1)};

static void it_paints_what_is_within_its_box(void **state)
{
    stage set;
    stage_open(&set, state);
    add_wall(&set, stage_unlit(&set, 0, 0, 1));
    gso_decal decal = red;
    decal.size = (gso_vec3){1, 0.5f, 1};
    const gso_node node = add_decal(&set, (gso_vec3){0.25f, 0.5f, 0.3f}, decal);
    for (int path = 0; path < 3; path++) {
        set.render.samples = path == 1 ? 4 : 0;
        set.render.view = path == 2 ? GSO_VIEW_BASE_COLOR : GSO_VIEW_LIT;
        stage_draw(&set);
        for (int i = 0; i < STAGE_SIZE * STAGE_SIZE; i++) {
            const int row = i / STAGE_SIZE;
            const int column = i % STAGE_SIZE;
            const bool inside =
                fabs(stage_x(column) - 0.25) < 0.5 && fabs(stage_y(row) - 0.5) < 0.25;
            assert_pixel(set.pixels[row][column], inside ? 255 : 0, 0, inside ? 0 : 255, 255, 0);
        }
    }
    gso_node_set_position(set.ctx, node, (gso_vec3){0, 0, 0.6f});
    assert_pixel(stage_draw(&set), 0, 0, 255, 255, 0);
}

static void it_is_lit_and_shadowed_with_the_surface(void **state)
{
    stage set;
    stage_open(&set, state);
    add_wall(&set, stage_matte(&set));
    stage_add(&set, (gso_node_desc){.light = {GSO_LIGHT_DIRECTIONAL, .direction = {1, 0, -1},
                                              .shadows = true}});
    stage_add(&set, (gso_node_desc){.mesh = set.quad,
                                    .position.z = 0.5f,
                                    .scale = {0.25f, 0.25f, 1},
                                    .shadow_only = true});
    add_decal(
        &set, (gso_vec3){0},
        (gso_decal){{2, 2, 0.2f}, .color = GSO_GIVEN_COLOR(1, 0, 0.5f, 0.5f), .emissive.z = 0.4f});
    stage_draw(&set);
    const double sun = sqrt(0.5);
    assert_pixel(stage_at(&set, -0.5, 0), level_of(sun), level_of(0.5 * sun),
                 level_of(0.75 * sun + 0.1), 255, 2);
    assert_pixel(stage_at(&set, 0.5, 0), 0, 0, level_of(0.1), 255, 2);
}

static void its_texture_is_upright_and_read_by_its_tags(void **state)
{
    stage set;
    stage_open(&set, state);
    add_wall(&set, stage_unlit(&set, 0, 0, 1));
    uint8_t texels[] = {128, 0, 0, 255, 0, 255, 0, 255, 255, 255, 255, 0, 255, 0, 0, 102};
    const gso_texture texture = texture_of(&set, 2, 2, texels);
    add_decal(&set, (gso_vec3){0}, (gso_decal){{2, 2, 1}, texture});
    stage_draw(&set);
    assert_pixel(stage_at(&set, -0.8, 0.8), 55, 0, 0, 255, 1);
    assert_pixel(stage_at(&set, 0.8, 0.8), 0, 255, 0, 255, 1);
    assert_pixel(stage_at(&set, -0.8, -0.8), 0, 0, 255, 255, 1);
    assert_pixel(stage_at(&set, 0.8, -0.8), 102, 0, 153, 255, 1);
    /* The white of the transparent texel is not filtered in. */
    assert_int_equal(stage_at(&set, -0.8, 0)[1], 0);

    texels[0] = 255;
    assert_ok(set.ctx, gso_texture_write(set.ctx, texture, texels, sizeof texels));
    gso_texture_destroy(set.ctx, texture);
    stage_draw(&set);
    assert_pixel(stage_at(&set, -0.8, 0.8), 255, 0, 0, 255, 1);
}

static void it_bends_normals_in_its_own_frame(void **state)
{
    stage set;
    stage_open(&set, state);
    add_wall(&set, stage_matte(&set));
    const gso_node node = add_decal(
        &set, (gso_vec3){0},
        (gso_decal){.normal_map = texture_of(&set, 1, 1, (uint8_t[]){204, 128, 230, 255})});
    set.render.view = GSO_VIEW_NORMAL;
    assert_pixel(stage_draw(&set), 204, 128, 230, 255, 2);
    gso_node_set_rotation(set.ctx, node, gso_quat_from_euler(0, 0, (float)PI / 2));
    assert_pixel(stage_draw(&set), 128, 204, 230, 255, 2);
}

static void its_finish_replaces_the_surfaces(void **state)
{
    stage set;
    stage_open(&set, state);
    stage_add(&set, (gso_node_desc){.light = {GSO_LIGHT_DIRECTIONAL, .direction = {0.6f, 0, -1}}});
    const gso_node wall = add_wall(
        &set,
        stage_material(&set, (gso_material_desc){.metallic = 1, .roughness = GSO_GIVEN(0.3f)}));
    stage_draw(&set);
    const stage metal = set;
    gso_node_set_material(set.ctx, wall, (gso_material){0});
    stage_draw(&set);
    assert_int_equal(stage_count_differing(&set, &metal, 10), STAGE_SIZE * STAGE_SIZE);
    add_decal(&set, (gso_vec3){0},
              (gso_decal){{3, 3, 1}, .roughness = GSO_GIVEN(0.3f), .metallic = GSO_GIVEN(1.0f)});
    stage_draw(&set);
    assert_int_equal(stage_count_differing(&set, &metal, 1), 0);
}

static void later_ones_and_higher_orders_are_on_top(void **state)
{
    stage set;
    stage_open(&set, state);
    add_wall(&set, stage_unlit(&set, 0, 0, 1));
    gso_node first = add_decal(&set, (gso_vec3){0}, red);
    /* More than one texel of a cell's list holds. */
    for (int i = 0; i < 12; i++) {
        add_decal(&set, (gso_vec3){0}, i < 11 ? red : green);
    }
    assert_pixel(stage_draw(&set), 0, 255, 0, 255, 0);
    gso_node_set_draw_order(set.ctx, first, 1);
    assert_pixel(stage_draw(&set), 255, 0, 0, 255, 0);
    gso_node_set_hidden(set.ctx, first, true);
    assert_pixel(stage_draw(&set), 0, 255, 0, 255, 0);
}

static void it_spares_steep_blended_and_exempt_surfaces(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_node wall = add_wall(&set, stage_unlit(&set, 0, 0, 1));
    gso_decal decal = red;
    decal.steepest_angle = 0.8f;
    const gso_node node = add_decal(&set, (gso_vec3){0}, decal);
    gso_node_set_rotation(set.ctx, node, gso_quat_from_euler(0.6f, 0, 0));
    assert_pixel(stage_draw(&set), 255, 0, 0, 255, 0);
    gso_node_set_rotation(set.ctx, node, gso_quat_from_euler(0.81f, 0, 0));
    assert_pixel(stage_draw(&set), 0, 0, 255, 255, 0);
    gso_node_set_rotation(set.ctx, node, (gso_quat){0});
    const gso_material_desc spared[] = {
        {.shading = GSO_SHADING_UNLIT, .no_decals = true},
        {.shading = GSO_SHADING_UNLIT, .transparency = GSO_TRANSPARENCY_BLEND}};
    for (int i = 0; i < 2; i++) {
        gso_node_set_material(set.ctx, wall, stage_material(&set, spared[i]));
        assert_grey(stage_draw(&set), 1, 0);
    }
}

/* Each of 1,024 has a pixel, and one of 40 textures, in perspective and among lamps. */
static void many_land_each_in_its_place(void **state)
{
    stage set;
    stage_open(&set, state);
    set.render.camera = (gso_camera){.eye = {0, 0, 5}, .fov = 2 * atanf(0.2f)};
    add_wall(&set, stage_unlit(&set, 0, 0, 1));
    gso_texture textures[40];
    for (int i = 0; i < 40; i++) {
        textures[i] =
            texture_of(&set, 1, 1, (uint8_t[]){(uint8_t)encoded_level_of(i / 40.0), 0, 0, 255});
    }
    for (int i = 0; i < STAGE_SIZE * STAGE_SIZE; i++) {
        const gso_vec3 place = {(float)stage_x(i % STAGE_SIZE), (float)stage_y(i / STAGE_SIZE), 0};
        add_decal(&set, place, (gso_decal){{0.05f, 0.05f, 0.05f}, textures[i % 40]});
        if (i % 7 == 0) {
            stage_add(&set, (gso_node_desc){.position = place,
                                            .light = {GSO_LIGHT_POINT, .range = 0.1f}});
        }
    }
    stage_draw(&set);
    for (int i = 0; i < STAGE_SIZE * STAGE_SIZE; i++) {
        assert_pixel(set.pixels[i / STAGE_SIZE][i % STAGE_SIZE], level_of(i % 40 / 40.0), 0, 0, 255,
                     2);
    }
}

static void bad_ones_are_refused_and_change_nothing(void **state)
{
    stage set;
    stage_open(&set, state);
    gso_context *ctx = set.ctx;
    add_wall(&set, stage_unlit(&set, 0, 0, 1));
    const gso_node node = add_decal(&set, (gso_vec3){0}, red);
    assert_refused(ctx, gso_node_set_decal(ctx, node, &(gso_decal){.size = {1, 1}}),
                   GSO_ERROR_INVALID_ARGUMENT, "z is how deep");
    assert_refused(ctx, gso_node_set_decal(ctx, node, &(gso_decal){.steepest_angle = 60}),
                   GSO_ERROR_INVALID_ARGUMENT, "radians");
    const gso_texture integers = gso_texture_create(
        ctx,
        &(gso_texture_desc){.format = GSO_FORMAT_R32UI, .width = 1, .height = 1, .label = "ids"});
    assert_refused(ctx, gso_node_set_decal(ctx, node, &(gso_decal){.normal_map = integers}),
                   GSO_ERROR_INVALID_ARGUMENT, "\"ids\" is not");
    assert_pixel(stage_draw(&set), 255, 0, 0, 255, 0);
    gso_node_set_scale(ctx, node, (gso_vec3){0});
    assert_pixel(stage_draw(&set), 0, 0, 255, 255, 0);
    gso_node_set_scale(ctx, node, (gso_vec3){1, 1, 1});
    assert_ok(ctx, gso_node_set_decal(ctx, node, NULL));
    assert_pixel(stage_draw(&set), 0, 0, 255, 255, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(it_paints_what_is_within_its_box),
        GPU_TEST(it_is_lit_and_shadowed_with_the_surface),
        GPU_TEST(its_texture_is_upright_and_read_by_its_tags),
        GPU_TEST(it_bends_normals_in_its_own_frame),
        GPU_TEST(its_finish_replaces_the_surfaces),
        GPU_TEST(later_ones_and_higher_orders_are_on_top),
        GPU_TEST(it_spares_steep_blended_and_exempt_surfaces),
        GPU_TEST(many_land_each_in_its_place),
        GPU_TEST(bad_ones_are_refused_and_change_nothing),
    };
    return RUN_GPU_TESTS(tests);
}
