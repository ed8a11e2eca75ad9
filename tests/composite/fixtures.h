/* Images and checks for the compositor's tests. Their memory lasts until the next test begins. */
#ifndef GESSO_TESTS_COMPOSITE_FIXTURES_H
#define GESSO_TESTS_COMPOSITE_FIXTURES_H

#include "test.h"

typedef struct studio {
    gso_context *ctx;
    gso_graph graph;
} studio;

/* A graph in the test's context; or in a new one, with this texture size limit. */
studio begin(void **state);
studio begin_limited(void **state, int max_texture_size);

void *scratch(size_t size);

gso_image blank_image(int width, int height, gso_format format);
uint8_t *pixel_of(const gso_image *image, int x, int y);
void fill(const gso_image *image, gso_rect area, int r, int g, int b, int a);

/* Noise in which the values 0 and 255, and greys, are common. */
gso_image noise_image(int width, int height, uint64_t seed, bool opaque);

/* Rectangles on black or on nothing, whose edges show the tails of a filter. */
gso_image block_image(int width, int height, uint64_t seed, bool opaque);

gso_picture picture_of(studio work, gso_image image);
gso_picture solid(studio work, int width, int height, float r, float g, float b, float a);

/* Renders as straight RGBA8, or into an image like `like`, of the picture's size. */
gso_image render(studio work, gso_picture picture);
gso_image render_as(studio work, gso_picture picture, gso_image like, gso_output_desc output);

gso_plan plan_of(studio work, gso_picture picture, gso_output_desc output);

void assert_size(studio work, gso_picture picture, int width, int height);

/* RGBA8 images must be within `tolerance` in every byte. */
void assert_images_near(gso_image actual, gso_image expected, int tolerance);

#endif
