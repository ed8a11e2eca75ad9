/* Depth, ids, normals and motion, and picking by them. */
#include "fixtures.h"

enum {
    MIDDLE = STAGE_SIZE / 2,
    PIXELS_IN_UNIT = STAGE_SIZE / 2
};

typedef struct bench {
    stage set;
    gso_data_outputs outputs;
    float depth[STAGE_SIZE][STAGE_SIZE];
    uint32_t ids[STAGE_SIZE][STAGE_SIZE];
    gso_vec4 normals[STAGE_SIZE][STAGE_SIZE];
    gso_vec2 motion[STAGE_SIZE][STAGE_SIZE];
} bench;

static const gso_vec3 half = {0.5f, 0.5f, 0.5f};

static gso_texture texture_of(gso_context *ctx, gso_format format, int size)
{
    return gso_texture_create(ctx,
                              &(gso_texture_desc){.format = format, .width = size, .height = size});
}

/* Without a target, until a test gives it the one that this returns. */
static gso_target open_bench(bench *data, void **state)
{
    gso_context *ctx = test_context(state);
    if (!gso_context_capabilities(ctx)->float_targets) {
        skip();
    }
    stage_open(&data->set, state);
    data->outputs = (gso_data_outputs){texture_of(ctx, GSO_FORMAT_R32F, STAGE_SIZE),
                                       texture_of(ctx, GSO_FORMAT_R32UI, STAGE_SIZE),
                                       texture_of(ctx, GSO_FORMAT_RGBA32F, STAGE_SIZE),
                                       texture_of(ctx, GSO_FORMAT_RG32F, STAGE_SIZE)};
    const gso_target target = data->set.render.target;
    data->set.render.target = (gso_target){0};
    data->set.render.data_outputs = &data->outputs;
    data->set.render.history = gso_history_create(ctx, NULL);
    return target;
}

static void draw(bench *data)
{
    gso_context *ctx = data->set.ctx;
    const gso_data_outputs *from = &data->outputs;
    assert_ok(ctx, gso_scene_render(ctx, data->set.scene, &data->set.render));
    assert_ok(ctx, gso_texture_read(ctx, from->depth, data->depth, sizeof data->depth));
    assert_ok(ctx, gso_texture_read(ctx, from->ids, data->ids, sizeof data->ids));
    assert_ok(ctx, gso_texture_read(ctx, from->normals, data->normals, sizeof data->normals));
    assert_ok(ctx, gso_texture_read(ctx, from->motion, data->motion, sizeof data->motion));
}

static uint32_t add(bench *data, gso_node_desc desc)
{
    desc.mesh = data->set.quad;
    return gso_node_data_id(data->set.ctx, stage_add(&data->set, desc));
}

#define AT(array, x, y) (array)[(int)((1.0 - (y)) * MIDDLE)][(int)((1.0 + (x)) * MIDDLE)]

/* A plane through the origin, raised by `tilt` about X, seen from z = 5 with a slope of 0.5. */
static double depth_of_plane(double y, double tilt)
{
    return 5 / (1 + 0.5 * y * tan(tilt));
}

/* GL may round a corner to a sixteenth of a pixel, which moves it by half of that. */
static void assert_shows_plane(const bench *data, uint32_t id, double tilt)
{
    for (int row = 0; row < STAGE_SIZE; row++) {
        for (int column = 0; column < STAGE_SIZE; column++) {
            const double depth = depth_of_plane(stage_y(row), tilt);
            const double slack =
                depth_of_plane(stage_y(row) - 1.0 / (32 * PIXELS_IN_UNIT), tilt) - depth;
            const double x = 0.5 * stage_x(column) * depth;
            const double y = 0.5 * stage_y(row) * depth / cos(tilt);
            const bool inside = fabs(x) < 1.3 && fabs(y - 0.2) < 1.3;
            assert_int_equal(data->ids[row][column], inside ? id : 0);
            assert_near(data->depth[row][column], inside ? depth : 0, inside ? slack : 0);
            assert_vec3(data->normals[row][column], 0, inside * -sin(tilt), inside * cos(tilt));
            assert_near(data->normals[row][column].w, inside, 0);
            assert_near(gso_vec2_length(data->motion[row][column]), 0, 1e-4);
        }
    }
}

