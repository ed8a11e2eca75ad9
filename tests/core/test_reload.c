/* Reload functions that draw: each layer gives the picture that it gave before the loss. */
#include "../canvas/block_font.h"
#include "drawing.h"
#include "gl_spy.h"

#include <string.h>

enum {
    SIZE = 16
};

/* What a reload function draws with. Each sets what it needs. */
typedef struct studio {
    gso_scene scene;
    gso_font font;
    gso_texture source;
    gso_buffer numbers;
    gso_kernel kernel;
    gso_picture picture;
    int calls;
} studio;

static void lose_and_restore(gso_context *ctx)
{
    gso_context_report_loss(ctx);
    gl_spy_reset();
    assert_ok(ctx, gso_context_restore(ctx, NULL));
}

static gso_texture create_baked(gso_context *ctx, gso_texture_reload_fn bake, studio *set)
{
    return gso_texture_create(
        ctx,
        &(gso_texture_desc){.width = SIZE, .height = SIZE, .reload = bake, .reload_user = set});
}

static void assert_comes_back(gso_context *ctx, gso_texture texture, gso_texture_reload_fn bake,
                              studio *set)
{
    static const pixel empty[SIZE * SIZE];
    pixel before[SIZE * SIZE];
    pixel after[SIZE * SIZE];
    assert_ok(ctx, bake(ctx, texture, set));
    assert_ok(ctx, gso_texture_read(ctx, texture, before, sizeof before));
    assert_memory_not_equal(before, empty, sizeof before);
    for (int round = 0; round < 2; round++) {
        set->calls = 0;
        lose_and_restore(ctx);
        assert_ok(ctx, gso_texture_read(ctx, texture, after, sizeof after));
        assert_memory_equal(after, before, sizeof before);
    }
}

static gso_result fill_orange(gso_context *ctx, gso_texture texture, void *user)
{
    (void)user;
    pixel pixels[SIZE * SIZE];
    for (int index = 0; index < GSO_COUNT(pixels); index++) {
        pixels[index] = (pixel){{255, 128, (uint8_t)index, 255}};
    }
    return gso_texture_write(ctx, texture, pixels, sizeof pixels);
}

static gso_texture create_orange(gso_context *ctx)
{
    const gso_texture texture = create_baked(ctx, fill_orange, NULL);
    assert_ok(ctx, fill_orange(ctx, texture, NULL));
    return texture;
}

static gso_result render_scene(gso_context *ctx, gso_texture texture, void *user)
{
    studio *set = user;
    set->calls++;
    return gso_scene_render(
        ctx, set->scene,
        &(gso_render_desc){gso_texture_target(ctx, texture), .ambient = {{1, 1, 1, 1}}});
}

static void a_scene_renders_with_a_texture_of_either_age(void **state)
{
    for (int is_newer = 0; is_newer < 2; is_newer++) {
        gso_context *ctx = test_recreate_context(state, (gso_context_desc){0});
        studio set = {.source = is_newer ? (gso_texture){0} : create_orange(ctx)};
        const gso_texture icon = create_baked(ctx, render_scene, &set);
        set.source = is_newer ? create_orange(ctx) : set.source;
        set.scene = gso_scene_create(ctx, NULL);
        const gso_material_desc paint = {.base_color_map.texture = set.source};
        gso_node_create(ctx, set.scene,
                        &(gso_node_desc){.mesh = gso_mesh_create_shape(ctx, NULL),
                                         .material = gso_material_create(ctx, &paint)});
        assert_comes_back(ctx, icon, render_scene, &set);
        assert_int_equal(set.calls, 1 + is_newer);
    }
}

/* It does not clear, so what a first call left behind would show through the second. */
static gso_result draw_canvas(gso_context *ctx, gso_texture texture, void *user)
{
    studio *set = user;
    set->calls++;
    assert_ok(ctx, gso_canvas_begin(ctx, &(gso_canvas_desc){gso_texture_target(ctx, texture)}));
    gso_canvas_rectangle(ctx, &(gso_rectangle){{0, 0, SIZE, SIZE}, .color = {{0, 0, 1, 0.5f}}});
    if (set->source.id) {
        gso_canvas_sprite(ctx, &(gso_sprite){set->source, .position = {8, 8}});
    }
    if (set->font.id) {
        gso_canvas_text(ctx, &(gso_text_desc){.font = set->font, .text = "A", .size = 8});
    }
    return gso_canvas_end(ctx);
}

static void a_canvas_draws_a_newer_sprite(void **state)
{
    gso_context *ctx = test_context(state);
    studio set = {0};
    const gso_texture label = create_baked(ctx, draw_canvas, &set);
    set.source = create_orange(ctx);
    assert_comes_back(ctx, label, draw_canvas, &set);
}

static void a_canvas_draws_text_in_one_call(void **state)
{
    gso_context *ctx = test_context(state);
    if (!gso_text_is_supported()) {
        skip();
    }
    studio set = {.font = block_font_create(ctx, (gso_font){0})};
    assert_comes_back(ctx, create_baked(ctx, draw_canvas, &set), draw_canvas, &set);
    assert_int_equal(set.calls, 1);
}

