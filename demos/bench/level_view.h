/* What the level's baseline works out on the CPU in each frame: matrices, cascades, the lamps of
 * each cluster, and a list of draw commands for each view. */
#ifndef GESSO_BENCH_LEVEL_VIEW_H
#define GESSO_BENCH_LEVEL_VIEW_H

#include "level.h"

enum {
    LEVEL_WIDTH = 1920,
    LEVEL_HEIGHT = 1080,
    LEVEL_CASCADES = 3,
    LEVEL_SHADOW_SIDE = 2048,
    LEVEL_CLUSTER_SIDE = 64, /* clusters are columns on a grid over the ground */
    LEVEL_CAMERA_LIST = LEVEL_CASCADES,
    LEVEL_LISTS
};

/* The shaders' uniform block, in std140. */
typedef struct level_uniforms {
    gso_mat4 to_clip;
    gso_mat4 to_shadow[LEVEL_CASCADES]; /* to texture coordinates and depth */
    gso_vec4 eye;
    gso_vec4 to_sun;
    gso_vec4 rays[3]; /* for a unit of clip x and of clip y, and straight ahead */
    float cascade_ends[4];
    float cascade_texels[4];
    gso_vec4 lamps[LEVEL_LAMPS];
} level_uniforms;

typedef struct level_object {
    gso_vec3 center;
    float radius;
    gso_draw_command command;
} level_object;

typedef struct level_view {
    const level_content *content;
    level_object *objects; /* the props, and then the ground */
    uint8_t *depth_bins;   /* scratch, for each prop */
    level_uniforms uniforms;
    uint64_t clusters[LEVEL_CLUSTER_SIDE][LEVEL_CLUSTER_SIDE]; /* a bit for each lamp */
    gso_draw_command *lists[LEVEL_LISTS];                      /* each has room for every object */
    int counts[LEVEL_LISTS];
    bool holds_level[LEVEL_CASCADES]; /* it covers the whole level, with every caster */
    bool is_kept[LEVEL_CASCADES];     /* and did so in the last frame, so it needs no drawing */
} level_view;

void level_view_update(level_view *view, const gso_camera *camera);

#endif
