/* Taking one model through its shots, a view at a time. */
#ifndef GESSO_CLI_RENDER_SHOTS_H
#define GESSO_CLI_RENDER_SHOTS_H

#include "cameras.h"

/* Starts zeroed, and serves one model after another. */
typedef struct shooting {
    viewpoint start;
    gso_camera camera; /* of the present shot */
    shot_record *records;
} shooting;

/* The studio shows the model. Call it for each shot in order, and in each for every output. */
bool shooting_draw(studio *set, shooting *progress, int shot, int output_index, gso_image *image);

void shooting_free(shooting *progress);

#endif
