/* What a surface function discards is gone: it casts no shadow, and hides nothing. */
#include "fixtures.h"

#define SURFACE(declarations, body)                                                                \
    declarations "\nvoid gso_surface(inout gso_surface_data s) {\n" body "\n}\n"

/* Each leaves the left half of a quad around (0, 0, 6). */
static const struct {
    const char *name;
    const char *code;
} cuts[] = {
    {"world position", SURFACE("", "if (s.position.x > 0.0 && s.position.z > 5.5) discard;")},
    {"mesh position", SURFACE("", "if (s.mesh_position.x > 0.0) discard;")},
    {"UVs", SURFACE("", "if (s.uv.x > 0.5) discard;")},
    {"a normal", SURFACE("", "if (s.mesh_position.x * abs(s.geometric_normal.z) > 0.01) discard;")},
    {"the material's map", SURFACE("", "if (s.base_color.g < 0.5) discard;")},
    {"a bound value", SURFACE("uniform float edge;", "if (s.uv.x > edge) discard;")},
    {"a bound texture",
     SURFACE("uniform sampler2D holes;", "if (texture(holes, s.uv).g < 0.5) discard;")},
    {"an included file", SURFACE("#include \"cut.glsl\"", "cut(s.uv.x - 0.5);")},
};

static gso_material create_cut(stage *set, int cut, gso_transparency transparency)
{
    static const char included[] = "void cut(float side) { if (side > 0.0) discard; }\n";
    test_write_file("cut.glsl", included, strlen(included));
    const test_path path = test_temporary_path("surface.glsl");
    const gso_material_map map =
        stage_map(set, (const uint8_t[]){0, 255, 0, 255, 255, 0, 0, 255}, 2);
    const bool takes_texture = strstr(cuts[cut].code, "holes") != NULL;
    const gso_binding binding = takes_texture ? gso_bind_texture("holes", map.texture, map.sampler)
                                              : gso_bind_float("edge", 0.5f);
    return stage_material(set, (gso_material_desc){
                                   GSO_SHADING_UNLIT,
                                   transparency,
                                   .base_color_map = map,
                                   .surface = {cuts[cut].code, path.text},
                                   .bindings = &binding,
                                   .binding_count = strstr(cuts[cut].code, "uniform") != NULL,
                               });
}

/* The wall is lit from straight behind the camera, which is off to one side of the origin. */
static void open_wall(stage *set, void **state, gso_light_type type)
{
    stage_open(set, state);
    stage_add(set, (gso_node_desc){.mesh = set->quad, .material = stage_matte(set)});
    const float intensity = type == GSO_LIGHT_SPOT ? 450 : (float)PI;
    stage_add(set, (gso_node_desc){.position.z = 12,
                                   .light = {type, .intensity = {intensity}, .inner_angle = 0.15f,
                                             .outer_angle = 0.2f, .shadows = true}});
    set->render.camera.eye.x = set->render.camera.look_at.x = 0.25f;
    set->render.shadows.resolution = 256;
}

static bool has_half_a_shadow(stage *set)
{
    stage_draw(set);
    return stage_at(set, -0.55, 0)[0] == 0 && stage_at(set, 0.05, 0)[0] > 240;
}

static void check_each_cut(void **state, gso_light_type type)
{
    stage set;
    open_wall(&set, state, type);
    const gso_node caster = stage_add(&set, (gso_node_desc){.mesh = set.quad, .position.z = 6});
    int failures = 0;
    for (int cut = 0; cut < GSO_COUNT(cuts); cut++) {
        const gso_material material = create_cut(&set, cut, GSO_TRANSPARENCY_OPAQUE);
        assert_ok(set.ctx, gso_node_set_material(set.ctx, caster, material));
        check_that(failures, has_half_a_shadow(&set), "wrong for a cut by %s", cuts[cut].name);
    }
    assert_int_equal(failures, 0);
}

static void what_is_discarded_lets_the_sun_through(void **state)
{
    check_each_cut(state, GSO_LIGHT_DIRECTIONAL);
}

static void what_is_discarded_lets_a_spot_through(void **state)
{
    check_each_cut(state, GSO_LIGHT_SPOT);
}

static void every_kind_of_material_and_mesh_can_discard(void **state)
{
    stage set;
    open_wall(&set, state, GSO_LIGHT_DIRECTIONAL);
    const gso_node caster =
        stage_add_skinned(&set, (gso_node_desc){.mesh = stage_mesh(&set, skinned_quad_desc())},
                          stage_add(&set, (gso_node_desc){.position.z = 6}));
    for (int kind = GSO_TRANSPARENCY_BLEND; kind >= GSO_TRANSPARENCY_OPAQUE; kind--) {
        const gso_material material = create_cut(&set, 0, (gso_transparency)kind);
        assert_ok(set.ctx, gso_node_set_material(set.ctx, caster, material));
        assert_true(has_half_a_shadow(&set));
    }
}

static void an_opaque_surface_that_only_lowers_alpha_stays_solid(void **state)
{
    stage set;
    open_wall(&set, state, GSO_LIGHT_DIRECTIONAL);
    const gso_material_desc faded = {.surface.code = SURFACE("", "s.base_color.a = 0.0;")};
    stage_add(&set, (gso_node_desc){.mesh = set.quad,
                                    .material = stage_material(&set, faded),
                                    .position = {-1, 0, 6}});
    assert_true(has_half_a_shadow(&set));
}

/* There are enough layers behind for a depth prepass to be worth its cost. */
static void what_is_discarded_hides_nothing(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_material glow = stage_material(&set, (gso_material_desc){.emissive.z = 1});
    for (int layer = 0; layer < 200; layer++) {
        stage_add(&set, (gso_node_desc){.mesh = set.quad,
                                        .material = glow,
                                        .position.z = -0.01f * (float)layer});
    }
    stage_add(&set, (gso_node_desc){.mesh = set.quad,
                                    .material = create_cut(&set, 2, GSO_TRANSPARENCY_OPAQUE),
                                    .position.z = 1});
    for (int frame = 0; frame < 3; frame++) {
        stage_draw(&set);
        assert_pixel(stage_at(&set, -0.5, 0), 0, 255, 0, 255, 0);
        assert_pixel(stage_at(&set, 0.5, 0), 0, 0, 255, 255, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(what_is_discarded_lets_the_sun_through),
        GPU_TEST(what_is_discarded_lets_a_spot_through),
        GPU_TEST(every_kind_of_material_and_mesh_can_discard),
        GPU_TEST(an_opaque_surface_that_only_lowers_alpha_stays_solid),
        GPU_TEST(what_is_discarded_hides_nothing),
    };
    return RUN_GPU_TESTS(tests);
}
