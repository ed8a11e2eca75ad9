/* Occlusion culling. Without compute it leaves nothing out, and the picture is the same. */
#include "fixtures.h"

static uint64_t count_occluded(const stage *set)
{
    uint64_t count = 0;
    assert_ok(set->ctx, gso_scene_count_occluded(set->ctx, set->scene, &count));
    return count;
}

static uint64_t if_it_can(const stage *set, uint64_t count)
{
    return gso_context_capabilities(set->ctx)->compute ? count : 0;
}

/* Draws with it off and on, and returns how many nodes it left out. */
static uint64_t compare(stage *set)
{
    set->render.occlusion_culling = false;
    stage_draw(set);
    assert_int_equal(count_occluded(set), 0);
    const stage without = *set;
    set->render.occlusion_culling = true;
    stage_draw(set);
    assert_int_equal(stage_count_differing(set, &without, 0), 0);
    return count_occluded(set);
}

/* A wall hides x below 0.25. Spheres stand behind it, beside it and before it. */
static gso_node add_wall_and_spheres(stage *set, gso_material wall)
{
    const gso_mesh sphere = gso_mesh_create_shape(
        set->ctx, &(gso_mesh_shape_desc){GSO_MESH_SPHERE, {0.2f}, .segments = 72});
    const gso_material green = stage_unlit(set, 0, 1, 0);
    for (int i = 0; i < 9; i++) {
        stage_add(set,
                  (gso_node_desc){.mesh = sphere,
                                  .material = green,
                                  .position = {i / 3 == 1 ? 0.3f : -0.5f, 0.5f * (float)(i % 3 - 1),
                                               i / 3 == 2 ? 1 : -1}});
    }
    return stage_add(
        set, (gso_node_desc){
                 .mesh = set->quad, .material = wall, .position.x = -1.25f, .scale = {1.5f, 2, 1}});
}

static void what_a_wall_hides_is_left_out_at_once(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_node wall = add_wall_and_spheres(&set, stage_unlit(&set, 1, 0, 0));
    for (int path = 0; path < 4; path++) {
        set.render.samples = path == 1 ? 4 : 0;
        set.render.depth_prepass = path == 2 ? GSO_DEPTH_PREPASS_ON : GSO_DEPTH_PREPASS_OFF;
        set.render.hdr_buffer = path == 3;
        set.render.ambient_occlusion = path == 3 ? &(const gso_ambient_occlusion){0} : NULL;
        assert_int_equal(compare(&set), if_it_can(&set, 3));
    }
    set.render.ambient_occlusion = NULL;
    gso_node_set_position(set.ctx, wall, (gso_vec3){-9, 0, 0});
    stage_draw(&set);
    assert_int_equal(count_occluded(&set), 0);
}

static void a_wall_with_holes_hides_nothing(void **state)
{
    stage set;
    stage_open(&set, state);
    add_wall_and_spheres(
        &set,
        stage_material(&set, (gso_material_desc){.shading = GSO_SHADING_UNLIT,
                                                 .transparency = GSO_TRANSPARENCY_DITHER,
                                                 .base_color = GSO_GIVEN_COLOR(1, 0, 0, 0.9f)}));
    assert_int_equal(compare(&set), 0);
}

/* Boxes, meshes without indices, levels of detail and copies, among walls. */
static void add_town(stage *set, uint64_t *seed)
{
    static const gso_vec3 corners[] = {{-1, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    const gso_mesh meshes[] = {
        stage_shape(set, GSO_MESH_BOX), stage_shape(set, GSO_MESH_SPHERE),
        stage_shape(set, GSO_MESH_TORUS),
        stage_mesh(set, (gso_mesh_desc){.vertex_count = 3, .positions = corners})};
    gso_mesh_set_lods(set->ctx, meshes[1], &(gso_lod){meshes[0], .pixels = 3}, 1);
    const gso_material white = stage_unlit(set, 1, 1, 1);
    const gso_vec4 places[] = {{0, 0, 0, 1}, {0, 1, 0, 0.5f}};
    const gso_buffer buffer = gso_buffer_create(
        set->ctx,
        &(gso_buffer_desc){.usage = GSO_BUFFER_VERTEX, .data = places, .size = sizeof places});
    for (int i = 0; i < 400; i++) {
        const float size = i % 40 == 0 ? 7 : 0.5f;
        const gso_node node = stage_add(
            set, (gso_node_desc){
                     .mesh = meshes[i % 4],
                     .material = white,
                     .position = {40 * test_random_float(seed) - 20, 2 * test_random_float(seed),
                                  40 * test_random_float(seed) - 20},
                     .scale = {size, size, size},
                     .tint = GSO_GIVEN_COLOR((float)(i % 16) / 16, (float)i / 400, 1, 1)});
        if (i % 50 == 2) {
            gso_node_set_instances(set->ctx, node,
                                   &(gso_instances_desc){2, {{-1, -1, -1}, {1, 2, 1}}, {buffer}});
        }
    }
}

static void no_view_of_a_town_changes(void **state)
{
    stage set;
    stage_open(&set, state);
    uint64_t seed = 5;
    add_town(&set, &seed);
    uint64_t total = 0;
    for (int view = 0; view < 12; view++) {
        const float angle = 0.55f * (float)view;
        set.render.camera =
            (gso_camera){.eye = {15 * sinf(angle), 1, 15 * cosf(angle)}, .look_at.y = 1};
        total += compare(&set);
    }
    assert_true(total >= if_it_can(&set, 1));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(what_a_wall_hides_is_left_out_at_once),
        GPU_TEST(a_wall_with_holes_hides_nothing),
        GPU_TEST(no_view_of_a_town_changes),
    };
    return RUN_GPU_TESTS(tests);
}
