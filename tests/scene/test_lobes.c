/* Anisotropy, iridescence, dispersion and diffuse transmission, against the formulas of their
 * specifications and in a white furnace. */
#include "swatch.h"

static const gso_optional_color black = {{0, 0, 0, 1}};

/* A black dielectric under 1 lux from `light`, seen along its normal. It reflects so little that
 * bounces between microfacets add under 3%. */
static double anisotropic_highlight(gso_vec3 light, double roughness, double strength, double angle)
{
    const double across = roughness * roughness;
    const double along = across + (1 - across) * strength * strength;
    const double light_t = light.x * cos(angle) + light.y * sin(angle);
    const double light_b = light.y * cos(angle) - light.x * sin(angle);
    const double half_length = sqrt(2.0 + 2.0 * light.z);
    const double half_n = (light.z + 1) / half_length;
    const double spread = pow(light_t / half_length / along, 2) +
                          pow(light_b / half_length / across, 2) + half_n * half_n;
    const double distribution = 1 / (PI * along * across * spread * spread);
    const double visibility =
        0.5 /
        (light.z + sqrt(pow(along * light_t, 2) + pow(across * light_b, 2) + pow(light.z, 2)));
    return (0.04 + 0.96 * pow(1 - half_n, 5)) * distribution * visibility * light.z;
}

static void assert_highlight(const uint8_t *pixel, double expected)
{
    assert_true(expected < 1);
    assert_near(pixel[0], 255 * expected * 1.015, 255 * expected * 0.015 + 0.6);
}

static void anisotropy_stretches_the_highlight_along_its_direction(void **state)
{
    swatch sample;
    stage *set = swatch_open(&sample, state);
    const gso_vec3 light = {0.48f, 0.36f, 0.8f};
    const float lux = 40;
    add_sun(set, lux, (gso_vec3){-light.x, -light.y, -light.z});
    gso_material_desc desc = {.base_color = black, .roughness = {0.4f}, .anisotropy = 0.8f};
    for (int step = 0; step < 8; step++) {
        desc.anisotropy_rotation = 0.4f * (float)step;
        assert_highlight(swatch_draw(&sample, desc),
                         lux * anisotropic_highlight(light, 0.4, 0.8, 0.4 * step));
    }

    /* The map's direction is (0.6, 0.2), the mesh's tangent is +Y, and its bitangent is mirrored.
     */
    const gso_vec4 tangents[] = {{0, 1, 0, -1}, {0, 1, 0, -1}, {0, 1, 0, -1}, {0, 1, 0, -1}};
    gso_mesh_desc quad = quad_desc();
    quad.tangents = tangents;
    assert_ok(set->ctx, gso_mesh_update(set->ctx, set->quad, &quad));
    desc.anisotropy_rotation = 0.5f;
    desc.anisotropy_map =
        stage_map(set, (const uint8_t[]){204, 153, 0, 255, 204, 153, 204, 255}, 2);
    assert_highlight(swatch_draw(&sample, desc),
                     lux * anisotropic_highlight(light, 0.4, 0.64, PI / 2 - 0.5 - atan2(0.2, 0.6)));
    assert_highlight(stage_at(set, -0.5, 0), lux * anisotropic_highlight(light, 0.4, 0, 0));
}

static void anisotropy_without_uvs_runs_up_the_mesh(void **state)
{
    swatch sample;
    stage *set = swatch_open(&sample, state);
    const gso_vec3 light = {0, 0.6f, 0.8f};
    add_sun(set, 20, (gso_vec3){0, -light.y, -light.z});
    gso_mesh_desc quad = quad_desc();
    quad.uvs[0] = NULL;
    assert_ok(set->ctx, gso_mesh_update(set->ctx, set->quad, &quad));
    const gso_material_desc desc = {.base_color = black, .roughness = {0.4f}, .anisotropy = 0.8f};
    assert_highlight(swatch_draw(&sample, desc),
                     20 * anisotropic_highlight(light, 0.4, 0.8, PI / 2));
}

static double schlick(double first_ior, double second_ior, double cosine)
{
    const double head_on = pow((first_ior - second_ior) / (first_ior + second_ior), 2);
    return head_on + (1 - head_on) * pow(1 - cosine, 5);
}