static void they_are_those_of_each_pixels_centre_whatever_the_picture_is(void **state)
{
    const float tilt = 0.5f;
    bench data;
    const gso_target target = open_bench(&data, state);
    gso_render_desc *render = &data.set.render;
    render->camera = (gso_camera){.eye = {0, 0, 5}, .fov = 2 * atanf(0.5f)};
    const uint32_t id = add(&data, (gso_node_desc){
                                       .material = stage_unlit(&data.set, 1, 0, 0),
                                       .position = {0, 0.2f * cosf(tilt), 0.2f * sinf(tilt)},
                                       .rotation = gso_quat_from_axis((gso_vec3){1}, tilt),
                                       .scale = {1.3f, 1.3f, 1.3f},
                                   });
    draw(&data);
    assert_shows_plane(&data, id, tilt);

    static const struct {
        int samples;
        float scale;
        gso_antialiasing antialiasing;
    } ways[] = {
        {1}, {4}, {1, 0.5f}, {1, 1, {.temporal = true}}, {4, 1, {.accumulated_samples = 3}}};
    render->target = target;
    for (int i = 0; i < GSO_COUNT(ways); i++) {
        render->samples = ways[i].samples;
        render->render_scale = ways[i].scale;
        render->antialiasing = &ways[i].antialiasing;
        assert_pixel(stage_draw(&data.set), 255, 0, 0, 255, 0);
        draw(&data);
        assert_shows_plane(&data, id, tilt);
    }
}

static void ids_follow_nodes_through_a_changing_batch(void **state)
{
    bench data;
    open_bench(&data, state);
    gso_context *ctx = data.set.ctx;
    static gso_node nodes[STAGE_SIZE][STAGE_SIZE];
    const float reach = 0.9f / STAGE_SIZE;
    for (int round = 0; round < 3; round++) {
        for (int i = 0; i < STAGE_SIZE * STAGE_SIZE; i++) {
            gso_node *node = &nodes[i / STAGE_SIZE][i % STAGE_SIZE];
            const gso_vec3 place = {(float)stage_x(i % STAGE_SIZE), (float)stage_y(i / STAGE_SIZE)};
            if (round == 1 && i % 3 == 0) {
                assert_ok(ctx, gso_node_destroy(ctx, *node));
                *node = (gso_node){0};
            } else if (round == 0 || !node->id) {
                *node = stage_add(&data.set, (gso_node_desc){.mesh = data.set.quad,
                                                             .position = place,
                                                             .scale = {reach, reach, reach}});
            }
        }
        draw(&data);
        for (int i = 0; i < STAGE_SIZE * STAGE_SIZE; i++) {
            const uint32_t id = data.ids[i / STAGE_SIZE][i % STAGE_SIZE];
            assert_int_equal(gso_scene_find_data_id(ctx, data.set.scene, id).id,
                             nodes[i / STAGE_SIZE][i % STAGE_SIZE].id);
        }
    }
    assert_int_equal(gso_scene_find_data_id(ctx, data.set.scene, UINT32_MAX).id, 0);
}

static void masks_and_sides_are_respected(void **state)
{
    static const uint8_t clear_then_solid[] = {255, 255, 255, 0, 255, 255, 255, 255};
    bench data;
    open_bench(&data, state);
    const gso_quat away = gso_quat_from_axis((gso_vec3){0, 1, 0}, (float)PI);
    const gso_material masked = stage_material(
        &data.set,
        (gso_material_desc){.transparency = GSO_TRANSPARENCY_MASK,
                            .base_color_map = stage_map(&data.set, clear_then_solid, 2)});
    const gso_material sheet = stage_material(&data.set, (gso_material_desc){.double_sided = true});
    const uint32_t back = add(&data, (gso_node_desc){.material = sheet, .rotation = away});
    const uint32_t fence = add(&data, (gso_node_desc){.material = masked, .position.z = 1});
    add(&data, (gso_node_desc){.position.z = 2, .rotation = away});
    add(&data, (gso_node_desc){.position.z = 3, .shadow_only = true});
    draw(&data);
    assert_int_equal(AT(data.ids, -0.5, 0), back);
    assert_near(AT(data.depth, -0.5, 0), 5, 1e-5);
    assert_vec3(AT(data.normals, -0.5, 0), 0, 0, 1);
    assert_int_equal(AT(data.ids, 0.5, 0), fence);
    assert_near(AT(data.depth, 0.5, 0), 4, 1e-5);
}