static gso_result render_picture(gso_context *ctx, gso_texture texture, void *user)
{
    const studio *set = user;
    return gso_picture_render(ctx, set->picture, &(gso_output_desc){.texture = texture});
}

static void the_compositor_blurs_a_newer_texture(void **state)
{
    gso_context *ctx = test_context(state);
    studio set = {0};
    const gso_texture blurred = create_baked(ctx, render_picture, &set);
    const gso_picture source =
        gso_picture_from_texture(ctx, gso_graph_create(ctx, NULL), create_orange(ctx));
    set.picture = gso_picture_blur(ctx, source, &(gso_blur_desc){.sigma = 2});
    assert_comes_back(ctx, blurred, render_picture, &set);
}

static gso_result sum_ones(gso_context *ctx, gso_buffer buffer, void *user)
{
    (void)user;
    assert_ok(ctx, gso_buffer_write(ctx, buffer, 0, (const uint32_t[]){1, 1, 1, 1}, 16));
    return gso_scan(
        ctx, &(gso_scan_desc){.input = buffer, .output = buffer, .count = 4, .inclusive = true});
}

static gso_result run_kernel(gso_context *ctx, gso_texture texture, void *user)
{
    const studio *set = user;
    return gso_kernel_run(
        ctx, set->kernel,
        &(gso_run_desc){.texture = texture,
                        BINDINGS(gso_bind_buffer("sums", set->numbers, GSO_ACCESS_READ))});
}

static void a_kernel_reads_a_newer_buffer_that_a_primitive_fills(void **state)
{
    gso_context *ctx = test_context(state);
    studio set = {0};
    const gso_texture ramp = create_baked(ctx, run_kernel, &set);
    set.numbers = gso_buffer_create(ctx, &(gso_buffer_desc){.size = 16, .reload = sum_ones});
    set.kernel = gso_kernel_create(
        ctx,
        &(gso_kernel_desc){
            .source.code = "vec4 gso_pixel(ivec2 p) { return vec4(sums(uint(p.x % 4))) / 5.0; }",
            .inputs = {{"sums", GSO_VALUE_UINT}}});
    assert_ok(ctx, sum_ones(ctx, set.numbers, NULL));
    assert_comes_back(ctx, ramp, run_kernel, &set);
    assert_color(read_pixel(ctx, gso_texture_target(ctx, ramp), 3, 0), 204, 204, 204, 204);
}

static gso_result copy_source(gso_context *ctx, gso_texture texture, void *user)
{
    studio *set = user;
    set->calls++;
    assert_refused(ctx, gso_texture_destroy(ctx, texture), GSO_ERROR_INVALID_ARGUMENT, "lent");
    return gso_texture_copy(ctx, texture, NULL, set->source, NULL);
}

static void a_chain_is_followed_and_a_cycle_ends(void **state)
{
    gso_context *ctx = test_context(state);
    studio links[3] = {0};
    const gso_texture first = create_baked(ctx, copy_source, &links[0]);
    links[0].source = create_baked(ctx, copy_source, &links[1]);
    links[1].source = create_baked(ctx, copy_source, &links[2]);
    links[2].source = create_orange(ctx);
    lose_and_restore(ctx);
    assert_color(read_pixel(ctx, gso_texture_target(ctx, first), 0, 0), 255, 128, 0, 255);

    links[2] = (studio){.source = first};
    lose_and_restore(ctx);
    assert_int_equal(links[2].calls, 1);
}

static gso_result note_early(gso_context *ctx, void *data)
{
    (void)ctx;
    studio *set = data;
    assert_int_equal(set->calls, 0);
    set->calls = 10;
    return GSO_OK;
}

static gso_result note_late(gso_context *ctx, void *data)
{
    (void)ctx;
    ((studio *)data)->calls *= 2;
    return GSO_OK;
}

static void a_layer_is_restored_on_both_sides_of_the_reloads(void **state)
{
    static const gso_object_type type = {"studio", sizeof(studio), .restore = note_late,
                                         .restore_early = note_early};
    gso_context *ctx = test_context(state);
    studio *set = gso_object_singleton(ctx, &type);
    set->source = create_orange(ctx);
    create_baked(ctx, copy_source, set);
    lose_and_restore(ctx);
    assert_int_equal(set->calls, (10 + 1) * 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_scene_renders_with_a_texture_of_either_age),
        GPU_TEST(a_canvas_draws_a_newer_sprite),
        GPU_TEST(a_canvas_draws_text_in_one_call),
        GPU_TEST(the_compositor_blurs_a_newer_texture),
        GPU_TEST(a_kernel_reads_a_newer_buffer_that_a_primitive_fills),
        GPU_TEST(a_chain_is_followed_and_a_cycle_ends),
        GPU_TEST(a_layer_is_restored_on_both_sides_of_the_reloads),
    };
    return RUN_GPU_TESTS(tests);
}
