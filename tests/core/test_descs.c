/* The rules for descs, in every layer: NULL means the defaults, and reserved space must be zero. */
#include "drawing.h"

#define assert_invalid(ctx, call) assert_refused(ctx, call, GSO_ERROR_INVALID_ARGUMENT, "")
#define assert_no_handle(ctx, handle)                                                              \
    assert_not_created(ctx, handle, GSO_ERROR_INVALID_ARGUMENT, "")

static const gso_vec3 triangle[] = {{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}};

static void a_desc_of_options_may_be_null(void **state)
{
    gso_context *ctx = test_context(state);
    assert_created(ctx, gso_scope_create(ctx, NULL));
    assert_created(ctx, gso_sampler_create(ctx, NULL));
    assert_created(ctx, gso_stream_create(ctx, NULL));
    assert_created(ctx, gso_readback_create(ctx, NULL));
    assert_created(ctx, gso_atlas_create(ctx, NULL));
    assert_created(ctx, gso_mesh_create_shape(ctx, NULL));
    assert_created(ctx, gso_node_create(ctx, gso_scene_create(ctx, NULL), NULL));
    assert_ok(ctx, gso_material_update(ctx, gso_material_create(ctx, NULL), NULL));
    assert_ok(ctx, gso_batch_begin(ctx, NULL));
    assert_created(ctx, gso_batch_end(ctx));
    const gso_result configured = gso_glyph_cache_configure(ctx, &(gso_glyph_cache_desc){0});
    assert_int_equal(gso_glyph_cache_configure(ctx, NULL), configured);
    const gso_image dot = {1, 1, GSO_FORMAT_RGBA8, .pixels = (uint8_t[]){1, 2, 3, 4}};
    gso_image copy;
    assert_int_equal(gso_image_convert(&dot, NULL, &copy, NULL), GSO_OK);
    assert_memory_equal(copy.pixels, dot.pixels, 4);
    gso_image_free(&copy);
}

static void the_scene_checks_nested_reserved_space(void **state)
{
    gso_context *ctx = test_context(state);
    assert_not_created(
        ctx, gso_material_create(ctx, &(gso_material_desc){.sheen_color_map.reserved = {1}}),
        GSO_ERROR_INVALID_ARGUMENT, "sheen_color_map");

    gso_binding binding = gso_bind_float("glow", 1);
    const gso_material_desc glowing = {
        .surface.code = "uniform float glow;\nvoid gso_surface(inout gso_surface_data surface) {}",
        .bindings = &binding,
        .binding_count = 1,
    };
    const gso_material material = gso_material_create(ctx, &glowing);
    assert_created(ctx, material);
    binding.reserved[1] = 1;
    assert_invalid(ctx, gso_material_set_binding(ctx, material, binding));
    assert_invalid(ctx, gso_material_update(ctx, material, &glowing));

    const gso_morph_target target = {triangle, .reserved = {1}};
    assert_no_handle(ctx, gso_mesh_create(ctx, &(gso_mesh_desc){.vertex_count = 3,
                                                                .positions = triangle,
                                                                .morph_targets = &target,
                                                                .morph_target_count = 1}));
    const gso_scene scene = gso_scene_create(ctx, NULL);
    assert_no_handle(ctx, gso_node_create(ctx, scene, &(gso_node_desc){.light.reserved = {1}}));
    assert_no_handle(ctx, gso_environment_create(
                              ctx, &(gso_environment_desc){.sky = &(gso_sky){.reserved = {1}}}));
    const gso_target output = create_target(ctx, 1, 1);
    assert_invalid(
        ctx, gso_scene_render(ctx, scene, &(gso_render_desc){output, .camera.reserved = {1}}));
    assert_invalid(
        ctx, gso_scene_render(ctx, scene, &(gso_render_desc){output, .shadows.reserved = {1}}));
    assert_invalid(ctx, gso_pass_begin(ctx, &(gso_pass_desc){output, .reserved_flags[6] = true}));
}

