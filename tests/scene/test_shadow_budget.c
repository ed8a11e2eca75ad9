/* Many shadowed lamps: how they share the atlas, when their tiles are drawn, and which fade. */
#include "shadow_scenes.h"

enum {
    COLUMNS = 8
};

/* Where a lamp of the grid is. Its shadow falls on the wall at z = 0, on the pixel up and to
 * the left of it. */
static gso_vec3 lamp_place(int number)
{
    const int row = number / COLUMNS;
    return (gso_vec3){(float)(number % COLUMNS) * 4 - 14, 14 - (float)row * 4, 1};
}

static const uint8_t *lamps_pixel(const stage *set, int number, bool shaded)
{
    const int step = shaded ? 1 : 2;
    return set->pixels[number / COLUMNS * 4 + step][number % COLUMNS * 4 + step];
}

/* A pixel is a metre wide. */
static void build_grid(court *place, void **state, int count, int spots_in_four)
{
    court_open(place, state, (gso_vec3){0});
    place->set.render.camera.orthographic_height = STAGE_SIZE;
    place->set.render.shadows.resolution = 512;
    court_add_box(place, (gso_vec3){40, 40, 0.1f}, (gso_vec3){0, 0, -0.05f});
    for (int i = 0; i < count; i++) {
        const gso_vec3 at = lamp_place(i);
        const gso_light light = {i % 4 < spots_in_four ? GSO_LIGHT_SPOT : GSO_LIGHT_POINT,
                                 .intensity = {5}, .range = 2, .inner_angle = 0.8f,
                                 .outer_angle = 0.9f};
        court_add_light(place, light, at);
        const gso_node blocker = court_add_box(place, (gso_vec3){0.3f, 0.3f, 0.01f},
                                               (gso_vec3){at.x - 0.25f, at.y + 0.25f, 0.5f});
        assert_ok(place->set.ctx, gso_node_set_shadow_only(place->set.ctx, blocker, true));
    }
}

/* A lamp's light at a pixel beside it, by KHR_lights_punctual. */
static double lamplight(void)
{
    const double square = 1.5;
    return 5 * (1 - square * square / 16) / (square * sqrt(square)) / PI;
}

static void sixty_four_lamps_have_shadows_in_eight_layers(void **state)
{
    for (int spots_in_four = 0; spots_in_four <= 4; spots_in_four += 2) {
        court place;
        build_grid(&place, state, GSO_MAX_SHADOWED_LAMPS, spots_in_four);
        stage *set = &place.set;
        set->render.shadows.max_lamps = GSO_MAX_SHADOWED_LAMPS;
        const gso_scene_info info = info_after_drawing(set);
        assert_int_equal(info.shadowed_lamps, GSO_MAX_SHADOWED_LAMPS);
        assert_int_equal(info.lamps_past_budget, 0);
        assert_in_range(gso_usage_total(set->ctx, "texture", "scene shadows").gpu_bytes, 1,
                        (spots_in_four ? 8 : 4) * 512 * 512 * 4);
        for (int i = 0; i < GSO_MAX_SHADOWED_LAMPS; i++) {
            assert_grey(lamps_pixel(set, i, true), 0, 0);
            assert_grey(lamps_pixel(set, i, false), lamplight(), 2);
        }
        assert_int_equal(info_after_drawing(set).drawn_shadow_tiles, 0);
        assert_ok(set->ctx, gso_scene_destroy(set->ctx, set->scene));
    }
}

static void by_default_the_nearest_36_are_whole_and_48_have_tiles(void **state)
{
    court place;
    build_grid(&place, state, 64, 0);
    const gso_scene_info info = info_after_drawing(&place.set);
    assert_int_equal(info.shadowed_lamps, 48);
    assert_int_equal(info.lamps_past_budget, 16);
    int whole = 0;
    for (int i = 0; i < 64; i++) {
        whole += lamps_pixel(&place.set, i, true)[0] == 0;
    }
    assert_in_range(whole, 36, 48);
    assert_grey(lamps_pixel(&place.set, 0, true), lamplight(), 2);
    place.set.render.shadows.max_lamps = GSO_MAX_SHADOWED_LAMPS + 1;
    assert_refused(place.set.ctx,
                   gso_scene_render(place.set.ctx, place.set.scene, &place.set.render),
                   GSO_ERROR_INVALID_ARGUMENT, "max_lamps");
}

/* The eye passes along a row of lamps, while the picture stays where it is. */
static void shadows_past_the_budget_fade_without_a_jump(void **state)
{
    enum {
        STEPS = 160
    };
    court place;
    build_grid(&place, state, COLUMNS, 0);
    stage *set = &place.set;
    set->render.shadows.max_lamps = 4;
    stage before = *set;
    for (int step = 0; step <= STEPS; step++) {
        const float x = -14 + 28.0f * (float)step / STEPS;
        const float scale = 2.0f / STAGE_SIZE;
        set->render.camera = (gso_camera){.eye = {x, 14, 3}, .look_at = {x, 14, 0}};
        const float lens[16] = {scale, 0, 0,     0, 0,         scale,      0, 0,
                                0,     0, -0.1f, 0, x * scale, 14 * scale, 0, 1};
        memcpy(&set->render.camera.projection, lens, sizeof lens);
        assert_int_equal(info_after_drawing(set).lamps_past_budget, 4);
        for (int i = 0; step > 0 && i < COLUMNS; i++) {
            assert_near(lamps_pixel(set, i, true)[0], lamps_pixel(&before, i, true)[0], 48);
        }
        assert_grey(lamps_pixel(set, step * (COLUMNS - 1) / STEPS, true), 0, 0);
        assert_grey(lamps_pixel(set, step < STEPS / 2 ? COLUMNS - 1 : 0, true), lamplight(), 2);
        before = *set;
    }
}

