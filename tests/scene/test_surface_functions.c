/* What a material's GLSL can read of the scene behind it, its own response to light, and textures
 * that are read by their tags. */
#include "fixtures.h"

#define SURFACE(body) "void gso_surface(inout gso_surface_data surface) {" body "}"
#define LIGHT(body) "vec3 gso_light(gso_surface_data surface, gso_light_data light) {" body "}"

/* The top half is red at z = -1, and the bottom half green at z = -3. */
static void add_steps(stage *set)
{
    for (int i = 0; i < 2; i++) {
        stage_add(set, (gso_node_desc){.mesh = set->quad,
                                       .material = stage_unlit(set, i ? 0 : 0.8f, i ? 0.6f : 0, 0),
                                       .position = {0, i ? -1 : 1, i ? -3 : -1}});
    }
}

static void add_pane(stage *set, gso_material_desc desc)
{
    desc.shading = GSO_SHADING_UNLIT;
    stage_add(set, (gso_node_desc){.mesh = set->quad, .material = stage_material(set, desc)});
}

enum {
    PATH_COUNT = 4
};

static void take_path(stage *set, int path)
{
    set->render.samples = path == 1 ? 4 : 0;
    set->render.hdr_buffer = path == 2;
    set->render.order_independent = path == 3;
}

static void it_reads_the_depth_behind(void **state)
{
    for (int blends = 0; blends < 2; blends++) {
        stage set;
        stage_open(&set, state);
        add_steps(&set);
        add_pane(&set,
                 (gso_material_desc){
                     .transparency = blends ? GSO_TRANSPARENCY_BLEND : GSO_TRANSPARENCY_OPAQUE,
                     .surface = {SURFACE("float gap = gso_depth_behind(surface.view_position)"
                                         "    - surface.depth;"
                                         "surface.base_color.rgb = vec3(gap / 4.0);")}});
        for (int path = 0; path < PATH_COUNT; path++) {
            take_path(&set, path);
            stage_draw(&set);
            assert_grey(stage_at(&set, 0, 0.5), 0.25, 1);
            assert_grey(stage_at(&set, 0, -0.5), 0.75, 1);
        }
    }
}

/* It shows what is behind it upside down, with red and blue swapped. */
static void it_reads_the_light_behind(void **state)
{
    stage set;
    stage_open(&set, state);
    add_steps(&set);
    add_pane(&set,
             (gso_material_desc){
                 .surface = {SURFACE("vec2 place = 1.0 - surface.view_position;"
                                     "surface.base_color.rgb = gso_light_behind(place).bgr;")}});
    set.render.exposure = (gso_optional_float)GSO_GIVEN(0.5f);
    for (int path = 0; path < PATH_COUNT; path++) {
        take_path(&set, path);
        stage_draw(&set);
        assert_pixel(stage_at(&set, 0, 0.5), 0, level_of(0.3), 0, 255, 2);
        assert_pixel(stage_at(&set, 0, -0.5), 0, 0, level_of(0.4), 255, 2);
    }
}

static void a_clear_pane_in_fog_changes_nothing(void **state)
{
    stage set;
    stage_open(&set, state);
    add_steps(&set);
    set.render.fog = &(gso_fog){.color = {0.2f, 0.4f, 0.9f}, .density = 0.1f};
    stage_draw(&set);
    const stage without = set;
    add_pane(&set, (gso_material_desc){
                       .surface = {SURFACE(
                           "surface.base_color.rgb = gso_light_behind(surface.view_position);")}});
    stage_draw(&set);
    assert_int_equal(stage_count_differing(&set, &without, 2), 0);
}

static void a_soft_surface_fades_toward_what_is_behind(void **state)
{
    stage set;
    stage_open(&set, state);
    add_steps(&set);
    add_pane(&set, (gso_material_desc){.transparency = GSO_TRANSPARENCY_BLEND,
                                       .base_color = GSO_GIVEN_COLOR(0, 0, 1, 1),
                                       .soft_distance = 2.5f});
    for (int path = 0; path < PATH_COUNT; path++) {
        take_path(&set, path);
        stage_draw(&set);
        assert_pixel(stage_at(&set, 0, 0.5), level_of(0.8 * 0.6), 0, level_of(0.4), 255, 2);
        assert_pixel(stage_at(&set, 0, -0.5), 0, 0, 255, 255, 1);
    }
}

