/* A material's vertex function, a node's data, billboards and copies from buffers. */
#include "fixtures.h"

#define VERTEX(body)                                                                               \
    {                                                                                              \
        "void gso_vertex(inout gso_vertex_data vertex) {" body "}"                                 \
    }
#define SURFACE(body)                                                                              \
    {                                                                                              \
        "void gso_surface(inout gso_surface_data surface) {" body "}"                              \
    }

static const gso_vec3 quarter = {0.25f, 0.25f, 0.25f};

static gso_material unlit_with(stage *set, gso_material_desc desc)
{
    desc.shading = GSO_SHADING_UNLIT;
    return stage_material(set, desc);
}

/* The white pixels are exactly those of this rectangle. */
static void assert_covers(const stage *set, double left, double bottom, double right, double top)
{
    for (int row = 0; row < STAGE_SIZE; row++) {
        for (int column = 0; column < STAGE_SIZE; column++) {
            const bool inside = stage_x(column) > left && stage_x(column) < right &&
                                stage_y(row) > bottom && stage_y(row) < top;
            assert_int_equal(set->pixels[row][column][3], inside ? 255 : 0);
        }
    }
}

static void it_moves_vertices_in_the_meshs_space(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_material raised =
        unlit_with(&set, (gso_material_desc){.vertex = VERTEX("vertex.position.y += 2.0;"
                                                              "vertex.world_offset.x = 0.5;"),
                                             .bounds_margin = 4});
    /* A quarter turn takes the mesh's +Y to the world's -X. */
    stage_add(&set, (gso_node_desc){.mesh = set.quad,
                                    .material = raised,
                                    .position = {0.25f, 0.5f, 0},
                                    .rotation = gso_quat_from_euler(0, 0, (float)PI / 2),
                                    .scale = quarter});
    stage_draw(&set);
    assert_covers(&set, 0, 0.25, 0.5, 0.75);
}

static void the_margin_keeps_it_from_being_culled(void **state)
{
    stage set;
    stage_open(&set, state);
    gso_material_desc desc = {.shading = GSO_SHADING_UNLIT,
                              .vertex = VERTEX("vertex.position.y += 20.0;")};
    const gso_material raised = stage_material(&set, desc);
    const gso_node node = stage_add(
        &set,
        (gso_node_desc){.mesh = set.quad, .material = raised, .position.y = -5, .scale = quarter});
    assert_empty(stage_draw(&set));
    desc.bounds_margin = 20;
    assert_ok(set.ctx, gso_material_update(set.ctx, raised, &desc));
    stage_draw(&set);
    assert_covers(&set, -0.25, -0.25, 0.25, 0.25);
    gso_bounds bounds;
    gso_node_get_bounds(set.ctx, node, &bounds);
    assert_vec3(bounds.max, 5.25, 0.25, 5);
}

/* The joint turns the quad, and the function then moves it along the node's Y, not the joint's. */
static void it_comes_after_skinning(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_material raised =
        unlit_with(&set, (gso_material_desc){.vertex = VERTEX("vertex.position.y += 2.5;"),
                                             .bounds_margin = 3});
    const gso_node joint = stage_add(&set, (gso_node_desc){0});
    stage_add_skinned(&set,
                      (gso_node_desc){.mesh = stage_mesh(&set, skinned_quad_desc()),
                                      .material = raised,
                                      .scale = {2, 2, 2}},
                      joint);
    gso_node_set_transform(
        set.ctx, joint,
        (gso_transform){{0.5f, -5, 0}, gso_quat_from_euler(0, 0, (float)PI / 2), {0.5f, 0.25f, 1}});
    stage_draw(&set);
    assert_covers(&set, 0.25, -0.5, 0.75, 0.5);
}

/* The sun shines along (1, 0, -1), so a caster at z = 0.5 shades the wall 0.5 to its right. */
static void shadows_follow_it_and_the_clock(void **state)
{
    stage set;
    stage_open(&set, state);
    stage_add(&set, (gso_node_desc){.mesh = set.quad, .material = stage_matte(&set)});
    stage_add(&set, (gso_node_desc){.light = {GSO_LIGHT_DIRECTIONAL, .direction = {1, 0, -1},
                                              .shadows = true}});
    const gso_material rising = stage_material(
        &set, (gso_material_desc){.vertex = VERTEX("vertex.position.y += vertex.time;"),
                                  .bounds_margin = 4});
    stage_add(&set, (gso_node_desc){.mesh = set.quad,
                                    .material = rising,
                                    .position = {0, -0.5f, 0.5f},
                                    .scale = quarter,
                                    .shadow_only = true});
    for (int step = 0; step < 2; step++) {
        stage_draw(&set);
        assert_grey(stage_at(&set, 0.5, -0.5), step == 0 ? 0 : sqrt(0.5), 2);
        assert_grey(stage_at(&set, 0.5, 0.5), step == 0 ? sqrt(0.5) : 0, 2);
        gso_scene_advance(set.ctx, set.scene, 4);
    }
}