static void what_is_see_through_counts_whole_or_not_at_all(void **state)
{
    static const struct {
        gso_material_desc desc;
        float alpha;
        float cutoff;
        bool counts;
    } cases[] = {
        {{.transparency = GSO_TRANSPARENCY_BLEND}, 0.6f, 0.5f, true},
        {{.transparency = GSO_TRANSPARENCY_BLEND}, 0.4f, 0.5f, false},
        {{.transparency = GSO_TRANSPARENCY_BLEND}, 0.4f, 0.1f, true},
        {{.transparency = GSO_TRANSPARENCY_DITHER}, 0.6f, 0.5f, true},
        {{.transparency = GSO_TRANSPARENCY_DITHER}, 0.4f, 0.5f, false},
        {{.transparency = GSO_TRANSPARENCY_ADD}, 1, 0.5f, false},
        {{.transmission = 1}, 1, 0.5f, true},
    };
    bench data;
    open_bench(&data, state);
    gso_context *ctx = data.set.ctx;
    const gso_node veil =
        stage_add(&data.set, (gso_node_desc){.mesh = data.set.quad, .position.z = 1});
    const gso_material later = stage_material(&data.set, (gso_material_desc){0});
    const uint32_t wall = add(&data, (gso_node_desc){.material = later});
    for (int i = 0; i < GSO_COUNT(cases); i++) {
        assert_ok(ctx, gso_node_set_material(ctx, veil, stage_material(&data.set, cases[i].desc)));
        assert_ok(ctx, gso_node_set_tint(ctx, veil, (gso_color){1, 1, 1, cases[i].alpha}));
        data.outputs.alpha_cutoff = (gso_optional_float){cases[i].cutoff, true};
        draw(&data);
        for (int column = 0; column < STAGE_SIZE; column++) {
            assert_int_equal(data.ids[3][column],
                             cases[i].counts ? gso_node_data_id(ctx, veil) : wall);
            assert_near(data.depth[3][column], cases[i].counts ? 4 : 5, 1e-5);
        }
    }
}

static void what_ignores_depth_is_on_top_and_a_line_is_its_nodes(void **state)
{
    static const gso_vec3 ends[] = {{-1, 0.75f, 2}, {1, 0.75f, 2}};
    bench data;
    open_bench(&data, state);
    gso_context *ctx = data.set.ctx;
    const gso_material over = stage_material(&data.set, (gso_material_desc){.no_depth_test = true});
    const uint32_t handle = add(&data, (gso_node_desc){.material = over, .scale = half});
    add(&data, (gso_node_desc){.material = stage_matte(&data.set), .position.z = 1});
    const gso_node line = stage_add(&data.set, (gso_node_desc){0});
    assert_ok(ctx, gso_node_set_polyline(ctx, line, &(gso_polyline_desc){ends, 2, .width = 0.25f}));
    draw(&data);
    assert_int_equal(AT(data.ids, 0, 0), handle);
    assert_int_equal(AT(data.ids, 0, 0.75), gso_node_data_id(ctx, line));
}

/* It is eight pixels wide, with its edges between rows. */
static void a_blended_line_is_in_its_place_whatever_the_picture_is(void **state)
{
    static const gso_vec3 ends[] = {{-2, 0.5f, 0}, {2, 0.5f, 0}};
    bench data;
    const gso_target target = open_bench(&data, state);
    gso_context *ctx = data.set.ctx;
    const gso_node line = stage_add(&data.set, (gso_node_desc){0});
    const gso_polyline_desc desc = {ends, 2, .width = 0.5f, .transparency = GSO_TRANSPARENCY_BLEND};
    assert_ok(ctx, gso_node_set_polyline(ctx, line, &desc));
    for (int scale = 0; scale <= 2; scale++) {
        data.set.render.target.id = scale ? target.id : 0;
        data.set.render.render_scale = (float)scale;
        draw(&data);
        for (int row = 0; row < STAGE_SIZE; row++) {
            const bool is_inside = fabs(stage_y(row) - 0.5) < 0.25;
            assert_int_equal(data.ids[row][MIDDLE], is_inside ? gso_node_data_id(ctx, line) : 0);
        }
    }
}

