/* Maps, and each material extension against the formulas of its specification. */
#include "swatch.h"

static const gso_optional_color black = {{0, 0, 0, 1}};

static void the_brdf_is_gltfs(void **state)
{
    swatch sample;
    stage *set = swatch_open(&sample, state);
    add_sun(set, 1, (gso_vec3){0, 0, -1});
    const gso_optional_color grey = {{0.5f, 0.5f, 0.5f, 1}};
    assert_grey(swatch_draw(&sample, (gso_material_desc){.base_color = grey, .roughness = {0.3f}}),
                0.96 * 0.5 / PI + 0.04 * head_on_lobe(0.3), 1);
    const gso_material_desc metal = {
        .base_color = {{0.05f, 0.05f, 0.05f, 1}}, .metallic = 1, .roughness = {0.3f}};
    assert_grey(swatch_draw(&sample, metal), 0.05 * head_on_lobe(0.3), 1);

    gso_material_desc mapped = {.base_color = metal.base_color, .metallic = 1, .roughness = {0.5f}};
    mapped.metallic_roughness_map =
        stage_map(set, (const uint8_t[]){0, 153, 255, 255, 0, 153, 0, 255}, 2);
    assert_grey(swatch_draw(&sample, mapped), 0.96 * 0.05 / PI + 0.04 * head_on_lobe(0.3), 1);
    assert_grey(stage_at(set, -0.5, 0), 0.05 * head_on_lobe(0.3), 1);
}

static void ior_and_specular_set_the_reflectance(void **state)
{
    swatch sample;
    stage *set = swatch_open(&sample, state);
    add_sun(set, 0.5f, (gso_vec3){0, 0, -1});
    const double lobe = 0.5 * head_on_lobe(0.3);
    gso_material_desc desc = {.base_color = black, .roughness = {0.3f}, .ior = {2}};
    assert_grey(swatch_draw(&sample, desc), lobe / 9, 1);
    desc.specular.value = 0.5f;
    desc.specular_color.value = (gso_color){2, 1, 0, 1};
    assert_pixel(swatch_draw(&sample, desc), level_of(lobe / 9), level_of(lobe / 18), 0, 255, 1);
    desc.specular_map = stage_map(set, (const uint8_t[]){0, 255, 255, 128}, 1);
    desc.specular_color_map = desc.specular_map;
    assert_pixel(swatch_draw(&sample, desc), 0, level_of(lobe / 36), 0, 255, 1);
}

static void a_clear_coat_adds_a_highlight_and_dims_what_is_under_it(void **state)
{
    swatch sample;
    stage *set = swatch_open(&sample, state);
    add_sun(set, 1, (gso_vec3){0, 0, -1});
    gso_material_desc desc = {.base_color = black,
                              .specular = GSO_GIVEN(0),
                              .emissive = {0.5f, 0, 0},
                              .clearcoat = 1,
                              .clearcoat_roughness = 0.3f};
    const double highlight = 0.04 * head_on_lobe(0.3);
    assert_pixel(swatch_draw(&sample, desc), level_of(0.96 * 0.5 + highlight), level_of(highlight),
                 level_of(highlight), 255, 1);

    desc.emissive.x = 0;
    desc.clearcoat_roughness = 0.5f;
    desc.clearcoat_map = stage_map(set, (const uint8_t[]){128, 153, 0, 255}, 1);
    desc.clearcoat_roughness_map = desc.clearcoat_map;
    desc.clearcoat_normal_map =
        stage_map(set, (const uint8_t[]){218, 128, 218, 255, 128, 128, 255, 255}, 2);
    assert_grey(swatch_draw(&sample, desc), highlight / 2, 1);
    assert_grey(stage_at(set, -0.5, 0), 0, 1);
}

static void sheen_follows_the_charlie_distribution(void **state)
{
    swatch sample;
    stage *set = swatch_open(&sample, state);
    /* The light is 60 degrees from the eye and the normal, so the half vector is at 30. */
    add_sun(set, 20, (gso_vec3){sqrtf(3), 0, -1});
    gso_material_desc desc = {.base_color = black,
                              .specular = GSO_GIVEN(0),
                              .sheen_color = {1, 0.5f, 0},
                              .sheen_roughness = 0.8f};
    const double distribution = (2 + 1 / 0.64) * pow(0.5, 1 / 0.64) / (2 * PI);
    const double sheen = 20 * 0.5 * distribution / 4;
    assert_pixel(swatch_draw(&sample, desc), level_of(sheen), level_of(sheen / 2), 0, 255, 1);
    desc.sheen_roughness = 1;
    desc.sheen_color_map = stage_map(set, (const uint8_t[]){0, 255, 255, 204}, 1);
    desc.sheen_roughness_map = desc.sheen_color_map;
    assert_pixel(swatch_draw(&sample, desc), 0, level_of(sheen / 2), 0, 255, 1);
}