static void the_prepass_agrees_with_it(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_material sunk = unlit_with(
        &set, (gso_material_desc){.vertex = VERTEX("vertex.position.z -= 1.0 + 0.3 * vertex.uv.x;"),
                                  .bounds_margin = 2});
    stage_add(&set, (gso_node_desc){.mesh = set.quad, .material = sunk});
    stage_add(&set, (gso_node_desc){.mesh = set.quad,
                                    .material = stage_unlit(&set, 1, 0, 0),
                                    .position.z = -0.5f,
                                    .scale = quarter});
    set.render.depth_prepass = GSO_DEPTH_PREPASS_ON;
    assert_pixel(stage_draw(&set), 255, 0, 0, 255, 0);
    assert_covers(&set, -1, -1, 1, 1);
    assert_grey(stage_at(&set, 0.7, 0.7), 1, 0);
}

static void each_node_has_its_data_in_one_draw(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_material placed = unlit_with(
        &set, (gso_material_desc){.vertex = VERTEX("vertex.world_offset.x = vertex.data.w;"),
                                  .surface = SURFACE("surface.base_color.rgb = surface.data.rgb;"),
                                  .bounds_margin = 20});
    gso_node nodes[8];
    for (int i = 0; i < 8; i++) {
        nodes[i] = stage_add(
            &set, (gso_node_desc){.mesh = set.quad,
                                  .material = placed,
                                  .scale = {0.125f, 1, 1},
                                  .data = {(float)i / 8, 0.2f, 1, 0.25f * (float)i - 0.875f}});
    }
    assert_int_equal(stage_cost(&set).draws, 1);
    /* Both of these move other nodes within the batch. */
    gso_node_destroy(set.ctx, nodes[0]);
    gso_node_set_hidden(set.ctx, nodes[1], true);
    gso_node_set_data(set.ctx, nodes[2], (gso_vec4){1, 1, 0, -0.375f});
    stage_draw(&set);
    assert_covers(&set, -0.5, -1, 1, 1);
    assert_pixel(stage_at(&set, -0.375, 0), 255, 255, 0, 255, 0);
    for (int i = 3; i < 8; i++) {
        assert_pixel(stage_at(&set, 0.25 * i - 0.875, 0), level_of(i / 8.0), 51, 255, 255, 1);
    }
    gso_node_info info;
    gso_node_get_info(set.ctx, nodes[7], &info);
    assert_near(info.data.w, 0.875, 0);
}

static void a_whole_model_takes_a_tint_and_data(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_material material = unlit_with(
        &set, (gso_material_desc){.surface = SURFACE("surface.base_color.b = surface.data.x;")});
    const gso_node root = stage_add(&set, (gso_node_desc){0});
    for (int i = 0; i < 3; i++) {
        stage_add(&set, (gso_node_desc){.parent = i < 2 ? root : (gso_node){0},
                                        .mesh = set.quad,
                                        .material = material,
                                        .position.x = 0.5f * (float)(i - 1),
                                        .scale = quarter});
    }
    assert_ok(set.ctx, gso_node_set_model_tint(set.ctx, root, (gso_color){0.2f, 0.4f, 0, 1}));
    assert_ok(set.ctx, gso_node_set_model_data(set.ctx, root, (gso_vec4){0.6f}));
    assert_pixel(stage_draw(&set), 51, 102, 153, 255, 1);
    assert_pixel(stage_at(&set, -0.5, 0), 51, 102, 153, 255, 1);
    assert_pixel(stage_at(&set, 0.5, 0), 255, 255, 0, 255, 0);
}

static void it_gives_a_mesh_the_colours_and_uvs_it_lacks(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_material painted = unlit_with(
        &set, (gso_material_desc){.vertex = VERTEX("vertex.color.r = 0.5 + 0.5 * vertex.position.x;"
                                                   "vertex.uv1.x = 8.0 * vertex.pixel_size;"),
                                  .surface = SURFACE("surface.base_color.g = surface.uv1.x;")});
    stage_add(&set, (gso_node_desc){.mesh = set.quad, .material = painted});
    stage_draw(&set);
    assert_pixel(set.pixels[3][8], level_of(0.5 + 0.5 * stage_x(8)), 128, 255, 255, 1);
}

