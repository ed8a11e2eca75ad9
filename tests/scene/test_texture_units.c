/* The most textures that one draw can need: a material's eleven, and all of the engine's own. */
#include "fixtures.h"

enum {
    BASE_COLOR,
    METALLIC_ROUGHNESS,
    NORMAL,
    OCCLUSION,
    EMISSIVE,
    SPECULAR,
    CLEARCOAT,
    CLEARCOAT_ROUGHNESS,
    SHEEN_COLOR,
    SHEEN_ROUGHNESS,
    TRANSMISSION,
    MAP_COUNT
};

/* No two are alike in the channels that count, so a texture on the wrong unit shows. */
static const uint8_t texels[MAP_COUNT][4] = {
    [BASE_COLOR] = {220, 160, 110, 255},  [METALLIC_ROUGHNESS] = {10, 90, 40, 30},
    [NORMAL] = {140, 120, 250, 60},       [OCCLUSION] = {200, 20, 10, 90},
    [EMISSIVE] = {15, 5, 35, 120},        [SPECULAR] = {60, 200, 180, 240},
    [CLEARCOAT] = {180, 230, 70, 10},     [CLEARCOAT_ROUGHNESS] = {250, 75, 130, 200},
    [SHEEN_COLOR] = {40, 140, 210, 45},   [SHEEN_ROUGHNESS] = {80, 250, 160, 175},
    [TRANSMISSION] = {110, 45, 230, 150},
};

static float factor(int map, int channel)
{
    return (float)texels[map][channel] / 255;
}

static gso_material_desc with_every_map(const gso_material_map *maps)
{
    return (gso_material_desc){
        .base_color_map = maps[BASE_COLOR],
        .metallic = 1,
        .roughness = {1},
        .metallic_roughness_map = maps[METALLIC_ROUGHNESS],
        .normal_map = maps[NORMAL],
        .occlusion_map = maps[OCCLUSION],
        .emissive = {1, 1, 1},
        .emissive_map = maps[EMISSIVE],
        .specular_map = maps[SPECULAR],
        .clearcoat = 1,
        .clearcoat_map = maps[CLEARCOAT],
        .clearcoat_roughness = 1,
        .clearcoat_roughness_map = maps[CLEARCOAT_ROUGHNESS],
        .sheen_color = {1, 1, 1},
        .sheen_color_map = maps[SHEEN_COLOR],
        .sheen_roughness = 1,
        .sheen_roughness_map = maps[SHEEN_ROUGHNESS],
        .transmission = 1,
        .transmission_map = maps[TRANSMISSION],
    };
}

/* The same surface, with a factor in place of each map that has one. */
static gso_material_desc with_factors(const gso_material_map *maps)
{
    return (gso_material_desc){
        .base_color = {{factor(BASE_COLOR, 0), factor(BASE_COLOR, 1), factor(BASE_COLOR, 2), 1}},
        .metallic = factor(METALLIC_ROUGHNESS, 2),
        .roughness = {factor(METALLIC_ROUGHNESS, 1)},
        .normal_map = maps[NORMAL],
        .occlusion_map = maps[OCCLUSION],
        .emissive = {factor(EMISSIVE, 0), factor(EMISSIVE, 1), factor(EMISSIVE, 2)},
        .specular = {factor(SPECULAR, 3)},
        .clearcoat = factor(CLEARCOAT, 0),
        .clearcoat_roughness = factor(CLEARCOAT_ROUGHNESS, 1),
        .sheen_color = {factor(SHEEN_COLOR, 0), factor(SHEEN_COLOR, 1), factor(SHEEN_COLOR, 2)},
        .sheen_roughness = factor(SHEEN_ROUGHNESS, 3),
        .transmission = factor(TRANSMISSION, 0),
    };
}

/* Its vertices are far to the left, and only its joint and its morph target bring it into view. */
static gso_node add_deformed_quad(stage *set, gso_material material)
{
    static const gso_vec3 positions[] = {{-9, -1, 0}, {-7, -1, 0}, {-7, 1, 0}, {-9, 1, 0}};
    static const gso_vec3 offsets[] = {{3, 0, 0}, {3, 0, 0}, {3, 0, 0}, {3, 0, 0}};
    const gso_morph_target target = {offsets};
    gso_mesh_desc quad = skinned_quad_desc();
    quad.positions = positions;
    quad.morph_targets = &target;
    quad.morph_target_count = 1;
    const gso_node node =
        stage_add_skinned(set, (gso_node_desc){.mesh = stage_mesh(set, quad), .material = material},
                          stage_add(set, (gso_node_desc){.position.x = 5}));
    assert_ok(set->ctx, gso_node_set_morph_weights(set->ctx, node, (const float[]){1}, 1));
    return node;
}

