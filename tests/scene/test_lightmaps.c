/* Light that was baked into a texture. */
#include "fixtures.h"

/* The second UV set runs from right to left. */
static void add_lightmapped(stage *set, gso_material_desc material)
{
    static const gso_vec2 mirrored[] = {{1, 1}, {0, 1}, {0, 0}, {1, 0}};
    gso_mesh_desc mesh = quad_desc();
    mesh.uvs[1] = mirrored;
    material.lightmap.uv_set = 1;
    stage_add(set, (gso_node_desc){.mesh = stage_mesh(set, mesh),
                                   .material = stage_material(set, material)});
}

/* 0.2 and then 0.8. */
static gso_material_map dim_and_bright(stage *set)
{
    static const uint8_t texels[] = {51, 51, 51, 255, 204, 204, 204, 255};
    return stage_map(set, texels, 2);
}

static void a_lightmap_replaces_the_light_from_all_around(void **state)
{
    for (int shading = GSO_SHADING_PBR; shading <= GSO_SHADING_LAMBERT; shading++) {
        stage set;
        stage_open(&set, state);
        set.render.ambient = (gso_optional_color)GSO_GIVEN_COLOR(1, 0, 0, 1);
        add_lightmapped(&set, (gso_material_desc){(gso_shading)shading, .specular = GSO_GIVEN(0),
                                                  .lightmap = dim_and_bright(&set)});
        stage_draw(&set);
        assert_grey(stage_at(&set, -0.5, 0), 0.8, 1);
        assert_grey(stage_at(&set, 0.5, 0), 0.2, 1);
    }
}

static void the_intensity_and_the_colour_scale_it_and_a_sun_adds_to_it(void **state)
{
    stage set;
    stage_open(&set, state);
    add_lightmapped(&set, (gso_material_desc){GSO_SHADING_LAMBERT,
                                              .base_color = GSO_GIVEN_COLOR(0.2f, 0.2f, 0.2f, 1),
                                              .lightmap = dim_and_bright(&set),
                                              .lightmap_intensity = GSO_GIVEN(3)});
    stage_add(&set, (gso_node_desc){.light.type = GSO_LIGHT_DIRECTIONAL});
    stage_draw(&set);
    assert_grey(stage_at(&set, -0.5, 0), 0.2 * (3 * 0.8 + 1), 1);
}

static void a_mirror_still_reflects_its_surroundings(void **state)
{
    stage set;
    stage_open(&set, state);
    set.render.ambient = (gso_optional_color)GSO_GIVEN_COLOR(0.5f, 0.5f, 0.5f, 1);
    add_lightmapped(&set, (gso_material_desc){.metallic = 1,
                                              .roughness = GSO_GIVEN(0),
                                              .lightmap = dim_and_bright(&set)});
    stage_draw(&set);
    assert_grey(stage_at(&set, 0.5, 0), 0.5, 2);
}

static void floats_pass_1_and_the_edges_do_not_wrap(void **state)
{
    stage set;
    stage_open(&set, state);
    const uint16_t four = gso_half_from_float(4);
    const uint16_t texels[] = {0, 0, 0, four, four, four, four, four};
    const gso_texture_desc texture = {
        .format = GSO_FORMAT_RGBA16F, .width = 2, .height = 1, .data = texels};
    add_lightmapped(&set,
                    (gso_material_desc){GSO_SHADING_LAMBERT,
                                        .lightmap.texture = gso_texture_create(set.ctx, &texture)});
    set.render.exposure.value = 0.125f;
    stage_draw(&set);
    assert_grey(stage_at(&set, -0.99, 0), 0.5, 1);
    assert_grey(stage_at(&set, 0.99, 0), 0, 0);
}

static void a_surface_function_can_change_it(void **state)
{
    stage set;
    stage_open(&set, state);
    add_lightmapped(
        &set,
        (gso_material_desc){
            GSO_SHADING_LAMBERT, .lightmap = dim_and_bright(&set),
            .surface.code = "void gso_surface(inout gso_surface_data s) { s.lightmap *= 0.5; }"});
    stage_draw(&set);
    assert_grey(stage_at(&set, -0.5, 0), 0.4, 1);
}

static void a_lightmap_is_checked_as_any_map_is(void **state)
{
    stage set;
    stage_open(&set, state);
    gso_context *ctx = set.ctx;
    gso_material_desc desc = {.lightmap = dim_and_bright(&set), .lightmap_intensity.value = -1};
    assert_not_created(ctx, gso_material_create(ctx, &desc), GSO_ERROR_INVALID_ARGUMENT,
                       "lightmap_intensity is -1");
    desc.lightmap_intensity.value = 1;
    desc.lightmap.uv_set = GSO_MAX_UV_SETS;
    assert_not_created(ctx, gso_material_create(ctx, &desc), GSO_ERROR_INVALID_ARGUMENT,
                       "lightmap needs");
    desc.lightmap.uv_set = 1;
    gso_binding bindings[GSO_MAX_MATERIAL_TEXTURES];
    for (int i = 0; i < GSO_COUNT(bindings); i++) {
        bindings[i] = gso_bind_texture("other", desc.lightmap.texture, (gso_sampler){0});
    }
    desc.surface.code = "void gso_surface(inout gso_surface_data s) {}";
    desc.bindings = bindings;
    desc.binding_count = GSO_COUNT(bindings);
    assert_not_created(ctx, gso_material_create(ctx, &desc), GSO_ERROR_LIMIT, "more than 11");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_lightmap_replaces_the_light_from_all_around),
        GPU_TEST(the_intensity_and_the_colour_scale_it_and_a_sun_adds_to_it),
        GPU_TEST(a_mirror_still_reflects_its_surroundings),
        GPU_TEST(floats_pass_1_and_the_edges_do_not_wrap),
        GPU_TEST(a_surface_function_can_change_it),
        GPU_TEST(a_lightmap_is_checked_as_any_map_is),
    };
    return RUN_GPU_TESTS(tests);
}
