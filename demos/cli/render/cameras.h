/* Where each shot of `gesso render` looks from. */
#ifndef GESSO_CLI_RENDER_CAMERAS_H
#define GESSO_CLI_RENDER_CAMERAS_H

#include "studio.h"

/* A camera, and the point that a turntable takes it around. */
typedef struct viewpoint {
    gso_camera camera;
    gso_vec3 pivot;
} viewpoint;

/* Fills in what was not given, for the model as it is posed now. */
bool viewpoint_place(const studio *set, const gso_listed_camera *given, viewpoint *placed);

/* Its camera in a frame of the turntable. Without one, as it is. */
gso_camera viewpoint_at(const viewpoint *start, const render_options *options, int frame);

/* One shot, as --write-cameras describes it. */
typedef struct shot_record {
    const char *name;
    gso_optional_float time;
    gso_camera_matrices matrices;
} shot_record;

bool shot_records_save(const studio *set, const shot_record *records, const char *path);

#endif
