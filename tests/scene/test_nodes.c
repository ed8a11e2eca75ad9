/* The tree of nodes, and what can be asked of it without drawing. */
#include "fixtures.h"

#include <stdlib.h>

static gso_node_info info_of(const stage *set, gso_node node)
{
    gso_node_info info;
    assert_ok(set->ctx, gso_node_get_info(set->ctx, node, &info));
    return info;
}

static gso_scene_info scene_info(const stage *set)
{
    gso_scene_info info;
    assert_ok(set->ctx, gso_scene_get_info(set->ctx, set->scene, &info));
    return info;
}

static void children_follow_their_parents(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_quat quarter = gso_quat_from_axis((gso_vec3){0, 0, 1}, (float)PI / 2);
    const gso_node parent = stage_add(
        &set, (gso_node_desc){.position = {1, 2, 3}, .rotation = quarter, .scale = {2, 2, 2}});
    const gso_node child =
        stage_add(&set, (gso_node_desc){.parent = parent, .position = {1, 0, 0}, .mesh = set.quad});
    assert_vec3(info_of(&set, child).world_position, 1, 4, 3);

    assert_ok(set.ctx, gso_node_set_scale(set.ctx, parent, (gso_vec3){3, 1, 1}));
    assert_vec3(info_of(&set, child).world_position, 1, 5, 3);
    assert_ok(set.ctx, gso_node_set_rotation(set.ctx, parent, (gso_quat){0}));
    assert_vec3(info_of(&set, child).world_position, 4, 2, 3);

    assert_ok(set.ctx, gso_node_set_parent(set.ctx, child, (gso_node){0}));
    assert_vec3(info_of(&set, child).world_position, 1, 0, 0);
    assert_int_equal(info_of(&set, parent).first_child.id, 0);
}

static void destroying_a_node_takes_its_descendants(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_node root = stage_add(&set, (gso_node_desc){.name = "root"});
    const gso_node arm = stage_add(&set, (gso_node_desc){.parent = root, .name = "arm"});
    const gso_node leg = stage_add(&set, (gso_node_desc){.parent = root, .name = "leg"});
    const gso_node hand = stage_add(
        &set, (gso_node_desc){.parent = arm, .name = "hand", .light.type = GSO_LIGHT_POINT});
    assert_int_equal(gso_scene_find(set.ctx, set.scene, "hand").id, hand.id);
    assert_int_equal(gso_node_find(set.ctx, root, "hand").id, hand.id);
    assert_int_equal(gso_node_find(set.ctx, leg, "hand").id, 0);
    assert_int_equal(info_of(&set, arm).next_sibling.id, leg.id);

    assert_ok(set.ctx, gso_node_destroy(set.ctx, arm));
    assert_false(gso_node_is_alive(set.ctx, hand));
    assert_true(gso_node_is_alive(set.ctx, leg));
    assert_int_equal(info_of(&set, root).first_child.id, leg.id);
    assert_int_equal(gso_scene_find(set.ctx, set.scene, "hand").id, 0);
    assert_int_equal(scene_info(&set).node_count, 2);
    assert_int_equal(scene_info(&set).light_count, 0);

    assert_ok(set.ctx, gso_scene_destroy(set.ctx, set.scene));
    assert_false(gso_node_is_alive(set.ctx, leg));
}

