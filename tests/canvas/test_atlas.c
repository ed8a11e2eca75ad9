/* Packing pictures at run time. */
#include "fixtures.h"

enum {
    PICTURES = 24,
    LARGEST_SIDE = 23
};

static gso_sprite add_solid(gso_context *ctx, gso_atlas atlas, int width, int height,
                            uint32_t color)
{
    uint32_t pixels[LARGEST_SIDE * LARGEST_SIDE];
    for (int index = 0; index < width * height; index++) {
        pixels[index] = color;
    }
    gso_sprite sprite;
    const gso_image image = {width, height, GSO_FORMAT_RGBA8, .pixels = pixels};
    assert_ok(ctx, gso_atlas_add(ctx, atlas, &image, &sprite));
    return sprite;
}

static void check_no_bleeding(gso_context *ctx, int level_count)
{
    const gso_atlas atlas = gso_atlas_create(ctx, &(gso_atlas_desc){64, level_count, "pages"});
    assert_created(ctx, atlas);
    uint64_t seed = 7;
    gso_sprite sprites[PICTURES];
    uint32_t colors[PICTURES];
    for (int index = 0; index < PICTURES; index++) {
        const int width = 1 + (int)(test_random(&seed) % LARGEST_SIDE);
        const int height = 1 + (int)(test_random(&seed) % LARGEST_SIDE);
        colors[index] = test_random(&seed) | 0xff000000;
        sprites[index] = add_solid(ctx, atlas, width, height, colors[index]);
    }
    assert_true(gso_usage_total(ctx, "texture", "pages").gpu_bytes >= 2 * 64 * 64 * 4);

    const sheet page = sheet_create(ctx, 81, 81 * PICTURES);
    for (int side = 1; side <= 81; side *= 3) {
        sheet_begin(&page, (gso_optional_color)BLACK);
        for (int index = 0; index < PICTURES; index++) {
            sprites[index].position = (gso_vec2){0.3f, (float)(index * side) + 0.3f};
            sprites[index].size = (gso_vec2){(float)side, (float)side};
        }
        gso_canvas_sprites(ctx, sprites, PICTURES);
        sheet_end(&page);
        for (int pixel = 0; pixel < side * side * PICTURES; pixel++) {
            assert_memory_equal(sheet_pixel(&page, pixel % side, pixel / side),
                                &colors[pixel / side / side], 4);
        }
    }
    assert_ok(ctx, gso_atlas_destroy(ctx, atlas));
    assert_false(gso_object_is_alive(ctx, sprites[0].texture.id));
}

static void pictures_do_not_bleed_at_any_scale(void **state)
{
    check_no_bleeding(test_context(state), 1);
    check_no_bleeding(test_context(state), 3);
}

static void mipmaps_average_premultiplied_texels(void **state)
{
    gso_context *ctx = test_context(state);
    uint32_t pixels[8 * 8];
    for (int index = 0; index < GSO_COUNT(pixels); index++) {
        pixels[index] = index % 4 == 0 ? 0xff0000ff : 0x0000ff00; /* red, or invisible green */
    }
    const gso_atlas atlas = gso_atlas_create(ctx, &(gso_atlas_desc){64, 3});
    const gso_image image = {8, 8, GSO_FORMAT_RGBA8, .pixels = pixels};
    gso_sprite sprite;
    assert_ok(ctx, gso_atlas_add(ctx, atlas, &image, &sprite));
    sprite.scale.value = 0.25f;
    const sheet page = sheet_create(ctx, 2, 2);
    sheet_begin(&page, (gso_optional_color)CLEAR);
    gso_canvas_sprite(ctx, &sprite);
    sheet_end(&page);
    assert_filled(&page, 64, 0, 0, 64, 1);
}

static void what_cannot_fit_is_refused(void **state)
{
    gso_context *ctx = test_context(state);
    assert_not_created(ctx, gso_atlas_create(ctx, &(gso_atlas_desc){1 << 30}), GSO_ERROR_LIMIT,
                       "page size");
    assert_not_created(ctx, gso_atlas_create(ctx, &(gso_atlas_desc){30, 3}),
                       GSO_ERROR_INVALID_ARGUMENT, "halve");
    const gso_atlas atlas = gso_atlas_create(ctx, &(gso_atlas_desc){16, .label = "icons"});
    uint32_t pixels[17] = {0};
    const gso_image image = {17, 1, GSO_FORMAT_RGBA8, .pixels = pixels};
    gso_sprite sprite;
    assert_refused(ctx, gso_atlas_add(ctx, atlas, &image, &sprite), GSO_ERROR_LIMIT, "\"icons\"");
    assert_int_equal(add_solid(ctx, atlas, 16, 16, 0).source.width, 16);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(pictures_do_not_bleed_at_any_scale),
        GPU_TEST(mipmaps_average_premultiplied_texels),
        GPU_TEST(what_cannot_fit_is_refused),
    };
    return RUN_GPU_TESTS(tests);
}