static void look_at_lamp(court *place, int number, float height)
{
    const gso_vec3 at = lamp_place(number);
    court_look(place, (gso_vec3){at.x, at.y, height}, (gso_vec3){0, 0, -3}, 1.2f);
}

/* The lamps ask for more than the atlas holds, and each view is nearest to others of them. */
static void views_that_take_turns_keep_each_others_tiles(void **state)
{
    court place;
    build_grid(&place, state, 40, 1);
    stage *set = &place.set;
    set->render.shadows.resolution = 256;
    for (int frame = 0; frame < 40; frame++) {
        uint64_t drawn = 0;
        for (int view = 0; view < 3; view++) {
            look_at_lamp(&place, view * 19, 1.5f + 9.0f * (float)view);
            set->render.camera.layers = view == 2 ? 1 : 0;
            drawn += info_after_drawing(set).drawn_shadow_tiles;
        }
        assert_int_equal(frame < 8 ? 0 : drawn, 0);
    }
}

/* Returns how many tiles were drawn. */
static uint64_t look_from(court *place, float distance)
{
    const gso_vec3 at = lamp_place(0);
    court_look(place, (gso_vec3){at.x, at.y, at.z + distance}, at, 0.01f);
    return info_after_drawing(&place->set).drawn_shadow_tiles;
}

/* The lamp's range is 2 m and the lens's focal length 3,200 pixels, so from 25 m it asks for 256.
 */
static void a_lamps_tiles_grow_as_it_nears_but_do_not_flutter(void **state)
{
    court place;
    build_grid(&place, state, 1, 0);
    place.set.render.shadows.resolution = 2048;
    assert_int_equal(look_from(&place, 26), 6);
    for (int i = 0; i < 4; i++) {
        assert_int_equal(look_from(&place, i % 2 ? 28.0f : 22.0f), 0);
    }
    assert_int_equal(look_from(&place, 14), 6);
    assert_int_equal(look_from(&place, 26), 0);
    assert_int_equal(look_from(&place, 5), 6);
    assert_int_equal(look_from(&place, 3), 0);
}

static void a_caster_that_moves_redraws_only_its_face(void **state)
{
    court place;
    build_grid(&place, state, 4, 0);
    const gso_node moth =
        court_add_box(&place, (gso_vec3){0.1f, 0.1f, 0.1f}, (gso_vec3){-13, 14, 1});
    assert_int_equal(info_after_drawing(&place.set).drawn_shadow_tiles, 24);
    assert_ok(place.set.ctx, gso_node_set_position(place.set.ctx, moth, (gso_vec3){-13, 14.2f, 1}));
    assert_int_equal(info_after_drawing(&place.set).drawn_shadow_tiles, 1);
}

/* Views of a few lamps each, close up and far off, make tiles of all sizes come and go. */
static void tiles_stay_right_as_lamps_come_and_go(void **state)
{
    court place;
    build_grid(&place, state, 64, 1);
    stage *set = &place.set;
    set->render.shadows.max_lamps = GSO_MAX_SHADOWED_LAMPS;
    const gso_camera whole = set->render.camera;
    uint64_t seed = 5;
    for (int round = 0; round < 150; round++) {
        const gso_vec3 at = lamp_place((int)(63.9f * test_random_float(&seed)));
        court_look(&place, (gso_vec3){at.x, at.y, 1.5f + 9 * test_random_float(&seed)}, at, 0.5f);
        set->render.camera.layers = 1U + 2U * (uint32_t)(round % 3);
        stage_draw(set);
        if (round % 75 == 74) {
            set->render.camera = whole;
            stage_draw(set);
            for (int i = 0; i < 64; i++) {
                assert_grey(lamps_pixel(set, i, true), 0, 0);
                assert_grey(lamps_pixel(set, i, false), lamplight(), 2);
            }
        }
    }
}

static void the_smallest_atlas_keeps_to_its_room(void **state)
{
    court place;
    build_grid(&place, state, 12, 4);
    place.set.render.shadows.resolution = 16;
    assert_int_equal(info_after_drawing(&place.set).shadowed_lamps, GSO_MAX_SPOT_SHADOWS);
    court_add_light(&place, (gso_light){GSO_LIGHT_POINT}, (gso_vec3){0, 0, 1});
    assert_int_equal(info_after_drawing(&place.set).lamps_past_budget, 12);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(sixty_four_lamps_have_shadows_in_eight_layers),
        GPU_TEST(by_default_the_nearest_36_are_whole_and_48_have_tiles),
        GPU_TEST(shadows_past_the_budget_fade_without_a_jump),
        GPU_TEST(views_that_take_turns_keep_each_others_tiles),
        GPU_TEST(a_lamps_tiles_grow_as_it_nears_but_do_not_flutter),
        GPU_TEST(a_caster_that_moves_redraws_only_its_face),
        GPU_TEST(tiles_stay_right_as_lamps_come_and_go),
        GPU_TEST(the_smallest_atlas_keeps_to_its_room),
    };
    return RUN_GPU_TESTS(tests);
}
