#include "frames.h"

#include <math.h>

enum {
    BLOCK = 97,
    BLOCK_COLORS = 1024
};

size_t frame_size(const frame *image)
{
    return (size_t)image->width * (size_t)image->height * 4;
}

static int clamp(int value, int length)
{
    return value < 0 ? 0 : (value < length ? value : length - 1);
}

const uint8_t *frame_pixel(const frame *image, int x, int y)
{
    const size_t row = (size_t)clamp(y, image->height) * (size_t)image->width;
    return &image->pixels[(row + (size_t)clamp(x, image->width)) * 4];
}

static void fill_randomly(bench *run, frame *image)
{
    uint32_t colors[BLOCK_COLORS];
    for (int index = 0; index < BLOCK_COLORS; index++) {
        colors[index] = bench_random(run);
    }
    uint8_t *pixel = image->pixels;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            const uint32_t block = colors[(y / BLOCK * 41 + x / BLOCK) % BLOCK_COLORS];
            const uint32_t color = block ^ (bench_random(run) & 0x3F3F3F3F);
            for (int shift = 0; shift < 32; shift += 8) {
                *pixel++ = (uint8_t)(color >> shift);
            }
        }
    }
}

bool frame_create(bench *run, int divisor, frame *made)
{
    const double scale = sqrt(bench_scale(run));
    made->width = 2 * (int)ceil(1920 * scale) / divisor;
    made->height = 2 * (int)ceil(1080 * scale) / divisor;
    made->pixels = bench_allocate(run, frame_size(made), 1);
    if (!made->pixels) {
        return false;
    }
    fill_randomly(run, made);
    const gso_texture_desc desc = {
        .width = made->width, .height = made->height, .data = made->pixels};
    made->texture = gso_texture_create(bench_context(run), &desc);
    return made->texture.id != 0;
}

bool frame_read(bench *run, frame *image)
{
    return gso_texture_read(bench_context(run), image->texture, image->pixels, frame_size(image)) ==
           GSO_OK;
}

bool frame_matches(bench *run, const frame *image, int count, double tolerance,
                   frame_reference_fn reference, const void *state)
{
    for (int sample = 0; sample < count + 4; sample++) {
        const bool is_corner = sample < 4;
        const int x = is_corner ? sample % 2 * (image->width - 1)
                                : (int)(bench_random(run) % (uint32_t)image->width);
        const int y = is_corner ? sample / 2 * (image->height - 1)
                                : (int)(bench_random(run) % (uint32_t)image->height);
        const uint8_t *pixel = frame_pixel(image, x, y);
        double color[4];
        reference(state, x, y, color);
        for (int channel = 0; channel < 4; channel++) {
            const double weight = channel < 3 ? color[3] : 1.0;
            if (!(fabs(pixel[channel] - 255.0 * color[channel]) * weight <= tolerance)) {
                return false;
            }
        }
    }
    return true;
}
