/* Small files, drawn on a sheet of 32 by 32 pixels. */
#ifndef GESSO_TESTS_SVG_FIXTURES_H
#define GESSO_TESTS_SVG_FIXTURES_H

#include "../canvas/fixtures.h"

enum {
    SIDE = 32
};

#define SVG_START                                                                                  \
    "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' "
#define SVG_FILE(body) SVG_START "viewBox='0 0 32 32'>" body "</svg>"

/* The attributes of the square from 8 to 24, and that square in red. */
#define SQUARE "x='8' y='8' width='16' height='16'"
#define RED_SQUARE "<rect " SQUARE " fill='#f00'/>"
#define COVER "width='32' height='32'"

/* A red pixel and a blue one. */
#define TWO_PIXELS                                                                                 \
    "href='data:image/"                                                                            \
    "png;base64,iVBORw0KGgoAAAANSUhEUgAAAAIAAAABCAIAAAB7QOjdAAAAD0lEQVR4nGP4z8DAwPAfAAcAAf9+"      \
    "CLHQAAAAAElFTkSuQmCC'"

/* These two put `body` in a file whose viewBox is the sheet. The second must give no warning. */
gso_svg try_body(gso_context *ctx, const char *body, gso_svg_desc desc);
gso_svg load_body(gso_context *ctx, const char *body);

gso_svg try_file(gso_context *ctx, const char *file, gso_svg_desc desc);

#define assert_file_refused(ctx, file, code, text)                                                 \
    assert_not_created(ctx, try_file(ctx, file, (gso_svg_desc){0}), code, text)

/* Fills a cleared sheet, and reads it. */
void draw_svg(const sheet *page, gso_svg svg);

/* The sheet must hold this rectangle in opaque red, and nothing else. */
void assert_red_box(const sheet *page, gso_rect box);

/* Each body must draw the red square, with no warning. */
void assert_all_draw_the_square(gso_context *ctx, const char *const *bodies, int count);

/* A pixel that a body must give, premultiplied. */
typedef struct probe {
    const char *body;
    int x;
    int y;
    int color[4];
} probe;

void assert_probes(gso_context *ctx, const probe *probes, int count, int tolerance);

void assert_warns(gso_context *ctx, gso_svg svg, const char *text);

#endif
