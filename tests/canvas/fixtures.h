/* A small target to draw on and read back, and textures to draw. */
#ifndef GESSO_TESTS_CANVAS_FIXTURES_H
#define GESSO_TESTS_CANVAS_FIXTURES_H

#include "test.h"

#define BLACK GSO_GIVEN_COLOR(0.0f, 0.0f, 0.0f, 1.0f)
#define WHITE GSO_GIVEN_COLOR(1.0f, 1.0f, 1.0f, 1.0f)
#define RED GSO_GIVEN_COLOR(1.0f, 0.0f, 0.0f, 1.0f)
#define GREEN GSO_GIVEN_COLOR(0.0f, 1.0f, 0.0f, 1.0f)
#define CLEAR GSO_GIVEN_COLOR(0.0f, 0.0f, 0.0f, 0.0f)
#define QUARTER_TURN 1.57079633f
#define PI 3.14159265358979
#define IDENTITY ((gso_affine){1.0f, 0.0f, 0.0f, 1.0f, 0.0f, 0.0f})

enum {
    SHEET_MAX_PIXELS = 512 * 512
};

typedef struct sheet {
    gso_context *ctx;
    gso_target target;
    int width;
    int height;
} sheet;

sheet sheet_create(gso_context *ctx, int width, int height);
sheet sheet_create_with(gso_context *ctx, gso_target_desc desc);
void sheet_begin(const sheet *page, gso_optional_color clear);

/* Ends the canvas and reads the pixels, which the functions below look at until the next read. */
void sheet_end(const sheet *page);
void sheet_read(const sheet *page);
const uint8_t *sheet_pixel(const sheet *page, int x, int y);

/* The smallest rectangle that holds every pixel with any red, and the sum of red as an area. */
gso_rect sheet_ink(const sheet *page);
double sheet_red_area(const sheet *page);

#define assert_ink(page, x, y, width, height)                                                      \
    sheet_assert_ink(page, (gso_rect){x, y, width, height}, __FILE__, __LINE__)
#define assert_filled(page, r, g, b, a, tolerance)                                                 \
    sheet_assert_filled(page, (const int[]){r, g, b, a}, tolerance, __FILE__, __LINE__)

void sheet_assert_ink(const sheet *page, gso_rect expected, const char *file, int line);
void sheet_assert_filled(const sheet *page, const int expected[4], int tolerance, const char *file,
                         int line);

/* RGBA8, tagged sRGB with straight alpha. */
gso_texture make_texture(gso_context *ctx, int width, int height, const void *pixels);

/* One opaque, premultiplied texel. */
gso_texture make_solid(gso_context *ctx, int red, int green, int blue);

void fill_box(gso_context *ctx, gso_box box, gso_optional_color color);

/* Draws, and the pairs of kernels that take the place of one. */
static inline uint64_t runs_in(gso_stats stats)
{
    return stats.draws + stats.dispatches / 2;
}

float between(uint64_t *seed, float low, float high);

/* From SVG's syntax, or empty for NULL. */
gso_path path_from(gso_context *ctx, const char *svg);

/* Fills a path with white on a clear sheet, and reads that. */
void fill_alone(const sheet *page, gso_path path, gso_affine transform);

#endif
