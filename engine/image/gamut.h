/* Keeping an RGB profile. In memory such an image has the profile's primaries but sRGB's curve, so
 * that whatever works in linear light is right for it. Its file has the profile's own curves. */
#ifndef GESSO_IMAGE_GAMUT_H
#define GESSO_IMAGE_GAMUT_H

#include "image/bytes.h"

#include <gesso/image.h>

typedef struct gso_gamut {
    gso_span profile;
    float to_srgb[3][3]; /* rows, for linear light */
    bool has_own_curves;
} gso_gamut;

/* Empty if there is none. `metadata` may be NULL. */
gso_span gso_metadata_profile(const gso_image_metadata *metadata);

/* False, and sRGB's gamut, unless it is a sound RGB profile. Without Little CMS any of those counts
 * as sRGB. */
bool gso_gamut_read(gso_span profile, gso_gamut *gamut);

/* Replaces a decoded image with one of sRGB's curve. If that changes it, it becomes RGBA16. */
gso_result gso_gamut_remove_curves(const gso_gamut *gamut, gso_image *image, gso_error *error);

/* Makes the RGBA8 or RGBA16 pixels that a file with the profile stores. Free them even after a
 * failure. */
gso_result gso_gamut_apply_curves(const gso_gamut *gamut, const gso_image *image,
                                  const gso_image_desc *desc, gso_image *stored, gso_error *error);

/* Applies gso_image_gamut_matrix() to a linear RGBA32F image. */
void gso_gamut_transform(const gso_image_metadata *from, const gso_image_metadata *to,
                         gso_image *image);

#endif
