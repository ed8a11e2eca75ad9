/* The shadows of point lights and of wide spots, against rays. */
#include "shadow_scenes.h"
#include "yard.h"

static const gso_vec3 origins[] = {{0, 0, 0}, {8000, 0, -4000}};
static const gso_vec3 lamp_place = {0.25f, 1.5f, -0.125f};

/* The way to each of a cube's faces, edges and corners; and for 13, nowhere. */
static gso_vec3 way_around(int number)
{
    const int steps[] = {number % 3 - 1, number / 3 % 3 - 1, number / 9 - 1};
    return (gso_vec3){(float)steps[0], (float)steps[1], (float)steps[2]};
}

static gso_vec3 from_lamp(gso_vec3 way, float length)
{
    const float scale = length / sqrtf(way.x * way.x + way.y * way.y + way.z * way.z);
    return (gso_vec3){lamp_place.x + way.x * scale, lamp_place.y + way.y * scale,
                      lamp_place.z + way.z * scale};
}

static gso_pick pick(const court *place, gso_ray ray, uint32_t layers)
{
    gso_pick found;
    assert_ok(place->set.ctx, gso_scene_pick(place->set.ctx, place->set.scene,
                                             &(gso_pick_desc){ray, .layers = layers}, &found));
    return found;
}

enum {
    BLOCKER_LAYER = 2,
    RAY_COUNT = 8
};

/* How many of the rays from the lamp to the corners of a small box around a point are blocked.
 * Negative in a crease, where the filter reaches the next wall. */
static int count_blocked(const court *place, gso_pick seen)
{
    const gso_vec3 point = seen.position;
    const gso_vec3 lamp = court_point(place, lamp_place);
    const float margin = 0.07f;
    int count = 0;
    for (int i = 0; i < RAY_COUNT; i++) {
        const gso_vec3 way = {point.x - lamp.x + (i & 1 ? margin : -margin),
                              point.y - lamp.y + (i & 2 ? margin : -margin),
                              point.z - lamp.z + (i & 4 ? margin : -margin)};
        if (pick(place, (gso_ray){lamp, way}, 1).node.id != seen.node.id) {
            return -1;
        }
        count += pick(place, (gso_ray){lamp, way}, BLOCKER_LAYER).node.id != 0;
    }
    return count;
}

/* Checks the pixels that are clear of a shadow's edge, and counts the dark ones and the lit. */
static void check_against_rays(court *place, int counts[2])
{
    stage *set = &place->set;
    const stage plain = draw_with_and_without(set);
    for (int i = 0; i < STAGE_SIZE * STAGE_SIZE; i++) {
        const int row = i / STAGE_SIZE;
        const int column = i % STAGE_SIZE;
        gso_ray ray;
        assert_ok(set->ctx,
                  gso_camera_ray(set->ctx, set->scene, &set->render.camera,
                                 (gso_vec2){STAGE_SIZE, STAGE_SIZE},
                                 (gso_vec2){(float)column + 0.5f, (float)row + 0.5f}, &ray));
        const int blocked = count_blocked(place, pick(place, ray, 1));
        const int unshadowed = plain.pixels[row][column][0];
        if (blocked % RAY_COUNT == 0 && unshadowed > 8) {
            assert_near(set->pixels[row][column][0], blocked ? 0 : unshadowed, 2);
            counts[blocked == 0]++;
        }
    }
}

/* The camera is a little way past the blocker, which it so does not see. */
static void check_direction(court *place, gso_node blocker, gso_vec3 way, int counts[2])
{
    const gso_vec3 aside = {way.x + 0.06f, way.y - 0.04f, way.z + 0.03f};
    assert_ok(place->set.ctx, gso_node_set_position(place->set.ctx, blocker,
                                                    court_point(place, from_lamp(aside, 0.5f))));
    court_look(place, from_lamp(way, 0.7f), from_lamp(way, 2), 1.3f);
    check_against_rays(place, counts);
}

static gso_node build_room(court *place)
{
    court_add_ground(place, 8);
    court_add_room(place);
    place->set.render.shadows.resolution = 1024;
    const gso_node blocker = court_add_box(place, (gso_vec3){0.12f, 0.14f, 0.16f}, lamp_place);
    assert_ok(place->set.ctx, gso_node_set_layers(place->set.ctx, blocker, BLOCKER_LAYER));
    return blocker;
}