/* The bar covers three quarters of a row of pixels, their centres included. */
static void it_stays_whole_up_to_a_multisampled_edge(void **state)
{
    stage set;
    stage_open(&set, state);
    set.render.samples = 4;
    set.render.background_color = (gso_color){0, 0, 0, 1};
    stage_add(&set, (gso_node_desc){.mesh = set.quad,
                                    .material = stage_unlit(&set, 0, 0, 0),
                                    .position = {0, 1 + 0.25f / 16, 1}});
    add_pane(&set, (gso_material_desc){.transparency = GSO_TRANSPARENCY_BLEND, .soft_distance = 1});
    stage_draw(&set);
    assert_grey(set.pixels[15][16], 0.25, 2);
}

static void only_a_material_that_reads_pays_for_it(void **state)
{
    stage set;
    stage_open(&set, state);
    add_steps(&set);
    add_pane(&set, (gso_material_desc){.surface = {"#include <gesso/lib/color.glsl>\n" SURFACE(
                                           "/* gso_depth_behind(), gso_light_behind() */")}});
    assert_int_equal(stage_cost(&set).passes, 1);
}

/* A file is judged by what it holds, comments aside, and again when it is reloaded. */
static void glsl_in_a_file_costs_only_what_it_uses(void **state)
{
    static const char plain[] =
        "// no discard, no .time\n" SURFACE("surface.emissive.r = surface.to_eye.x;");
    static const char cut[] = SURFACE("if (surface.uv.x < surface.data.x) discard;");
    stage set;
    stage_open(&set, state);
    const test_path path = test_write_file("surface.glsl", plain, strlen(plain));
    stage_add(&set, (gso_node_desc){.mesh = set.quad, .material = stage_matte(&set)});
    stage_add(&set, (gso_node_desc){.light = {GSO_LIGHT_DIRECTIONAL, .shadows = true}});
    stage_add(&set, (gso_node_desc){.mesh = set.quad,
                                    .material = stage_material(
                                        &set, (gso_material_desc){.surface.path = path.text}),
                                    .position.z = 1,
                                    .data = {0.5f},
                                    .shadow_only = true});
    assert_grey(stage_draw(&set), 0, 1);
    gso_scene_advance(set.ctx, set.scene, 1);
    assert_int_equal(stage_cost(&set).draws, 1);

    test_write_file("surface.glsl", cut, strlen(cut));
    assert_ok(set.ctx, gso_programs_reload(set.ctx, NULL));
    stage_draw(&set);
    assert_grey(stage_at(&set, -0.5, 0), 1, 1);
    assert_grey(stage_at(&set, 0.5, 0), 0, 1);
}

static void its_own_response_takes_the_place_of_the_shadings(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_material toon = stage_material(
        &set, (gso_material_desc){
                  .shading = GSO_SHADING_LAMBERT,
                  .light = {LIGHT("float band = step(0.5, dot(surface.normal, light.direction));"
                                  "return light.illuminance * mix(0.1, 0.3, band);")}});
    const gso_material_desc unlit = {GSO_SHADING_UNLIT, .light = {LIGHT("return vec3(0.0);")}};
    assert_not_created(set.ctx, gso_material_create(set.ctx, &unlit), GSO_ERROR_INVALID_ARGUMENT,
                       "cannot have a light function");
    stage_add(&set, (gso_node_desc){.mesh = set.quad, .material = toon});
    const gso_node sun = stage_add(&set, (gso_node_desc){0});
    const float heights[] = {-1, -0.7f, -0.4f, 1};
    for (int i = 0; i < 4; i++) {
        gso_node_set_light(set.ctx, sun,
                           &(gso_light){GSO_LIGHT_DIRECTIONAL, .intensity = GSO_GIVEN(2.0f),
                                        .direction = {1, 0, heights[i]}});
        assert_grey(stage_draw(&set), i < 2 ? 0.6 : 0.2, 1);
    }
    /* A lamp 2 away gives a quarter of its intensity. */
    stage_add(&set, (gso_node_desc){.light = {GSO_LIGHT_POINT, .intensity = GSO_GIVEN(4.0f)},
                                    .position = {(float)stage_x(16), (float)stage_y(16), 2}});
    stage_draw(&set);
    assert_grey(set.pixels[16][16], 0.2 + 0.3, 1);
}