static void misuse_is_refused_and_changes_nothing(void **state)
{
    stage set;
    stage_open(&set, state);
    gso_context *ctx = set.ctx;
    const gso_node parent = stage_add(&set, (gso_node_desc){0});
    const gso_node child = stage_add(&set, (gso_node_desc){.parent = parent});
    const gso_node gone = stage_add(&set, (gso_node_desc){0});
    const gso_node stranger =
        gso_node_create(ctx, gso_scene_create(ctx, NULL), &(gso_node_desc){0});
    assert_ok(ctx, gso_node_destroy(ctx, gone));

    assert_refused(ctx, gso_node_set_parent(ctx, parent, child), GSO_ERROR_INVALID_ARGUMENT,
                   "own ancestor");
    assert_refused(ctx, gso_node_set_parent(ctx, child, stranger), GSO_ERROR_FOREIGN_HANDLE,
                   "another scene");
    assert_refused(ctx, gso_node_set_hidden(ctx, gone, true), GSO_ERROR_STALE_HANDLE, "destroyed");
    assert_refused(ctx, gso_node_set_position(ctx, child, (gso_vec3){NAN, 0, 0}),
                   GSO_ERROR_INVALID_ARGUMENT, "finite");
    assert_refused(ctx, gso_node_set_tint(ctx, child, (gso_color){0}), GSO_ERROR_INVALID_STATE,
                   "no mesh");
    const gso_light in_degrees = {.type = GSO_LIGHT_DIRECTIONAL, .size = 5};
    assert_not_created(ctx, gso_node_create(ctx, set.scene, &(gso_node_desc){.light = in_degrees}),
                       GSO_ERROR_INVALID_ARGUMENT, "radians");

    const gso_transform moves[] = {{.position = {7, 7, 7}}, {.position = {8, 8, 8}}};
    assert_refused(ctx, gso_nodes_set_transforms(ctx, (gso_node[]){child, gone}, moves, 2),
                   GSO_ERROR_STALE_HANDLE, "destroyed");
    assert_vec3(info_of(&set, child).world_position, 0, 0, 0);
    assert_int_equal(scene_info(&set).node_count, 2);
}

static void bounds_leave_out_hidden_nodes(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_node root =
        stage_add(&set, (gso_node_desc){.position = {10, 0, 0}, .mesh = set.quad});
    const gso_node child =
        stage_add(&set, (gso_node_desc){.parent = root, .position = {0, 5, 2}, .mesh = set.quad});
    gso_bounds bounds;
    assert_ok(set.ctx, gso_node_get_bounds(set.ctx, root, &bounds));
    assert_vec3(bounds.min, 9, -1, 0);
    assert_vec3(bounds.max, 11, 6, 2);

    assert_ok(set.ctx, gso_node_set_hidden(set.ctx, child, true));
    assert_vec3(scene_info(&set).bounds.max, 11, 1, 0);
    assert_ok(set.ctx, gso_node_set_mesh(set.ctx, root, (gso_mesh){0}));
    bounds = scene_info(&set).bounds;
    assert_true(bounds.min.x > bounds.max.x);
}

/* A leaf on every link is the worst case for finding what has moved. */
static void a_chain_of_100000_nodes_is_updated(void **state)
{
    enum {
        LINKS = 100000
    };
    stage set;
    stage_open(&set, state);
    gso_node *leaves = malloc(LINKS * sizeof *leaves);
    gso_node link = {0};
    for (int i = 0; i < LINKS; i++) {
        link = stage_add(&set, (gso_node_desc){.parent = link, .position = {1, 0, 0}});
        leaves[i] = stage_add(&set, (gso_node_desc){.parent = link});
    }
    assert_vec3(info_of(&set, link).world_position, LINKS, 0, 0);
    for (int i = 0; i < LINKS; i++) {
        assert_ok(set.ctx, gso_node_set_position(set.ctx, leaves[i], (gso_vec3){0, 2, 0}));
    }
    assert_vec3(info_of(&set, leaves[LINKS - 1]).world_position, LINKS, 2, 0);
    assert_ok(set.ctx, gso_node_destroy(set.ctx, info_of(&set, leaves[0]).parent));
    assert_int_equal(scene_info(&set).node_count, 0);
    free(leaves);
}

static gso_pick pick_along(const stage *set, gso_pick_desc desc)
{
    gso_pick pick;
    assert_ok(set->ctx, gso_scene_pick(set->ctx, set->scene, &desc, &pick));
    return pick;
}

