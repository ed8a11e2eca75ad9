/* Masked and blended maps: how much they cover when they are small, and the colour at their edges.
 */
#include "fixtures.h"

enum {
    MAP_SIZE = 256,
    PIXEL_COUNT = STAGE_SIZE * STAGE_SIZE
};

typedef double (*pattern)(int x, int y);

static double bars(int x, int y)
{
    (void)y;
    return x % 8 < 3;
}

static double wires(int x, int y)
{
    return (x + 3 * y) % 16 < 2;
}

static double pinholes(int x, int y)
{
    return x % 4 > 1 || y % 4 > 1;
}

static double haze(int x, int y)
{
    return (x + y) % 2 ? 0.2 : 0.4;
}

static double disc(int x, int y)
{
    return hypot(x - 127.5, y - 127.5) < 100;
}

static double ramp(int x, int y)
{
    (void)y;
    return x / 255.0;
}

/* White where it shows at all, and red where it is transparent. */
static const void *texels_of(pattern alpha_at)
{
    static uint8_t texels[MAP_SIZE * MAP_SIZE][4];
    for (int i = 0; i < MAP_SIZE * MAP_SIZE; i++) {
        const uint8_t alpha = (uint8_t)level_of(alpha_at(i % MAP_SIZE, i / MAP_SIZE));
        memcpy(texels[i], (uint8_t[]){255, alpha ? 255 : 0, alpha ? 255 : 0, alpha}, 4);
    }
    return texels;
}

static gso_texture_desc map_desc(pattern alpha_at)
{
    return (gso_texture_desc){.format = GSO_FORMAT_RGBA8_SRGB,
                              .width = MAP_SIZE,
                              .height = MAP_SIZE,
                              .level_count = GSO_ALL_LEVELS,
                              .data = texels_of(alpha_at),
                              .keep_copy = true};
}

static gso_material_desc cutout(const stage *set, gso_transparency transparency,
                                gso_texture_desc texture)
{
    return (gso_material_desc){GSO_SHADING_UNLIT, transparency,
                               .base_color_map.texture = gso_texture_create(set->ctx, &texture)};
}

static gso_node show(stage *set, gso_material_desc material)
{
    return stage_add(set,
                     (gso_node_desc){.mesh = set->quad, .material = stage_material(set, material)});
}

static double mean_of(const stage *set, int channel)
{
    double sum = 0;
    for (int i = 0; i < PIXEL_COUNT; i++) {
        const uint8_t *pixel = set->pixels[i / STAGE_SIZE][i % STAGE_SIZE];
        sum += pixel[channel];
    }
    return sum / (255.0 * PIXEL_COUNT);
}

/* At a scale of 1, the bars are exactly one pixel apart. */
static void a_small_mask_covers_its_share(void **state)
{
    static const struct {
        pattern alpha_at;
        float cutoff;
        double share;
    } cases[] = {{bars, 0.5f, 0.375}, {wires, 0.5f, 0.125}, {pinholes, 0.5f, 0.75},
                 {haze, 0.5f, 0},     {haze, 0.1f, 1},      {bars, 0.9f, 0.275}};
    static const float scales[] = {0.73f, 1, 2.6f, 40.3f};
    static const gso_antialiasing coverage = {.alpha_to_coverage = true};
    int failures = 0;
    for (int i = 0; i < GSO_COUNT(cases) * GSO_COUNT(scales); i++) {
        const int index = i / GSO_COUNT(scales);
        const float scale = scales[i % GSO_COUNT(scales)];
        stage set;
        stage_open(&set, state);
        gso_material_desc material =
            cutout(&set, GSO_TRANSPARENCY_MASK, map_desc(cases[index].alpha_at));
        material.alpha_cutoff = (gso_optional_float){cases[index].cutoff, true};
        material.base_color_map.scale = (gso_vec2){scale, scale};
        show(&set, material);
        set.render.antialiasing = &coverage;
        for (set.render.samples = 1; set.render.samples <= 4; set.render.samples *= 4) {
            stage_draw(&set);
            check_that(failures, fabs(mean_of(&set, 3) - cases[index].share) < 0.05,
                       "case %d at %g with %d samples covers %.3f", index, scale,
                       set.render.samples, mean_of(&set, 3));
        }
    }
    assert_int_equal(failures, 0);
}

