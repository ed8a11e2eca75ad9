/* What the compositor's cases share: random 4K frames, and checks of sampled pixels. */
#ifndef GESSO_BENCH_FRAMES_H
#define GESSO_BENCH_FRAMES_H

#include "bench.h"

/* Straight sRGB in RGBA8, in CPU memory and in a texture. */
typedef struct frame {
    int width;
    int height;
    uint8_t *pixels;
    gso_texture texture;
} frame;

/* Noisy blocks of random colour and alpha: 3840x2160 over `divisor`, with --scale times the area.
 */
bool frame_create(bench *run, int divisor, frame *made);

size_t frame_size(const frame *image);

/* Clamps to the edge. */
const uint8_t *frame_pixel(const frame *image, int x, int y);

/* Brings the pixels up to date with the texture. */
bool frame_read(bench *run, frame *image);

/* Gives a straight sRGB colour, from 0 to 1. */
typedef void (*frame_reference_fn)(const void *state, int x, int y, double color[4]);

/* Whether the corners and `count` random pixels are within `tolerance` when premultiplied. */
bool frame_matches(bench *run, const frame *image, int count, double tolerance,
                   frame_reference_fn reference, const void *state);

#endif
