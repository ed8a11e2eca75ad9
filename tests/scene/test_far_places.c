/* A scene that is moved far from the origin, with its camera, gives the same picture and answers.
 * Floats are 25 cm apart at 4,000 km, so what is given in world space is a multiple of that.
 * Offsets under a root are not. */
#include "fixtures.h"

static const gso_vec3 places[] = {{16, 0, -16}, {10000, 1000, -10000}, {-4e6f, 2e6f, 4e6f}};

typedef struct site {
    stage set;
    gso_vec3 origin;
    gso_node root; /* at the origin, and rotated */
} site;

static gso_vec3 at(const site *place, float x, float y, float z)
{
    return (gso_vec3){place->origin.x + x, place->origin.y + y, place->origin.z + z};
}

static void aim(site *place)
{
    place->set.render.camera = (gso_camera){.eye = at(place, 0.5f, 2, 3), .look_at = place->origin};
}

static void site_open(site *place, void **state, gso_vec3 origin)
{
    stage *set = &place->set;
    stage_open(set, state);
    place->origin = origin;
    place->root = stage_add(
        set, (gso_node_desc){.position = origin, .rotation = gso_quat_from_euler(0.3f, 0, 0)});
    stage_add(set, (gso_node_desc){.parent = place->root,
                                   .mesh = stage_shape(set, GSO_MESH_PLANE),
                                   .scale = {12, 1, 12}});
    set->render.ambient = (gso_optional_color){{0.2f, 0.2f, 0.2f, 1}};
    set->render.shadows.resolution = 1024;
    aim(place);
}

static void add_under(site *place, gso_node_desc desc)
{
    desc.parent = place->root;
    stage_add(&place->set, desc);
}

static void add_ball(site *place, gso_material_desc material)
{
    add_under(place, (gso_node_desc){.mesh = stage_shape(&place->set, GSO_MESH_SPHERE),
                                     .material = stage_material(&place->set, material),
                                     .position = {-0.37f, 0.61f, 0.13f},
                                     .tint = {{1, 0.3f, 0.1f, 1}}});
}

static void add_sun(site *place, bool shadows)
{
    add_under(place, (gso_node_desc){.light = {GSO_LIGHT_DIRECTIONAL, .intensity = {2},
                                               .direction = {1, -1, -0.3f}, .shadows = shadows}});
}

/* The slab lies 2 mm above the floor. */
static void build_plain_nodes(site *place)
{
    stage *set = &place->set;
    stage_add(set, (gso_node_desc){.mesh = stage_shape(set, GSO_MESH_TORUS),
                                   .position = at(place, 0.75f, 0.25f, 0),
                                   .rotation = gso_quat_from_euler(0, 0.5f, 0),
                                   .tint = {{0, 1, 0, 1}}});
    add_under(place, (gso_node_desc){.mesh = stage_shape(set, GSO_MESH_PLANE),
                                     .position = {-0.5f, 0.002f, 0.5f},
                                     .tint = {{1, 0, 0, 1}}});
    add_sun(place, false);
}

static void build_chain(site *place)
{
    gso_node_desc link = {.parent = place->root,
                          .mesh = stage_shape(&place->set, GSO_MESH_BOX),
                          .position = {0.11f, 0.37f, 0.07f},
                          .rotation = gso_quat_from_euler(0.2f, 0, 0.3f),
                          .scale = {0.8f, 0.8f, 0.8f}};
    for (int i = 0; i < 6; i++) {
        link.tint.value = (gso_color){(float)(i % 2), (float)(i % 3) / 2, 0.5f, 1};
        link.parent = stage_add(&place->set, link);
    }
    add_sun(place, false);
}

/* Its own node is at the world's origin, which a skin ignores. */
static void build_skin(site *place)
{
    static const uint16_t joint_numbers[] = {0, 0, 1, 1};
    stage *set = &place->set;
    gso_mesh_desc quad = skinned_quad_desc();
    quad.joints = joint_numbers;
    gso_node joints[2];
    joints[0] = stage_add(set, (gso_node_desc){place->root, .position = {0.1f, 0.63f, 0.1f},
                                               .scale = {0.6f, 0.6f, 0.6f}});
    joints[1] = stage_add(set, (gso_node_desc){joints[0], .position = {0.21f, -0.17f, 0},
                                               .rotation = gso_quat_from_euler(0, 0, 0.3f)});
    const gso_node node =
        stage_add(set, (gso_node_desc){.mesh = stage_mesh(set, quad), .tint = {{1, 0, 0, 1}}});
    assert_ok(set->ctx,
              gso_node_set_skin(set->ctx, node, &(gso_skin_desc){joints, .joint_count = 2}));
    add_sun(place, true);
}

static void build_lamps(site *place)
{
    for (int i = 0; i < 5; i++) {
        add_under(place, (gso_node_desc){
                             .position = {0.53f * (float)i - 1.1f, 0.36f, 0.4f * (float)(i % 2)},
                             .light = {GSO_LIGHT_POINT, .intensity = {0.3f}, .range = 0.7f}});
    }
}

