/* Recolouring what has no paints for a draw to change: images and patterns are copied. Illustrator
 * inverts the picture in an opacity mask this way. */
#include "svg/compile/filters.h"

#include <gesso/texture_image.h>

static void recolor_pixel(const gso_svg_recoloring *recoloring, uint8_t pixel[4])
{
    const float alpha = pixel[3];
    if (alpha > 0.0f) {
        const gso_color straight = {(float)pixel[0] / alpha, (float)pixel[1] / alpha,
                                    (float)pixel[2] / alpha};
        const gso_color color = gso_svg_recolor(recoloring, straight);
        pixel[0] = (uint8_t)lroundf(color.r * alpha);
        pixel[1] = (uint8_t)lroundf(color.g * alpha);
        pixel[2] = (uint8_t)lroundf(color.b * alpha);
    }
}

static gso_texture copy_texture(gso_svg_loader *loader, gso_texture texture,
                                const gso_svg_recoloring *recoloring)
{
    gso_image image;
    if (!gso_svg_check(loader, gso_texture_to_image(loader->ctx, texture, &image) == GSO_OK)) {
        return (gso_texture){0};
    }
    gso_texture copy = {0};
    if (gso_svg_spend_pixels(loader, image.width, image.height)) {
        for (size_t index = 0; index < (size_t)image.width * (size_t)image.height; index++) {
            recolor_pixel(recoloring, (uint8_t *)image.pixels + 4 * index);
        }
        copy = gso_svg_new_texture(loader, &image);
    }
    gso_image_free(&image);
    return copy;
}

static const gso_svg_server *copy_server(gso_svg_loader *loader, gso_svg_server server,
                                         const gso_svg_recoloring *recoloring)
{
    if (server.tile) {
        const gso_svg_tile tile = {
            gso_svg_recolored_throughout(loader, server.tile->content, recoloring),
            server.tile->size};
        server.tile = gso_svg_keep(loader, &tile, sizeof tile);
    } else {
        server.paint.texture = copy_texture(loader, server.paint.texture, recoloring);
    }
    return gso_svg_keep(loader, &server, sizeof server);
}

/* NULL only on failure. */
static const gso_svg_node *copy_pixels(gso_svg_loader *loader, const gso_svg_node *node,
                                       const gso_svg_recoloring *recoloring)
{
    if (!node->has_pixels) {
        return node;
    }
    gso_svg_node *copy = gso_svg_keep(loader, node, sizeof *node);
    if (!copy) {
        return NULL;
    }
    if (node->kind == GSO_SVG_MARK) {
        copy->mark.server = copy_server(loader, *node->mark.server, recoloring);
    } else if (node->kind == GSO_SVG_GROUP) {
        const gso_svg_node **children =
            gso_svg_keep(loader, NULL, node->group.count * sizeof(void *));
        for (size_t index = 0; children && index < node->group.count; index++) {
            children[index] = copy_pixels(loader, node->group.nodes[index], recoloring);
        }
        copy->group.nodes = children;
    } else {
        if (node->kind == GSO_SVG_LAYER && node->layer->mode != GSO_MODE_NORMAL) {
            gso_svg_warn(
                loader,
                "a filter's colour matrix is applied before the blend modes in it, not after");
        }
        copy->child = copy_pixels(loader, node->child, recoloring);
    }
    return gso_svg_ok(loader) ? copy : NULL;
}

const gso_svg_node *gso_svg_recolored_throughout(gso_svg_loader *loader, const gso_svg_node *node,
                                                 const gso_svg_recoloring *recoloring)
{
    return gso_svg_recolored(loader, copy_pixels(loader, node, recoloring), recoloring);
}