static void billboards_face_the_eye(void **state)
{
    stage set;
    stage_open(&set, state);
    gso_material_desc desc = {.shading = GSO_SHADING_UNLIT, .billboard = GSO_BILLBOARD_FLAT};
    const gso_material material = stage_material(&set, desc);
    const gso_mesh quad = stage_shape(&set, GSO_MESH_QUAD);
    const gso_node node = stage_add(&set, (gso_node_desc){.mesh = quad,
                                                          .material = material,
                                                          .rotation = gso_quat_from_euler(2, 0, 0),
                                                          .scale = {0.5f, 1, 0.01f}});
    /* From 60 degrees above, something upright is half as tall. */
    set.render.camera.eye = (gso_vec3){-2, 2 * sqrtf(3), 0};
    for (int upright = 0; upright < 2; upright++) {
        stage_draw(&set);
        assert_covers(&set, -0.25, upright ? -0.25 : -0.5, 0.25, upright ? 0.25 : 0.5);
        for (int outside = 0; outside < 2; outside++) {
            gso_pick_desc ray = {0};
            gso_pick pick;
            gso_camera_ray(set.ctx, set.scene, &set.render.camera, (gso_vec2){2, 2},
                           (gso_vec2){1.2f, (upright ? 1.2f : 1.45f) + 0.1f * (float)outside},
                           &ray.ray);
            gso_scene_pick(set.ctx, set.scene, &ray, &pick);
            assert_true(pick.node.id == (outside ? 0 : node.id));
        }
        desc.billboard = GSO_BILLBOARD_UPRIGHT;
        gso_material_update(set.ctx, material, &desc);
    }
}

static void a_billboard_casts_its_whole_shape_and_not_on_itself(void **state)
{
    stage set;
    stage_open(&set, state);
    stage_add(&set, (gso_node_desc){.mesh = set.quad, .material = stage_matte(&set)});
    stage_add(&set, (gso_node_desc){.light = {GSO_LIGHT_DIRECTIONAL, .direction = {1, 0, -1},
                                              .shadows = true}});
    const gso_material turning = stage_material(
        &set, (gso_material_desc){.shading = GSO_SHADING_LAMBERT, .billboard = GSO_BILLBOARD_FLAT});
    stage_add(&set, (gso_node_desc){.mesh = set.quad,
                                    .material = turning,
                                    .position = {-0.5f, 0, 1},
                                    .scale = quarter});
    stage_draw(&set);
    assert_grey(stage_at(&set, -0.7, 0), sqrt(0.5), 2);
    assert_grey(stage_at(&set, -0.3, 0), sqrt(0.5), 2);
    /* Facing the sun, it shades the wall to 0.25 / cos 45 degrees on each side of 0.5. */
    assert_grey(stage_at(&set, 0.79, 0), 0, 2);
    assert_grey(stage_at(&set, 0.92, 0), sqrt(0.5), 2);
}

typedef struct copy {
    gso_vec4 position;
    gso_quat rotation;
    gso_vec4 scale;
    gso_color tint;
    gso_vec4 data;
} copy;

static gso_instances_desc instances_of(gso_buffer buffer, int count)
{
    return (gso_instances_desc){
        .count = count,
        .bounds = {{-2, -2, -1}, {2, 2, 1}},
        .positions = {buffer},
        .rotations = {buffer, offsetof(copy, rotation)},
        .scales = {buffer, offsetof(copy, scale)},
        .tints = {buffer, offsetof(copy, tint)},
        .data = {buffer, offsetof(copy, data)},
        .stride = sizeof(copy),
    };
}

static void buffers_place_copies(void **state)
{
    stage set;
    stage_open(&set, state);
    const copy copies[] = {
        {{-1, 0, 0, 0.5f}, {0, 0, 3, 3}, {2, 1, 1}, {1, 0.2f, 0, 1}, {0.4f}},
        {{1, 1, 0, 0.5f}, {0}, {1, 1, 1}, {0, 1, 0, 1}, {0.6f}},
    };
    const gso_buffer buffer = gso_buffer_create(
        set.ctx,
        &(gso_buffer_desc){.usage = GSO_BUFFER_VERTEX, .data = copies, .size = sizeof copies});
    const gso_material material = unlit_with(
        &set, (gso_material_desc){.surface = SURFACE("surface.base_color.b = surface.data.x;")});
    stage_add(&set, (gso_node_desc){.mesh = set.quad, .material = material, .position.x = 9});
    const gso_node node = stage_add(
        &set, (gso_node_desc){.mesh = set.quad, .material = material, .scale = {0.5f, 0.5f, 1}});
    gso_instances_desc desc = instances_of(buffer, 2);
    assert_ok(set.ctx, gso_node_set_instances(set.ctx, node, &desc));
    stage_draw(&set);
    assert_pixel(stage_at(&set, 0.5, 0.5), 0, 255, 153, 255, 1);
    assert_pixel(stage_at(&set, -0.5, 0), 255, 51, 102, 255, 1);
    assert_int_equal(stage_cost(&set).draws, 1);

    desc.count = 1;
    assert_ok(set.ctx, gso_node_set_instances(set.ctx, node, &desc));
    gso_buffer_destroy(set.ctx, buffer);
    stage_draw(&set);
    assert_covers(&set, -0.75, -0.5, -0.25, 0.5);
    assert_ok(set.ctx, gso_node_set_instances(set.ctx, node, NULL));
    stage_draw(&set);
    assert_covers(&set, -0.5, -0.5, 0.5, 0.5);
}

