/* Fitted planes keep all that is in a view, near or far, whatever else the scene holds. */
#include "fixtures.h"

#define FLOOR_HEIGHT (-1.7f)

static void add_nothing(stage *set)
{
    (void)set;
}

static void add_ground(stage *set)
{
    stage_add(set, (gso_node_desc){.mesh = stage_shape(set, GSO_MESH_PLANE),
                                   .material = stage_matte(set),
                                   .position.y = FLOOR_HEIGHT,
                                   .scale = {20000, 1, 20000}});
}

static void add_dome(stage *set)
{
    const gso_material_desc inside = {GSO_SHADING_UNLIT, .double_sided = true};
    stage_add(set, (gso_node_desc){.mesh = stage_shape(set, GSO_MESH_SPHERE),
                                   .material = stage_material(set, inside),
                                   .scale = {20000, 20000, 20000},
                                   .casts_no_shadow = true});
}

static void add_node_ahead(stage *set)
{
    stage_add(set, (gso_node_desc){.mesh = set->quad, .position = {3e4f, 0, -1e5f}});
}

static void add_nodes_all_around(stage *set)
{
    stage_add(set, (gso_node_desc){.mesh = set->quad, .position = {1e6f, 1e6f, 1e6f}});
    stage_add(set, (gso_node_desc){.mesh = set->quad, .position = {-1e6f, -1e6f, -1e6f}});
}

/* One mesh, a shallow bowl, whose box holds the eye. */
static void add_terrain(stage *set)
{
    static const gso_vec3 positions[] = {{0, FLOOR_HEIGHT, 0},
                                         {-1e4f, 200, 1e4f},
                                         {1e4f, 200, 1e4f},
                                         {1e4f, 200, -1e4f},
                                         {-1e4f, 200, -1e4f}};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 1};
    const gso_mesh_desc bowl = {.vertex_count = GSO_COUNT(positions),
                                .positions = positions,
                                .indices = indices,
                                .index_count = GSO_COUNT(indices)};
    stage_add(set, (gso_node_desc){.mesh = stage_mesh(set, bowl), .material = stage_matte(set)});
}

static void add_long_line(stage *set)
{
    assert_ok(set->ctx, gso_scene_add_line(set->ctx, set->scene, (gso_vec3){-50, -50, 2e4f},
                                           (gso_vec3){-50, -50, -2e4f}, (gso_color){1, 1, 1, 1}));
}

static const struct {
    const char *name;
    void (*add)(stage *set);
} sceneries[] = {
    {"nothing else", add_nothing},
    {"20 km of ground", add_ground},
    {"a sky dome", add_dome},
    {"a node 100 km ahead", add_node_ahead},
    {"nodes 1,000 km off", add_nodes_all_around},
    {"a terrain", add_terrain},
    {"a long line", add_long_line},
};

/* Makes a check beside each scenery, in perspective and then orthographically. Both cameras see x
 * and y from -1 to 1 at z = 0, from z = 1. */
static void check_everywhere(void **state, bool (*holds)(stage *set))
{
    int failures = 0;
    for (int i = 0; i < 2 * GSO_COUNT(sceneries); i++) {
        stage set;
        stage_open(&set, state);
        set.render.camera = (gso_camera){
            .eye.z = 1, .fov = (float)PI / 2, .orthographic_height = i % 2 ? 2.0f : 0.0f};
        set.render.shadows.resolution = 512;
        sceneries[i / 2].add(&set);
        check_that(failures, holds(&set), "wrong beside %s, %s", sceneries[i / 2].name,
                   i % 2 ? "orthographically" : "in perspective");
    }
    assert_int_equal(failures, 0);
}

static bool has_color(const uint8_t *pixel, int red, int green, int blue)
{
    return pixel[0] == red && pixel[1] == green && pixel[2] == blue && pixel[3] == 255;
}

