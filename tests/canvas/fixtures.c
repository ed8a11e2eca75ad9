#include "fixtures.h"

#include <string.h>

static uint8_t read_pixels[SHEET_MAX_PIXELS * 4];

sheet sheet_create_with(gso_context *ctx, gso_target_desc desc)
{
    assert_true(desc.width * desc.height <= SHEET_MAX_PIXELS);
    const sheet page = {ctx, gso_target_create(ctx, &desc), desc.width, desc.height};
    assert_created(ctx, page.target);
    return page;
}

sheet sheet_create(gso_context *ctx, int width, int height)
{
    return sheet_create_with(ctx, (gso_target_desc){width, height});
}

void sheet_begin(const sheet *page, gso_optional_color clear)
{
    assert_ok(page->ctx, gso_canvas_begin(page->ctx, &(gso_canvas_desc){page->target, clear}));
}

void sheet_read(const sheet *page)
{
    const size_t size = gso_format_size(GSO_FORMAT_RGBA8, page->width, page->height, 1);
    assert_ok(page->ctx, gso_target_read(page->ctx, page->target, read_pixels, size));
}

void sheet_end(const sheet *page)
{
    assert_ok(page->ctx, gso_canvas_end(page->ctx));
    sheet_read(page);
}

const uint8_t *sheet_pixel(const sheet *page, int x, int y)
{
    return &read_pixels[(y * page->width + x) * 4];
}

gso_rect sheet_ink(const sheet *page)
{
    int left = page->width;
    int top = page->height;
    int right = 0;
    int bottom = 0;
    for (int y = 0; y < page->height; y++) {
        for (int x = 0; x < page->width; x++) {
            if (sheet_pixel(page, x, y)[0] > 0) {
                left = x < left ? x : left;
                top = y < top ? y : top;
                right = x >= right ? x + 1 : right;
                bottom = y + 1;
            }
        }
    }
    return right > 0 ? (gso_rect){left, top, right - left, bottom - top} : (gso_rect){0};
}

double sheet_red_area(const sheet *page)
{
    double sum = 0.0;
    for (int index = 0; index < page->width * page->height; index++) {
        sum += read_pixels[index * 4];
    }
    return sum / 255.0;
}

void sheet_assert_ink(const sheet *page, gso_rect expected, const char *file, int line)
{
    const gso_rect ink = sheet_ink(page);
    if (memcmp(&ink, &expected, sizeof ink) != 0) {
        print_error("the ink is %d x %d at %d, %d\n", ink.width, ink.height, ink.x, ink.y);
        _fail(file, line);
    }
}

void sheet_assert_filled(const sheet *page, const int expected[4], int tolerance, const char *file,
                         int line)
{
    for (int index = 0; index < page->width * page->height; index++) {
        test_assert_pixel(&read_pixels[index * 4], expected, tolerance, file, line);
    }
}

gso_texture make_texture(gso_context *ctx, int width, int height, const void *pixels)
{
    const gso_texture texture = gso_texture_create(
        ctx, &(gso_texture_desc){.width = width, .height = height, .data = pixels});
    assert_created(ctx, texture);
    return texture;
}

gso_texture make_solid(gso_context *ctx, int red, int green, int blue)
{
    const uint8_t texel[] = {(uint8_t)red, (uint8_t)green, (uint8_t)blue, 255};
    const gso_texture texture = make_texture(ctx, 1, 1, texel);
    assert_ok(ctx,
              gso_texture_retag(ctx, texture, GSO_COLOR_SPACE_DEFAULT, GSO_ALPHA_PREMULTIPLIED));
    return texture;
}

void fill_box(gso_context *ctx, gso_box box, gso_optional_color color)
{
    assert_ok(ctx, gso_canvas_rectangle(ctx, &(gso_rectangle){box, .color = color}));
}

float between(uint64_t *seed, float low, float high)
{
    return low + (high - low) * test_random_float(seed);
}

gso_path path_from(gso_context *ctx, const char *svg)
{
    const gso_path path = gso_path_create(ctx, &(gso_path_desc){svg});
    assert_created(ctx, path);
    return path;
}

void fill_alone(const sheet *page, gso_path path, gso_affine transform)
{
    sheet_begin(page, (gso_optional_color)CLEAR);
    gso_canvas_transform(page->ctx, transform);
    assert_ok(page->ctx, gso_canvas_fill(page->ctx, path, NULL));
    sheet_end(page);
}