/* One channel of the specification's evalSensitivity(). */
static double sensitivity(double path, double shift, int channel)
{
    static const struct {
        int axis;
        double value, position, variance;
    } lobes[] = {{0, 5.4856e-13, 1.6810e6, 4.3278e9},
                 {0, 9.7470e-14, 2.2399e6, 4.5282e9},
                 {1, 4.4201e-13, 1.7953e6, 9.3046e9},
                 {2, 5.2481e-13, 2.2084e6, 6.6121e9}};
    static const double from_xyz[3][3] = {{3.2404542, -1.5371385, -0.4985314},
                                          {-0.9692660, 1.8760108, 0.0415560},
                                          {0.0556434, -0.2040259, 1.0572252}};
    const double phase = 2 * PI * path * 1e-9;
    double sum = 0;
    for (int i = 0; i < GSO_COUNT(lobes); i++) {
        sum += from_xyz[channel][lobes[i].axis] * lobes[i].value *
               sqrt(2 * PI * lobes[i].variance) * cos(lobes[i].position * phase + shift) *
               exp(-phase * phase * lobes[i].variance);
    }
    return sum / 1.0685e-7;
}

typedef struct film {
    double ior;
    double thickness;
    double base; /* its head-on reflectance */
} film;

static double film_reflectance(film layer, double cosine, int channel)
{
    const double base_ior = (1 + sqrt(layer.base)) / (1 - sqrt(layer.base));
    const double inner = sqrt(1 - (1 - cosine * cosine) / (layer.ior * layer.ior));
    const double top = schlick(1, layer.ior, cosine);
    const double bottom = schlick(layer.ior, base_ior, inner);
    const double returned = (1 - top) * (1 - top) * bottom / (1 - top * bottom);
    const double shift = base_ior < layer.ior ? 2 * PI : PI;
    double sum = top + returned;
    for (int order = 1; order <= 2; order++) {
        sum += (returned - 1 + top) * pow(top * bottom, 0.5 * order) * 2 *
               sensitivity(order * 2 * layer.ior * layer.thickness * inner, order * shift, channel);
    }
    return fmax(sum, 0);
}

static void assert_film(const uint8_t *pixel, film layer, double cosine, double share, double gain)
{
    for (int channel = 0; channel < 3; channel++) {
        const double reflected =
            layer.base + (film_reflectance(layer, cosine, channel) - layer.base) * share;
        assert_near(pixel[channel], level_of(gain * reflected), 2);
    }
}

static void a_film_colours_the_highlight_by_its_thickness(void **state)
{
    swatch sample;
    stage *set = swatch_open(&sample, state);
    add_sun(set, 0.3f, (gso_vec3){0, 0, -1});
    const double gain = 0.3 * head_on_lobe(0.3);
    gso_material_desc desc = {.base_color = black, .roughness = {0.3f}, .iridescence = 1};
    assert_film(swatch_draw(&sample, desc), (film){1.3, 400, 0.04}, 1, 1, gain);
    desc.iridescence_ior.value = 1.9f;
    for (int thickness = 100; thickness <= 700; thickness += 150) {
        desc.iridescence_thickness.value = (float)thickness;
        assert_film(swatch_draw(&sample, desc), (film){1.9, thickness, 0.04}, 1, 1, gain);
    }
    desc.iridescence_thickness = (gso_optional_float)GSO_GIVEN(0);
    assert_grey(swatch_draw(&sample, desc), 0.04 * gain, 1);

    desc.iridescence_thickness.value = 600;
    desc.iridescence_map = stage_map(set, (const uint8_t[]){153, 102, 0, 255}, 1);
    desc.iridescence_thickness_map = desc.iridescence_map;
    assert_film(swatch_draw(&sample, desc), (film){1.9, 300, 0.04}, 1, 0.6, gain);
}

static void a_film_on_metal_changes_colour_with_the_angle(void **state)
{
    swatch sample;
    stage *set = swatch_open(&sample, state);
    set->render.ambient.value = (gso_color){1, 1, 1, 1};
    const gso_material_desc desc = {.base_color = {{0.5f, 0.5f, 0.5f, 1}},
                                    .metallic = 1,
                                    .roughness = GSO_GIVEN(0),
                                    .iridescence = 1,
                                    .iridescence_ior = {1.6f}};
    for (int step = 0; step < 4; step++) {
        const gso_quat turn = gso_quat_from_euler(0.4f * (float)step, 0, 0);
        assert_ok(set->ctx, gso_node_set_rotation(set->ctx, sample.node, turn));
        assert_film(swatch_draw(&sample, desc), (film){1.6, 400, 0.5}, cos(0.4 * step), 1, 1);
    }
}

