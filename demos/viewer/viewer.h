/* What the viewer shows, and the things that can be done to it. */
#ifndef GESSO_VIEWER_VIEWER_H
#define GESSO_VIEWER_VIEWER_H

#include "orbit.h"
#include "switches.h"

#include <gesso/gesso.h>

enum {
    NONE_CHOSEN = -1
};

/* One model, in a scene of its own. */
typedef struct exhibit {
    gso_scope scope;
    gso_scene scene;
    gso_model model;
    gso_model_info info;
    gso_node root;
    int animation; /* each of these three may be NONE_CHOSEN */
    int variant;
    int camera;
} exhibit;

typedef struct viewer {
    gso_window *window;
    gso_context *ctx;
    bool allow_outside_folder;
    exhibit shown;
    orbit orbit;
    gso_render_desc render; /* without its target and camera */
    features features;
    bool paused;

    gso_font font; /* null if there is none: the title then carries the panel's first lines */
    bool panel_hidden;
    double frame_seconds; /* smoothed */
    char notice[GSO_ERROR_MESSAGE_SIZE];
    double notice_end;
} viewer;

/* Opens a model, a panorama (.hdr, .exr, .gsoenv) or a colour table (.cube); NULL gives an empty
 * scene. On failure the viewer stays as it was, and the cause is the context's last error. */
bool viewer_open(viewer *app, const char *path);
bool viewer_open_panorama(viewer *app, const char *path);
bool viewer_open_lut(viewer *app, const char *path);

void viewer_frame_model(viewer *app);

/* Each steps to the file's next, and after the last to none. */
void viewer_next_animation(viewer *app);
void viewer_next_variant(viewer *app);
void viewer_next_camera(viewer *app);

/* Does a frame's share of the work that the features need, and says whether more is left. */
gso_result viewer_update(viewer *app);
bool viewer_is_baking(const viewer *app);

gso_result viewer_draw(const viewer *app, gso_target target, bool still);

/* Saves the window's view, without the panel. */
gso_result viewer_save(const viewer *app, const char *path);

/* Shows a message for a few seconds, and prints it on standard error. */
void viewer_notify(viewer *app, const char *format, ...) GSO_PRINTF(2, 3);

/* Draws the statistics, the keys and the notice over the window. */
gso_result viewer_draw_panel(viewer *app);

#endif
