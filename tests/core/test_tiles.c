/* A tiled GPU loads and stores no more than the picture needs. Each case runs twice, and the second
 * frame is counted. */
#include "drawing.h"
#include "tiler.h"

#include <string.h>

enum {
    SIZE = 32
};

#define assert_traffic(...) check_traffic((tile_traffic){__VA_ARGS__}, __LINE__)

#define TWICE for (int frame = 0; frame < 2 && (tiler_take(), true); frame++)

static void check_traffic(tile_traffic expected, int line)
{
    const tile_traffic seen = tiler_take();
    if (memcmp(&seen, &expected, sizeof seen) != 0) {
        fail_msg("line %d: %d passes; colour %d loads, %d stores, %d of samples; depth %d loads, "
                 "%d stores; %d idle binds",
                 line, seen.passes, seen.color_loads, seen.color_stores, seen.sample_stores,
                 seen.depth_loads, seen.depth_stores, seen.idle_binds);
    }
}

static gso_target create_deep_target(gso_context *ctx, int samples)
{
    return gso_target_create(ctx, &(gso_target_desc){SIZE, SIZE,
                                                     .depth.format = GSO_FORMAT_DEPTH24_STENCIL8,
                                                     .samples = samples});
}

static void draw_pass(gso_context *ctx, gso_pipeline pipeline, gso_pass_desc pass)
{
    assert_ok(ctx, gso_pass_begin(ctx, &pass));
    assert_ok(ctx, gso_draw(ctx, &(gso_draw_desc){pipeline, .count = 3}));
    assert_ok(ctx, gso_pass_end(ctx));
}

static void a_pass_moves_what_its_actions_say(void **state)
{
    gso_context *ctx = tiler_create_context(state);
    const gso_pipeline pipeline =
        create_pipeline(ctx, NULL, "out vec4 color;\nvoid main() { color = vec4(1); }",
                        (gso_pipeline_desc){.depth_test = GSO_COMPARE_LESS});
    const gso_target plain = create_deep_target(ctx, 1);
    const gso_target smooth = create_deep_target(ctx, 4);
    TWICE
    {
        draw_pass(
            ctx, pipeline,
            (gso_pass_desc){plain, .colors[0].load = GSO_LOAD_KEEP, .depth.load = GSO_LOAD_KEEP});
    }
    assert_traffic(1, .color_loads = 1, .color_stores = 1, .depth_loads = 1, .depth_stores = 1);
    TWICE
    {
        draw_pass(ctx, pipeline,
                  (gso_pass_desc){plain, .colors[0].load = GSO_LOAD_DISCARD,
                                  .depth.store = GSO_STORE_DISCARD});
    }
    assert_traffic(1, .color_stores = 1);
    TWICE
    {
        draw_pass(ctx, pipeline,
                  (gso_pass_desc){smooth, .colors[0].store = GSO_STORE_RESOLVE,
                                  .depth.store = GSO_STORE_DISCARD});
    }
    assert_traffic(1, .color_stores = 1);
    assert_color(read_pixel(ctx, smooth, 5, 5), 255, 255, 255, 255);

    const gso_target pair = gso_target_create(
        ctx, &(gso_target_desc){SIZE,
                                SIZE,
                                {{.format = GSO_FORMAT_RGBA8}, {.format = GSO_FORMAT_RGBA8}},
                                .samples = 4});
    TWICE
    {
        gso_pass_begin(ctx, &(gso_pass_desc){pair, .colors = {{.store = GSO_STORE_RESOLVE},
                                                              {.store = GSO_STORE_RESOLVE}}});
        assert_ok(ctx, gso_pass_end(ctx));
    }
    assert_traffic(1, .color_stores = 2);
}