static void a_point_light_shades_every_face_edge_and_corner(void **state)
{
    for (int i = 0; i < GSO_COUNT(origins); i++) {
        court place;
        court_open(&place, state, origins[i]);
        const gso_node blocker = build_room(&place);
        court_add_light(&place, (gso_light){GSO_LIGHT_POINT, .intensity = {8}}, lamp_place);
        for (int number = 0; number < 27; number += 1 + 4 * i + (number == 12)) {
            int counts[2] = {0};
            check_direction(&place, blocker, way_around(number), counts);
            assert_in_range(counts[0], 4, 1024);
            assert_in_range(counts[1], 300, 1024);
        }
    }
}

static void a_spot_shades_out_to_ninety_degrees(void **state)
{
    court place;
    court_open(&place, state, origins[0]);
    const gso_node blocker = build_room(&place);
    const gso_light spot = {GSO_LIGHT_SPOT, .intensity = {20}, .direction = {0.3f, -1, 0},
                            .inner_angle = 1.56f, .outer_angle = (float)PI / 2};
    court_add_light(&place, spot, lamp_place);
    /* These are 86 degrees from its axis. */
    const gso_vec3 ways[] = {{0.02f, -0.067f, 1}, {0.976f, 0.22f, 0}, {-0.935f, -0.353f, 0}};
    for (int i = 0; i < GSO_COUNT(ways); i++) {
        int counts[2] = {0};
        check_direction(&place, blocker, ways[i], counts);
        assert_in_range(counts[0], 4, 1024);
        assert_in_range(counts[1], 200, 1024);
    }
}

/* The lamps are low and bright, so that they graze the ground and any speck would show. */
static void open_ground_has_no_acne(void **state)
{
    static const int resolutions[] = {64, 250, 2048};
    for (int i = 0; i < 2 * GSO_COUNT(resolutions); i++) {
        court place;
        court_open(&place, state, origins[i % 2]);
        court_add_ground(&place, 40);
        court_add_light(&place, (gso_light){GSO_LIGHT_POINT, .intensity = {60}},
                        (gso_vec3){0.25f, i % 2 ? 0.25f : 2, 0});
        place.set.render.shadows.resolution = resolutions[i / 2];
        court_look(&place, (gso_vec3){0, 9, 3}, (gso_vec3){0}, 1.3f);
        assert_in_range(brightest_red(&place.set), 200, 255);
        assert_in_range(most_darkening(&place.set), 0, 3);
        assert_ok(place.set.ctx, gso_scene_destroy(place.set.ctx, place.set.scene));
    }
}

static void no_light_comes_through_a_wall(void **state)
{
    static const gso_vec3 outside[] = {{-3.1f, 1, 0}, {-4, 0.2f, -4}, {0, 3.2f, -2}, {-9, 6, -2}};
    court place;
    court_open(&place, state, origins[0]);
    court_add_ground(&place, 100);
    court_add_room(&place);
    for (int i = 0; i < GSO_COUNT(outside); i++) {
        court_add_light(&place, (gso_light){GSO_LIGHT_POINT, .intensity = {100}}, outside[i]);
    }
    place.set.render.render_scale = 4;
    for (int number = 0; number < 27; number += 2) {
        court_look(&place, lamp_place, from_lamp(way_around(number), 1), 1.5f);
        assert_int_equal(brightest_red(&place.set), 0);
    }
    place.set.render.shadows.disabled = true;
    assert_in_range(brightest_red(&place.set), 100, 255);
}

static void a_node_can_cast_a_shadow_and_nothing_else(void **state)
{
    court place;
    court_open(&place, state, origins[0]);
    stage *set = &place.set;
    set->render.shadows.resolution = 256;
    const gso_node wall = court_add_box(&place, (gso_vec3){2, 2, 0.1f}, (gso_vec3){0});
    const gso_node ghost = stage_add(set, (gso_node_desc){.mesh = place.box,
                                                          .material = stage_unlit(set, 0, 1, 0),
                                                          .position = {-0.5f, 0, 1},
                                                          .scale = {0.4f, 0.4f, 0.4f},
                                                          .shadow_only = true});
    court_add_light(&place, (gso_light){GSO_LIGHT_POINT, .intensity = {30}},
                    (gso_vec3){-1.5f, 0, 2});
    const gso_ray through = {{-0.5f, 0, 5}, {0, 0, -1}};
    assert_ok(set->ctx, gso_scene_prepare(set->ctx, set->scene, &set->render, NULL));
    for (int i = 0; i < 3; i++) {
        const bool unseen = i != 1;
        gso_node_info info;
        assert_ok(set->ctx, i ? gso_node_set_shadow_only(set->ctx, ghost, unseen) : GSO_OK);
        assert_ok(set->ctx, gso_node_get_info(set->ctx, ghost, &info));
        assert_int_equal(info.shadow_only, unseen);
        assert_int_equal(i ? stage_cost(set).programs_compiled : 0, 0);
        assert_int_equal(info_after_drawing(set).drawn_nodes, unseen ? 1 : 2);
        assert_pixel(stage_at(set, -0.5, 0), unseen ? 255 : 0, 255, unseen ? 255 : 0, 255, 0);
        assert_grey(stage_at(set, 0.5, 0), 0, 0);
        assert_int_equal(pick(&place, through, 0).node.id, unseen ? wall.id : ghost.id);
    }
    assert_not_created(
        set->ctx,
        gso_node_create(set->ctx, set->scene, &(gso_node_desc){.reserved_flags[6] = true}),
        GSO_ERROR_INVALID_ARGUMENT, "desc");
}

