/* Added, multiplied and dithered materials, draw order, depth settings, and blending in no order.
 */
#include "fixtures.h"

static gso_node add_sheet(stage *set, gso_material_desc desc, gso_color color, float z)
{
    desc.shading = GSO_SHADING_UNLIT;
    return stage_add(set, (gso_node_desc){.mesh = set->quad,
                                          .material = stage_material(set, desc),
                                          .tint = {color, true},
                                          .position.z = z});
}

static const gso_material_desc opaque = {0};
static const gso_material_desc blended = {.transparency = GSO_TRANSPARENCY_BLEND};
static const gso_material_desc added = {.transparency = GSO_TRANSPARENCY_ADD};
static const gso_material_desc multiplied = {.transparency = GSO_TRANSPARENCY_MULTIPLY};

static void assert_light(const uint8_t *pixel, double red, double green, double blue)
{
    assert_pixel(pixel, level_of(red), level_of(green), level_of(blue), 255, 2);
}

/* Straight into the target, multisampled, in light, both, and tone mapped in a pass of its own. */
enum {
    PATH_COUNT = 5
};

static void take_path(stage *set, int path)
{
    static const gso_antialiasing smoothing = {.fxaa = true};
    set->render.samples = path == 1 || path == 3 ? 4 : 0;
    set->render.hdr_buffer = path >= 2;
    set->render.antialiasing = path == 4 ? &smoothing : NULL;
}

static void light_adds_to_a_node_or_the_background(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_node wall = add_sheet(&set, opaque, (gso_color){0.2f, 0.1f, 0.4f, 1}, -1);
    gso_node_set_position(set.ctx, wall, (gso_vec3){1, 0, -1});
    add_sheet(&set, added, (gso_color){0.6f, 0.2f, 0, 0.5f}, 0);
    add_sheet(&set, added, (gso_color){0.1f, 0.3f, 0.1f, 1}, 1);
    add_sheet(&set, added, (gso_color){1, 1, 1, 1}, -2);
    set.render.camera.far_plane = 6.5f;
    set.render.background_color = (gso_color){0, 0, 1, 1};
    for (int path = 0; path < PATH_COUNT; path++) {
        take_path(&set, path);
        stage_draw(&set);
        assert_light(stage_at(&set, 0.5, 0), 0.6, 0.5, 0.5);
        assert_light(stage_at(&set, -0.5, 0), 0.4, 0.4, 1);
    }
}

static void a_filter_multiplies_whatever_the_exposure(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_node wall = add_sheet(&set, opaque, (gso_color){0.4f, 0.4f, 0.2f, 1}, -1);
    gso_node_set_position(set.ctx, wall, (gso_vec3){1, 0, -1});
    add_sheet(&set, multiplied, (gso_color){0.5f, 0, 1, 0.5f}, 0);
    set.render.exposure = (gso_optional_float)GSO_GIVEN(2.0f);
    set.render.background_color = (gso_color){1, 1, 1, 1};
    for (int path = 0; path < PATH_COUNT; path++) {
        take_path(&set, path);
        stage_draw(&set);
        assert_light(stage_at(&set, 0.5, 0), 0.6, 0.4, 0.4);
        /* A background that is not tone mapped is not in a buffer of light, so it only darkens. */
        const double grey = 0.2126 * 0.75 + 0.7152 * 0.5 + 0.0722;
        const bool darkens = set.render.hdr_buffer;
        assert_light(stage_at(&set, -0.5, 0), darkens ? grey : 0.75, darkens ? grey : 0.5,
                     darkens ? grey : 1);
    }
}

static void fog_dims_added_light_and_weakens_a_filter(void **state)
{
    stage set;
    stage_open(&set, state);
    set.render.fog = &(gso_fog){.color = {0, 0, 1}, .density = logf(2) / 5};
    set.render.background_color = (gso_color){0, 1, 0, 1};
    const gso_node glow = add_sheet(&set, added, (gso_color){0.8f, 0, 0, 1}, 0);
    assert_light(stage_draw(&set), 0.4, 1, 0);
    gso_node_destroy(set.ctx, glow);
    add_sheet(&set, multiplied, (gso_color){0, 0.2f, 0, 1}, 0);
    assert_light(stage_draw(&set), 0, 0.6, 0);
}

static void neither_casts_a_shadow(void **state)
{
    stage set;
    stage_open(&set, state);
    stage_add(&set, (gso_node_desc){.mesh = set.quad, .material = stage_matte(&set)});
    stage_add(&set, (gso_node_desc){.light = {GSO_LIGHT_DIRECTIONAL, .shadows = true}});
    add_sheet(&set, added, (gso_color){0, 0, 0, 1}, 1);
    add_sheet(&set, multiplied, (gso_color){0.5f, 0.5f, 0.5f, 1}, 2);
    assert_grey(stage_draw(&set), 0.5, 2);
}