static void transmission_tints_and_blurs_what_is_behind(void **state)
{
    swatch sample;
    stage *set = swatch_open(&sample, state);
    add_backing(set);
    gso_material_desc desc = {
        .base_color = {{1, 0.5f, 0, 1}}, .roughness = GSO_GIVEN(0), .transmission = 1};
    swatch_draw(&sample, desc);
    assert_pixel(stage_at(set, 0.5, 0), level_of(0.8 * 0.96), level_of(0.4 * 0.96), 0, 255, 2);
    assert_grey(stage_at(set, -0.1, 0), 0, 1);

    desc.transmission_map = stage_map(set, (const uint8_t[]){128, 0, 0, 255}, 1);
    swatch_draw(&sample, desc);
    assert_pixel(stage_at(set, 0.5, 0), level_of(0.4 * 0.96), level_of(0.2 * 0.96), 0, 255, 2);
    desc.roughness.value = 0.7f;
    swatch_draw(&sample, desc);
    assert_in_range(stage_at(set, -0.1, 0)[0], 20, 49);
    desc.metallic = 1;
    assert_grey(swatch_draw(&sample, desc), 0, 0);
}

static void a_volume_absorbs_by_beers_law_and_refracts(void **state)
{
    swatch sample;
    stage *set = swatch_open(&sample, state);
    add_backing(set);
    gso_material_desc desc = {
        .roughness = GSO_GIVEN(0),
        .specular = GSO_GIVEN(0),
        .transmission = 1,
        .thickness = 1,
        .attenuation_color = {{1, 0.5f, 0.25f, 1}},
        .attenuation_distance = 2,
    };
    desc.thickness_map = stage_map(set, (const uint8_t[]){0, 255, 0, 255}, 1);
    assert_ok(set->ctx, gso_node_set_scale(set->ctx, sample.node, (gso_vec3){4, 4, 4}));
    swatch_draw(&sample, desc);
    assert_pixel(stage_at(set, 0.5, 0), level_of(0.8), level_of(0.2), level_of(0.05), 255, 2);

    /* At 45 degrees Snell's law turns the ray by 16.9, so over a thickness of 1 it moves 0.29. */
    const gso_transform tilted = {{0, 0, 1}, gso_quat_from_euler((float)PI / 4, 0, 0), {1, 1, 1}};
    assert_ok(set->ctx, gso_node_set_transform(set->ctx, sample.node, tilted));
    swatch_draw(&sample, desc);
    assert_near(stage_at(set, 0.22, 0)[0], 0, 1);
    assert_near(stage_at(set, 0.35, 0)[0], 204, 2);
}

static void occlusion_dims_the_surroundings_but_not_emission(void **state)
{
    swatch sample;
    stage *set = swatch_open(&sample, state);
    set->render.ambient.value = (gso_color){0.5f, 0.5f, 0.5f, 1};
    gso_material_desc desc = {.occlusion_strength = {0.5f}, .emissive = {0, 0, 3}};
    desc.occlusion_map = stage_map(set, (const uint8_t[]){51, 0, 51, 255}, 1);
    desc.emissive_map = desc.occlusion_map;
    assert_pixel(swatch_draw(&sample, desc), level_of(0.3), level_of(0.3), level_of(0.9), 255, 1);
}

