/* Bloom and depth of field, by the light that they move. */
#include "post_fixtures.h"

static const gso_vec3 black = {0};

static double total_of(const light_picture *light, int channel)
{
    double sum = 0;
    for (int i = 0; i < STAGE_SIZE * STAGE_SIZE; i++) {
        sum += light->pixels[i / STAGE_SIZE][i % STAGE_SIZE][channel];
    }
    return sum;
}

/* One pixel of the stage's orthographic view. */
static gso_node add_point(stage *set, int column, float z, float light)
{
    const gso_vec3 center = {(float)stage_x(column), (float)stage_y(16), z};
    return stage_add_square(set, center, 1, (gso_vec3){light, light, light});
}

static void bloom_moves_light_and_adds_none(void **state)
{
    stage set;
    stage_open_with_floats(&set, state);
    set.render.effects = &(gso_camera_effects){.bloom = &(gso_bloom){.strength = {0.25f}}};
    const gso_node point = add_point(&set, 16, 0, 40);
    /* Wherever it is among the texels of the smaller levels. */
    for (int column = 14; column < 18; column++) {
        const gso_vec3 place = {(float)stage_x(column), (float)stage_y(16), 0};
        assert_ok(set.ctx, gso_node_set_position(set.ctx, point, place));
        const light_picture light = stage_draw_light(&set);
        assert_near(total_of(&light, 0), 40, 0.2);
        assert_near(light.pixels[16][column][0], 30.2, 0.2);
        assert_true(light.pixels[16][column + 2][0] > light.pixels[16][column + 5][0]);
        assert_true(light.pixels[16][column + 5][0] > 0.001);
        assert_true(light.pixels[16][column + 5][3] > 0.001);
    }
    stage_add_square(&set, (gso_vec3){0, 0, 1}, STAGE_SIZE, (gso_vec3){0.5f, 0.5f, 0.5f});
    stage_draw(&set);
    assert_grey(set.pixels[0][0], 0.5, 1);
    assert_grey(set.pixels[16][16], 0.5, 1);
}

static void only_light_between_threshold_and_limit_blooms(void **state)
{
    stage set;
    stage_open_with_floats(&set, state);
    const gso_bloom bloom = {.strength = {0.5f}, .threshold = 2, .limit = 10};
    set.render.effects = &(gso_camera_effects){.bloom = &bloom};
    add_point(&set, 16, 0, 2);
    light_picture light = stage_draw_light(&set);
    assert_near(total_of(&light, 0), light.pixels[16][16][0], 0);
    add_point(&set, 16, 1, 30000);
    light = stage_draw_light(&set);
    assert_near(total_of(&light, 0) - light.pixels[16][16][0], 0.5 * (10 - 2), 0.2);
}

/* Jitter makes this lamp cover from 4 pixels to 9. */
static void bloom_holds_still_under_temporal_antialiasing(void **state)
{
    stage set;
    stage_open_with_floats(&set, state);
    set.render.effects = &(gso_camera_effects){.bloom = &(gso_bloom){.strength = {0.5f}}};
    set.render.antialiasing = &(gso_antialiasing){.temporal = true};
    set.render.history = gso_history_create(set.ctx, NULL);
    stage_add_square(&set, black, 2.5f, (gso_vec3){20, 20, 20});
    int least = 255;
    int most = 0;
    for (int frame = 0; frame < 64; frame++) {
        stage_draw(&set);
        const int glow = set.pixels[16][21][0];
        least = frame >= 48 && glow < least ? glow : least;
        most = frame >= 48 && glow > most ? glow : most;
    }
    assert_true(least > 20 && most - least <= most / 8);
}

/* The blur is 0.1 of 32 pixels wide for each 2 units from the focus, and at most twice that. */
static void open_with_lens(stage *set, void **state)
{
    static const gso_depth_of_field lens = {.blur = {0.1f}};
    static const gso_camera_effects effects = {.depth_of_field = &lens};
    stage_open_with_floats(set, state);
    set->render.effects = &effects;
}

static void a_point_out_of_focus_becomes_an_even_disc(void **state)
{
    const double radius = 3.2;
    for (int side = -1; side <= 1; side += 2) {
        stage set;
        open_with_lens(&set, state);
        stage_add_square(&set, (gso_vec3){0, 0, -4.1f}, STAGE_SIZE, black);
        add_point(&set, 16, 4.0f * (float)side, 100);
        const light_picture light = stage_draw_light(&set);
        assert_near(total_of(&light, 0), 100, 4);
        for (int i = 0; i < STAGE_SIZE * STAGE_SIZE; i++) {
            const int row = i / STAGE_SIZE;
            const int column = i % STAGE_SIZE;
            const double away = hypot(row - 16, column - 16);
            if (fabs(away - radius) > 0.5) {
                const double expected = away < radius ? 100 / (PI * radius * radius) : 0;
                assert_near(light.pixels[row][column][0], expected, 0.2);
            }
        }
    }
}