/* A point light 1 m from a triangle, whose shadow covers the middle of a larger copy. */
static const char lamp_file[] =
    "{\"asset\": {\"version\": \"2.0\"}, \"extensionsUsed\": [\"KHR_lights_punctual\"], "
    "\"extensions\": {\"KHR_lights_punctual\": {\"lights\": [{\"type\": \"point\", \"intensity\": "
    "40}]}}, \"nodes\": [{\"mesh\": 0, \"scale\": [20, 20, 1]}, {\"mesh\": 0, \"translation\": [0, "
    "0, 6]}, {\"translation\": [0, 0, 7], \"extensions\": {\"KHR_lights_punctual\": {\"light\": "
    "0}}}], \"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}}]}], \"accessors\": "
    "[{\"bufferView\": 0, \"count\": 3, \"type\": \"VEC3\", \"componentType\": 5126}], "
    "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 36}], \"buffers\": [{\"byteLength\": 36, "
    "\"uri\": \"data:;base64,AACAvwAAgL8AAAAAAACAPwAAgL8AAAAAAAAAAAAAgD8AAAAA\"}]}";

static void a_files_point_lights_cast_shadows_only_if_asked(void **state)
{
    gso_gltf *gltf =
        gso_gltf_parse(&(gso_gltf_desc){.data = lamp_file, .size = strlen(lamp_file)}, NULL);
    assert_non_null(gltf);
    const gso_model model = gso_model_create(test_context(state), &(gso_model_desc){gltf});
    gso_gltf_free(gltf);
    const gso_instance_desc descs[] = {{.light_shadows = true}, {.point_shadows = true}};
    for (int i = 0; i < GSO_COUNT(descs); i++) {
        stage set;
        stage_open(&set, state);
        set.render.shadows.resolution = 256;
        assert_created(set.ctx, gso_model_instantiate(set.ctx, model, set.scene, &descs[i]));
        assert_int_equal(brightest_red(&set) == 0, descs[i].point_shadows);
    }
}

static void a_multisampled_crease_has_no_specks(void **state)
{
    stage set;
    yard_open(&set, state);
    yard_room(&set, yard_matte(&set, 1), (gso_bounds){{-3, 0, -4}, {3, 2.5f, 4}}, 0.3f);
    stage_add(&set, (gso_node_desc){.position = {0.5f, 1.2f, -2},
                                    .light = {GSO_LIGHT_POINT, .intensity = {5}, .shadows = true}});
    set.render.camera = (gso_camera){{1, 1.4f, 3.5f}, {-0.5f, 1.2f, -4}, .up = {0.1f, 1, 0}};
    set.render.shadows.resolution = 2048;
    set.render.samples = 4;
    yard_picture shadowed;
    yard_picture plain;
    yard_draw(&set, &shadowed);
    set.render.shadows.disabled = true;
    yard_draw(&set, &plain);
    assert_in_range(yard_most_difference(&shadowed, &plain), 0, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_point_light_shades_every_face_edge_and_corner),
        GPU_TEST(a_spot_shades_out_to_ninety_degrees),
        GPU_TEST(open_ground_has_no_acne),
        GPU_TEST(a_multisampled_crease_has_no_specks),
        GPU_TEST(no_light_comes_through_a_wall),
        GPU_TEST(a_node_can_cast_a_shadow_and_nothing_else),
        GPU_TEST(a_files_point_lights_cast_shadows_only_if_asked),
    };
    return RUN_GPU_TESTS(tests);
}
