/* Morph targets of colours and UVs. */
#include "fixtures.h"

static const gso_vec2 first_texel[4] = {{0.25f, 0}, {0.25f, 0}, {0.25f, 0}, {0.25f, 0}};
static const gso_vec2 one_texel_on[4] = {{0.5f, 0}, {0.5f, 0}, {0.5f, 0}, {0.5f, 0}};

static const uint8_t *draw_at_weight(stage *set, gso_node node, float weight)
{
    assert_ok(set->ctx, gso_node_set_morph_weights(set->ctx, node, (float[]){0, weight}, 2));
    return stage_draw(set);
}

static void colours_morph_within_range_and_before_the_tint(void **state)
{
    gso_color colors[4];
    gso_color offsets[4];
    for (int i = 0; i < 4; i++) {
        colors[i] = (gso_color){0.5f, 0.5f, 1.5f, 1};
        offsets[i] = (gso_color){0.4f, -0.4f, 0, 0};
    }
    const gso_morph_attributes looks = {offsets};
    const gso_morph_target targets[] = {{0}, {.attributes = &looks}};
    gso_mesh_desc mesh = quad_desc();
    mesh.colors = colors;
    mesh.morph_targets = targets;
    mesh.morph_target_count = 2;
    stage set;
    stage_open(&set, state);
    const gso_node node = stage_add(&set, (gso_node_desc){.mesh = stage_mesh(&set, mesh),
                                                          .material = stage_unlit(&set, 1, 1, 1)});
    assert_ok(set.ctx, gso_node_set_tint(set.ctx, node, (gso_color){0.5f, 1, 0.5f, 1}));
    assert_pixel(draw_at_weight(&set, node, 0), level_of(0.25), level_of(0.5), level_of(0.75), 255,
                 1);
    assert_pixel(draw_at_weight(&set, node, 0.5f), level_of(0.35), level_of(0.3), level_of(0.75),
                 255, 1);
    assert_pixel(draw_at_weight(&set, node, 2), level_of(0.5), 0, level_of(0.75), 255, 1);

    offsets[3].g = NAN;
    assert_not_created(set.ctx, gso_mesh_create(set.ctx, &mesh), GSO_ERROR_INVALID_ARGUMENT,
                       "morph_targets[1] holds a number that is not finite");
}

/* Odd sets have normals' offsets before them in the table. */
static void each_set_of_uvs_morphs_alone(void **state)
{
    static const uint8_t red_then_blue[] = {255, 0, 0, 255, 0, 0, 255, 255};
    static const gso_vec2 two_texels_on[4] = {{1, 0}, {1, 0}, {1, 0}, {1, 0}};
    static const gso_vec3 tilt[4] = {
        {0.5f, 0.5f, 0}, {0.5f, 0.5f, 0}, {0.5f, 0.5f, 0}, {0.5f, 0.5f, 0}};
    for (int uv_set = 0; uv_set < GSO_MAX_UV_SETS; uv_set++) {
        gso_morph_attributes looks = {0};
        looks.uvs[uv_set] = one_texel_on;
        looks.uvs[(uv_set + 1) % GSO_MAX_UV_SETS] = two_texels_on;
        const gso_morph_target targets[] = {
            {0}, {.normals = uv_set % 2 ? tilt : NULL, .attributes = &looks}};
        gso_mesh_desc mesh = quad_desc();
        for (int i = 0; i < GSO_MAX_UV_SETS; i++) {
            mesh.uvs[i] = first_texel;
        }
        mesh.morph_targets = targets;
        mesh.morph_target_count = 2;
        stage set;
        stage_open(&set, state);
        gso_material_desc material = {.shading = GSO_SHADING_UNLIT,
                                      .base_color_map = stage_map(&set, red_then_blue, 2)};
        material.base_color_map.uv_set = uv_set;
        const gso_node node =
            stage_add(&set, (gso_node_desc){.mesh = stage_mesh(&set, mesh),
                                            .material = stage_material(&set, material)});
        assert_pixel(draw_at_weight(&set, node, 0.4f), 255, 0, 0, 255, 0);
        assert_pixel(draw_at_weight(&set, node, 0.6f), 0, 0, 255, 255, 0);
    }
}

