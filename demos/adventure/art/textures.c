#include "art/textures.h"

#include "rules/maths.h"

#include <gesso/extension.h>
#include <gesso/texture_image.h>

enum {
    WAVE_COUNT = 20
};

static gso_texture paint_as(gso_context *ctx, int side, painter paint, const void *user,
                            gso_texture_image_desc desc)
{
    gso_image image;
    gso_error error;
    if (gso_image_create(&(gso_image_desc){side, side, GSO_FORMAT_RGBA8}, &image, &error) !=
        GSO_OK) {
        gso_context_fail(ctx, error.code, "%s", error.message);
        return (gso_texture){0};
    }
    uint8_t *next = image.pixels;
    for (int row = 0; row < side; row++) {
        for (int column = 0; column < side; column++) {
            const gso_vec2 at = {(float)(2 * column + 1 - side) / (float)side,
                                 (float)(2 * row + 1 - side) / (float)side};
            const gso_color color = paint(at, user);
            const float channels[] = {color.r, color.g, color.b, color.a};
            for (int channel = 0; channel < 4; channel++) {
                *next++ = (uint8_t)lroundf(255.0f * clamp(channels[channel], 0.0f, 1.0f));
            }
        }
    }
    desc.mipmaps = true;
    desc.keep_copy = true; /* a browser can take the context away */
    const gso_texture texture = gso_texture_from_image(ctx, &image, &desc);
    gso_image_free(&image);
    return texture;
}

gso_texture paint_texture(gso_context *ctx, int side, painter paint, const void *user)
{
    return paint_as(ctx, side, paint, user,
                    (gso_texture_image_desc){.alpha_mode = GSO_ALPHA_PREMULTIPLIED});
}

/* Waves with whole numbers of crests across the texture, so that their sum tiles. */
typedef struct wave {
    gso_vec2 crests;
    float phase;
    float height;
} wave;

static gso_color paint_noise(gso_vec2 at, const void *user)
{
    const wave *waves = user;
    float sums[4] = {0.5f, 0.5f, 0.5f, 0.5f};
    for (int index = 0; index < 3 * WAVE_COUNT; index++) {
        const wave *next = &waves[index];
        const float value =
            next->height *
            sinf(GSO_PI * (at.x * next->crests.x + at.y * next->crests.y) + next->phase);
        if (index < 2 * WAVE_COUNT) {
            sums[index / WAVE_COUNT] += value;
        } else {
            sums[2] += 0.22f * value * next->crests.x;
            sums[3] += 0.22f * value * next->crests.y;
        }
    }
    return (gso_color){sums[0], sums[1], sums[2], sums[3]};
}

gso_texture create_noise_texture(gso_context *ctx)
{
    wave waves[3 * WAVE_COUNT];
    uint32_t seed = 5;
    for (int index = 0; index < GSO_COUNT(waves); index++) {
        const float crests = 2.0f + 0.5f * (float)(index % WAVE_COUNT);
        const gso_vec2 way = step_along((gso_vec2){0}, 2.4f * (float)index, crests);
        waves[index] = (wave){
            {roundf(way.x), roundf(way.y)}, random_between(&seed, 0.0f, FULL_TURN), 0.24f / crests};
    }
    return paint_as(ctx, 192, paint_noise, waves,
                    (gso_texture_image_desc){.color_space = GSO_COLOR_SPACE_DATA});
}