/* Where a channel passes half of the backing's brightness. */
static double edge_of(const stage *set, int channel)
{
    const int middle = STAGE_SIZE / 2;
    double dark = 0;
    for (int column = 0; column < STAGE_SIZE; column++) {
        dark += 1 - set->pixels[middle][column][channel] / 204.0;
    }
    return dark * 2 / STAGE_SIZE - 1;
}

static void dispersion_refracts_each_channel_by_its_own_index(void **state)
{
    swatch sample;
    stage *set = swatch_open(&sample, state);
    add_backing(set);
    const gso_transform tilted = {{0, 0, 1}, gso_quat_from_euler((float)PI / 4, 0, 0), {2, 2, 2}};
    assert_ok(set->ctx, gso_node_set_transform(set->ctx, sample.node, tilted));
    const gso_material_desc desc = {.roughness = GSO_GIVEN(0),
                                    .specular = GSO_GIVEN(0),
                                    .transmission = 1,
                                    .thickness = 1,
                                    .dispersion = 16};
    swatch_draw(&sample, desc);
    for (int channel = 0; channel < 3; channel++) {
        const double ior = 1.5 + (channel - 1) * (1.5 - 1) * 0.025 * 16;
        assert_near(edge_of(set, channel), 2 * sin(PI / 4 - asin(sin(PI / 4) / ior)), 0.01);
    }
}

static void diffuse_transmission_takes_its_light_from_behind(void **state)
{
    swatch sample;
    stage *set = swatch_open(&sample, state);
    add_sun(set, (float)PI / 2, (gso_vec3){0, 0, -1});
    add_sun(set, (float)PI, (gso_vec3){0.6f, 0, 0.8f});
    gso_material_desc desc = {.base_color = {{1, 0, 0, 1}},
                              .specular = GSO_GIVEN(0),
                              .diffuse_transmission = 0.75f,
                              .diffuse_transmission_color = {{0, 1, 0.5f, 1}}};
    assert_pixel(swatch_draw(&sample, desc), level_of(0.125), level_of(0.6), level_of(0.3), 255, 1);

    desc.thickness = 2;
    desc.attenuation_color.value = (gso_color){1, 0.5f, 1, 1};
    desc.attenuation_distance = 1;
    assert_pixel(swatch_draw(&sample, desc), level_of(0.125), level_of(0.15), level_of(0.3), 255,
                 1);
    desc.thickness = 0;
    desc.metallic = 0.5f;
    assert_near(swatch_draw(&sample, desc)[1], level_of(0.3), 1);
    desc.metallic = 0;

    desc.diffuse_transmission_map = stage_map(set, (const uint8_t[]){0, 51, 255, 170}, 1);
    desc.diffuse_transmission_color_map = desc.diffuse_transmission_map;
    assert_pixel(swatch_draw(&sample, desc), level_of(0.25), level_of(0.08), level_of(0.2), 255, 1);
}

static void a_shadow_shows_through_a_leaf(void **state)
{
    swatch sample;
    stage *set = swatch_open(&sample, state);
    const gso_light sun = {GSO_LIGHT_DIRECTIONAL, .intensity = {(float)PI},
                           .direction = {0, 0.6f, 0.8f}, .shadows = true};
    stage_add(set, (gso_node_desc){.light = sun});
    stage_add(set, (gso_node_desc){.mesh = set->quad, .position = {1, -0.3f, -0.4f}});
    swatch_draw(&sample, (gso_material_desc){.double_sided = true, .diffuse_transmission = 1});
    /* The mirrored light is 18 degrees from its half vector, where the reflectance is still 4%. */
    assert_grey(stage_at(set, -0.5, 0), 0.96 * 0.8, 1);
    assert_grey(stage_at(set, 0.5, 0), 0, 1);
}

static void a_leaf_shows_the_surroundings_behind_it(void **state)
{
    swatch sample;
    stage *set = swatch_open(&sample, state);
    gso_color pixels[16][32];
    for (int i = 0; i < 16 * 32; i++) {
        const bool in_front = i % 32 >= 16;
        pixels[i / 32][i % 32] = (gso_color){in_front, !in_front, 0, 1};
    }
    const gso_image panorama = {32, 16, GSO_FORMAT_RGBA32F, .pixels = pixels};
    set->render.environment =
        gso_environment_create(set->ctx, &(gso_environment_desc){.image = &panorama});
    const gso_material_desc desc = {.specular = GSO_GIVEN(0), .diffuse_transmission = 0.25f};
    assert_pixel(swatch_draw(&sample, desc), level_of(0.75), level_of(0.25), 0, 255, 3);
}