static void levels_of_detail_and_copies_are_their_nodes(void **state)
{
    static const gso_vec4 places[] = {{-0.5f, 0.5f, 0, 0.25f}, {0.5f, 0.5f, 1, 0.25f}};
    bench data;
    open_bench(&data, state);
    stage *set = &data.set;
    gso_context *ctx = set->ctx;
    const gso_mesh box = stage_shape(set, GSO_MESH_BOX);
    assert_ok(ctx, gso_mesh_set_lods(ctx, box, &(gso_lod){set->quad, .pixels = 1000}, 1));
    const gso_node far =
        stage_add(set, (gso_node_desc){.mesh = box, .position.y = -1, .scale = half});
    const gso_node copied = stage_add(set, (gso_node_desc){.mesh = set->quad});
    const gso_buffer buffer = gso_buffer_create(
        ctx, &(gso_buffer_desc){.usage = GSO_BUFFER_VERTEX, .size = sizeof places, .data = places});
    assert_ok(ctx, gso_node_set_instances(
                       ctx, copied, &(gso_instances_desc){2, {{-1, -1, -1}, {1, 1, 1}}, {buffer}}));
    draw(&data);
    assert_int_equal(AT(data.ids, 0.4, -0.6), gso_node_data_id(ctx, far));
    assert_near(AT(data.depth, 0, -0.9), 5, 1e-5);
    assert_int_equal(AT(data.ids, -0.5, 0.5), gso_node_data_id(ctx, copied));
    assert_int_equal(AT(data.ids, 0.5, 0.5), gso_node_data_id(ctx, copied));
    assert_near(AT(data.depth, 0.5, 0.5), 4, 1e-5);
}

/* Its two lower corners lie just above the centres of a row, and snap to them. */
static void a_sliver_has_a_depth_within_the_scene(void **state)
{
    const float row = (float)stage_y(MIDDLE);
    const float snap = 1.0f / (256 * PIXELS_IN_UNIT);
    for (int side = -1; side <= 1; side += 2) {
        const float low = row + 0.45f * snap * (float)side;
        const gso_vec3 corners[] = {
            {-1, low, 0}, {1, low, 0}, {0, low + 0.1f * snap * (float)side, 1}};
        bench data;
        open_bench(&data, state);
        stage_add(
            &data.set,
            (gso_node_desc){
                .mesh =
                    stage_mesh(&data.set, (gso_mesh_desc){.vertex_count = 3, .positions = corners}),
                .material = stage_material(&data.set, (gso_material_desc){.double_sided = true})});
        data.set.render.camera.near_plane = 0.1f;
        data.set.render.camera.far_plane = 100;
        draw(&data);
        const float depth = data.depth[MIDDLE][MIDDLE];
        assert_near(depth, data.ids[MIDDLE][MIDDLE] ? 4.5 : 0, 0.6);
    }
}

static void assert_motion(gso_vec2 motion, double right, double up)
{
    assert_near(motion.x, -right * PIXELS_IN_UNIT, 1e-3);
    assert_near(motion.y, up * PIXELS_IN_UNIT, 1e-3);
}

