/* Converting an image to the pixels that a codec stores. The desc has no field left at a default.
 */
#ifndef GESSO_IMAGE_STORED_H
#define GESSO_IMAGE_STORED_H

#include "image/gamut.h"

/* The image's size, in the form that the encoder takes. It has the image's pixels if those will do,
 * and otherwise none. */
gso_image gso_stored_form(const gso_image *image, const gso_image_save_desc *desc,
                          const gso_gamut *gamut);

/* Gives that form new pixels, which the caller frees even after a failure. */
gso_result gso_stored_convert(const gso_image *image, const gso_image_save_desc *desc,
                              const gso_gamut *gamut, gso_image *stored, gso_error *error);

#endif
