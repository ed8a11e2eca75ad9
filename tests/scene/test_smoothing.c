/* Accumulation, FXAA, dithering, and the edges of bright things when tone mapping comes last. */
#include "post_fixtures.h"

static gso_node add_tilted(stage *set, gso_material_desc material, float z)
{
    return stage_add(set, (gso_node_desc){.mesh = set->quad,
                                          .material = stage_material(set, material),
                                          .position.z = z,
                                          .rotation = {0, 0, 0.08f, 1},
                                          .scale = {0.6f, 0.6f, 1}});
}

static gso_material_desc unlit(float red, float green, float blue)
{
    return (gso_material_desc){GSO_SHADING_UNLIT, .base_color = {{red, green, blue, 1}, true}};
}

static void accumulation_is_supersampling_and_repeats_exactly(void **state)
{
    stage set;
    stage_open(&set, state);
    add_tilted(&set, unlit(1, 0.5f, 0), 0);
    const stage reference = stage_supersampled(&set);
    stage_draw(&set);
    const double plain_error = stage_mean_error(&set, &reference);

    const int counts[] = {64, 50};
    for (int i = 0; i < GSO_COUNT(counts); i++) {
        set.render.antialiasing = &(gso_antialiasing){.accumulated_samples = counts[i]};
        stage_draw(&set);
        assert_true(stage_mean_error(&set, &reference) < 0.12 * plain_error);
        assert_in_range(stage_worst_error(&set, &reference), 0, 255 / 12);
        stage again = set;
        stage_draw(&again);
        assert_int_equal(stage_worst_error(&set, &again), 0);
    }
}

static void fxaa_brings_edges_nearer_to_their_coverage(void **state)
{
    /* Black on nothing differs in alpha alone. */
    const gso_material_desc materials[] = {unlit(1, 1, 1), unlit(0, 0, 0)};
    for (int i = 0; i < GSO_COUNT(materials); i++) {
        stage set;
        stage_open(&set, state);
        stage_retarget(&set, (gso_target_desc){0});
        add_tilted(&set, materials[i], 0);
        const stage reference = stage_supersampled(&set);
        const stage plain = (stage_draw(&set), set);
        set.render.antialiasing = &(gso_antialiasing){.fxaa = true};
        assert_memory_equal(stage_draw(&set), stage_at(&plain, 0, 0), 4);
        assert_true(stage_mean_error(&set, &reference) <
                    0.6 * stage_mean_error(&plain, &reference));
    }
}

static void dither_keeps_the_mean_between_two_levels(void **state)
{
    const gso_target_desc targets[] = {
        {.color_space = GSO_COLOR_SPACE_LINEAR}, {0}, {.colors[0].format = GSO_FORMAT_RGBA8_SRGB}};
    const double level = 40.3;
    for (int i = 0; i < GSO_COUNT(targets); i++) {
        stage set;
        stage_open_with_floats(&set, state);
        stage_retarget(&set, targets[i]);
        const double light = i == 0 ? level / 255 : pow((level / 255 + 0.055) / 1.055, 2.4);
        stage_add_square(&set, (gso_vec3){0}, STAGE_SIZE, (gso_vec3){(float)light, 0, 1});
        set.render.antialiasing = &(gso_antialiasing){.dither = true};
        stage_draw(&set);
        double sum = 0;
        for (int at = 0; at < STAGE_SIZE * STAGE_SIZE; at++) {
            const uint8_t *pixel = set.pixels[at / STAGE_SIZE][at % STAGE_SIZE];
            assert_in_range(pixel[0], 40, 41);
            /* How closely a GPU encodes to sRGB is up to it. */
            assert_pixel(pixel, pixel[0], 0, 255, 255, i == 2);
            sum += pixel[0];
        }
        assert_near(sum / (STAGE_SIZE * STAGE_SIZE), level, i == 2 ? 0.25 : 0.1);
    }
}

/* The plain path tone maps each sample, and then averages. In a linear target that is the answer.
 * With four samples, one that is misjudged is worth up to 64. */
static void bright_edges_are_as_smooth_with_an_hdr_buffer(void **state)
{
    const struct {
        const char *name;
        gso_material_desc front;
        gso_material_desc behind;
        gso_render_desc render;
    } cases[] = {
        {"white", unlit(8, 8, 8), unlit(0, 0, 0), {.samples = 4}},
        {"blinding red on blue", unlit(900, 0, 0), unlit(0, 0, 0.6f), {.samples = 4}},
        {"orange on pale", unlit(6, 4, 1), unlit(0.7f, 0.7f, 0.7f), {.samples = 4}},
        {"dark on bright", unlit(0.2f, 0.1f, 0), unlit(30, 30, 40), {.samples = 4}},
        {"blended",
         {GSO_SHADING_UNLIT, GSO_TRANSPARENCY_BLEND, .base_color = {{50, 50, 50, 1}}},
         unlit(0.1f, 0.1f, 0.1f),
         {.samples = 4}},
        {"no curve", unlit(8, 8, 8), unlit(0, 0, 0), {.samples = 4, .tone_map = GSO_TONE_MAP_NONE}},
        {"AgX", unlit(8, 4, 2), unlit(0, 0, 0), {.samples = 4, .tone_map = GSO_TONE_MAP_AGX}},
        {"scaled", unlit(8, 8, 8), unlit(0, 0, 0), {.render_scale = 2}},
        {"scaled down", unlit(8, 8, 8), unlit(0, 0, 0), {.render_scale = 0.5f}},
    };
    int failures = 0;
    for (int i = 0; i < GSO_COUNT(cases); i++) {
        stage set;
        stage_open_with_floats(&set, state);
        add_tilted(&set, cases[i].front, 1);
        stage_add(&set, (gso_node_desc){.mesh = set.quad,
                                        .material = stage_material(&set, cases[i].behind)});
        set.render.samples = cases[i].render.samples;
        set.render.render_scale = cases[i].render.render_scale;
        set.render.tone_map = cases[i].render.tone_map;
        const stage expected = (stage_draw(&set), set);
        set.render.hdr_buffer = true;
        stage_draw(&set);
        const int error = stage_worst_error(&set, &expected);
        check_that(failures, error <= 4, "%s is off by %d", cases[i].name, error);
    }
    assert_int_equal(failures, 0);
}

static void bad_antialiasing_is_refused(void **state)
{
    stage set;
    stage_open(&set, state);
    const struct {
        gso_antialiasing antialiasing;
        const char *text;
    } cases[] = {
        {{.accumulated_samples = -1}, "accumulated_samples"},
        {{.accumulated_samples = GSO_MAX_ACCUMULATED_SAMPLES + 1}, "4096"},
        {{.temporal = true, .accumulated_samples = 2}, "does not go with"},
        {{.reserved = {1}}, "not initialised"},
    };
    for (int i = 0; i < GSO_COUNT(cases); i++) {
        set.render.antialiasing = &cases[i].antialiasing;
        assert_refused(set.ctx, gso_scene_render(set.ctx, set.scene, &set.render),
                       GSO_ERROR_INVALID_ARGUMENT, cases[i].text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(accumulation_is_supersampling_and_repeats_exactly),
        GPU_TEST(fxaa_brings_edges_nearer_to_their_coverage),
        GPU_TEST(dither_keeps_the_mean_between_two_levels),
        GPU_TEST(bright_edges_are_as_smooth_with_an_hdr_buffer),
        GPU_TEST(bad_antialiasing_is_refused),
    };
    return RUN_GPU_TESTS(tests);
}