/* A rasteriser may round each shift to a sixteenth of a pixel. */
static void accumulating_leaves_no_grain_in_a_small_mask(void **state)
{
    stage set;
    stage_open(&set, state);
    if (!gso_context_capabilities(set.ctx)->half_float_targets) {
        skip();
    }
    show(&set, cutout(&set, GSO_TRANSPARENCY_MASK, map_desc(bars)));
    set.render.antialiasing = &(gso_antialiasing){.accumulated_samples = 64};
    stage_draw(&set);
    for (int column = 2; column < STAGE_SIZE - 2; column++) {
        const uint8_t *pixel = set.pixels[STAGE_SIZE / 2][column];
        assert_near(pixel[3] / 255.0, 0.375, 0.08);
    }
}

static void a_small_mask_casts_its_share_of_shadow(void **state)
{
    for (int mode = GSO_TRANSPARENCY_MASK; mode <= GSO_TRANSPARENCY_BLEND; mode++) {
        stage set;
        stage_open(&set, state);
        gso_material_desc fence = cutout(&set, (gso_transparency)mode, map_desc(bars));
        fence.base_color_map.scale = (gso_vec2){16, 16};
        stage_add(&set, (gso_node_desc){.mesh = set.quad, .material = stage_matte(&set)});
        stage_add(&set, (gso_node_desc){.mesh = set.quad,
                                        .material = stage_material(&set, fence),
                                        .position = {3, 0, 3},
                                        .scale = {1.5f, 1.5f, 1}});
        stage_add(&set, (gso_node_desc){.light = {GSO_LIGHT_DIRECTIONAL, .direction = {-1, 0, -1},
                                                  .shadows = true}});
        set.render.shadows = (gso_shadow_settings){.resolution = 128, .cascade_count = 1};
        stage_draw(&set);
        assert_near(mean_of(&set, 0) / sqrt(0.5), 0.625, 0.05);
    }
}

static void edges_that_a_mipmap_shows_stay_clean(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_node round = show(&set, cutout(&set, GSO_TRANSPARENCY_MASK, map_desc(disc)));
    stage_draw(&set);
    int stray_count = 0;
    for (int i = 0; i < PIXEL_COUNT; i++) {
        const int row = i / STAGE_SIZE;
        const double outside = hypot(stage_x(i % STAGE_SIZE), stage_y(row)) * 16 - 12.5;
        const bool shown = set.pixels[row][i % STAGE_SIZE][3] > 0;
        assert_true(shown == (outside < 0) || fabs(outside) < sqrt(0.5));
        stray_count += shown != (outside < 0) && fabs(outside) > 0.2;
    }
    assert_in_range(stray_count, 0, 4); /* of about 100 pixels on its edge */
    assert_ok(set.ctx, gso_node_destroy(set.ctx, round));
    gso_material_desc soft = cutout(&set, GSO_TRANSPARENCY_MASK, map_desc(ramp));
    soft.alpha_cutoff = (gso_optional_float){0.51f, true};
    show(&set, soft);
    stage_draw(&set);
    for (int i = 0; i < PIXEL_COUNT; i++) {
        const int column = i % STAGE_SIZE;
        if (column > 0 && column < STAGE_SIZE - 1) {
            assert_int_equal(set.pixels[i / STAGE_SIZE][column][3], column < 16 ? 0 : 255);
        }
    }
}

/* How many pixels are not a share of white. */
static int count_tinted(const stage *set)
{
    int count = 0;
    for (int i = 0; i < PIXEL_COUNT; i++) {
        const uint8_t *pixel = set->pixels[i / STAGE_SIZE][i % STAGE_SIZE];
        count += pixel[1] < pixel[3] - 10;
    }
    return count;
}

