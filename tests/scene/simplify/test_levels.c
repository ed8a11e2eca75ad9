/* Generated levels of detail: their sizes, their errors and their refusals. */
#include "../fixtures.h"

#ifdef TEST_HAS_MESHOPT

enum {
    RINGS = 24,
    SEGMENTS = 48,
    CORNERS = 6 * RINGS * SEGMENTS
};

typedef struct levels {
    gso_lod lods[GSO_MAX_LODS];
    int count;
} levels;

static levels levels_of(gso_context *ctx, gso_mesh mesh)
{
    levels result;
    assert_ok(ctx, gso_mesh_get_lods(ctx, mesh, result.lods, &result.count));
    return result;
}

static gso_mesh_info info_of(gso_context *ctx, gso_mesh mesh)
{
    gso_mesh_info info;
    assert_ok(ctx, gso_mesh_get_info(ctx, mesh, &info));
    return info;
}

/* A ball of radius 1 as a game kit has it: no indices, flat faces, and with `islands` each face in
 * a place of its own in the texture. */
static gso_mesh kit_ball(stage *set, bool islands)
{
    static const int steps[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    static gso_vec3 positions[CORNERS];
    static gso_vec3 normals[CORNERS];
    static gso_vec2 uvs[CORNERS];
    for (int i = 0; i < CORNERS; i++) {
        const int face = i / 6;
        const int ring = face / SEGMENTS;
        const float around = 2 * GSO_PI * (float)(face % SEGMENTS + steps[i % 6][0]) / SEGMENTS;
        const float down = GSO_PI * (float)(ring + steps[i % 6][1]) / RINGS;
        positions[i] = (gso_vec3){sinf(down) * cosf(around), cosf(down), sinf(down) * sinf(around)};
        uvs[i] = (gso_vec2){islands ? (float)face / CORNERS : 0};
    }
    for (int i = 0; i < CORNERS; i++) {
        const gso_vec3 *face = &positions[i - i % 6];
        normals[i] = gso_vec3_normalize(gso_vec3_add(face[0], face[2]));
    }
    return stage_mesh(set, (gso_mesh_desc){.vertex_count = CORNERS,
                                           .positions = positions,
                                           .normals = normals,
                                           .uvs = {uvs}});
}

/* The farthest that rays find a mesh to be from the ball of radius 1. */
static float error_from_ball(stage *set, gso_mesh mesh)
{
    const gso_node node = stage_add(set, (gso_node_desc){.mesh = mesh});
    float worst = 0;
    uint64_t seed = 1;
    for (int i = 0; i < 200; i++) {
        const float yaw = 2 * GSO_PI * test_random_float(&seed);
        const gso_quat turn = gso_quat_from_euler(yaw, asinf(2 * test_random_float(&seed) - 1), 0);
        const gso_vec3 from = gso_quat_rotate(turn, (gso_vec3){0, 0, 2});
        gso_pick pick;
        assert_ok(set->ctx,
                  gso_scene_pick(set->ctx, set->scene,
                                 &(gso_pick_desc){{from, gso_vec3_scale(from, -1)}}, &pick));
        assert_int_equal(pick.node.id, node.id);
        worst = fmaxf(worst, fabsf(pick.distance - 1));
    }
    assert_ok(set->ctx, gso_node_destroy(set->ctx, node));
    return worst;
}

static void balls_of_every_make_stay_within_about_a_pixel(void **state)
{
    stage set;
    stage_open(&set, state);
    gso_context *ctx = set.ctx;
    const gso_mesh balls[] = {
        gso_mesh_create_shape(ctx, &(gso_mesh_shape_desc){GSO_MESH_SPHERE, {2, 2, 2}}),
        kit_ball(&set, false), kit_ball(&set, true)};
    for (int i = 0; i < GSO_COUNT(balls); i++) {
        assert_ok(ctx, gso_mesh_generate_lods(ctx, balls[i], NULL));
        const levels made = levels_of(ctx, balls[i]);
        assert_in_range(made.count, 3, GSO_MAX_LODS);
        const float own_error = error_from_ball(&set, balls[i]);
        int triangles = info_of(ctx, balls[i]).triangle_count;
        for (int level = 0; level < made.count; level++) {
            const gso_mesh_info info = info_of(ctx, made.lods[level].mesh);
            assert_in_range(info.triangle_count, 4, triangles * 0.55);
            assert_in_range(info.vertex_count, 4, (i == 0 ? 1.5 : 3) * info.triangle_count);
            triangles = info.triangle_count;
            const double pixels = (error_from_ball(&set, made.lods[level].mesh) - own_error) *
                                  made.lods[level].pixels / (2 * sqrt(3));
            assert_near(pixels, 0.8, 0.7);
        }
    }
}

/* Tetrahedra cannot lose an edge, so only merging them helps. */
static void a_heap_of_loose_parts_simplifies(void **state)
{
    static const int faces[12] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
    static gso_vec3 positions[12 * 1000];
    stage set;
    stage_open(&set, state);
    for (int i = 0; i < GSO_COUNT(positions); i++) {
        const int cell[] = {i / 12 % 10, i / 120 % 10, i / 1200};
        const int corner = faces[i % 12];
        positions[i] =
            (gso_vec3){(float)(cell[0] + (corner == 1)), (float)(cell[1] + (corner == 2)),
                       (float)(cell[2] + (corner == 3))};
    }
    const gso_mesh heap = stage_mesh(
        &set, (gso_mesh_desc){.vertex_count = GSO_COUNT(positions), .positions = positions});
    assert_ok(set.ctx, gso_mesh_generate_lods(set.ctx, heap, NULL));
    const levels made = levels_of(set.ctx, heap);
    assert_true(made.count > 0);
    assert_in_range(info_of(set.ctx, made.lods[0].mesh).triangle_count, 1, 2200);
}

static void the_desc_sets_the_levels(void **state)
{
    stage set;
    stage_open(&set, state);
    gso_context *ctx = set.ctx;
    const gso_mesh torus = stage_shape(&set, GSO_MESH_TORUS);
    gso_simplify_desc desc = {.ratio = 0.25f, .max_levels = 2};
    assert_ok(ctx, gso_mesh_generate_lods(ctx, torus, &desc));
    const levels plain = levels_of(ctx, torus);
    assert_int_equal(plain.count, 2);
    assert_near(info_of(ctx, plain.lods[1].mesh).triangle_count,
                info_of(ctx, torus).triangle_count / 16.0, 4);
    desc.pixel_error = 3;
    desc.vanish_pixels = 2;
    assert_ok(ctx, gso_mesh_generate_lods(ctx, torus, &desc));
    const levels coarse = levels_of(ctx, torus);
    assert_int_equal(coarse.count, 3);
    assert_near(coarse.lods[0].pixels, 3 * plain.lods[0].pixels, 1e-3);
    assert_true(!coarse.lods[2].mesh.id && coarse.lods[2].pixels == 2);
    assert_ok(ctx, gso_mesh_generate_lods(ctx, torus,
                                          &(gso_simplify_desc){.ratio = 0.9f, .vanish_pixels = 1}));
    assert_int_equal(levels_of(ctx, torus).count, GSO_MAX_LODS);
}

static void a_tree_of_nodes_gets_levels_where_it_has_none(void **state)
{
    static const gso_vec3 zeroes[300];
    stage set;
    stage_open(&set, state);
    gso_context *ctx = set.ctx;
    const gso_mesh meshes[] = {
        stage_shape(&set, GSO_MESH_CAPSULE),
        stage_shape(&set, GSO_MESH_SPHERE),
        stage_shape(&set, GSO_MESH_BOX),
        stage_mesh(&set, (gso_mesh_desc){0}),
        stage_mesh(&set, (gso_mesh_desc){GSO_PRIMITIVE_LINES, 300, zeroes}),
        stage_mesh(&set, (gso_mesh_desc){GSO_PRIMITIVE_TRIANGLE_STRIP, 300, zeroes})};
    assert_ok(ctx, gso_mesh_set_lods(ctx, meshes[1], &(gso_lod){.pixels = 9}, 1));
    const gso_mesh outsider = stage_shape(&set, GSO_MESH_TORUS);
    stage_add(&set, (gso_node_desc){.mesh = outsider});
    const gso_node root = stage_add(&set, (gso_node_desc){0});
    gso_node parent = root;
    for (int i = 0; i < 2 * GSO_COUNT(meshes); i++) {
        parent = stage_add(&set, (gso_node_desc){parent, .mesh = meshes[i % GSO_COUNT(meshes)]});
    }
    assert_ok(ctx, gso_node_generate_lods(ctx, root, NULL));
    assert_true(levels_of(ctx, meshes[0]).count >= 3);
    for (int i = 1; i < GSO_COUNT(meshes); i++) {
        assert_int_equal(levels_of(ctx, meshes[i]).count, i == 1);
    }
    assert_int_equal(levels_of(ctx, outsider).count, 0);
}

static void an_unindexed_skinned_model_gets_levels(void **state)
{
    const test_path path = test_corpus_path("gltf/models/Fox/Fox.gltf");
    gso_context *ctx = test_context(state);
    const gso_model fox = gso_model_load(ctx, path.text);
    const gso_node root = gso_model_instantiate(ctx, fox, gso_scene_create(ctx, NULL), NULL);
    assert_ok(ctx, gso_model_generate_lods(ctx, fox, NULL));
    gso_node_info body;
    assert_ok(ctx, gso_node_get_info(ctx, gso_node_find(ctx, root, "fox"), &body));
    const levels made = levels_of(ctx, body.mesh);
    assert_true(made.count >= 2);
    assert_in_range(info_of(ctx, made.lods[0].mesh).triangle_count, 200, 576 * 0.55);
    assert_in_range(info_of(ctx, made.lods[0].mesh).joint_count, 20, 24);
}

static void running_out_of_memory_leaves_the_old_levels(void **state)
{
    stage set;
    stage_open(&set, state);
    gso_context *ctx = set.ctx;
    const gso_mesh ball =
        gso_mesh_create_shape(ctx, &(gso_mesh_shape_desc){GSO_MESH_SPHERE, .segments = 16});
    assert_ok(ctx, gso_mesh_set_lods(ctx, ball, &(gso_lod){.pixels = 9}, 1));
    for (int failing = 0;; failing++) {
        test_fail_allocation(state, failing);
        const gso_result result = gso_mesh_generate_lods(ctx, ball, NULL);
        test_fail_allocation(state, -1);
        if (result == GSO_OK) {
            break;
        }
        assert_int_equal(result, GSO_ERROR_OUT_OF_MEMORY);
        assert_near(levels_of(ctx, ball).lods[0].pixels, 9, 0);
    }
    assert_created(ctx, levels_of(ctx, ball).lods[0].mesh);
}

#else

static void a_build_without_meshoptimizer_says_so(void **state)
{
    stage set;
    stage_open(&set, state);
    assert_refused(set.ctx, gso_mesh_generate_lods(set.ctx, set.quad, NULL), GSO_ERROR_UNSUPPORTED,
                   "libmeshoptimizer-dev");
    assert_refused(set.ctx,
                   gso_node_generate_lods(set.ctx, stage_add(&set, (gso_node_desc){0}), NULL),
                   GSO_ERROR_UNSUPPORTED, "libmeshoptimizer-dev");
}

#endif

static void bad_requests_are_refused(void **state)
{
    stage set;
    stage_open(&set, state);
    gso_context *ctx = set.ctx;
    const struct {
        gso_simplify_desc desc;
        const char *text;
    } cases[] = {{{.pixel_error = -1}, "pixel_error (-1)"},
                 {{.ratio = 1}, "ratio (1)"},
                 {{.ratio = NAN}, "ratio"},
                 {{.max_levels = 8}, "max_levels (8)"},
                 {{.vanish_pixels = INFINITY}, "vanish_pixels"},
                 {{.reserved = {1}}, "desc"}};
    for (int i = 0; i < GSO_COUNT(cases); i++) {
        assert_refused(ctx, gso_mesh_generate_lods(ctx, set.quad, &cases[i].desc),
                       GSO_ERROR_INVALID_ARGUMENT, cases[i].text);
    }
    assert_refused(ctx, gso_node_generate_lods(ctx, (gso_node){0}, NULL),
                   GSO_ERROR_INVALID_ARGUMENT, "null");
    assert_refused(ctx, gso_model_generate_lods(ctx, (gso_model){0}, NULL),
                   GSO_ERROR_INVALID_ARGUMENT, "null");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
#ifdef TEST_HAS_MESHOPT
        GPU_TEST(balls_of_every_make_stay_within_about_a_pixel),
        GPU_TEST(a_heap_of_loose_parts_simplifies),
        GPU_TEST(the_desc_sets_the_levels),
        GPU_TEST(a_tree_of_nodes_gets_levels_where_it_has_none),
        GPU_TEST(an_unindexed_skinned_model_gets_levels),
        GPU_TEST(running_out_of_memory_leaves_the_old_levels),
#else
        GPU_TEST(a_build_without_meshoptimizer_says_so),
#endif
        GPU_TEST(bad_requests_are_refused),
    };
    return RUN_GPU_TESTS(tests);
}