static int count_red(const stage *set)
{
    int count = 0;
    for (int i = 0; i < STAGE_SIZE * STAGE_SIZE; i++) {
        count += set->pixels[i / STAGE_SIZE][i % STAGE_SIZE][0] == 255;
    }
    return count;
}

static void dithering_keeps_alphas_share_of_the_pixels(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_node ghost =
        add_sheet(&set, (gso_material_desc){.transparency = GSO_TRANSPARENCY_DITHER},
                  (gso_color){1, 0, 0, 1}, 0);
    add_sheet(&set, opaque, (gso_color){0, 1, 0, 1}, -1);
    for (int sixteenths = 0; sixteenths <= 16; sixteenths++) {
        gso_node_set_tint(set.ctx, ghost, (gso_color){1, 0, 0, (float)sixteenths / 16});
        stage_draw(&set);
        assert_int_equal(count_red(&set), STAGE_SIZE * STAGE_SIZE * sixteenths / 16);
    }
    gso_node_set_tint(set.ctx, ghost, (gso_color){1, 0, 0, 0.25f});
    set.render.antialiasing = &(gso_antialiasing){.accumulated_samples = 64};
    assert_light(stage_draw(&set), 0.25, 0.75, 0);
}

/* The soft sheet behind reads a depth that is drawn apart, and must find the same holes in it. */
static void the_dither_starts_at_the_views_corner_however_it_is_drawn(void **state)
{
    stage set;
    stage_open(&set, state);
    add_sheet(&set, (gso_material_desc){.transparency = GSO_TRANSPARENCY_DITHER},
              (gso_color){1, 0, 0, 0.25f}, 0);
    add_sheet(&set, (gso_material_desc){.transparency = GSO_TRANSPARENCY_BLEND, .soft_distance = 1},
              (gso_color){0, 1, 0, 1}, -1);
    stage_retarget(&set, (gso_target_desc){.depth.format = GSO_FORMAT_DEPTH24});
    for (int way = 0; way < 3; way++) {
        const gso_rect area = set.render.area = (gso_rect){way % 2, way % 2, 16, 16};
        set.render.samples = way == 2 ? 4 : 0;
        stage_draw(&set);
        for (int index = 0; index < 64; index++) {
            const bool is_drawn = index % 2 == 0 && index / 8 % 2 == 0;
            assert_light(set.pixels[area.y + index / 8][area.x + index % 8], is_drawn, !is_drawn,
                         0);
        }
    }
}

/* The water's centre is nearer than the billboard, though the billboard is above it. */
static void draw_order_overrides_distance(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_node near = add_sheet(&set, blended, (gso_color){0, 0, 1, 0.5f}, 1);
    const gso_node far = add_sheet(&set, blended, (gso_color){1, 0, 0, 0.5f}, 0);
    add_sheet(&set, opaque, (gso_color){0, 0, 0, 1}, -1);
    assert_light(stage_draw(&set), 0.25, 0, 0.5);
    gso_node_set_draw_order(set.ctx, far, 1);
    assert_light(stage_draw(&set), 0.5, 0, 0.25);
    gso_node_set_draw_order(set.ctx, far, -127);
    gso_node_set_draw_order(set.ctx, near, -128);
    assert_light(stage_draw(&set), 0.5, 0, 0.25);
    gso_node_info info;
    gso_node_get_info(set.ctx, near, &info);
    assert_int_equal(info.draw_order, -128);
}

static void draw_order_settles_a_tie_of_opaque_nodes(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_node first = add_sheet(&set, opaque, (gso_color){1, 0, 0, 1}, 0);
    add_sheet(&set, opaque, (gso_color){0, 1, 0, 1}, 0);
    assert_light(stage_draw(&set), 0, 1, 0);
    gso_node_set_draw_order(set.ctx, first, 1);
    assert_light(stage_draw(&set), 1, 0, 0);
}

static void a_material_chooses_what_it_does_with_depth(void **state)
{
    stage set;
    stage_open(&set, state);
    gso_material_desc desc = blended;
    desc.depth_write = GSO_DEPTH_WRITE_ON;
    const gso_node pane = add_sheet(&set, desc, (gso_color){0, 0, 1, 0.5f}, 1);
    gso_node_set_draw_order(set.ctx, pane, -1);
    add_sheet(&set, blended, (gso_color){1, 0, 0, 1}, 0);
    add_sheet(&set, opaque, (gso_color){0, 1, 0, 1}, -1);
    assert_light(stage_draw(&set), 0, 0.5, 0.5);

    gso_node_destroy(set.ctx, pane);
    const gso_node veil = add_sheet(&set, (gso_material_desc){.depth_write = GSO_DEPTH_WRITE_OFF},
                                    (gso_color){1, 1, 1, 1}, 1);
    assert_light(stage_draw(&set), 1, 1, 1);
    gso_node_set_draw_order(set.ctx, veil, -1);
    assert_light(stage_draw(&set), 1, 0, 0);

    const gso_node marker =
        add_sheet(&set, (gso_material_desc){.no_depth_test = true}, (gso_color){1, 1, 0, 1}, -2);
    gso_node_set_draw_order(set.ctx, marker, 1);
    assert_light(stage_draw(&set), 1, 1, 0);
}

