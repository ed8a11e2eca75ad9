/* The counts by which a layer knows that what it derived from a texture or a program is stale. */
#include "drawing.h"
#include "gl_spy.h"

#include <string.h>

typedef struct watch {
    gso_context *ctx;
    gso_texture texture;
    uint64_t revision;
} watch;

static bool has_changed(watch *seen)
{
    gso_texture_info info;
    assert_ok(seen->ctx, gso_texture_get_info(seen->ctx, seen->texture, &info));
    assert_true(info.revision >= seen->revision);
    const bool changed = info.revision != seen->revision;
    seen->revision = info.revision;
    return changed;
}

static watch watch_new_texture(gso_context *ctx, gso_format format)
{
    const gso_texture_desc desc = {0, format, 2, 2, .level_count = 2};
    watch seen = {ctx, gso_texture_create(ctx, &desc)};
    has_changed(&seen);
    return seen;
}

#define assert_changes(seen, call)                                                                 \
    do {                                                                                           \
        assert_false(has_changed(seen));                                                           \
        assert_ok((seen)->ctx, call);                                                              \
        assert_true(has_changed(seen));                                                            \
    } while (0)

static void every_kind_of_write_raises_it(void **state)
{
    gso_context *ctx = test_context(state);
    watch seen = watch_new_texture(ctx, GSO_FORMAT_RGBA8);
    const gso_texture texture = seen.texture;
    const gso_texture other = watch_new_texture(ctx, GSO_FORMAT_RGBA8).texture;
    const char pixels[16] = "four RGBA8 dots";
    assert_changes(&seen, gso_texture_write(ctx, texture, pixels, sizeof pixels));
    assert_changes(&seen, gso_texture_write_async(ctx, texture, NULL, pixels, sizeof pixels));
    assert_changes(&seen, gso_texture_generate_mipmaps(ctx, texture));
    assert_changes(&seen, gso_texture_copy(ctx, texture, NULL, other, NULL));
    assert_changes(&seen, gso_texture_copy_from_buffer(
                              ctx, texture, NULL, create_buffer(ctx, 0, pixels, sizeof pixels), 0));
    const gso_draw_desc draw = {create_shading(ctx, "", "vec4(1)"), .count = 3};
    const gso_target_desc desc = {
        .colors = {{texture}}, .samples = gso_context_capabilities(ctx)->max_samples > 1 ? 4 : 1};
    const gso_target target = gso_target_create(ctx, &desc);
    assert_changes(&seen, gso_pass_begin(ctx, &(gso_pass_desc){.target = target}));
    assert_changes(&seen, gso_draw(ctx, &draw));
    assert_changes(&seen, gso_pass_end(ctx));

    watch depth = watch_new_texture(ctx, GSO_FORMAT_DEPTH24);
    const gso_target deep =
        gso_target_create(ctx, &(gso_target_desc){2, 2, .depth.format = GSO_FORMAT_DEPTH24});
    assert_changes(&depth, gso_target_copy_depth(ctx, depth.texture, deep, (gso_rect){0}));
}

static void each_image_store_raises_it(void **state)
{
    gso_context *ctx = test_context(state);
    if (!gso_context_capabilities(ctx)->compute) {
        skip();
    }
    watch seen = watch_new_texture(ctx, GSO_FORMAT_RGBA8);
    const gso_program_desc kernel = {
        .compute = {"layout(local_size_x = 1) in;\n"
                    "layout(rgba8, binding = 0) writeonly uniform image2D image;\n"
                    "void main() { imageStore(image, ivec2(0), vec4(1)); }"}};
    const gso_dispatch_desc dispatch = {
        gso_program_create(ctx, &kernel),
        {1},
        BINDINGS(gso_bind_image("image", seen.texture, 0, GSO_ACCESS_WRITE))};
    assert_changes(&seen, gso_dispatch(ctx, &dispatch));
    assert_changes(&seen, gso_dispatch(ctx, &dispatch));
}

static void reading_leaves_it(void **state)
{
    gso_context *ctx = test_context(state);
    watch seen = watch_new_texture(ctx, GSO_FORMAT_RGBA8);
    char pixels[16];
    assert_ok(ctx, gso_texture_read(ctx, seen.texture, pixels, sizeof pixels));
    assert_ok(ctx,
              gso_texture_copy(ctx, watch_new_texture(ctx, 0).texture, NULL, seen.texture, NULL));
    draw_pixel(ctx, (gso_draw_desc){
                        create_shading(ctx, "uniform sampler2D source;", "texture(source, gso_uv)"),
                        BINDINGS(gso_bind_texture("source", seen.texture, (gso_sampler){0}))});
    assert_ok(ctx, gso_context_yield(ctx));
    assert_ok(ctx, gso_frame_end(ctx));
    assert_false(has_changed(&seen));
}

static void what_a_host_can_reach_has_always_changed(void **state)
{
    gso_context *ctx = test_context(state);
    watch named = watch_new_texture(ctx, GSO_FORMAT_RGBA8);
    watch attached = watch_new_texture(ctx, GSO_FORMAT_RGBA8);
    const gso_host_texture_desc desc = {gso_texture_gl_name(ctx, named.texture), .width = 2,
                                        .height = 2};
    watch wrapped = {ctx, gso_texture_wrap(ctx, &desc)};
    assert_int_not_equal(gso_target_gl_name(ctx, gso_texture_target(ctx, attached.texture)), 0);
    for (int round = 0; round < 3; round++) {
        assert_true(has_changed(&named) && has_changed(&attached) && has_changed(&wrapped));
        assert_ok(ctx, gso_texture_rewrap(ctx, wrapped.texture, &desc));
    }
}

static void a_restored_context_raises_it(void **state)
{
    gso_context *ctx = test_context(state);
    watch seen = watch_new_texture(ctx, GSO_FORMAT_RGBA8);
    gso_context_report_loss(ctx);
    gl_spy_reset();
    const gso_result restored = gso_context_restore(ctx, NULL);
    if (restored == GSO_ERROR_UNSUPPORTED) {
        skip(); /* a hidden window cannot be made again */
    }
    assert_ok(ctx, restored);
    assert_true(has_changed(&seen));
}

static void reloads_are_counted(void **state)
{
    static const char *const versions[] = {"out vec4 color; void main() { color = vec4(0); }",
                                           "out vec4 color; void main() { color = vec4(1); }",
                                           "no longer GLSL"};
    gso_context *ctx = test_context(state);
    const test_path path = test_write_file("counted.frag", versions[0], strlen(versions[0]));
    assert_created(ctx, gso_program_create(ctx, &(gso_program_desc){.fragment.path = path.text}));
    for (int index = 0; index < GSO_COUNT(versions); index++) {
        test_write_file("counted.frag", versions[index], strlen(versions[index]));
        gso_programs_reload(ctx, NULL);
        assert_int_equal(gso_context_stats(ctx).programs_reloaded, index > 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(every_kind_of_write_raises_it),
        GPU_TEST(each_image_store_raises_it),
        GPU_TEST(reading_leaves_it),
        GPU_TEST(what_a_host_can_reach_has_always_changed),
        GPU_TEST(a_restored_context_raises_it),
        GPU_TEST(reloads_are_counted),
    };
    return RUN_GPU_TESTS(tests);
}
