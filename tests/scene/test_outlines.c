/* Outlines around nodes. */
#include "fixtures.h"

/* Blue, and `side` pixels wide. */
static gso_node add_square(stage *set, gso_node parent, gso_vec3 position, float side)
{
    return stage_add(set, (gso_node_desc){.parent = parent,
                                          .mesh = set->quad,
                                          .material = stage_unlit(set, 0, 0, 1),
                                          .position = position,
                                          .scale = {side / 32, side / 32, 1}});
}

/* How much of a pixel is within `width` of the pixels of a rectangle, and not one of them. */
static double band_at(int column, int row, gso_rect rect, double width)
{
    const double across = fmax(fmax(rect.x - column, column - (rect.x + rect.width - 1)), 0);
    const double down = fmax(fmax(rect.y - row, row - (rect.y + rect.height - 1)), 0);
    return across + down == 0 ? 0 : fmin(fmax(width + 1 - hypot(across, down), 0), 1);
}

static void assert_band(const stage *set, gso_rect rect, double width)
{
    for (int row = 0; row < STAGE_SIZE; row++) {
        for (int column = 0; column < STAGE_SIZE; column++) {
            assert_near(set->pixels[row][column][0], 255 * band_at(column, row, rect, width), 2);
        }
    }
}

static void it_is_one_band_of_its_width_around_a_model(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_node root = stage_add(&set, (gso_node_desc){.position = {0, 0.25f, 0}});
    add_square(&set, root, (gso_vec3){-0.25f, 0, 0}, 8);
    add_square(&set, root, (gso_vec3){0.25f, 0, 0}, 8);
    gso_outline outline = {&root, 1, .color = GSO_GIVEN_COLOR(1, 0, 0, 1)};
    set.render.outlines = &outline;
    set.render.outline_count = 1;
    stage_draw(&set);
    assert_band(&set, (gso_rect){8, 8, 16, 8}, 2);
    assert_pixel(set.pixels[8][8], 0, 0, 255, 255, 0);

    outline.width = 4.5f;
    set.render.exposure = (gso_optional_float)GSO_GIVEN(0.1f);
    set.render.history = gso_history_create(set.ctx, NULL);
    const gso_antialiasing temporal = {.temporal = true};
    for (int path = 0; path < 5; path++) {
        set.render.samples = path == 0 ? 4 : 0;
        set.render.render_scale = path == 1 ? 0.5f : 1;
        set.render.antialiasing = path >= 2 ? &temporal : NULL;
        stage_draw(&set);
        assert_band(&set, (gso_rect){8, 8, 16, 8}, 4.5);
    }
}

static void it_leaves_out_what_is_hidden_unless_asked(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_node node = add_square(&set, (gso_node){0}, (gso_vec3){0}, 16);
    add_square(&set, (gso_node){0}, (gso_vec3){1, 0, 1}, 32);
    gso_outline outline = {&node, 1, .color = GSO_GIVEN_COLOR(1, 0, 0, 1)};
    set.render.outlines = &outline;
    set.render.outline_count = 1;
    stage_draw(&set);
    /* A pixel counts as hidden only if its neighbours are. */
    assert_band(&set, (gso_rect){8, 8, 9, 16}, 2);
    outline.shows_hidden = true;
    stage_draw(&set);
    assert_band(&set, (gso_rect){8, 8, 16, 16}, 2);
}

/* At the ball's rim and on the box's side, depth changes by more in a pixel than the wall is away.
 */
static void faces_seen_edge_on_do_not_reach_through_a_wall(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_node nodes[] = {
        stage_add(&set, (gso_node_desc){.mesh = stage_shape(&set, GSO_MESH_SPHERE)}),
        stage_add(&set, (gso_node_desc){.mesh = stage_shape(&set, GSO_MESH_BOX),
                                        .position.z = -2,
                                        .rotation = gso_quat_from_euler(0.01f, 0.01f, 0),
                                        .scale = {1.3f, 1.3f, 5}})};
    add_square(&set, (gso_node){0}, (gso_vec3){0, 0, 0.9f}, 200);
    set.render.outlines = &(gso_outline){nodes, 2, .color = GSO_GIVEN_COLOR(1, 0, 0, 1)};
    set.render.outline_count = 1;
    const gso_camera cameras[] = {set.render.camera, {{0.7f, 0, 4}, {0.7f, 0, 0}}};
    for (int i = 0; i < GSO_COUNT(cameras); i++) {
        set.render.camera = cameras[i];
        stage_draw(&set);
        assert_band(&set, (gso_rect){0, 0, STAGE_SIZE, STAGE_SIZE}, 0);
    }
}