static void pixels_are_discarded_only_by_a_first_draw(void **state)
{
    gso_context *ctx = tiler_create_context(state);
    const gso_target target = create_target(ctx, 1, 1);
    const gso_pass_desc pass = {target, .colors[0].load = GSO_LOAD_DISCARD};
    const gso_pipeline nothing = create_pipeline(
        ctx, NULL, "out vec4 color;\nvoid main() { discard; }", (gso_pipeline_desc){0});
    assert_ok(ctx, gso_pass_begin(ctx, &pass));
    assert_ok(ctx, gso_texture_write(ctx, gso_target_texture(ctx, target), "\1\2\3\4", 4));
    assert_ok(ctx, gso_draw(ctx, &(gso_draw_desc){nothing, .count = 3}));
    assert_ok(ctx, gso_pass_end(ctx));
    assert_color(read_pixel(ctx, target, 0, 0), 1, 2, 3, 4);

    const gso_kernel unbound = gso_kernel_create(
        ctx, &(gso_kernel_desc){
                 .source.code = "uniform vec4 tint;\nvec4 gso_pixel(ivec2 p) { return tint; }"});
    assert_refused(ctx, gso_kernel_run(ctx, unbound, &(gso_run_desc){.target = target}),
                   GSO_ERROR_INVALID_ARGUMENT, "tint");
    const gso_kernel sparse = gso_kernel_create(
        ctx,
        &(gso_kernel_desc){
            .source.code = "vec4 gso_pixel(ivec2 p) { if (p.x == 0) discard; return vec4(1); }"});
    assert_ok(ctx, gso_kernel_run(ctx, sparse, &(gso_run_desc){.target = target}));
    assert_color(read_pixel(ctx, target, 0, 0), 1, 2, 3, 4);
}

static void a_kernel_loads_only_pixels_that_stay(void **state)
{
    gso_context *ctx = tiler_create_context(state);
    const gso_target target = create_deep_target(ctx, 1);
    const gso_kernel kernel = gso_kernel_create(
        ctx, &(gso_kernel_desc){.source.code =
                                    "vec4 gso_pixel(ivec2 p) { return vec4(p, 0, 255) / 255.0; }"});
    const struct {
        gso_run_desc run;
        int loads;
    } cases[] = {
        {{.target = target}, 0},
        {{.target = target, .blend = gso_blend_state_premultiplied()}, 1},
        {{.target = target, .region = {.x = 4, .y = 2, .width = 9}}, 1},
        {{.target = target, .region = {.x = 4, .y = 2, .width = 9}, .discards_rest = true}, 0},
    };
    for (int index = 0; index < GSO_COUNT(cases); index++) {
        TWICE
        {
            assert_ok(ctx, gso_kernel_run(ctx, kernel, &cases[index].run));
        }
        assert_traffic(1, .color_loads = cases[index].loads, .color_stores = 1);
        assert_color(read_pixel(ctx, target, 12, 20), 12, 20, 0, 255);
    }
}

static void assert_loads_nothing(void)
{
    const tile_traffic seen = tiler_take();
    assert_true(seen.passes > 1);
    assert_int_equal(seen.color_loads, 0);
    assert_int_equal(seen.color_stores, seen.passes);
}

static void primitives_and_the_compositor_load_nothing(void **state)
{
    gso_context *ctx = tiler_create_context(state);
    uint32_t keys[100];
    for (int index = 0; index < GSO_COUNT(keys); index++) {
        keys[index] = (uint32_t)index * 37 % 100;
    }
    const gso_buffer buffer = create_buffer(ctx, 0, keys, sizeof keys);
    TWICE
    {
        assert_ok(ctx, gso_sort(ctx, &(gso_sort_desc){.keys = buffer, .count = GSO_COUNT(keys)}));
    }
    assert_loads_nothing();
    assert_ok(ctx, gso_buffer_read(ctx, buffer, 0, keys, sizeof keys));
    for (int index = 0; index < GSO_COUNT(keys); index++) {
        assert_int_equal(keys[index], index);
    }

    const gso_target source = create_target(ctx, 37, 21);
    draw_once(ctx, source, (gso_draw_desc){create_shading(ctx, "", "vec4(0, 1, 0, 1)")});
    gso_picture picture =
        gso_picture_from_texture(ctx, gso_graph_create(ctx, NULL), gso_target_texture(ctx, source));
    picture = gso_picture_resize(ctx, picture, &(gso_resize_desc){SIZE, SIZE});
    picture = gso_picture_dilate(ctx, picture, &(gso_morphology_desc){.radius = 2});
    const gso_target target = create_target(ctx, SIZE, SIZE);
    TWICE
    {
        assert_ok(ctx, gso_picture_render(ctx, picture, &(gso_output_desc){.target = target}));
    }
    assert_loads_nothing();
    assert_color(read_pixel(ctx, target, SIZE - 1, SIZE - 1), 0, 255, 0, 255);
}

