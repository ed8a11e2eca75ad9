/* What `gesso render` is asked to do. */
#ifndef GESSO_CLI_RENDER_OPTIONS_H
#define GESSO_CLI_RENDER_OPTIONS_H

#include "effects.h"

#include <gesso/camera_list.h>
#include <gesso/model.h>
#include <gesso/sky.h>

enum {
    NOT_CHOSEN = -1
};

/* The first three are those of gso_render_view. */
typedef enum view_kind {
    VIEW_LIT,
    VIEW_BASE_COLOR,
    VIEW_NORMAL,
    VIEW_DEPTH,
    VIEW_ID,
    VIEW_MOTION,
    VIEW_COUNT
} view_kind;

extern const char *const view_names[VIEW_COUNT];

typedef struct render_options {
    const char **models; /* to free() */
    int model_count;
    gso_gltf_desc file; /* without its path */
    gso_instance_desc instance;
    gso_render_desc render; /* without its target, camera and environment */
    render_effects effects;
    const char *output;
    const char *format; /* for a folder: an extension with its dot, or NULL */
    int bit_depth;      /* 0 for the format's own */
    double depth_scale;
    view_kind views[VIEW_COUNT];
    int view_count;
    bool writes_cameras;
    int tile_size; /* 0 for the device's limit */
    int thread_count;
    const char *environment;
    const char *variant;
    int width;
    int height;
    gso_listed_camera viewpoint;
    const char *camera_list;
    bool has_framing;
    bool frames_tightly;
    bool is_thumbnail;
    bool has_ground_shadow;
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
