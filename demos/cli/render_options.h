/* What `gesso render` is asked to do. */
#ifndef GESSO_CLI_RENDER_OPTIONS_H
#define GESSO_CLI_RENDER_OPTIONS_H

#include "render_effects.h"

#include <gesso/model.h>
#include <gesso/sky.h>

enum {
    NOT_CHOSEN = -1
};

typedef struct render_options {
    gso_gltf_desc file;
    gso_instance_desc instance;
    gso_render_desc render; /* without its target and environment */
    render_effects effects;
    const char *output;
    const char *environment;
    const char *variant;
    int width;
    int height;
    bool has_eye;
    bool has_target;
    bool has_occlusion;
    bool has_bounce_light;
    bool reflects_screen;
    bool has_mirror;
    gso_planar_mirror mirror;
    gso_fog fog;
    bool has_sky;
    gso_atmosphere atmosphere;
    int camera; /* of the file */
    int animation;
    double time;
    int turntable_frames; /* 0 for one picture */
    double frame_rate;
} render_options;

extern const char render_usage[];

/* Afterwards `line->finished` says whether there is anything to do. */
render_options read_render_options(arguments *line);

#endif
