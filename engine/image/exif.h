/* EXIF: finding its tags, and turning pixels upright. */
#ifndef GESSO_IMAGE_EXIF_H
#define GESSO_IMAGE_EXIF_H

#include "image/bytes.h"

#include <gesso/image.h>

/* From 1 to 8. Data that is damaged, or says nothing, gives 1: upright as stored. */
int gso_exif_orientation(gso_span exif);

/* The bytes of a text in the first directory, with any terminators. Empty if there is none. */
gso_span gso_exif_text(gso_span exif, unsigned tag);

static inline bool gso_orientation_swaps_axes(int orientation)
{
    return orientation >= 5;
}

/* Replaces an image that Gesso made with an upright one. On failure it is unchanged. */
gso_result gso_image_turn_upright(gso_image *image, int orientation, gso_error *error);

#endif