/* A square that covers a quarter of the view's width around a point of it, at a distance. */
static void add_card(stage *set, gso_vec2 point, float distance, gso_material material)
{
    const float spread = set->render.camera.orthographic_height > 0 ? 1 : distance;
    stage_add(set, (gso_node_desc){.mesh = set->quad,
                                   .material = material,
                                   .position = {point.x * spread, point.y * spread, 1 - distance},
                                   .scale = {0.25f * spread, 0.25f * spread, 1}});
}

static bool shows_near_things(stage *set)
{
    add_card(set, (gso_vec2){-0.5f, 0.5f}, 1, stage_unlit(set, 1, 0, 0));
    add_card(set, (gso_vec2){0.5f, 0.5f}, 0.05f, stage_unlit(set, 0, 1, 0));
    stage_draw(set);
    return has_color(stage_at(set, -0.5, 0.5), 255, 0, 0) &&
           has_color(stage_at(set, 0.5, 0.5), 0, 255, 0);
}

static void things_near_the_eye_are_kept(void **state)
{
    check_everywhere(state, shows_near_things);
}

static bool shows_near_lines_and_skins(stage *set)
{
    const float spread = set->render.camera.orthographic_height > 0 ? 1 : 0.2f;
    const float y = (float)stage_y(4) * spread;
    assert_ok(set->ctx, gso_scene_add_line(set->ctx, set->scene, (gso_vec3){-spread, y, 0.8f},
                                           (gso_vec3){spread, y, 0.8f}, (gso_color){1, 0, 0, 1}));
    const gso_node joint =
        stage_add(set, (gso_node_desc){.position.z = 0.5f, .scale = {0.2f, 0.2f, 0.2f}});
    stage_add_skinned(set,
                      (gso_node_desc){.mesh = stage_mesh(set, skinned_quad_desc()),
                                      .material = stage_unlit(set, 0, 1, 0),
                                      .position.z = -500},
                      joint);
    return has_color(stage_draw(set), 0, 255, 0) && has_color(set->pixels[4][16], 255, 0, 0);
}

static void lines_and_skins_near_the_eye_are_kept(void **state)
{
    check_everywhere(state, shows_near_lines_and_skins);
}

/* The nearer of each pair is added first on the left and last on the right, so that no order of
 * drawing hides a lack of precision. */
static bool orders_pairs(stage *set, float nearer, float farther)
{
    const gso_material red = stage_unlit(set, 1, 0, 0);
    const gso_material green = stage_unlit(set, 0, 1, 0);
    add_card(set, (gso_vec2){-0.5f, 0.5f}, nearer, red);
    add_card(set, (gso_vec2){-0.5f, 0.5f}, farther, green);
    add_card(set, (gso_vec2){0.5f, 0.5f}, farther, red);
    add_card(set, (gso_vec2){0.5f, 0.5f}, nearer, green);
    stage_draw(set);
    return has_color(stage_at(set, -0.5, 0.5), 255, 0, 0) &&
           has_color(stage_at(set, 0.5, 0.5), 0, 255, 0);
}

static bool orders_near_things(stage *set)
{
    return orders_pairs(set, 5, 5.5f);
}

static void near_things_hide_one_another(void **state)
{
    check_everywhere(state, orders_near_things);
}

static bool orders_far_things_before_the_sky(stage *set)
{
    const gso_sky blue = {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}};
    set->render.environment =
        gso_environment_create(set->ctx, &(gso_environment_desc){.sky = &blue});
    set->render.background = GSO_BACKGROUND_ENVIRONMENT;
    add_card(set, (gso_vec2){0, -0.5f}, 0.5f, stage_unlit(set, 0, 0, 0));
    /* An orthographic view runs into the terrain's side about 100 m away. */
    const bool is_level = set->render.camera.orthographic_height > 0;
    return is_level ? orders_pairs(set, 50, 60) : orders_pairs(set, 6000, 7000);
}

