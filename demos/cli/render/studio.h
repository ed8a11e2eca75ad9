/* Where `gesso render` draws: what all its models share, and the one that is on the stage. Each
 * function that fails leaves the reason in the context. */
#ifndef GESSO_CLI_RENDER_STUDIO_H
#define GESSO_CLI_RENDER_STUDIO_H

#include "files.h"

#include <gesso/gesso.h>

typedef struct ground {
    gso_node node;
    float level;
} ground;

/* All of it goes with its scope. */
typedef struct exhibit {
    const char *path;
    gso_scope scope;
    gso_scene scene;
    gso_model model;
    gso_node root;
    bool has_lights;
    gso_render_desc render; /* of the lit view, without a target, a camera or a history */
    gso_history histories[VIEW_COUNT];
    ground shadow;
} exhibit;

typedef struct studio {
    gso_context *ctx;
    const render_options *options;
    const file_plan *plan;
    render_effects effects;
    gso_reflections reflections;
    gso_render_desc render; /* what each exhibit's starts as */
    exhibit shown;
} studio;

/* The first three fields are given. */
bool studio_open(studio *set);

/* In place of the model before it. The file is not needed afterwards. */
bool studio_show(studio *set, const char *path, const gso_gltf *gltf);

/* Puts the model at a time in its animation, if one was chosen. */
bool studio_pose(const studio *set, double seconds);

/* Bakes, if that was asked for. Comes after everything that gives light. */
bool studio_bake(studio *set, gso_camera camera);

/* These render into a new image. The first draws `repeat_count` times more before it reads. The
 * second draws the one data output that has the desc's format; ids come labelled as R32F. */
bool studio_read_picture(const studio *set, gso_render_desc render, gso_target_desc target,
                         int repeat_count, gso_image *image);
bool studio_read_data(const studio *set, gso_render_desc render, gso_optional_float alpha_cutoff,
                      gso_image_desc desc, gso_image *image);

#endif