static void a_bias_brings_depth_nearer_and_nothing_else(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_node wall = add_sheet(&set, opaque, (gso_color){0, 1, 0, 1}, 0);
    const gso_node mark =
        add_sheet(&set, (gso_material_desc){.depth_bias = 0.5f}, (gso_color){1, 0, 0, 1}, 0);
    gso_node_set_scale(set.ctx, mark, (gso_vec3){0.25f, 0.25f, 1});
    for (int perspective = 0; perspective < 2; perspective++) {
        set.render.camera.orthographic_height = perspective ? 0 : 2;
        set.render.camera.fov = 2 * atanf(0.2f);
        gso_node_set_position(set.ctx, wall, (gso_vec3){0, 0, 0.45f});
        stage_draw(&set);
        assert_int_equal(count_red(&set), 8 * 8);
        gso_node_set_position(set.ctx, wall, (gso_vec3){0, 0, 0.55f});
        stage_draw(&set);
        assert_int_equal(count_red(&set), 0);
    }
}

/* A surface at depth d has a weight of alpha / d^3. */
static void crossing_sheets_blend_in_no_order(void **state)
{
    stage set;
    stage_open(&set, state);
    add_sheet(&set, opaque, (gso_color){0, 1, 0, 1}, -3);
    for (int i = 0; i < 2; i++) {
        const gso_node sheet =
            add_sheet(&set, blended, (gso_color){(float)i, 0, (float)!i, 0.5f}, 0);
        gso_node_set_transform(
            set.ctx, sheet,
            (gso_transform){.rotation = gso_quat_from_euler(atanf(i ? -2 : 2), 0, 0),
                            .scale = {3, 1, 1}});
    }
    const gso_node bar = add_sheet(&set, opaque, (gso_color){1, 1, 1, 1}, 3);
    gso_node_set_position(set.ctx, bar, (gso_vec3){0, 1.5f, 3});
    set.render.order_independent = true;
    for (int path = 0; path < PATH_COUNT; path++) {
        take_path(&set, path);
        stage_draw(&set);
        for (int column = 2; column < STAGE_SIZE; column += 3) {
            const double red = pow(5 - 2 * stage_x(column), -3);
            const double blue = pow(5 + 2 * stage_x(column), -3);
            assert_light(set.pixels[20][column], 0.75 * red / (red + blue), 0.25,
                         0.75 * blue / (red + blue));
            assert_light(set.pixels[2][column], 1, 1, 1);
        }
    }
}

static void what_needs_an_order_keeps_it_around_those(void **state)
{
    stage set;
    stage_open(&set, state);
    set.render.order_independent = true;
    set.render.background_color = (gso_color){0, 0, 0, 1};
    add_sheet(&set, blended, (gso_color){1, 0, 0, 0.5f}, 0);
    add_sheet(&set, added, (gso_color){0, 0, 0.4f, 1}, 1);
    const gso_node ordered = add_sheet(&set, blended, (gso_color){0, 1, 0, 0.5f}, 2);
    gso_node_set_draw_order(set.ctx, ordered, -1);
    assert_light(stage_draw(&set), 0.5, 0.25, 0.4);
    gso_node_set_draw_order(set.ctx, ordered, 1);
    assert_light(stage_draw(&set), 0.25, 0.5, 0.2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(light_adds_to_a_node_or_the_background),
        GPU_TEST(a_filter_multiplies_whatever_the_exposure),
        GPU_TEST(fog_dims_added_light_and_weakens_a_filter),
        GPU_TEST(neither_casts_a_shadow),
        GPU_TEST(dithering_keeps_alphas_share_of_the_pixels),
        GPU_TEST(the_dither_starts_at_the_views_corner_however_it_is_drawn),
        GPU_TEST(draw_order_overrides_distance),
        GPU_TEST(draw_order_settles_a_tie_of_opaque_nodes),
        GPU_TEST(a_material_chooses_what_it_does_with_depth),
        GPU_TEST(a_bias_brings_depth_nearer_and_nothing_else),
        GPU_TEST(crossing_sheets_blend_in_no_order),
        GPU_TEST(what_needs_an_order_keeps_it_around_those),
    };
    return RUN_GPU_TESTS(tests);
}
