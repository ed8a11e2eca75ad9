#include "fixtures.h"

#include <stdlib.h>
#include <string.h>

static uint64_t arena[(128 << 20) / sizeof(uint64_t)];
static size_t arena_used;

void *scratch(size_t size)
{
    const size_t words = size / sizeof(uint64_t) + 1;
    assert_true(arena_used + words <= sizeof arena / sizeof(uint64_t));
    void *memory = memset(&arena[arena_used], 0, size);
    arena_used += words;
    return memory;
}

static studio studio_in(gso_context *ctx)
{
    const studio work = {ctx, gso_graph_create(ctx, NULL)};
    assert_created(ctx, work.graph);
    return work;
}

studio begin(void **state)
{
    arena_used = 0;
    return studio_in(test_context(state));
}

studio begin_limited(void **state, int max_texture_size)
{
    const gso_context_desc desc = {.max_texture_size = max_texture_size};
    return studio_in(test_recreate_context(state, desc));
}

gso_image blank_image(int width, int height, gso_format format)
{
    void *pixels = scratch(gso_format_size(format, width, height, 1));
    return (gso_image){.width = width, .height = height, .format = format, .pixels = pixels};
}

uint8_t *pixel_of(const gso_image *image, int x, int y)
{
    const size_t index = (size_t)y * (size_t)image->width + (size_t)x;
    return (uint8_t *)image->pixels + index * gso_format_size(image->format, 1, 1, 1);
}

void fill(const gso_image *image, gso_rect area, int r, int g, int b, int a)
{
    const uint8_t color[4] = {(uint8_t)r, (uint8_t)g, (uint8_t)b, (uint8_t)a};
    for (int y = area.y; y < area.y + area.height && y < image->height; y++) {
        for (int x = area.x; x < area.x + area.width && x < image->width; x++) {
            memcpy(pixel_of(image, x, y), color, sizeof color);
        }
    }
}

static int random_below(uint64_t *seed, int limit)
{
    return (int)(test_random(seed) % (uint32_t)limit);
}

static int random_channel(uint64_t *seed)
{
    static const int special[] = {0, 255, 1, 254, 127, 128};
    const int pick = random_below(seed, 20);
    return pick < GSO_COUNT(special) ? special[pick] : random_below(seed, 256);
}

static void fill_randomly(const gso_image *image, gso_rect area, uint64_t *seed, bool opaque)
{
    const bool grey = random_below(seed, 8) == 0;
    const int red = random_channel(seed);
    const int green = grey ? red : random_channel(seed);
    const int blue = grey ? red : random_channel(seed);
    fill(image, area, red, green, blue, opaque ? 255 : random_channel(seed));
}

gso_image noise_image(int width, int height, uint64_t seed, bool opaque)
{
    const gso_image image = blank_image(width, height, GSO_FORMAT_RGBA8);
    for (int index = 0; index < width * height; index++) {
        fill_randomly(&image, (gso_rect){index % width, index / width, 1, 1}, &seed, opaque);
    }
    return image;
}

gso_image block_image(int width, int height, uint64_t seed, bool opaque)
{
    const gso_image image = blank_image(width, height, GSO_FORMAT_RGBA8);
    fill(&image, (gso_rect){0, 0, width, height}, 0, 0, 0, opaque ? 255 : 0);
    fill(&image, (gso_rect){0, 0, 1, height / 2 + 1}, 255, 255, 255, 255);
    for (int block = 0; block < 12; block++) {
        gso_rect area;
        area.x = random_below(&seed, width);
        area.y = random_below(&seed, height);
        area.width = 1 + random_below(&seed, width / 4 + 1);
        area.height = 1 + random_below(&seed, height / 4 + 1);
        fill_randomly(&image, area, &seed, opaque);
    }
    return image;
}

gso_picture picture_of(studio work, gso_image image)
{
    return gso_picture_from_image(work.ctx, work.graph, &image);
}

gso_picture solid(studio work, int width, int height, float r, float g, float b, float a)
{
    return gso_picture_from_color(work.ctx, work.graph, width, height, (gso_color){r, g, b, a});
}

gso_image render_as(studio work, gso_picture picture, gso_image like, gso_output_desc output)
{
    gso_picture_info info;
    assert_ok(work.ctx, gso_picture_get_info(work.ctx, picture, &info));
    gso_image image = blank_image(info.width, info.height, like.format);
    image.color_space = like.color_space;
    image.alpha_mode = like.alpha_mode;
    output.image = &image;
    assert_ok(work.ctx, gso_picture_render(work.ctx, picture, &output));
    return image;
}

gso_image render(studio work, gso_picture picture)
{
    return render_as(work, picture, (gso_image){.format = GSO_FORMAT_RGBA8}, (gso_output_desc){0});
}

gso_plan plan_of(studio work, gso_picture picture, gso_output_desc output)
{
    gso_picture_info info;
    assert_ok(work.ctx, gso_picture_get_info(work.ctx, picture, &info));
    const gso_image untouched = {.width = info.width, .height = info.height, .pixels = &info};
    output.image = &untouched;
    gso_plan plan;
    assert_ok(work.ctx, gso_picture_plan(work.ctx, picture, &output, &plan));
    return plan;
}

void assert_size(studio work, gso_picture picture, int width, int height)
{
    gso_picture_info info;
    assert_ok(work.ctx, gso_picture_get_info(work.ctx, picture, &info));
    assert_int_equal(info.width, width);
    assert_int_equal(info.height, height);
}

void assert_images_near(gso_image actual, gso_image expected, int tolerance)
{
    assert_int_equal(actual.width, expected.width);
    assert_int_equal(actual.height, expected.height);
    const uint8_t *got = actual.pixels;
    const uint8_t *wanted = expected.pixels;
    for (int index = 0; index < actual.width * actual.height * 4; index++) {
        if (abs(got[index] - wanted[index]) > tolerance) {
            fail_msg("channel %d of (%d, %d) is %d, not %d", index % 4, index / 4 % actual.width,
                     index / 4 / actual.width, got[index], wanted[index]);
        }
    }
}