static void each_stays_white_in_a_white_furnace(void **state)
{
    swatch sample;
    stage *set = swatch_open(&sample, state);
    set->render.ambient.value = (gso_color){0.8f, 0.8f, 0.8f, 1};
    const float encoded = (float)encoded_level_of(0.8) / 255;
    set->render.background_color = (gso_color){encoded, encoded, encoded, 1};
    assert_ok(set->ctx,
              gso_node_set_mesh(set->ctx, sample.node, stage_shape(set, GSO_MESH_SPHERE)));
    assert_ok(set->ctx, gso_node_set_scale(set->ctx, sample.node, (gso_vec3){1.9f, 1.9f, 1.9f}));
    const gso_material_desc materials[] = {
        {.anisotropy = 1},
        {.iridescence = 1},
        {.transmission = 1, .thickness = 0.2f, .dispersion = 5},
        {.diffuse_transmission = 0.6f},
        {.anisotropy = 0.5f,
         .iridescence = 0.5f,
         .transmission = 0.5f,
         .diffuse_transmission = 1,
         .clearcoat = 1},
    };
    for (int i = 0; i < GSO_COUNT(materials) * 12; i++) {
        gso_material_desc desc = materials[i / 12];
        desc.metallic = (float)(i / 6 % 2);
        desc.roughness = (gso_optional_float)GSO_GIVEN((float)(i % 6) / 5);
        swatch_draw(&sample, desc);
        for (int pixel = 0; pixel < STAGE_SIZE * STAGE_SIZE; pixel++) {
            assert_grey(set->pixels[pixel / STAGE_SIZE][pixel % STAGE_SIZE], 0.8, 2);
        }
    }
}

static void a_surface_function_can_set_each(void **state)
{
    swatch sample;
    stage *set = swatch_open(&sample, state);
    add_sun(set, 10, (gso_vec3){-0.48f, -0.36f, -0.8f});
    add_sun(set, 1, (gso_vec3){0, 0, 1});
    gso_material_desc desc = {.base_color = black,
                              .anisotropy = 0.7f,
                              .anisotropy_rotation = (float)PI / 4,
                              .iridescence = 0.9f,
                              .iridescence_thickness = {250},
                              .diffuse_transmission = 0.5f,
                              .diffuse_transmission_color = {{1, 0, 0.5f, 1}}};
    uint8_t expected[4];
    memcpy(expected, swatch_draw(&sample, desc), sizeof expected);
    desc = (gso_material_desc){
        .base_color = black, .anisotropy = 1, .iridescence = 1, .diffuse_transmission = 1};
    desc.surface.code = "void gso_surface(inout gso_surface_data surface) {\n"
                        "    surface.anisotropy = 0.7;\n"
                        "    surface.anisotropy_direction = vec3(2.0, 2.0, 1.0);\n"
                        "    surface.iridescence = 0.9;\n"
                        "    surface.iridescence_thickness = 250.0;\n"
                        "    surface.diffuse_transmission = 0.5;\n"
                        "    surface.diffuse_transmission_color = vec3(1.0, 0.0, 0.5);\n"
                        "}\n";
    assert_pixel(swatch_draw(&sample, desc), expected[0], expected[1], expected[2], 255, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(anisotropy_stretches_the_highlight_along_its_direction),
        GPU_TEST(anisotropy_without_uvs_runs_up_the_mesh),
        GPU_TEST(a_film_colours_the_highlight_by_its_thickness),
        GPU_TEST(a_film_on_metal_changes_colour_with_the_angle),
        GPU_TEST(dispersion_refracts_each_channel_by_its_own_index),
        GPU_TEST(diffuse_transmission_takes_its_light_from_behind),
        GPU_TEST(a_shadow_shows_through_a_leaf),
        GPU_TEST(a_leaf_shows_the_surroundings_behind_it),
        GPU_TEST(each_stays_white_in_a_white_furnace),
        GPU_TEST(a_surface_function_can_set_each),
    };
    return RUN_GPU_TESTS(tests);
}