/* The caster is out of view, and its box stays as it was. */
static void a_masks_shadow_follows_its_uvs_and_its_alpha(void **state)
{
    static const uint8_t solid_then_clear[] = {255, 255, 255, 255, 255, 255, 255, 0};
    static const gso_color white[4] = {{1, 1, 1, 1}, {1, 1, 1, 1}, {1, 1, 1, 1}, {1, 1, 1, 1}};
    static const gso_color fading[4] = {{.a = -1}, {.a = -1}, {.a = -1}, {.a = -1}};
    const gso_morph_attributes looks[] = {{fading}, {.uvs = {one_texel_on}}};
    const gso_morph_target targets[] = {{.attributes = &looks[0]}, {.attributes = &looks[1]}};
    gso_mesh_desc mesh = quad_desc();
    mesh.colors = white;
    mesh.uvs[0] = first_texel;
    mesh.morph_targets = targets;
    mesh.morph_target_count = 2;
    stage set;
    stage_open(&set, state);
    stage_add(&set, (gso_node_desc){.mesh = set.quad, .material = stage_matte(&set)});
    stage_add(&set,
              (gso_node_desc){.light = {GSO_LIGHT_DIRECTIONAL, .intensity = GSO_GIVEN((float)PI),
                                        .direction = {-1, 0, -1}, .shadows = true}});
    const gso_material mask = stage_material(
        &set, (gso_material_desc){.transparency = GSO_TRANSPARENCY_MASK,
                                  .base_color_map = stage_map(&set, solid_then_clear, 2)});
    const gso_node node = stage_add(
        &set,
        (gso_node_desc){.mesh = stage_mesh(&set, mesh), .material = mask, .position = {3, 0, 3}});
    assert_grey(draw_at_weight(&set, node, 0), 0, 0);
    assert_grey(draw_at_weight(&set, node, 1), sqrt(0.5), 2);
    assert_grey(draw_at_weight(&set, node, 0), 0, 0);
    assert_ok(set.ctx, gso_node_set_morph_weights(set.ctx, node, &(float){0.6f}, 1));
    assert_grey(stage_draw(&set), sqrt(0.5), 2);
}

static void a_generated_level_keeps_them(void **state)
{
    stage set;
    stage_open(&set, state);
    gso_mesh_geometry ball;
    assert_ok(set.ctx, gso_mesh_get_geometry(set.ctx, stage_shape(&set, GSO_MESH_SPHERE), &ball));
    static gso_color colors[2048];
    static gso_color offsets[GSO_COUNT(colors)];
    assert_in_range(ball.vertex_count, 1, GSO_COUNT(colors));
    for (int i = 0; i < ball.vertex_count; i++) {
        colors[i] = (gso_color){1, 0, 0, 1};
        offsets[i] = (gso_color){-1, 1, 0, 0};
    }
    const gso_morph_target targets[] = {{0}, {.attributes = &(gso_morph_attributes){offsets}}};
    const gso_mesh mesh = stage_mesh(&set, (gso_mesh_desc){.vertex_count = ball.vertex_count,
                                                           .positions = ball.positions,
                                                           .colors = colors,
                                                           .indices = ball.indices,
                                                           .index_count = ball.index_count,
                                                           .morph_targets = targets,
                                                           .morph_target_count = 2});
    if (gso_mesh_generate_lods(set.ctx, mesh, NULL) == GSO_ERROR_UNSUPPORTED) {
        skip();
    }
    gso_lod levels[GSO_MAX_LODS];
    int count = 0;
    assert_ok(set.ctx, gso_mesh_get_lods(set.ctx, mesh, levels, &count));
    assert_in_range(count, 1, GSO_MAX_LODS);
    const gso_node node = stage_add(
        &set, (gso_node_desc){.mesh = levels[0].mesh, .material = stage_unlit(&set, 1, 1, 1)});
    assert_pixel(draw_at_weight(&set, node, 1), 0, 255, 0, 255, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(colours_morph_within_range_and_before_the_tint),
        GPU_TEST(each_set_of_uvs_morphs_alone),
        GPU_TEST(a_masks_shadow_follows_its_uvs_and_its_alpha),
        GPU_TEST(a_generated_level_keeps_them),
    };
    return RUN_GPU_TESTS(tests);
}