static void maps_follow_their_uv_set_and_transform(void **state)
{
    swatch sample;
    stage *set = swatch_open(&sample, state);
    gso_mesh_desc quad = quad_desc();
    const gso_vec2 still[] = {{0.6f, 0}, {0.6f, 0}, {0.6f, 0}, {0.6f, 0}};
    const gso_color colors[] = {{1, 1, 0.5f, 1}, {1, 1, 0.5f, 1}, {1, 1, 0.5f, 1}, {1, 1, 0.5f, 1}};
    quad.uvs[3] = still;
    quad.colors = colors;
    assert_ok(set->ctx, gso_mesh_update(set->ctx, set->quad, &quad));
    gso_material_desc desc = {GSO_SHADING_UNLIT};
    desc.base_color_map = stage_map(
        set, (const uint8_t[]){10, 0, 200, 255, 20, 0, 0, 255, 30, 0, 0, 255, 40, 0, 0, 255}, 4);
    swatch_draw(&sample, desc);
    assert_pixel(stage_at(set, -0.9, 0), 10, 0, 100, 255, 1);
    desc.base_color_map.uv_set = 3;
    swatch_draw(&sample, desc);
    assert_int_equal(stage_at(set, -0.9, 0)[0], 30);

    /* A quarter turn makes u of v, after the scale. */
    desc.base_color_map.uv_set = 0;
    desc.base_color_map.scale = (gso_vec2){7, 0.5f};
    desc.base_color_map.rotation = (float)PI / 2;
    desc.base_color_map.offset.x = 0.25f;
    swatch_draw(&sample, desc);
    assert_int_equal(stage_at(set, 0.3, 0.5)[0], 20);
    assert_int_equal(stage_at(set, 0.3, -0.5)[0], 30);
}

static void a_map_without_a_sampler_is_filtered_and_repeats(void **state)
{
    swatch sample;
    stage *set = swatch_open(&sample, state);
    gso_material_desc desc = {GSO_SHADING_UNLIT};
    desc.base_color_map = stage_map(set, (const uint8_t[]){0, 0, 0, 255, 160, 0, 0, 255}, 2);
    desc.base_color_map.sampler = (gso_sampler){0};
    desc.base_color_map.offset.x = 3.0f;
    swatch_draw(&sample, desc);
    /* The centre of column 10 is 10.5 / 16 - 0.5 of the way from one texel to the next. */
    assert_pixel(set->pixels[0][10], 25, 0, 0, 255, 1);
}

static void missing_tangents_match_explicit_ones(void **state)
{
    swatch sample;
    stage *set = swatch_open(&sample, state);
    set->render.view = GSO_VIEW_NORMAL;
    /* (0.48, 0.6, 0.64), and then straight up. */
    const gso_material_desc desc = {
        .normal_map = stage_map(set, (const uint8_t[]){189, 204, 209, 255, 128, 128, 255, 255}, 2)};
    for (int variant = 0; variant < 4; variant++) {
        const bool mirrored = variant & 1;
        const float side = mirrored ? -1.0f : 1.0f;
        const gso_vec2 mirrored_uvs[] = {{1, 1}, {0, 1}, {0, 0}, {1, 0}};
        const gso_vec4 tangent = {side, 0, 0, side};
        const gso_vec4 tangents[] = {tangent, tangent, tangent, tangent};
        gso_mesh_desc quad = quad_desc();
        quad.uvs[0] = mirrored ? mirrored_uvs : quad.uvs[0];
        quad.tangents = variant & 2 ? tangents : NULL;
        assert_ok(set->ctx, gso_mesh_update(set->ctx, set->quad, &quad));
        swatch_draw(&sample, desc);
        assert_pixel(stage_at(set, -0.5 * side, 0), mirrored ? 66 : 189, 204, 209, 255, 1);
        assert_pixel(stage_at(set, 0.5 * side, 0), 128, 128, 255, 255, 1);
    }
}

static void a_surface_function_keeps_lights_and_takes_bindings(void **state)
{
    swatch sample;
    stage *set = swatch_open(&sample, state);
    add_sun(set, (float)PI / 2, (gso_vec3){0, 0, -1});
    const gso_material_map map = stage_map(set, (const uint8_t[]){0, 255, 0, 255}, 1);
    const gso_binding bindings[] = {gso_bind_float("edge", 0),
                                    gso_bind_texture("paint", map.texture, map.sampler)};
    const gso_material_desc desc = {
        GSO_SHADING_LAMBERT,
        .surface.code =
            "uniform float edge;\n"
            "uniform sampler2D paint;\n"
            "void gso_surface(inout gso_surface_data surface) {\n"
            "    vec4 painted = texture(paint, surface.uv);\n"
            "    surface.base_color *= surface.position.x > edge ? painted : vec4(1.0);\n"
            "}\n",
        .bindings = bindings,
        .binding_count = GSO_COUNT(bindings),
    };
    assert_pixel(swatch_draw(&sample, desc), 0, 128, 0, 255, 1);
    assert_ok(set->ctx,
              gso_material_set_binding(set->ctx, sample.material, gso_bind_float("edge", 0.5f)));
    assert_grey(stage_draw(set), 0.5, 1);
    assert_refused(set->ctx,
                   gso_material_set_binding(set->ctx, sample.material, gso_bind_int("edge", 1)),
                   GSO_ERROR_INVALID_ARGUMENT, "\"edge\"");
}