static void assert_changed(stage *set, const stage *before)
{
    stage_draw(set);
    assert_int_not_equal(stage_count_differing(set, before, 3), 0);
}

enum {
    SURROUNDING_COUNT = 6
};

/* What makes the engine bind its own textures. The two casters are out of view. */
static void add_surroundings(stage *set, gso_node nodes[SURROUNDING_COUNT])
{
    const gso_vec3 small = {0.2f, 0.2f, 1};
    const gso_node_desc descs[SURROUNDING_COUNT] = {
        {.light = {GSO_LIGHT_DIRECTIONAL, .intensity = {1.5f}, .direction = {1, 0, -1},
                   .shadows = true}},
        {.mesh = set->quad, .position = {-2.5f, 0.5f, 2}, .scale = small},
        {.position = {0, 4, 4},
         .light = {GSO_LIGHT_SPOT, .intensity = {40}, .direction = {0, -1, -1}, .shadows = true}},
        {.mesh = set->quad, .position = {0.2f, 1.8f, 2}, .scale = small},
        {.position = {0.4f, 0.3f, 0.8f}, .light = {GSO_LIGHT_POINT, .intensity = {0.4f}}},
        {.mesh = set->quad, .material = stage_unlit(set, 0, 0.8f, 0), .position = {-1, 0, -1}},
    };
    for (int i = 0; i < SURROUNDING_COUNT; i++) {
        nodes[i] = stage_add(set, descs[i]);
    }
    set->render.environment =
        gso_environment_create(set->ctx, &(gso_environment_desc){.sky = &(gso_sky){0}});
    set->render.environment_intensity.value = 0.6f;
    set->render.background_color = (gso_color){0, 0, 0, 1};
    set->render.shadows.resolution = 256;
}

static void eleven_textures_show_beside_all_of_the_engines(void **state)
{
    stage set;
    stage_open(&set, state);
    assert_int_equal(MAP_COUNT, GSO_MAX_MATERIAL_TEXTURES);
    gso_material_map maps[MAP_COUNT];
    for (int map = 0; map < MAP_COUNT; map++) {
        maps[map] = stage_map(&set, texels[map], 1);
    }
    gso_node surroundings[SURROUNDING_COUNT];
    add_surroundings(&set, surroundings);
    const gso_material material = stage_material(&set, with_factors(maps));
    add_deformed_quad(&set, material);
    stage_draw(&set);
    const stage plain = set;
    const gso_material_desc full = with_every_map(maps);
    assert_ok(set.ctx, gso_material_update(set.ctx, material, &full));
    stage_draw(&set);
    assert_int_equal(stage_count_differing(&set, &plain, 1), 0);

    for (int map = 0; map < MAP_COUNT; map++) {
        const uint8_t *texel = texels[map];
        const uint8_t other[4] = {255 - texel[0], 255 - texel[1], texel[2] ^ 64, 255 - texel[3]};
        assert_ok(set.ctx, gso_texture_write(set.ctx, maps[map].texture, other, 4));
        assert_changed(&set, &plain);
        assert_ok(set.ctx, gso_texture_write(set.ctx, maps[map].texture, texel, 4));
    }
    for (int i = 0; i < SURROUNDING_COUNT; i++) {
        assert_ok(set.ctx, gso_node_set_hidden(set.ctx, surroundings[i], true));
        assert_changed(&set, &plain);
        assert_ok(set.ctx, gso_node_set_hidden(set.ctx, surroundings[i], false));
    }
    set.render.environment_intensity.value = 0.3f;
    assert_changed(&set, &plain);

    set.render.ambient_occlusion = &(gso_ambient_occlusion){0};
    set.render.reflections = &(gso_reflections){.mirror = &(gso_planar_mirror){.normal.z = 1},
                                                .screen = &(gso_screen_reflections){0}};
    stage_draw(&set);

    /* Opaque, it takes decals, for which its reflections make way. */
    gso_material_desc opaque = with_every_map(maps);
    opaque.transmission = 0;
    assert_ok(set.ctx, gso_material_update(set.ctx, material, &opaque));
    stage_draw(&set);
    const stage unpainted = set;
    const gso_decal paint = {.texture = maps[SHEEN_COLOR].texture, .emissive = {9, 9, 9}};
    assert_ok(set.ctx, gso_node_set_decal(set.ctx, stage_add(&set, (gso_node_desc){0}), &paint));
    assert_changed(&set, &unpainted);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(eleven_textures_show_beside_all_of_the_engines),
    };
    return RUN_GPU_TESTS(tests);
}
