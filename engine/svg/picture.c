/* A drawing as a picture of the compositor: one texture, or an image that is drawn tile by tile. */
#include "base/error.h"
#include "base/numbers.h"
#include "composite/steps.h"
#include "svg/drawing.h"

#include <gesso/capabilities.h>

#define MAX_TILE_SIDE 4096
#define PIXEL_SIZE 4

typedef struct svg_picture {
    gso_builder *builder;
    gso_svg svg;
    gso_svg_draw_desc draw;
    int width;
    int height; /* the draw's box is stretched to these */
} svg_picture;

static gso_result draw_tile(const svg_picture *self, gso_target target, int x, int y)
{
    gso_context *ctx = self->builder->ctx;
    GSO_TRY(gso_canvas_begin(ctx, &(gso_canvas_desc){target, .clear.given = true, .label = "SVG"}));
    gso_canvas_translate(ctx, (float)-x, (float)-y);
    gso_canvas_scale(ctx, (float)self->width / self->draw.box.width,
                     (float)self->height / self->draw.box.height);
    gso_canvas_svg(ctx, self->svg, &self->draw);
    return gso_canvas_end(ctx);
}

static gso_result read_tiles(const svg_picture *self, gso_target target, int side,
                             unsigned char *pixels)
{
    gso_context *ctx = self->builder->ctx;
    const size_t stride = (size_t)self->width * PIXEL_SIZE;
    for (int y = 0; y < self->height; y += side) {
        for (int x = 0; x < self->width; x += side) {
            const gso_texture_region region = {.width = gso_min_int(side, self->width - x),
                                               .height = gso_min_int(side, self->height - y),
                                               .row_stride = stride};
            const size_t offset = (size_t)y * stride + (size_t)x * PIXEL_SIZE;
            GSO_TRY(draw_tile(self, target, x, y));
            GSO_TRY(gso_texture_read_region(ctx, gso_target_texture(ctx, target), &region,
                                            pixels + offset,
                                            stride * (size_t)self->height - offset));
        }
    }
    return GSO_OK;
}

static void release_pixels(gso_context *ctx, const gso_hold *hold)
{
    gso_deallocate(gso_context_allocator(ctx), hold->data);
}

static int add_image(const svg_picture *self, gso_target target, int side)
{
    gso_builder *builder = self->builder;
    const gso_image_desc desc = {self->width, self->height, GSO_FORMAT_RGBA8,
                                 .alpha_mode = GSO_ALPHA_PREMULTIPLIED,
                                 .allocator = *gso_context_allocator(builder->ctx)};
    gso_image image;
    gso_error error;
    if (gso_image_create(&desc, &image, &error) != GSO_OK) {
        gso_context_fail(builder->ctx, error.code, "SVG picture: %s", error.message);
        gso_build_check(builder, false);
        return 0;
    }
    gso_build_hold(builder, (gso_hold){release_pixels, .data = image.pixels});
    gso_build_check(builder,
                    builder->failed || read_tiles(self, target, side, image.pixels) == GSO_OK);
    return gso_step_image(builder, &image);
}

static int add_picture(const svg_picture *self)
{
    gso_builder *builder = self->builder;
    gso_context *ctx = builder->ctx;
    /* Half of the largest texture leaves a layer room for what blurs in from beyond the tile. */
    const int side =
        gso_min_int(MAX_TILE_SIDE, gso_context_capabilities(ctx)->max_texture_size / 2);
    const gso_target target = gso_target_create(
        ctx, &(gso_target_desc){gso_min_int(side, self->width), gso_min_int(side, self->height),
                                .label = "SVG", .internal = true});
    if (!gso_build_check(builder, target.id != 0)) {
        return 0;
    }
    int node = 0;
    if (self->width > side || self->height > side) {
        node = add_image(self, target, side);
    } else if (gso_build_check(builder, draw_tile(self, target, 0, 0) == GSO_OK)) {
        node = gso_step_texture(builder, gso_target_texture(ctx, target));
    }
    gso_target_destroy(ctx, target);
    return node;
}

static float whole_pixels(float side)
{
    return side > 0.0f ? fmaxf(roundf(side), 1.0f) : side;
}

static gso_vec2 viewport_size(gso_vec2 own_size, const gso_svg_picture_desc *desc)
{
    return gso_svg_complete_size((gso_vec2){(float)desc->width, (float)desc->height}, own_size);
}

gso_vec2 gso_svg_picture_size(gso_vec2 own_size, const gso_svg_picture_desc *desc)
{
    const gso_vec2 size = viewport_size(own_size, GSO_DESC_OR_DEFAULTS(desc, gso_svg_picture_desc));
    return (gso_vec2){whole_pixels(size.x), whole_pixels(size.y)};
}

gso_picture gso_picture_from_svg(gso_context *ctx, gso_graph graph, gso_svg svg,
                                 const gso_svg_picture_desc *desc)
{
    desc = GSO_DESC_OR_DEFAULTS(desc, gso_svg_picture_desc);
    gso_builder builder = gso_build_begin(ctx, graph, "SVG picture");
    gso_svg_info info;
    if (builder.failed || !GSO_REQUIRE_DESC(&builder, desc) ||
        !gso_build_check(&builder, gso_svg_get_info(ctx, svg, &info) == GSO_OK)) {
        return gso_build_end(&builder, 0);
    }
    const gso_vec2 size = viewport_size(info.size, desc);
    const gso_vec2 pixels = gso_svg_picture_size(info.size, desc);
    if (!gso_require_size(&builder, pixels.x, pixels.y)) {
        return gso_build_end(&builder, 0);
    }
    const svg_picture self = {
        &builder, svg, {{0.0f, 0.0f, size.x, size.y}, desc->color}, (int)pixels.x, (int)pixels.y};
    return gso_build_end(&builder, add_picture(&self));
}
