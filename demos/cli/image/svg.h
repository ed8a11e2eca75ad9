/* SVG files as inputs, layers and masks of `gesso image`. */
#ifndef GESSO_CLI_IMAGE_SVG_H
#define GESSO_CLI_IMAGE_SVG_H

#include "../input.h"
#include "arguments.h"

#include <gesso/svg.h>

typedef struct svg_options {
    gso_svg_picture_desc picture;
    gso_svg_links links;
} svg_options;

/* Returns false if the current argument is not one of these options. */
bool svg_read_argument(svg_options *options, arguments *line);

/* The context's logger shows the file's warnings. */
gso_picture svg_picture(gso_context *ctx, gso_graph graph, const input_file *input,
                        const svg_options *options, uint64_t max_pixels);

/* At the file's own size. */
gso_result svg_load_image(gso_context *ctx, const input_file *input, const svg_options *options,
                          uint64_t max_pixels, gso_image *image);

#endif
