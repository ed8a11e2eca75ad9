/* Fitting a camera to what it sees, and not to a box around that. */
#ifndef GESSO_CLI_RENDER_FRAMING_H
#define GESSO_CLI_RENDER_FRAMING_H

#include "studio.h"

/* Points of surfaces: to the right of a camera, above it and in front of it. Starts zeroed. */
typedef struct silhouette {
    gso_vec3 *points;
    size_t count;
} silhouette;

/* Adds what a camera sees, in its view and somewhat past it. The more views there will be, the
 * coarser is each. */
bool silhouette_add(const studio *set, gso_camera camera, int view_count, silhouette *seen);

/* Moves the camera without rotating it, so that the points are centred and nearly fill the
 * picture. Returns whether it hardly had to. */
bool silhouette_fit(const render_options *options, const silhouette *seen, gso_camera *camera);

void silhouette_free(silhouette *seen);

#endif