/* The second sun is behind the sheet, which lets it through. */
static void it_gets_the_shadow_and_the_default_apart(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_material parts = stage_material(
        &set,
        (gso_material_desc){.shading = GSO_SHADING_LAMBERT,
                            .light = {LIGHT("return vec3(gso_default_light(surface, light).r,"
                                            "    light.shadow, light.unshadowed.b / 4.0);")}});
    stage_add(&set, (gso_node_desc){.mesh = set.quad, .material = parts});
    const gso_node sun = stage_add(&set, (gso_node_desc){0});
    const gso_node caster = stage_add(
        &set, (gso_node_desc){.mesh = set.quad, .scale = {0.25f, 0.25f, 1}, .shadow_only = true});
    for (int side = 1; side >= -1; side -= 2) {
        gso_node_set_light(set.ctx, sun,
                           &(gso_light){GSO_LIGHT_DIRECTIONAL, .direction = {1, 0, (float)-side},
                                        .shadows = true});
        gso_node_set_position(set.ctx, caster, (gso_vec3){0, 0, 0.5f * (float)side});
        stage_draw(&set);
        assert_pixel(stage_at(&set, 0.5, 0), 0, 0, level_of(PI / 4), 255, 2);
        assert_pixel(stage_at(&set, -0.5, 0), side > 0 ? level_of(sqrt(0.5)) : 0, 255,
                     level_of(PI / 4), 255, 2);
    }
}

static gso_texture texel_of(stage *set, const uint8_t texel[4], gso_texture_desc desc)
{
    desc.width = desc.height = 1;
    desc.data = texel;
    return gso_texture_create(set->ctx, &desc);
}

/* Each holds a light of (0.216, 0, 1) at an alpha of 0.6. */
static void a_bound_texture_is_read_by_its_tags(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_texture textures[] = {
        texel_of(&set, (uint8_t[]){128, 0, 255, 153},
                 (gso_texture_desc){.color_space = GSO_COLOR_SPACE_SRGB}),
        texel_of(&set, (uint8_t[]){128, 0, 255, 153},
                 (gso_texture_desc){.format = GSO_FORMAT_RGBA8_SRGB}),
        texel_of(&set, (uint8_t[]){55, 0, 255, 153},
                 (gso_texture_desc){.color_space = GSO_COLOR_SPACE_LINEAR}),
        texel_of(&set, (uint8_t[]){77, 0, 153, 153},
                 (gso_texture_desc){.color_space = GSO_COLOR_SPACE_SRGB,
                                    .alpha_mode = GSO_ALPHA_PREMULTIPLIED}),
    };
    const gso_binding bindings[] = {gso_bind_float("gain", 1),
                                    gso_bind_texture("paint", textures[0], (gso_sampler){0})};
    const gso_material material = stage_material(
        &set, (gso_material_desc){
                  .shading = GSO_SHADING_UNLIT,
                  .surface = {"uniform sampler2D paint; uniform float gain;\n" SURFACE(
                      "surface.base_color.rgb = gain * gso_color_of_paint(surface.uv).rab;")},
                  .bindings = bindings,
                  .binding_count = 2});
    stage_add(&set, (gso_node_desc){.mesh = set.quad, .material = material});
    for (int i = 0; i < 4; i++) {
        gso_material_set_binding(set.ctx, material,
                                 gso_bind_texture("paint", textures[i], (gso_sampler){0}));
        assert_pixel(stage_draw(&set), 55, 153, 255, 255, 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(it_reads_the_depth_behind),
        GPU_TEST(it_reads_the_light_behind),
        GPU_TEST(a_clear_pane_in_fog_changes_nothing),
        GPU_TEST(a_soft_surface_fades_toward_what_is_behind),
        GPU_TEST(it_stays_whole_up_to_a_multisampled_edge),
        GPU_TEST(only_a_material_that_reads_pays_for_it),
        GPU_TEST(glsl_in_a_file_costs_only_what_it_uses),
        GPU_TEST(its_own_response_takes_the_place_of_the_shadings),
        GPU_TEST(it_gets_the_shadow_and_the_default_apart),
        GPU_TEST(a_bound_texture_is_read_by_its_tags),
    };
    return RUN_GPU_TESTS(tests);
}