static void a_surface_knows_its_place_in_the_view(void **state)
{
    swatch sample;
    stage *set = swatch_open(&sample, state);
    const gso_material_desc desc = {
        GSO_SHADING_UNLIT,
        .surface.code = "void gso_surface(inout gso_surface_data surface) {\n"
                        "    surface.base_color.rgb = vec3(surface.view_position, 0.0);\n"
                        "}\n",
    };
    for (int samples = 1; samples <= 4; samples += 3) {
        set->render.samples = samples;
        swatch_draw(&sample, desc);
        assert_pixel(set->pixels[3][20], level_of(20.5 / STAGE_SIZE), level_of(3.5 / STAGE_SIZE), 0,
                     255, 1);
    }
}

static void a_faulty_material_is_refused_and_the_old_one_stays(void **state)
{
    swatch sample;
    stage *set = swatch_open(&sample, state);
    gso_context *ctx = set->ctx;
    assert_grey(swatch_draw(&sample, (gso_material_desc){GSO_SHADING_UNLIT}), 1, 0);
    gso_material_desc desc = {
        GSO_SHADING_UNLIT,
        .surface = {"void gso_surface(inout gso_surface_data s) {\ns.base_color = tone;\n}\n",
                    "moss.glsl"}};
    assert_refused(ctx, gso_material_update(ctx, sample.material, &desc), GSO_ERROR_SHADER,
                   "moss.glsl:2");
    desc.surface.code =
        "uniform vec4 tone; void gso_surface(inout gso_surface_data s) { s.base_color = tone; }";
    assert_refused(ctx, gso_material_update(ctx, sample.material, &desc),
                   GSO_ERROR_INVALID_ARGUMENT, "\"tone\"");
    assert_not_created(ctx, gso_material_create(ctx, &(gso_material_desc){.metallic = NAN}),
                       GSO_ERROR_INVALID_ARGUMENT, "finite");
    assert_grey(stage_draw(set), 1, 0);
}

static void more_textures_than_a_material_holds_are_refused(void **state)
{
    stage set;
    stage_open(&set, state);
    gso_material_desc desc = {.clearcoat = 1, .sheen_color = {1, 1, 1}, .transmission = 1};
    gso_material_map *const maps[GSO_MAX_MATERIAL_TEXTURES + 1] = {
        &desc.base_color_map,     &desc.metallic_roughness_map, &desc.normal_map,
        &desc.occlusion_map,      &desc.emissive_map,           &desc.specular_map,
        &desc.specular_color_map, &desc.clearcoat_map,          &desc.clearcoat_roughness_map,
        &desc.sheen_color_map,    &desc.sheen_roughness_map,    &desc.transmission_map,
    };
    for (int index = 0; index < GSO_COUNT(maps); index++) {
        *maps[index] = stage_map(&set, (const uint8_t[]){128, 128, 255, 255}, 1);
    }
    assert_not_created(set.ctx, gso_material_create(set.ctx, &desc), GSO_ERROR_LIMIT,
                       "different textures");
    desc.transmission_map = desc.base_color_map;
    assert_created(set.ctx, gso_material_create(set.ctx, &desc));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(the_brdf_is_gltfs),
        GPU_TEST(ior_and_specular_set_the_reflectance),
        GPU_TEST(a_clear_coat_adds_a_highlight_and_dims_what_is_under_it),
        GPU_TEST(sheen_follows_the_charlie_distribution),
        GPU_TEST(transmission_tints_and_blurs_what_is_behind),
        GPU_TEST(a_volume_absorbs_by_beers_law_and_refracts),
        GPU_TEST(occlusion_dims_the_surroundings_but_not_emission),
        GPU_TEST(maps_follow_their_uv_set_and_transform),
        GPU_TEST(a_map_without_a_sampler_is_filtered_and_repeats),
        GPU_TEST(missing_tangents_match_explicit_ones),
        GPU_TEST(a_surface_function_keeps_lights_and_takes_bindings),
        GPU_TEST(a_surface_knows_its_place_in_the_view),
        GPU_TEST(a_faulty_material_is_refused_and_the_old_one_stays),
        GPU_TEST(more_textures_than_a_material_holds_are_refused),
    };
    return RUN_GPU_TESTS(tests);
}