static void a_canvas_is_one_pass_that_leaves_depth_alone(void **state)
{
    gso_context *ctx = tiler_create_context(state);
    const gso_target target = create_deep_target(ctx, 1);
    const gso_texture texture =
        gso_texture_create(ctx, &(gso_texture_desc){.width = 4, .height = 4});
    TWICE
    {
        assert_ok(ctx, gso_canvas_begin(ctx, &(gso_canvas_desc){target, .clear = {{0, 0, 0, 1}}}));
        gso_canvas_rectangle(ctx, &(gso_rectangle){{2, 2, 9, 9}});
        gso_canvas_flush(ctx);
        gso_canvas_sprite(ctx, &(gso_sprite){texture});
        assert_ok(ctx, gso_canvas_end(ctx));
    }
    assert_traffic(1, .color_stores = 1);
}

static gso_scene create_scene(gso_context *ctx, float transmission)
{
    const gso_scene scene = gso_scene_create(ctx, NULL);
    const gso_mesh box = gso_mesh_create_shape(ctx, NULL);
    const gso_material front =
        gso_material_create(ctx, &(gso_material_desc){.transmission = transmission});
    gso_node_create(ctx, scene, &(gso_node_desc){.mesh = box, .position = {0, 0, -2}});
    gso_node_create(ctx, scene, &(gso_node_desc){.mesh = box, .material = front});
    return scene;
}

/* Discarding depth must change no pixel. */
static void render_without_depth(gso_context *ctx, gso_scene scene, gso_render_desc desc)
{
    pixel pixels[2][SIZE * SIZE];
    for (int discards = 0; discards < 2; discards++) {
        desc.discard_depth = discards;
        assert_ok(ctx, gso_scene_render(ctx, scene, &desc));
        assert_ok(ctx, gso_target_read(ctx, desc.target, pixels[discards], sizeof *pixels));
    }
    assert_true(pixels[1][SIZE * SIZE / 2 + SIZE / 2].bytes[3] > 0);
    assert_memory_equal(pixels[0], pixels[1], sizeof *pixels);
    tiler_take();
    assert_ok(ctx, gso_scene_render(ctx, scene, &desc));
}

static void a_scene_stores_only_what_is_wanted(void **state)
{
    gso_context *ctx = tiler_create_context(state);
    const gso_scene scene = create_scene(ctx, 0);
    const gso_target deep = create_deep_target(ctx, 1);
    const gso_target flat = create_target(ctx, SIZE, SIZE);
    TWICE
    {
        assert_ok(ctx, gso_scene_render(ctx, scene, &(gso_render_desc){deep}));
    }
    assert_traffic(1, .color_stores = 1, .depth_stores = 1);
    TWICE
    {
        assert_ok(ctx, gso_scene_render(ctx, scene, &(gso_render_desc){flat, .samples = 4}));
    }
    assert_traffic(2, .color_stores = 2);
    render_without_depth(ctx, scene,
                         (gso_render_desc){deep, .background = GSO_BACKGROUND_ENVIRONMENT,
                                           .depth_prepass = GSO_DEPTH_PREPASS_ON});
    assert_traffic(1, .color_stores = 1);
    render_without_depth(ctx, scene, (gso_render_desc){deep, .samples = 4});
    assert_traffic(2, .color_stores = 2);

    /* Glass waits for a copy of the light, so colour and depth go out and come back once. */
    render_without_depth(ctx, create_scene(ctx, 1), (gso_render_desc){deep});
    assert_traffic(4, .color_loads = 1, .color_stores = 5, .depth_loads = 1, .depth_stores = 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_pass_moves_what_its_actions_say),
        GPU_TEST(pixels_are_discarded_only_by_a_first_draw),
        GPU_TEST(a_kernel_loads_only_pixels_that_stay),
        GPU_TEST(primitives_and_the_compositor_load_nothing),
        GPU_TEST(a_canvas_is_one_pass_that_leaves_depth_alone),
        GPU_TEST(a_scene_stores_only_what_is_wanted),
    };
    return RUN_GPU_TESTS(tests);
}