static void it_goes_around_faint_nodes(void **state)
{
    const gso_transparency kinds[] = {GSO_TRANSPARENCY_BLEND, GSO_TRANSPARENCY_ADD,
                                      GSO_TRANSPARENCY_MULTIPLY, GSO_TRANSPARENCY_DITHER};
    for (int i = 0; i < GSO_COUNT(kinds); i++) {
        stage set;
        stage_open(&set, state);
        const gso_node node = add_square(&set, (gso_node){0}, (gso_vec3){0}, 16);
        const gso_material_desc ghost = {
            GSO_SHADING_UNLIT, kinds[i], .base_color = GSO_GIVEN_COLOR(0, 0, 1, 1),
            .surface = {"void gso_surface(inout gso_surface_data s) { s.base_color.a = 0.1; }"}};
        assert_ok(set.ctx, gso_node_set_material(set.ctx, node, stage_material(&set, ghost)));
        set.render.outlines = &(gso_outline){&node, 1, .color = GSO_GIVEN_COLOR(1, 0, 0, 1)};
        set.render.outline_count = 1;
        stage_draw(&set);
        assert_band(&set, (gso_rect){8, 8, 16, 16}, 2);
    }
}

static void it_follows_masks_and_vertex_functions(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_material material = stage_material(
        &set,
        (gso_material_desc){
            .shading = GSO_SHADING_UNLIT,
            .transparency = GSO_TRANSPARENCY_MASK,
            .base_color_map = stage_map(&set, (uint8_t[]){0, 0, 255, 255, 0, 0, 255, 0}, 2),
            .vertex =
                {"void gso_vertex(inout gso_vertex_data vertex) { vertex.position.y += 1.0; }"},
            .bounds_margin = 1});
    const gso_node node = stage_add(
        &set, (gso_node_desc){.mesh = set.quad, .material = material, .scale = {0.5f, 0.25f, 1}});
    set.render.outlines = &(gso_outline){&node, 1, .width = 1};
    set.render.outline_count = 1;
    stage_draw(&set);
    assert_band(&set, (gso_rect){8, 8, 8, 8}, 1);
}

static void later_ones_go_over_earlier_ones(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_node nodes[] = {add_square(&set, (gso_node){0}, (gso_vec3){0}, 8),
                              add_square(&set, (gso_node){0}, (gso_vec3){0.75f, 0.75f, 0}, 2),
                              {0}};
    gso_node_destroy(set.ctx, nodes[1]);
    const gso_outline outlines[] = {{nodes, 3, GSO_GIVEN_COLOR(1, 0, 0, 1), 4},
                                    {nodes, 3, GSO_GIVEN_COLOR(0, 1, 0, 0.5f), 1}};
    set.render.outlines = outlines;
    set.render.outline_count = 2;
    stage_draw(&set);
    assert_pixel(set.pixels[16][9], 255, 0, 0, 255, 0);
    /* They are mixed in sRGB, and the stage's target is linear. */
    assert_pixel(set.pixels[16][11], 55, 55, 0, 255, 1);
    assert_empty(set.pixels[2][28]);

    const gso_node stranger = gso_node_create(set.ctx, gso_scene_create(set.ctx, NULL), NULL);
    set.render.outlines = &(gso_outline){&stranger, 1};
    set.render.outline_count = 1;
    assert_refused(set.ctx, gso_scene_render(set.ctx, set.scene, &set.render),
                   GSO_ERROR_FOREIGN_HANDLE, "another scene");
    set.render.outlines = &(gso_outline){nodes, 1, .width = 33};
    assert_refused(set.ctx, gso_scene_render(set.ctx, set.scene, &set.render),
                   GSO_ERROR_INVALID_ARGUMENT, "up to 32");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(it_is_one_band_of_its_width_around_a_model),
        GPU_TEST(it_leaves_out_what_is_hidden_unless_asked),
        GPU_TEST(faces_seen_edge_on_do_not_reach_through_a_wall),
        GPU_TEST(it_goes_around_faint_nodes),
        GPU_TEST(it_follows_masks_and_vertex_functions),
        GPU_TEST(later_ones_go_over_earlier_ones),
    };
    return RUN_GPU_TESTS(tests);
}
