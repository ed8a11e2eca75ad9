/* Drawing one view of one shot into an image, in tiles if it is too large for the device. */
#ifndef GESSO_CLI_RENDER_VIEWS_H
#define GESSO_CLI_RENDER_VIEWS_H

#include "studio.h"

/* `is_cut` says that the shot does not follow on from the one before. */
bool view_draw(const studio *set, const output *kind, gso_camera camera, bool is_cut,
               gso_image *image);

#endif