static void motion_follows_the_camera_nodes_joints_and_vertex_functions(void **state)
{
    bench data;
    const gso_target target = open_bench(&data, state);
    stage *set = &data.set;
    gso_context *ctx = set->ctx;
    const gso_vec3 small = {0.25f, 0.25f, 0.25f};
    const gso_material rising = stage_material(
        set, (gso_material_desc){.vertex = {"void gso_vertex(inout gso_vertex_data vertex) {"
                                            "vertex.position.yz += vertex.time; }"},
                                 .bounds_margin = 2});
    const gso_node moving = stage_add(
        set, (gso_node_desc){.mesh = set->quad, .position = {-0.5f, 0.5f}, .scale = small});
    const gso_node joint =
        stage_add(set, (gso_node_desc){.position = {0.5f, 0.5f}, .scale = small});
    const gso_node skinned = stage_add_skinned(
        set, (gso_node_desc){.mesh = stage_mesh(set, skinned_quad_desc())}, joint);
    add(&data, (gso_node_desc){.material = rising, .position = {-0.5f, -0.5f}, .scale = small});
    add(&data, (gso_node_desc){.position = {0.5f, -0.5f}, .scale = small});
    set->render.target = target;
    set->render.antialiasing = &(gso_antialiasing){.temporal = true};
    draw(&data);
    assert_motion(AT(data.motion, -0.5, 0.5), 0, 0);

    set->render.camera.eye.x = set->render.camera.look_at.x = 0.03f;
    assert_ok(ctx, gso_node_set_position(ctx, moving, (gso_vec3){-0.4f, 0.5f}));
    assert_ok(ctx, gso_node_set_position(ctx, joint, (gso_vec3){0.5f, 0.45f, 1}));
    assert_ok(ctx, gso_scene_advance(ctx, set->scene, 0.5));
    draw(&data);
    assert_motion(AT(data.motion, -0.5, 0.5), 0.1 - 0.03, 0);
    assert_motion(AT(data.motion, 0.5, 0.5), -0.03, -0.05);
    assert_motion(AT(data.motion, -0.5, -0.4), -0.03, 0.125);
    assert_motion(AT(data.motion, 0.5, -0.5), -0.03, 0);
    assert_motion(AT(data.motion, 0, 0), 0, 0);
    assert_int_equal(AT(data.ids, -0.5, 0.5), gso_node_data_id(ctx, moving));
    assert_int_equal(AT(data.ids, 0.5, 0.5), gso_node_data_id(ctx, skinned));
    assert_near(AT(data.depth, 0.5, 0.5), 4, 1e-5);
    assert_near(AT(data.depth, -0.5, -0.4), 5 - 0.125, 1e-5);

    draw(&data);
    assert_motion(AT(data.motion, -0.5, 0.5), 0, 0);
    assert_motion(AT(data.motion, 0.5, 0.5), 0, 0);
    assert_ok(ctx, gso_node_set_position(ctx, moving, (gso_vec3){-0.5f, 0.5f}));
    assert_ok(ctx, gso_history_reset(ctx, set->render.history));
    draw(&data);
    assert_motion(AT(data.motion, -0.5, 0.5), 0, 0);
}

static void an_area_leaves_the_rest_and_a_crop_is_part_of_the_whole(void **state)
{
    bench data;
    open_bench(&data, state);
    gso_render_desc *render = &data.set.render;
    stage_add(&data.set, (gso_node_desc){.mesh = stage_shape(&data.set, GSO_MESH_SPHERE),
                                         .position = {1000, 0, 0}});
    render->camera = (gso_camera){0};
    draw(&data);
    const bench whole = data;
    assert_true(whole.depth[MIDDLE][MIDDLE] > 0);

    const gso_camera framing = {0};
    render->area = (gso_rect){12, 4, 16, 10};
    render->camera = (gso_camera){.eye = {0, 0, 1}};
    draw(&data);
    assert_int_equal(data.ids[13][MIDDLE], 0);
    assert_int_equal(data.ids[14][MIDDLE], whole.ids[MIDDLE][MIDDLE]);
    assert_ok(data.set.ctx, gso_camera_crop(data.set.ctx, data.set.scene, &framing,
                                            (gso_vec2){STAGE_SIZE, STAGE_SIZE}, (gso_vec2){12, 4},
                                            (gso_vec2){16, 10}, &render->camera));
    draw(&data);
    for (int i = 0; i < STAGE_SIZE * STAGE_SIZE; i++) {
        assert_near(data.depth[i / STAGE_SIZE][i % STAGE_SIZE],
                    whole.depth[i / STAGE_SIZE][i % STAGE_SIZE], 1e-3);
    }
}

