/* Specular antialiasing, against renders with many samples in each pixel. */
#include "fixtures.h"

enum {
    MAP_SIZE = 256,
    FINE = 8, /* samples along a pixel's side */
    FINE_SIZE = FINE * STAGE_SIZE
};

typedef struct picture {
    double light[STAGE_SIZE * STAGE_SIZE];
} picture;

static const gso_antialiasing specular = {.specular = true};

static void open_for_floats(stage *set, void **state)
{
    stage_open(set, state);
    if (!gso_context_capabilities(set->ctx)->half_float_targets) {
        skip();
    }
}

/* The red light in each pixel, as the mean of this many samples along its side. */
static picture draw_light(const stage *set, int fineness, const gso_antialiasing *antialiasing)
{
    static uint16_t halves[FINE_SIZE * FINE_SIZE][4];
    const int size = fineness * STAGE_SIZE;
    gso_render_desc render = set->render;
    render.antialiasing = antialiasing;
    render.target = gso_target_create(
        set->ctx, &(gso_target_desc){size, size, .colors[0].format = GSO_FORMAT_RGBA16F,
                                     .depth.format = GSO_FORMAT_DEPTH24});
    assert_ok(set->ctx, gso_scene_render(set->ctx, set->scene, &render));
    assert_ok(set->ctx, gso_target_read(set->ctx, render.target, halves, sizeof halves));
    assert_ok(set->ctx, gso_target_destroy(set->ctx, render.target));
    picture drawn = {0};
    for (int i = 0; i < size * size; i++) {
        const int pixel = i / size / fineness * STAGE_SIZE + i % size / fineness;
        drawn.light[pixel] += gso_half_to_float(halves[i][0]) / (double)(fineness * fineness);
    }
    return drawn;
}

/* Differences from a supersampled picture, and all the light that it has. */
typedef struct errors {
    double plain;
    double widened;
    double light;
} errors;

/* The sun goes from the middle of the highlight to its edge. */
static errors compare_with_supersampled(stage *set)
{
    errors sum = {0};
    for (int step = 0; step < 3; step++) {
        const gso_light light = {GSO_LIGHT_DIRECTIONAL, .direction = {-0.3f * (float)step, 0, -1}};
        const gso_node sun = stage_add(set, (gso_node_desc){.light = light});
        const picture right = draw_light(set, FINE, NULL);
        const picture plain = draw_light(set, 1, NULL);
        const picture widened = draw_light(set, 1, &specular);
        for (int i = 0; i < GSO_COUNT(right.light); i++) {
            sum.plain += fabs(plain.light[i] - right.light[i]);
            sum.widened += fabs(widened.light[i] - right.light[i]);
            sum.light += right.light[i];
        }
        assert_ok(set->ctx, gso_node_destroy(set->ctx, sun));
    }
    print_message("off by %.2f of the light, and with antialiasing by %.2f\n",
                  sum.plain / sum.light, sum.widened / sum.light);
    return sum;
}

/* Widening keeps the shape of GGX, which is not that of the bumps, so some error stays. */
static void assert_nearer_to_supersampled(stage *set)
{
    const errors sum = compare_with_supersampled(set);
    assert_true(sum.widened < 0.6 * sum.plain);
    assert_true(sum.widened < 0.4 * sum.light);
}

/* Facets that lean at random, by about `slope` along each axis. */
static gso_material_map random_normals(const stage *set, double slope)
{
    static uint8_t texels[MAP_SIZE * MAP_SIZE][4];
    uint64_t seed = 7;
    for (int i = 0; i < MAP_SIZE * MAP_SIZE; i++) {
        const double lean = slope * sqrt(-2 * log(1.0 - test_random_float(&seed)));
        const double angle = 2 * PI * test_random_float(&seed);
        const double normal[] = {lean * cos(angle), lean * sin(angle), 1};
        for (int axis = 0; axis < 3; axis++) {
            texels[i][axis] = (uint8_t)level_of(0.5 + 0.5 * normal[axis] / hypot(lean, 1));
        }
    }
    const gso_texture_desc texture = {.width = MAP_SIZE,
                                      .height = MAP_SIZE,
                                      .level_count = GSO_ALL_LEVELS,
                                      .color_space = GSO_COLOR_SPACE_DATA,
                                      .data = texels};
    const gso_sampler_desc sampler = {.mag_filter = GSO_FILTER_NEAREST};
    return (gso_material_map){gso_texture_create(set->ctx, &texture),
                              gso_sampler_create(set->ctx, &sampler)};
}

static void add_metal(stage *set, gso_material_desc material)
{
    material.metallic = 1;
    material.roughness = (gso_optional_float)GSO_GIVEN(0.25f);
    stage_add(set, (gso_node_desc){.mesh = set->quad, .material = stage_material(set, material)});
}

static void bumps_within_a_pixel_make_it_rough(void **state)
{
    stage set;
    open_for_floats(&set, state);
    add_metal(&set, (gso_material_desc){.normal_map = random_normals(&set, 0.15)});
    assert_nearer_to_supersampled(&set);
}

static void bumps_in_a_clear_coat_do_too(void **state)
{
    stage set;
    open_for_floats(&set, state);
    add_metal(&set, (gso_material_desc){.base_color = GSO_GIVEN_COLOR(0, 0, 0, 1),
                                        .clearcoat = 1,
                                        .clearcoat_roughness = 0.25f,
                                        .clearcoat_normal_map = random_normals(&set, 0.15)});
    assert_nearer_to_supersampled(&set);
}

static void ripples_of_a_few_pixels_do_not_sparkle(void **state)
{
    static const char ripples[] = "void gso_surface(inout gso_surface_data surface) {\n"
                                  "    surface.normal.xy = 0.4 * sin(surface.uv * 23.0);\n"
                                  "}\n";
    stage set;
    open_for_floats(&set, state);
    add_metal(&set, (gso_material_desc){.surface.code = ripples});
    assert_nearer_to_supersampled(&set);
}

static void a_flat_surface_keeps_its_polish(void **state)
{
    stage set;
    open_for_floats(&set, state);
    add_metal(&set, (gso_material_desc){.normal_map = random_normals(&set, 0)});
    const errors sum = compare_with_supersampled(&set);
    assert_true(sum.widened < 0.01 * sum.light);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(bumps_within_a_pixel_make_it_rough),
        GPU_TEST(bumps_in_a_clear_coat_do_too),
        GPU_TEST(ripples_of_a_few_pixels_do_not_sparkle),
        GPU_TEST(a_flat_surface_keeps_its_polish),
    };
    return RUN_GPU_TESTS(tests);
}
