/* A file's images. Only those that materials use are read, and they are decoded last of all. */
#ifndef GESSO_GLTF_IMAGES_H
#define GESSO_GLTF_IMAGES_H

#include "gltf/parser.h"

struct gso_gltf_image {
    gso_span bytes;
    gso_image_file_info info;
    const char *label; /* NULL until it is opened */
    bool is_readable;
    bool is_basis;
    int uses[2]; /* as data and as colour: one more than the texture's index, or 0 */
};

/* Finds an image's bytes and size, once. False after a fault, or a warning that it is left out. */
bool gso_open_image(gso_parser *parser, int index);

/* The index of the texture that has an open image as colour, or as data. */
int gso_use_image(gso_parser *parser, int index, bool is_color);

#endif