static void picking_a_pixel_sees_through_a_mask(void **state)
{
    static const uint8_t clear_then_solid[] = {255, 255, 255, 0, 255, 255, 255, 255};
    bench data;
    open_bench(&data, state);
    stage *set = &data.set;
    const gso_material masked = stage_material(
        set, (gso_material_desc){.transparency = GSO_TRANSPARENCY_MASK,
                                 .base_color_map = stage_map(set, clear_then_solid, 2)});
    const gso_node wall = stage_add(set, (gso_node_desc){.mesh = set->quad});
    const gso_node fence =
        stage_add(set, (gso_node_desc){.mesh = set->quad, .material = masked, .position.z = 1});
    const gso_camera camera = {.eye = {0, 0, 5}, .fov = 2 * atanf(0.5f)};
    const gso_vec2 size = {2000, 1000};
    gso_pick pick;
    assert_ok(set->ctx, gso_scene_pick_pixel(set->ctx, set->scene, &camera, size,
                                             (gso_vec2){900, 400}, &pick));
    assert_int_equal(pick.node.id, wall.id);
    assert_vec3(pick.position, -0.5, 0.5, 0);
    assert_vec3(pick.normal, 0, 0, 1);
    assert_near(pick.distance, sqrt(25.5), 1e-4);
    assert_ok(set->ctx, gso_scene_pick_pixel(set->ctx, set->scene, &camera, size,
                                             (gso_vec2){1100, 400}, &pick));
    assert_int_equal(pick.node.id, fence.id);
    assert_vec3(pick.position, 0.4, 0.4, 1);
    assert_ok(set->ctx,
              gso_scene_pick_pixel(set->ctx, set->scene, &camera, size, (gso_vec2){0, 0}, &pick));
    assert_int_equal(pick.node.id, 0);
}

static void a_prepared_scene_compiles_nothing_for_them(void **state)
{
    bench data;
    open_bench(&data, state);
    stage *set = &data.set;
    const gso_node node = stage_add(set, (gso_node_desc){.mesh = set->quad});
    assert_ok(set->ctx, gso_scene_prepare(set->ctx, set->scene, &set->render, NULL));
    for (int frame = 0; frame < 2; frame++) {
        assert_ok(set->ctx, gso_node_set_position(set->ctx, node, (gso_vec3){0.1f * (float)frame}));
        const gso_stats cost = stage_cost(set);
        assert_int_equal(cost.programs_compiled + cost.programs_from_cache, 0);
    }
}

static void wrong_textures_are_refused_by_name(void **state)
{
    stage set;
    stage_open(&set, state);
    gso_context *ctx = set.ctx;
    const gso_texture ids = texture_of(ctx, GSO_FORMAT_R32UI, STAGE_SIZE);
    const struct {
        gso_data_outputs outputs;
        const char *message;
    } cases[] = {
        {{.depth = ids}, "data_outputs.depth needs a 2D texture of R32F"},
        {{.ids = texture_of(ctx, GSO_FORMAT_R32UI, 8)}, "are 8x8, and its target 32x32"},
        {{.motion = ids}, "needs the render's `history`"},
        {{.ids = ids, .alpha_cutoff = GSO_GIVEN(2)}, "alpha_cutoff"},
    };
    for (int i = 0; i < GSO_COUNT(cases); i++) {
        set.render.data_outputs = &cases[i].outputs;
        assert_refused(ctx, gso_scene_render(ctx, set.scene, &set.render),
                       GSO_ERROR_INVALID_ARGUMENT, cases[i].message);
    }
    set.render.data_outputs = &(gso_data_outputs){.ids = ids};
    assert_empty(stage_draw(&set));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(they_are_those_of_each_pixels_centre_whatever_the_picture_is),
        GPU_TEST(ids_follow_nodes_through_a_changing_batch),
        GPU_TEST(masks_and_sides_are_respected),
        GPU_TEST(what_is_see_through_counts_whole_or_not_at_all),
        GPU_TEST(what_ignores_depth_is_on_top_and_a_line_is_its_nodes),
        GPU_TEST(a_blended_line_is_in_its_place_whatever_the_picture_is),
        GPU_TEST(levels_of_detail_and_copies_are_their_nodes),
        GPU_TEST(a_sliver_has_a_depth_within_the_scene),
        GPU_TEST(motion_follows_the_camera_nodes_joints_and_vertex_functions),
        GPU_TEST(an_area_leaves_the_rest_and_a_crop_is_part_of_the_whole),
        GPU_TEST(picking_a_pixel_sees_through_a_mask),
        GPU_TEST(a_prepared_scene_compiles_nothing_for_them),
        GPU_TEST(wrong_textures_are_refused_by_name),
    };
    return RUN_GPU_TESTS(tests);
}