static void build_sun_shadow(site *place)
{
    add_ball(place, (gso_material_desc){0});
    add_sun(place, true);
}

static void build_spot_shadow(site *place)
{
    add_ball(place, (gso_material_desc){0});
    add_under(place, (gso_node_desc){.position = {-1.13f, 2.11f, 0.37f},
                                     .light = {GSO_LIGHT_SPOT, .intensity = {12},
                                               .direction = {0.5f, -1, 0}, .shadows = true}});
}

static void build_glass(site *place)
{
    build_plain_nodes(place);
    add_ball(place, (gso_material_desc){.roughness = {0.1f}, .transmission = 1, .thickness = 0.6f});
}

/* They are added out of order, and all are within one step of a float. */
static void build_blended_layers(site *place)
{
    const gso_material veil =
        stage_material(&place->set, (gso_material_desc){GSO_SHADING_UNLIT, GSO_TRANSPARENCY_BLEND});
    static const float depths[] = {0.08f, 0.02f, 0.05f};
    for (int i = 0; i < GSO_COUNT(depths); i++) {
        add_under(place, (gso_node_desc){.mesh = place->set.quad,
                                         .material = veil,
                                         .position.z = depths[i],
                                         .tint = {{i == 0, i == 1, i == 2, 0.7f}}});
    }
}

/* Without normals or tangents, both come from the derivatives of positions. */
static void build_derived_normals(site *place)
{
    stage *set = &place->set;
    gso_mesh_desc quad = quad_desc();
    quad.normals = NULL;
    const gso_material_desc bumpy = {.normal_map =
                                         stage_map(set, (const uint8_t[]){189, 204, 209, 255}, 1)};
    add_under(place, (gso_node_desc){.mesh = stage_mesh(set, quad),
                                     .material = stage_material(set, bumpy)});
    set->render.view = GSO_VIEW_NORMAL;
}

static void build_surface_function(site *place)
{
    add_ball(place,
             (gso_material_desc){GSO_SHADING_UNLIT,
                                 .surface.code = "void gso_surface(inout gso_surface_data s) {\n"
                                                 "    s.base_color.r = 0.5 + 2.0 * s.to_eye.x;\n"
                                                 "    s.base_color.g = s.view_position.x;\n"
                                                 "    s.base_color.b = s.mesh_position.y + 0.5;\n"
                                                 "}\n"});
}

static void build_camera_on_a_node(site *place)
{
    build_chain(place);
    place->set.render.camera = (gso_camera){
        .node =
            stage_add(&place->set, (gso_node_desc){place->root, .position = {0.13f, 1.87f, 2.61f},
                                                   .rotation = gso_quat_from_euler(0, -0.5f, 0)})};
}

static void build_orthographic(site *place)
{
    build_sun_shadow(place);
    place->set.render.camera.orthographic_height = 2.5f;
}

static void build_hosts_view(site *place)
{
    build_chain(place);
    const gso_vec3 eye = at(place, 0, 0.75f, 3);
    place->set.render.camera =
        (gso_camera){.view = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -eye.x, -eye.y, -eye.z, 1}}};
}

static void build_lines(site *place)
{
    const gso_bounds box = {at(place, -0.75f, 0.25f, -0.5f), at(place, 0.75f, 0.75f, 0.5f)};
    assert_ok(place->set.ctx,
              gso_scene_add_box(place->set.ctx, place->set.scene, box, (gso_color){1, 0, 0, 1}));
}

/* Shadow texels are fixed to the nearest kilometre. Elsewhere they lie differently, which may
 * change a few pixels of an edge. */
static int count_wrong(const site *near, site *far)
{
    stage_draw(&far->set);
    const int differing = stage_count_differing(&near->set, &far->set, 3);
    return differing > (fmodf(far->origin.x, 1000) == 0 ? 2 : 6) ? differing : 0;
}

static void every_kind_of_thing_looks_the_same_far_away(void **state)
{
    static const struct {
        const char *name;
        void (*build)(site *place);
    } kinds[] = {
        {"plain nodes", build_plain_nodes},
        {"a chain", build_chain},
        {"a skin", build_skin},
        {"lamps", build_lamps},
        {"the sun's shadow", build_sun_shadow},
        {"a spot's shadow", build_spot_shadow},
        {"glass", build_glass},
        {"blended layers", build_blended_layers},
        {"derived normals", build_derived_normals},
        {"a surface function", build_surface_function},
        {"a camera on a node", build_camera_on_a_node},
        {"an orthographic view", build_orthographic},
        {"a host's view", build_hosts_view},
        {"lines", build_lines},
    };
    int failures = 0;
    site bare;
    site_open(&bare, state, (gso_vec3){0});
    stage_draw(&bare.set);
    for (int kind = 0; kind < GSO_COUNT(kinds); kind++) {
        site near;
        site_open(&near, state, (gso_vec3){0});
        kinds[kind].build(&near);
        stage_draw(&near.set);
        assert_in_range(stage_count_differing(&near.set, &bare.set, 3), 50, 1024);
        for (int i = 0; i < GSO_COUNT(places); i++) {
            site far;
            site_open(&far, state, places[i]);
            kinds[kind].build(&far);
            const int wrong = count_wrong(&near, &far);
            check_that(failures, wrong == 0, "%s at x = %g: %d pixels differ", kinds[kind].name,
                       places[i].x, wrong);
            assert_ok(far.set.ctx, gso_scene_destroy(far.set.ctx, far.set.scene));
        }
        assert_ok(near.set.ctx, gso_scene_destroy(near.set.ctx, near.set.scene));
    }
    assert_int_equal(failures, 0);
}

