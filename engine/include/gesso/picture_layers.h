/* Layers: the blend modes and operators of W3C Compositing and Blending Level 1. See graph.h. */
#ifndef GESSO_PICTURE_LAYERS_H
#define GESSO_PICTURE_LAYERS_H

#include <gesso/layer_mode.h>
#include <gesso/picture_geometry.h>

GSO_BEGIN_DECLARATIONS

/* Which parts of the two are kept. The backdrop is the destination. */
typedef enum gso_layer_operator {
    GSO_OPERATOR_SOURCE_OVER = 0,
    GSO_OPERATOR_CLEAR = 1,
    GSO_OPERATOR_COPY = 2,
    GSO_OPERATOR_DESTINATION = 3,
    GSO_OPERATOR_DESTINATION_OVER = 4,
    GSO_OPERATOR_SOURCE_IN = 5,
    GSO_OPERATOR_DESTINATION_IN = 6,
    GSO_OPERATOR_SOURCE_OUT = 7,
    GSO_OPERATOR_DESTINATION_OUT = 8,
    GSO_OPERATOR_SOURCE_ATOP = 9,
    GSO_OPERATOR_DESTINATION_ATOP = 10,
    GSO_OPERATOR_XOR = 11,
    GSO_OPERATOR_LIGHTER = 12
} gso_layer_operator;

/* The CSS names, such as "color-dodge" and "source-atop". NULL for a value past the last. */
GSO_API const char *gso_layer_mode_name(gso_layer_mode mode);
GSO_API const char *gso_layer_operator_name(gso_layer_operator op);

typedef struct gso_layer_desc {
    gso_picture source; /* transparent outside its rectangle, which matters to `copy` and others */
    int x;              /* where its top left corner goes on the backdrop */
    int y;
    gso_affine transform; /* applied to the source before `x` and `y`. Default: none */
    gso_layer_mode mode;
    gso_layer_operator op;
    gso_optional_float opacity; /* clamped to between 0 and 1. Default: 1 */
    gso_color_space space;      /* Default: sRGB, as in CSS */
    uint64_t reserved[8];
} gso_layer_desc;

/* The backdrop, at its own size, with a layer on it. */
GSO_API gso_picture gso_picture_layer(gso_context *ctx, gso_picture backdrop,
                                      const gso_layer_desc *layer);

/* An isolated group: the layers, from the bottom up, on a transparent picture. They blend with each
 * other, and not with whatever the group is later laid on. */
GSO_API gso_picture gso_picture_group(gso_context *ctx, gso_graph graph, int width, int height,
                                      const gso_layer_desc *layers, int layer_count);

typedef struct gso_mask_desc {
    gso_picture mask; /* transparent outside its rectangle */
    int x;
    int y;
    bool luminance; /* uses brightness times alpha, as for a grey image, in place of alpha alone */
    bool invert;
    gso_color_space space; /* of the brightness. Default: sRGB */
    uint64_t reserved[8];
} gso_mask_desc;

/* The picture, with its alpha multiplied by the mask. */
GSO_API gso_picture gso_picture_mask(gso_context *ctx, gso_picture picture,
                                     const gso_mask_desc *desc);

GSO_END_DECLARATIONS

#endif