static void far_things_hide_one_another_and_the_sky(void **state)
{
    check_everywhere(state, orders_far_things_before_the_sky);
}

/* SwiftShader drops a triangle whose corners round to one row before it is clipped, as those of the
 * flat ground do. */
static void the_ground_under_a_low_eye_is_kept(void **state)
{
    const char *renderer = gso_context_capabilities(test_context(state))->renderer;
    for (int i = strstr(renderer, "SwiftShader") ? 1 : 0; i < 2; i++) {
        stage set;
        stage_open(&set, state);
        (i == 0 ? add_ground : add_terrain)(&set);
        set.render.camera = (gso_camera){.eye = {0, FLOOR_HEIGHT + 0.1f, 0},
                                         .look_at = {0, FLOOR_HEIGHT + 0.1f, -1}};
        stage_draw(&set);
        for (int row = STAGE_SIZE / 2; row < STAGE_SIZE; row++) {
            assert_int_equal(set.pixels[row][STAGE_SIZE / 2][3], 255);
        }
        assert_empty(set.pixels[2][STAGE_SIZE / 2]);
    }
}

/* On a wall at z = 0, whose right is lit and whose left is dark. */
static bool shows_half_a_shadow(stage *set)
{
    stage_add(set, (gso_node_desc){.mesh = set->quad, .material = stage_matte(set)});
    stage_draw(set);
    bool right = true;
    for (int row = 4; row < STAGE_SIZE - 4; row++) {
        right &= has_color(set->pixels[row][10], 0, 0, 0) && set->pixels[row][22][0] >= 160;
    }
    return right;
}

static bool shows_a_suns_shadow_from(stage *set, float distance)
{
    stage_add(set, (gso_node_desc){.light = {GSO_LIGHT_DIRECTIONAL, .direction = {1, -0.5f, -1},
                                             .shadows = true}});
    stage_add(set, (gso_node_desc){.mesh = set->quad,
                                   .position = {-distance - 1, 0.5f * distance, distance}});
    set->render.shadows.distance = 10;
    return shows_half_a_shadow(set);
}

static bool shows_a_near_casters_shadow(stage *set)
{
    return shows_a_suns_shadow_from(set, 2);
}

static bool shows_a_far_casters_shadow(stage *set)
{
    return shows_a_suns_shadow_from(set, 4000);
}

static void the_suns_shadows_keep_near_and_far_casters(void **state)
{
    check_everywhere(state, shows_a_near_casters_shadow);
    check_everywhere(state, shows_a_far_casters_shadow);
}

/* The caster is 10 cm from a lamp that reaches 50 km, and behind the camera. */
static bool shows_a_spots_shadow(stage *set)
{
    const gso_light spot = {GSO_LIGHT_SPOT,      .intensity = {50},   .range = 5e4f,
                            .inner_angle = 0.4f, .outer_angle = 0.5f, .shadows = true};
    stage_add(set, (gso_node_desc){.position.z = 4, .light = spot});
    stage_add(set, (gso_node_desc){.mesh = set->quad,
                                   .position = {-0.05f, 0, 3.9f},
                                   .scale = {0.05f, 0.05f, 1}});
    return shows_half_a_shadow(set);
}

static void a_spots_shadows_keep_a_caster_beside_the_lamp(void **state)
{
    check_everywhere(state, shows_a_spots_shadow);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(things_near_the_eye_are_kept),
        GPU_TEST(lines_and_skins_near_the_eye_are_kept),
        GPU_TEST(near_things_hide_one_another),
        GPU_TEST(far_things_hide_one_another_and_the_sky),
        GPU_TEST(the_ground_under_a_low_eye_is_kept),
        GPU_TEST(the_suns_shadows_keep_near_and_far_casters),
        GPU_TEST(a_spots_shadows_keep_a_caster_beside_the_lamp),
    };
    return RUN_GPU_TESTS(tests);
}