static void a_changed_buffer_moves_its_shadow(void **state)
{
    stage set;
    stage_open(&set, state);
    stage_add(&set, (gso_node_desc){.mesh = set.quad, .material = stage_matte(&set)});
    stage_add(&set, (gso_node_desc){.light = {GSO_LIGHT_DIRECTIONAL, .direction = {1, 0, -1},
                                              .shadows = true}});
    const gso_buffer buffer = gso_buffer_create(
        set.ctx, &(gso_buffer_desc){.usage = GSO_BUFFER_VERTEX, .size = sizeof(gso_vec4)});
    const gso_node node = stage_add(&set, (gso_node_desc){.mesh = set.quad, .shadow_only = true});
    gso_node_set_instances(
        set.ctx, node, &(gso_instances_desc){1, {{-1, -1, 0}, {1, 1, 1}}, .positions = {buffer}});
    for (int side = -1; side <= 1; side += 2) {
        const gso_vec4 place = {0, 0.5f * (float)side, 0.5f, 0.25f};
        gso_buffer_write(set.ctx, buffer, 0, &place, sizeof place);
        stage_draw(&set);
        assert_grey(stage_at(&set, 0.5, 0.5 * side), 0, 2);
        assert_grey(stage_at(&set, 0.5, -0.5 * side), sqrt(0.5), 2);
    }
}

static void bad_input_is_named(void **state)
{
    stage set;
    stage_open(&set, state);
    gso_context *ctx = set.ctx;
    assert_not_created(
        ctx, gso_material_create(ctx, &(gso_material_desc){.vertex = VERTEX("\nnonsense;")}),
        GSO_ERROR_SHADER, "vertex:2");
    assert_not_created(
        ctx,
        gso_material_create(
            ctx, &(gso_material_desc){.vertex = {"uniform float wind;\n"
                                                 "void gso_vertex(inout gso_vertex_data vertex) {"
                                                 "vertex.position.x += wind; }"}}),
        GSO_ERROR_INVALID_ARGUMENT, "\"wind\", which has no binding");
    assert_not_created(ctx, gso_material_create(ctx, &(gso_material_desc){.bounds_margin = -1}),
                       GSO_ERROR_INVALID_ARGUMENT, "bounds_margin is -1");

    const gso_node node = stage_add(&set, (gso_node_desc){.mesh = set.quad});
    assert_refused(ctx, gso_node_set_data(ctx, node, (gso_vec4){NAN}), GSO_ERROR_INVALID_ARGUMENT,
                   "data holds a number that is not finite");
    assert_refused(ctx, gso_node_set_draw_order(ctx, node, 128), GSO_ERROR_INVALID_ARGUMENT,
                   "draw_order is 128");
    const gso_buffer buffer = gso_buffer_create(
        ctx, &(gso_buffer_desc){.usage = GSO_BUFFER_VERTEX, .size = 100, .label = "short"});
    gso_instances_desc desc = instances_of(buffer, 2);
    assert_refused(ctx, gso_node_set_instances(ctx, node, &desc), GSO_ERROR_INVALID_ARGUMENT,
                   "96 bytes: buffer \"short\" has 84");
    desc.bounds = (gso_bounds){0};
    assert_refused(ctx, gso_node_set_instances(ctx, node, &desc), GSO_ERROR_INVALID_ARGUMENT,
                   "need bounds");
    assert_int_equal(stage_draw(&set)[3], 255);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(it_moves_vertices_in_the_meshs_space),
        GPU_TEST(the_margin_keeps_it_from_being_culled),
        GPU_TEST(it_comes_after_skinning),
        GPU_TEST(shadows_follow_it_and_the_clock),
        GPU_TEST(the_prepass_agrees_with_it),
        GPU_TEST(each_node_has_its_data_in_one_draw),
        GPU_TEST(a_whole_model_takes_a_tint_and_data),
        GPU_TEST(it_gives_a_mesh_the_colours_and_uvs_it_lacks),
        GPU_TEST(billboards_face_the_eye),
        GPU_TEST(a_billboard_casts_its_whole_shape_and_not_on_itself),
        GPU_TEST(buffers_place_copies),
        GPU_TEST(a_changed_buffer_moves_its_shadow),
        GPU_TEST(bad_input_is_named),
    };
    return RUN_GPU_TESTS(tests);
}
