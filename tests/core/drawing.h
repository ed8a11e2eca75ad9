/* Small draws, for the tests of the core. */
#ifndef GESSO_TESTS_CORE_DRAWING_H
#define GESSO_TESTS_CORE_DRAWING_H

#include "test.h"

/* clang-format off */
#define BINDINGS(...) \
    .bindings = (const gso_binding[]){__VA_ARGS__}, \
    .binding_count = GSO_COUNT(((const gso_binding[]){__VA_ARGS__}))
/* clang-format on */

typedef struct pixel {
    uint8_t bytes[4];
} pixel;

gso_target create_target(gso_context *ctx, int width, int height);
gso_buffer create_buffer(gso_context *ctx, unsigned usage, const void *data, size_t size);

/* A pipeline with the state in `desc`. A NULL vertex shader covers the target. */
gso_pipeline create_pipeline(gso_context *ctx, const char *vertex, const char *fragment,
                             gso_pipeline_desc desc);

/* A covering pipeline whose colour is `expression`, after `declarations`. */
gso_pipeline create_shading(gso_context *ctx, const char *declarations, const char *expression);

/* One pass that clears the target and makes one draw, of three vertices unless it says otherwise.
 */
void draw_once(gso_context *ctx, gso_target target, gso_draw_desc draw);

/* The same into a new target of one pixel. */
pixel draw_pixel(gso_context *ctx, gso_draw_desc draw);

/* Gives the result of a draw that is expected to be refused. */
gso_result try_draw(gso_context *ctx, gso_draw_desc draw);

pixel read_pixel(gso_context *ctx, gso_target target, int x, int y);

#define assert_color(color, r, g, b, a)                                                            \
    do {                                                                                           \
        const pixel actual_color = (color);                                                        \
        assert_pixel(actual_color.bytes, r, g, b, a, 1);                                           \
    } while (0)

#endif