static void transparent_texels_give_no_colour(void **state)
{
    static const gso_format formats[] = {GSO_FORMAT_RGBA8_SRGB, GSO_FORMAT_RGBA8};
    static const float scales[] = {1, 1.0f / 32};
    int failures = 0;
    for (int i = 0; i < 16; i++) {
        stage set;
        stage_open(&set, state);
        gso_texture_desc texture = map_desc(bars);
        texture.format = formats[i % 2];
        texture.level_count = i & 8 ? 1 : GSO_ALL_LEVELS;
        gso_material_desc material =
            cutout(&set, i & 2 ? GSO_TRANSPARENCY_MASK : GSO_TRANSPARENCY_BLEND, texture);
        const float scale = i & 8 ? scales[1] : scales[i / 4 % 2];
        material.base_color_map.scale = (gso_vec2){scale, scale};
        show(&set, material);
        stage_draw(&set);
        check_that(failures, count_tinted(&set) == 0 && fabs(mean_of(&set, 3) - 0.375) < 0.05,
                   "case %d has %d tinted pixels, and covers %.3f", i, count_tinted(&set),
                   mean_of(&set, 3));
    }
    assert_int_equal(failures, 0);
}

static void an_opaque_material_shows_transparent_texels(void **state)
{
    stage set;
    stage_open(&set, state);
    gso_material_desc desc = cutout(&set, GSO_TRANSPARENCY_BLEND, map_desc(bars));
    const gso_material material = stage_material(&set, desc);
    stage_add(&set, (gso_node_desc){.mesh = set.quad, .material = material});
    assert_pixel(stage_draw(&set), 96, 96, 96, 96, 2);
    assert_ok(set.ctx, gso_material_get_desc(set.ctx, material, &desc));
    desc.transparency = GSO_TRANSPARENCY_OPAQUE;
    assert_ok(set.ctx, gso_material_update(set.ctx, material, &desc));
    assert_pixel(stage_draw(&set), 255, 96, 96, 255, 2);
}

static void a_map_that_glows_gives_no_colour_either(void **state)
{
    stage set;
    stage_open(&set, state);
    gso_material_desc desc = cutout(&set, GSO_TRANSPARENCY_BLEND, map_desc(bars));
    desc.shading = GSO_SHADING_LAMBERT;
    desc.emissive = (gso_vec3){1, 1, 1};
    desc.emissive_map = desc.base_color_map;
    desc.occlusion_map = desc.base_color_map;
    show(&set, desc);
    assert_pixel(stage_draw(&set), 96, 96, 96, 96, 2);
}

static void materials_share_a_copy_that_follows_its_texture(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_material_desc desc = cutout(&set, GSO_TRANSPARENCY_BLEND, map_desc(bars));
    const gso_texture texture = desc.base_color_map.texture;
    const gso_node first = show(&set, desc);
    const size_t texture_count = gso_usage_total(set.ctx, "texture", NULL).count;
    show(&set, desc);
    assert_int_equal(gso_usage_total(set.ctx, "texture", NULL).count, texture_count);
    stage_draw(&set);
    assert_int_equal(stage_cost(&set).passes, 1);
    assert_ok(set.ctx, gso_node_destroy(set.ctx, first));

    assert_ok(set.ctx, gso_texture_write(set.ctx, texture, texels_of(pinholes), SIZE_MAX));
    assert_ok(set.ctx, gso_texture_generate_mipmaps(set.ctx, texture));
    assert_pixel(stage_draw(&set), 191, 191, 191, 191, 2);
}

static void a_cutout_can_be_made_in_a_pass(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_material_desc desc = cutout(&set, GSO_TRANSPARENCY_BLEND, map_desc(bars));
    assert_ok(set.ctx, gso_pass_begin(set.ctx, &(gso_pass_desc){set.render.target}));
    show(&set, desc);
    assert_ok(set.ctx, gso_pass_end(set.ctx));
    assert_pixel(stage_draw(&set), 96, 96, 96, 96, 2);
}

static void mipmaps_of_your_own_are_kept(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_material_desc desc = cutout(&set, GSO_TRANSPARENCY_BLEND, map_desc(bars));
    static uint8_t green[PIXEL_COUNT][4];
    for (int i = 0; i < PIXEL_COUNT; i++) {
        memcpy(green[i], (uint8_t[]){0, 255, 0, 255}, 4);
    }
    const gso_texture texture = desc.base_color_map.texture;
    for (int level = 3; level <= 4; level++) {
        assert_ok(set.ctx,
                  gso_texture_write_region(set.ctx, texture, &(gso_texture_region){.level = level},
                                           green, sizeof green));
    }
    gso_texture_info info;
    assert_ok(set.ctx, gso_texture_get_info(set.ctx, texture, &info));
    assert_true(info.has_own_mipmaps);
    gso_material_desc smaller = desc;
    smaller.base_color_map.scale = (gso_vec2){1.4f, 1.4f};
    show(&set, smaller);
    assert_pixel(stage_draw(&set), 0, 255, 0, 255, 0);
}