static void picking_finds_the_nearest_front_face(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_node back = stage_add(&set, (gso_node_desc){.mesh = set.quad, .layers = 2});
    const gso_node front = stage_add(
        &set, (gso_node_desc){.mesh = set.quad, .position = {0, 0, 2}, .scale = {-1, 1, 1}});
    const gso_ray ray = {{0.5f, 0.25f, 5}, {0, 0, -3}};
    const gso_pick pick = pick_along(&set, (gso_pick_desc){ray});
    assert_int_equal(pick.node.id, front.id);
    assert_near(pick.distance, 3, 1e-5);
    assert_vec3(pick.position, 0.5, 0.25, 2);
    assert_vec3(pick.normal, 0, 0, 1);
    assert_int_equal(pick.triangle, 1);

    assert_int_equal(pick_along(&set, (gso_pick_desc){ray, .layers = 2}).node.id, back.id);
    assert_int_equal(pick_along(&set, (gso_pick_desc){ray, .max_distance = 2}).node.id, 0);
    assert_int_equal(pick_along(&set, (gso_pick_desc){{{0, 0, -5}, {0, 0, 1}}}).node.id, 0);
    assert_ok(set.ctx, gso_node_set_hidden(set.ctx, front, true));
    assert_int_equal(pick_along(&set, (gso_pick_desc){ray}).node.id, back.id);
}

static void rays_and_projection_agree_with_the_lens(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_vec2 size = {200, 100};
    const gso_camera camera = {.eye = {0, 0, 4}, .fov = (float)PI / 2};
    gso_vec3 point;
    assert_ok(set.ctx,
              gso_camera_project(set.ctx, set.scene, &camera, size, (gso_vec3){4, 2, 0}, &point));
    assert_vec3(point, 150, 25, 4);
    gso_ray ray;
    assert_ok(set.ctx,
              gso_camera_ray(set.ctx, set.scene, &camera, size, (gso_vec2){150, 25}, &ray));
    assert_vec3(ray.origin, 0, 0, 4);
    assert_vec3(ray.direction, 4 / 6.0, 2 / 6.0, -4 / 6.0);

    const gso_node mount =
        stage_add(&set, (gso_node_desc){.position = {3, 0, 0},
                                        .rotation = gso_quat_facing((gso_vec3){-1, 0, 0})});
    const gso_camera mounted = {.node = mount, .orthographic_height = 2};
    assert_ok(set.ctx, gso_camera_ray(set.ctx, set.scene, &mounted, size, (gso_vec2){0, 0}, &ray));
    assert_vec3(ray.origin, 3, 1, 2);
    assert_vec3(ray.direction, -1, 0, 0);
    assert_refused(set.ctx,
                   gso_camera_ray(set.ctx, set.scene, &(gso_camera){.fov = 45}, size, size, &ray),
                   GSO_ERROR_INVALID_ARGUMENT, "radians");
}

static void a_framed_box_just_fits(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_bounds box = {{100, 0, -1}, {108, 1, 1}};
    const gso_camera camera = gso_camera_frame((gso_camera){0}, box, 0.5f);
    double widest = 0.0;
    for (int corner = 0; corner < 8; corner++) {
        const gso_vec3 position = {corner & 1 ? box.max.x : box.min.x,
                                   corner & 2 ? box.max.y : box.min.y,
                                   corner & 4 ? box.max.z : box.min.z};
        gso_vec3 point;
        assert_ok(set.ctx, gso_camera_project(set.ctx, set.scene, &camera, (gso_vec2){1, 2},
                                              position, &point));
        widest = fmax(widest, fmax(fabs(point.x - 0.5) * 2.0, fabs(point.y - 1.0)));
    }
    assert_near(widest, 0.95, 0.05);
}

static void matrices_split_into_what_made_them(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_node yawed = stage_add(
        &set, (gso_node_desc){.rotation = gso_quat_from_euler((float)PI / 2, (float)PI / 2, 0)});
    assert_vec3(
        info_of(&set, stage_add(&set, (gso_node_desc){.parent = yawed, .position = {0, 1, 0}}))
            .world_position,
        1, 0, 0);

    const gso_vec3 scales[] = {{2, 3, 4}, {2, -3, 4}, {0, 3, 4}, {0, 0, 4}};
    for (int i = 0; i < GSO_COUNT(scales); i++) {
        const gso_transform transform = {
            {1, 2, 3}, gso_quat_from_euler(0.3f, 2.9f, -1.0f), scales[i]};
        assert_ok(set.ctx, gso_node_set_transform(set.ctx, yawed, transform));
        const gso_mat4 matrix = info_of(&set, yawed).world;
        assert_ok(set.ctx,
                  gso_node_set_transform(set.ctx, yawed, gso_transform_from_matrix(matrix)));
        for (int element = 0; element < 16; element++) {
            assert_near(info_of(&set, yawed).world.m[element], matrix.m[element], 1e-5);
        }
    }
}