static void kernels_and_effects_check_nested_reserved_space(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_target target = create_target(ctx, 1, 1);
    const gso_kernel kernel = gso_kernel_create(
        ctx,
        &(gso_kernel_desc){.source.code = "vec4 gso_pixel(ivec2 p) { return vec4(level(0u)); }",
                           .inputs = {{"level", GSO_VALUE_FLOAT}}});
    gso_binding binding =
        gso_bind_buffer("level", create_buffer(ctx, 0, NULL, 16), GSO_ACCESS_READ);
    gso_run_desc run = {.target = target, .bindings = &binding, .binding_count = 1};
    assert_ok(ctx, gso_kernel_run(ctx, kernel, &run));
    run.region.reserved[0] = 1;
    assert_invalid(ctx, gso_kernel_run(ctx, kernel, &run));
    run.region.reserved[0] = 0;
    binding.reserved[0] = 1;
    assert_invalid(ctx, gso_kernel_run(ctx, kernel, &run));

    const gso_effect effect = gso_effect_create(
        ctx, &(gso_effect_desc){.source.code = "vec4 gso_pixel(ivec2 p) { return vec4(1); }"});
    assert_created(ctx, effect);
    const gso_picture picture =
        gso_picture_from_color(ctx, gso_graph_create(ctx, NULL), 1, 1, (gso_color){0});
    assert_not_created(
        ctx,
        gso_picture_apply(ctx, picture,
                          &(gso_apply_desc){effect, .bindings = &binding, .binding_count = 1}),
        GSO_ERROR_INVALID_ARGUMENT, "reserved");
}

static int covered_pixels(gso_context *ctx, gso_scene scene, gso_target target)
{
    pixel pixels[8 * 8];
    assert_ok(ctx, gso_scene_render(ctx, scene, &(gso_render_desc){target}));
    assert_ok(ctx, gso_target_read(ctx, target, pixels, sizeof pixels));
    int count = 0;
    for (int index = 0; index < GSO_COUNT(pixels); index++) {
        count += pixels[index].bytes[3] > 0;
    }
    return count;
}

static void a_mesh_can_be_emptied_and_filled_again(void **state)
{
    gso_context *ctx = test_context(state);
    const uint32_t indices[] = {0, 1, 2};
    const gso_mesh_desc full = {.vertex_count = 3,
                                .positions = triangle,
                                .normals = triangle,
                                .indices = indices,
                                .index_count = 3};
    const gso_mesh_desc empty[] = {{0}, {.positions = triangle, .indices = indices}};
    const gso_target target =
        gso_target_create(ctx, &(gso_target_desc){8, 8, .depth.format = GSO_FORMAT_DEPTH24});
    const gso_scene scene = gso_scene_create(ctx, NULL);
    const gso_mesh mesh = gso_mesh_create(ctx, &empty[0]);
    assert_created(ctx, gso_node_create(ctx, scene, &(gso_node_desc){.mesh = mesh}));
    gso_node_create(ctx, scene,
                    &(gso_node_desc){.light = {GSO_LIGHT_DIRECTIONAL, .shadows = true}});
    assert_int_equal(covered_pixels(ctx, scene, target), 0);
    const gso_pick_desc ray = {{{0, 0, 5}, {0, 0, -1}}};
    for (int index = 0; index < GSO_COUNT(empty); index++) {
        gso_pick pick;
        assert_ok(ctx, gso_mesh_update(ctx, mesh, &full));
        assert_true(covered_pixels(ctx, scene, target) > 0);
        assert_ok(ctx, gso_scene_pick(ctx, scene, &ray, &pick));
        assert_created(ctx, pick.node);

        assert_ok(ctx, gso_mesh_update(ctx, mesh, &empty[index]));
        assert_int_equal(covered_pixels(ctx, scene, target), 0);
        assert_ok(ctx, gso_scene_pick(ctx, scene, &ray, &pick));
        assert_int_equal(pick.node.id, 0);
    }
    const gso_mesh box = gso_mesh_create_shape(ctx, NULL);
    gso_node_create(ctx, scene, &(gso_node_desc){.mesh = box, .position = {5, 0, 0}});
    gso_scene_info info;
    assert_true(covered_pixels(ctx, scene, target) > 0);
    assert_ok(ctx, gso_scene_get_info(ctx, scene, &info));
    assert_near(info.bounds.min.x, 4.5, 1e-3);
    assert_int_equal(info.drawn_triangles, 12);
    assert_invalid(
        ctx, gso_mesh_update(ctx, mesh, &(gso_mesh_desc){.indices = indices, .index_count = 3}));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_desc_of_options_may_be_null),
        GPU_TEST(the_scene_checks_nested_reserved_space),
        GPU_TEST(kernels_and_effects_check_nested_reserved_space),
        GPU_TEST(a_mesh_can_be_emptied_and_filled_again),
    };
    return RUN_GPU_TESTS(tests);
}