/* By the thin lens equation. The scale has the fields reduced, as they are in a large picture. */
static void an_f_number_gives_a_real_lens(void **state)
{
    stage set;
    stage_open_with_floats(&set, state);
    const double focal_length = 0.1;
    const double width = focal_length * focal_length / (2.4 * (2 - focal_length)) * (1 - 2.0 / 100);
    const double radius = 0.5 * width / 0.024 * STAGE_SIZE;
    const gso_depth_of_field lens = {.focus_distance = 2, .f_number = 2.4f};
    set.render.effects = &(gso_camera_effects){.depth_of_field = &lens};
    set.render.camera = (gso_camera){.eye.z = 100, .fov = (float)(2 * atan(0.012 / focal_length))};
    set.render.render_scale = 8;
    stage_add_square(&set, (gso_vec3){-20, 0, 0}, 20 * STAGE_SIZE, (gso_vec3){1, 1, 1});
    stage_draw(&set);
    /* The share of a disc that lies beyond a chord. */
    for (int column = 13; column < 19; column++) {
        const double chord = fmin(fmax((column + 0.5 - 16) / radius, -1), 1);
        const double share = (acos(chord) - chord * sqrt(1 - chord * chord)) / PI;
        assert_near(set.pixels[16][column][3], 255 * share, 6);
    }
}

static void what_is_in_focus_is_sharp_and_has_no_halo(void **state)
{
    const gso_render_desc ways[] = {{0}, {.samples = 4}, {.render_scale = 4}};
    for (int i = 0; i < GSO_COUNT(ways); i++) {
        stage set;
        open_with_lens(&set, state);
        set.render.samples = ways[i].samples;
        set.render.render_scale = ways[i].render_scale;
        stage_add_square(&set, (gso_vec3){0, 0, -4}, STAGE_SIZE, (gso_vec3){0, 0, 0.5f});
        const gso_node square = stage_add_square(&set, black, 13, (gso_vec3){1, 0.5f, 0});
        assert_ok(set.ctx, gso_node_set_rotation(set.ctx, square, (gso_quat){0, 0, 0.1f, 1}));
        stage sharp = set;
        sharp.render.effects = NULL;
        stage_draw(&sharp);
        stage_draw(&set);
        assert_in_range(stage_worst_error(&set, &sharp), 0, 2);
    }
}

static void an_outline_fades_into_a_background_that_is_more_blurred(void **state)
{
    stage set;
    open_with_lens(&set, state);
    set.render.render_scale = 8;
    stage_add_square(&set, (gso_vec3){-2.01f, 0, -2}, 2 * STAGE_SIZE, (gso_vec3){1, 1, 1});
    stage_draw(&set);
    for (int column = 10; column < 22; column++) {
        assert_true(set.pixels[16][column][3] >= set.pixels[16][column + 1][3]);
    }
    assert_in_range(set.pixels[16][15][3], 128, 224);
    assert_in_range(set.pixels[16][16][3], 32, 128);
    assert_int_equal(set.pixels[16][18][3], 0);
}

static void a_foreground_blurs_over_what_is_in_focus(void **state)
{
    stage set;
    open_with_lens(&set, state);
    stage_add_square(&set, black, STAGE_SIZE, (gso_vec3){0, 0, 1});
    stage_add_square(&set, (gso_vec3){-2, 0, 4}, 2 * STAGE_SIZE, (gso_vec3){1, 0, 0});
    stage_draw(&set);
    for (int column = 10; column < 22; column++) {
        const double chord = fmin(fmax((column + 0.5 - 16) / 3.2, -1), 1);
        const double share = (acos(chord) - chord * sqrt(1 - chord * chord)) / PI;
        assert_pixel(set.pixels[16][column], level_of(share), 0, level_of(1 - share), 255, 6);
    }
}

/* The background's colour is not tone mapped, so black is the one that a surface can match. */
static void light_spreads_over_a_background_as_over_a_surface(void **state)
{
    stage set;
    stage_open_with_floats(&set, state);
    stage_retarget(&set, (gso_target_desc){0});
    set.render.effects = &(gso_camera_effects){
        .bloom = &(gso_bloom){0}, .depth_of_field = &(gso_depth_of_field){.blur = {0.1f}}};
    add_point(&set, 16, -4, 20);
    const stage on_nothing = (stage_draw(&set), set);
    set.render.background_color = (gso_color){0, 0, 0, 1};
    const stage on_color = (stage_draw(&set), set);
    stage_add_square(&set, (gso_vec3){0, 0, -4.1f}, STAGE_SIZE, black);
    stage_draw(&set);
    assert_in_range(stage_worst_error(&set, &on_color), 0, 3);
    for (int column = 16; column < 24; column++) {
        assert_near(on_nothing.pixels[16][column][0], set.pixels[16][column][0], 8);
        assert_true(on_nothing.pixels[16][column][3] >= on_nothing.pixels[16][column][0]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(bloom_moves_light_and_adds_none),
        GPU_TEST(only_light_between_threshold_and_limit_blooms),
        GPU_TEST(bloom_holds_still_under_temporal_antialiasing),
        GPU_TEST(a_point_out_of_focus_becomes_an_even_disc),
        GPU_TEST(an_f_number_gives_a_real_lens),
        GPU_TEST(what_is_in_focus_is_sharp_and_has_no_halo),
        GPU_TEST(an_outline_fades_into_a_background_that_is_more_blurred),
        GPU_TEST(a_foreground_blurs_over_what_is_in_focus),
        GPU_TEST(light_spreads_over_a_background_as_over_a_surface),
    };
    return RUN_GPU_TESTS(tests);
}