static void shapes_have_their_size_and_face_outward(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_node node = stage_add(&set, (gso_node_desc){0});
    /* Where a ray down through x = 1.5 meets each. */
    const double tops[] = {0.5,   0.5 * sqrt(1 - 0.75 * 0.75), 0,  0.5,
                           -0.25, 0.5 * sqrt(1 - 0.75 * 0.75), 0.5};
    for (gso_mesh_shape shape = GSO_MESH_BOX; shape <= GSO_MESH_TORUS; shape++) {
        const gso_mesh mesh =
            gso_mesh_create_shape(set.ctx, &(gso_mesh_shape_desc){shape, {4, 1, 2}});
        gso_mesh_info info;
        assert_ok(set.ctx, gso_mesh_get_info(set.ctx, mesh, &info));
        assert_vec3(info.bounds.max, 2, shape == GSO_MESH_PLANE ? 0 : 0.5, 1);
        assert_ok(set.ctx, gso_node_set_mesh(set.ctx, node, mesh));
        assert_near(pick_along(&set, (gso_pick_desc){{{1.5f, 9, 0.001f}, {0, -1, 0}}}).distance,
                    9 - tops[shape], 0.01);
    }
}

static void a_bad_mesh_is_refused_by_name(void **state)
{
    gso_context *ctx = test_context(state);
    gso_mesh_desc desc = quad_desc();
    desc.vertex_count = 3;
    assert_not_created(ctx, gso_mesh_create(ctx, &desc), GSO_ERROR_INVALID_ARGUMENT,
                       "mesh \"quad\": indices[5] is 3");
    desc = (gso_mesh_desc){.vertex_count = 1, .positions = &(gso_vec3){INFINITY, 0, 0}};
    assert_not_created(ctx, gso_mesh_create(ctx, &desc), GSO_ERROR_INVALID_ARGUMENT, "`positions`");
    assert_not_created(
        ctx, gso_mesh_create_shape(ctx, &(gso_mesh_shape_desc){GSO_MESH_CONE, .segments = 2}),
        GSO_ERROR_INVALID_ARGUMENT, "segments");
}

/* The quad goes from filling the view to filling its right half. */
static void a_mesh_update_that_runs_out_of_memory_changes_nothing(void **state)
{
    static const gso_vec3 positions[] = {{0, -1, 0}, {1, -1, 0}, {1, 1, 0}, {0, 1, 0}, {0, 0, 0}};
    gso_mesh_desc half = quad_desc();
    half = (gso_mesh_desc){.vertex_count = GSO_COUNT(positions),
                           .positions = positions,
                           .indices = half.indices,
                           .index_count = half.index_count};
    bool failed = true;
    for (int index = 0; failed; index++) {
        stage set;
        stage_open(&set, state);
        stage_add(&set, (gso_node_desc){.mesh = set.quad, .material = stage_unlit(&set, 1, 1, 1)});
        test_fail_allocation(state, index);
        const gso_result result = gso_mesh_update(set.ctx, set.quad, &half);
        failed = test_fail_allocation(state, -1);
        stage_draw(&set);
        assert_grey(stage_at(&set, 0.5, 0), 1, 0);
        assert_int_equal(stage_at(&set, -0.5, 0)[3], result == GSO_OK ? 0 : 255);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(children_follow_their_parents),
        GPU_TEST(destroying_a_node_takes_its_descendants),
        GPU_TEST(misuse_is_refused_and_changes_nothing),
        GPU_TEST(bounds_leave_out_hidden_nodes),
        GPU_TEST(a_chain_of_100000_nodes_is_updated),
        GPU_TEST(picking_finds_the_nearest_front_face),
        GPU_TEST(rays_and_projection_agree_with_the_lens),
        GPU_TEST(a_framed_box_just_fits),
        GPU_TEST(matrices_split_into_what_made_them),
        GPU_TEST(shapes_have_their_size_and_face_outward),
        GPU_TEST(a_bad_mesh_is_refused_by_name),
        GPU_TEST(a_mesh_update_that_runs_out_of_memory_changes_nothing),
    };
    return RUN_GPU_TESTS(tests);
}
