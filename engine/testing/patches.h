/* How the mean colours of two images differ, in squares of several sizes. */
#ifndef GESSO_TESTING_PATCHES_H
#define GESSO_TESTING_PATCHES_H

#include <gesso/image.h>

/* `difference` is that of the patch's sum in its worst channel, over the square's side. An edge
 * that is drawn a little differently so counts the same at each size, and an area counts more at
 * each. */
typedef void (*gso_patch_fn)(void *user, gso_rect patch, float difference);

/* The squares overlap by half, and are cut to the pixels that both images have. */
gso_result gso_visit_patches(const gso_image *first, const gso_image *second, gso_patch_fn visit,
                             void *user, gso_error *error);

#endif