static void a_scene_that_was_drawn_can_move_far_away_and_back(void **state)
{
    site near;
    site_open(&near, state, (gso_vec3){0});
    build_skin(&near);
    build_lamps(&near);
    build_spot_shadow(&near);
    stage_draw(&near.set);
    site moved = near;
    for (int i = 0; i <= GSO_COUNT(places); i++) {
        moved.origin = i < GSO_COUNT(places) ? places[i] : near.origin;
        assert_ok(moved.set.ctx, gso_node_set_position(moved.set.ctx, moved.root, moved.origin));
        aim(&moved);
        assert_int_equal(count_wrong(&near, &moved), 0);
    }
}

static void a_surface_function_is_given_world_positions(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_material_desc ruler = {GSO_SHADING_UNLIT,
                                     .surface.code =
                                         "void gso_surface(inout gso_surface_data s) {\n"
                                         "    s.base_color.rgb = s.position - vec3(1e4, 5e2, -1);\n"
                                         "}\n"};
    stage_add(&set, (gso_node_desc){.mesh = set.quad,
                                    .material = stage_material(&set, ruler),
                                    .position = {1e4f, 500, -0.5f}});
    set.render.camera.eye = (gso_vec3){1e4f, 500, 5};
    set.render.camera.look_at = (gso_vec3){1e4f, 500, 0};
    stage_draw(&set);
    assert_pixel(set.pixels[4][20], level_of(stage_x(20)), level_of(stage_y(4)), 128, 255, 1);
}

static gso_pick pick_through(const site *place, gso_vec2 point)
{
    const stage *set = &place->set;
    gso_pick_desc desc = {0};
    gso_pick pick;
    assert_ok(set->ctx, gso_camera_ray(set->ctx, set->scene, &set->render.camera,
                                       (gso_vec2){STAGE_SIZE, STAGE_SIZE}, point, &desc.ray));
    assert_ok(set->ctx, gso_scene_pick(set->ctx, set->scene, &desc, &pick));
    return pick;
}

static void picking_finds_the_same_triangles_far_away(void **state)
{
    site sites[1 + GSO_COUNT(places)];
    for (int i = 0; i < GSO_COUNT(sites); i++) {
        site_open(&sites[i], state, i ? places[i - 1] : (gso_vec3){0});
        add_ball(&sites[i], (gso_material_desc){0});
        build_skin(&sites[i]);
        for (int step = 0; step < 49; step++) {
            const int row = step / 7;
            const gso_vec2 point = {4.3f * (float)(step % 7) + 2, 3.1f * (float)row + 6};
            const gso_pick expected = pick_through(&sites[0], point);
            const gso_pick actual = pick_through(&sites[i], point);
            assert_true(expected.node.id && actual.node.id);
            assert_int_equal(actual.triangle, expected.triangle);
            assert_near(actual.distance, expected.distance, 1e-3);
            assert_vec3(actual.normal, expected.normal.x, expected.normal.y, expected.normal.z);
        }
    }
}

/* A node is placed to 2^-34 of its distance from the origin, along each axis. */
static void projection_gives_the_same_points_far_away(void **state)
{
    gso_vec3 expected[2] = {0};
    for (int i = 0; i <= GSO_COUNT(places); i++) {
        for (int on_a_node = 0; on_a_node < 2; on_a_node++) {
            site place;
            site_open(&place, state, i ? places[i - 1] : (gso_vec3){0});
            (on_a_node ? build_camera_on_a_node : build_chain)(&place);
            const stage *set = &place.set;
            gso_vec3 point;
            assert_ok(set->ctx, gso_camera_project(set->ctx, set->scene, &set->render.camera,
                                                   (gso_vec2){1920, 1080},
                                                   at(&place, 0.75f, 0.5f, -0.25f), &point));
            expected[on_a_node] = i ? expected[on_a_node] : point;
            assert_near(point.x, expected[on_a_node].x, 0.05);
            assert_near(point.y, expected[on_a_node].y, 0.05);
            assert_near(point.z, expected[on_a_node].z, 1e-5 + 1e-10 * fabsf(place.origin.x));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(every_kind_of_thing_looks_the_same_far_away),
        GPU_TEST(a_scene_that_was_drawn_can_move_far_away_and_back),
        GPU_TEST(a_surface_function_is_given_world_positions),
        GPU_TEST(picking_finds_the_same_triangles_far_away),
        GPU_TEST(projection_gives_the_same_points_far_away),
    };
    return RUN_GPU_TESTS(tests);
}