/* The mean difference in alpha from the disc's area in each pixel, over those on its edge. One
 * sample is off by about a quarter, and four by less than half of one of their steps. */
static double error_along_disc(const stage *set)
{
    double sum = 0;
    int count = 0;
    for (int i = 0; i < PIXEL_COUNT; i++) {
        double area = 0;
        for (int j = 0; j < 64; j++) {
            area += disc(i % STAGE_SIZE * 8 + j % 8, i / STAGE_SIZE * 8 + j / 8) / 64;
        }
        const uint8_t *pixel = set->pixels[i / STAGE_SIZE][i % STAGE_SIZE];
        sum += fabs(pixel[3] / 255.0 - area);
        count += area > 0 && area < 1;
    }
    return sum / count;
}

static void coverage_smooths_a_mask_as_supersampling_does(void **state)
{
    static const char circle[] = "void gso_surface(inout gso_surface_data surface) {\n"
                                 "    surface.base_color.a = 0.890625 - length(surface.uv - 0.5);\n"
                                 "}\n";
    if (gso_context_capabilities(test_context(state))->max_samples < 4) {
        skip();
    }
    for (int computed = 0; computed < 2; computed++) {
        stage set;
        stage_open(&set, state);
        show(&set, computed ? (gso_material_desc){GSO_SHADING_UNLIT, GSO_TRANSPARENCY_MASK,
                                                  .surface.code = circle}
                            : cutout(&set, GSO_TRANSPARENCY_MASK, map_desc(disc)));
        set.render.samples = 4;
        stage_draw(&set);
        assert_true(error_along_disc(&set) > 0.17);

        set.render.antialiasing = &(gso_antialiasing){.alpha_to_coverage = true};
        assert_ok(set.ctx, gso_scene_prepare(set.ctx, set.scene, &set.render, NULL));
        assert_int_equal(stage_cost(&set).programs_compiled, 0);
        stage_draw(&set);
        assert_true(error_along_disc(&set) < 0.125);
        assert_int_equal(count_tinted(&set), 0);
        assert_near(mean_of(&set, 1), mean_of(&set, 3), 0.01);
    }
}

static void coverage_leaves_what_is_at_the_same_depth(void **state)
{
    stage set;
    stage_open(&set, state);
    stage_add(&set, (gso_node_desc){.mesh = set.quad, .material = stage_unlit(&set, 0, 0, 1)});
    show(&set, cutout(&set, GSO_TRANSPARENCY_MASK, map_desc(disc)));
    set.render.samples = 4;
    set.render.antialiasing = &(gso_antialiasing){.alpha_to_coverage = true};
    assert_pixel(stage_draw(&set), 255, 255, 255, 255, 1);
    assert_pixel(stage_at(&set, 0.9, 0.9), 0, 0, 255, 255, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_small_mask_covers_its_share),
        GPU_TEST(accumulating_leaves_no_grain_in_a_small_mask),
        GPU_TEST(a_small_mask_casts_its_share_of_shadow),
        GPU_TEST(edges_that_a_mipmap_shows_stay_clean),
        GPU_TEST(transparent_texels_give_no_colour),
        GPU_TEST(an_opaque_material_shows_transparent_texels),
        GPU_TEST(a_map_that_glows_gives_no_colour_either),
        GPU_TEST(materials_share_a_copy_that_follows_its_texture),
        GPU_TEST(a_cutout_can_be_made_in_a_pass),
        GPU_TEST(mipmaps_of_your_own_are_kept),
        GPU_TEST(coverage_smooths_a_mask_as_supersampling_does),
        GPU_TEST(coverage_leaves_what_is_at_the_same_depth),
    };
    return RUN_GPU_TESTS(tests);
}
