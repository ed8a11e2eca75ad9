/* gso_picture_resize(): from the size that was asked for to the one that is made. */
#include "composite/steps.h"

#include <math.h>

typedef struct size {
    double width;
    double height;
} size;

static size scale_to_width(size from, double width)
{
    return (size){width, fmax(floor(from.height * width / from.width + 0.5), 1.0)};
}

static size scale_to_height(size from, double height)
{
    return (size){fmax(floor(from.width * height / from.height + 0.5), 1.0), height};
}

static size scaled_size(size from, const gso_resize_desc *desc)
{
    const size asked = {desc->width, desc->height};
    if (desc->width == 0 || desc->height == 0) {
        return desc->width ? scale_to_width(from, asked.width)
                           : scale_to_height(from, asked.height);
    }
    if (desc->mode == GSO_RESIZE_EXACT) {
        return asked;
    }
    const bool width_is_tighter = asked.width * from.height <= asked.height * from.width;
    return width_is_tighter == (desc->mode == GSO_RESIZE_FIT) ? scale_to_width(from, asked.width)
                                                              : scale_to_height(from, asked.height);
}

static int crop_about_centre(gso_builder *builder, int input, int width, int height)
{
    const gso_picture_node *node = gso_build_node(builder, input);
    width = gso_min_int(width, node->width);
    height = gso_min_int(height, node->height);
    const gso_rect canvas = {(width - node->width) / 2, (height - node->height) / 2, width, height};
    return gso_step_place(builder, input, canvas);
}

static bool check_desc(gso_builder *builder, const gso_resize_desc *desc)
{
    GSO_REQUIRE_DESC(builder, desc);
    gso_require(builder, desc->width >= 0 && desc->height >= 0 && (desc->width || desc->height),
                "the size %dx%d is empty", desc->width, desc->height);
    gso_require(builder, gso_resample_filter_name(desc->filter) != NULL,
                "%d is not a gso_resample_filter", (int)desc->filter);
    return gso_require(builder, (unsigned)desc->mode <= GSO_RESIZE_FILL,
                       "%d is not a gso_resize_mode", (int)desc->mode);
}

gso_picture gso_picture_resize(gso_context *ctx, gso_picture picture, const gso_resize_desc *desc)
{
    const gso_resize_desc resize = desc ? *desc : (gso_resize_desc){0};
    gso_builder builder = gso_build_begin(ctx, picture.graph, "resize");
    int node = gso_build_input(&builder, picture);
    const gso_color_space space = gso_working_space(&builder, resize.space, GSO_COLOR_SPACE_LINEAR);
    check_desc(&builder, &resize);

    const gso_rect bounds = gso_node_bounds(gso_build_node(&builder, node));
    const size from = {bounds.width, bounds.height};
    size to = scaled_size(from, &resize);
    if (resize.never_enlarge) {
        to = (size){fmin(to.width, from.width), fmin(to.height, from.height)};
    }
    if (gso_require_size(&builder, to.width, to.height)) {
        const gso_resize_desc exact = {(int)to.width, (int)to.height, resize.filter, .space = space,
                                       .anti_ringing = resize.anti_ringing};
        node = gso_step_resize(&builder, node, &exact);
    }
    if (resize.mode == GSO_RESIZE_FILL && resize.width > 0 && resize.height > 0) {
        node = crop_about_centre(&builder, node, resize.width, resize.height);
    }
    return gso_build_end(&builder, node);
}
