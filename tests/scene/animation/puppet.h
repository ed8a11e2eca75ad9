/* A rig made in code, and animations whose values can be worked out on paper. */
#ifndef GESSO_TESTS_SCENE_ANIMATION_PUPPET_H
#define GESSO_TESTS_SCENE_ANIMATION_PUPPET_H

#include "../fixtures.h"

enum {
    HIPS,
    SPINE,
    ARM,
    HAND,
    PUPPET_JOINTS
};

/* Each joint is the child of the one before it, and the first of `root`, which owns the rig. At
 * rest each is 1 above its parent. */
typedef struct puppet {
    stage set;
    gso_context *ctx;
    gso_node root;
    gso_node joints[PUPPET_JOINTS];
} puppet;

extern const char *const puppet_names[PUPPET_JOINTS];

void puppet_open(puppet *figure, void **state);

/* A channel of two keys, at 0 and at the animation's duration. */
typedef struct move {
    int joint;
    gso_animated_property property;
    float from[4];
    float to[4];
} move;

gso_animation puppet_animate(const puppet *figure, float duration, const move *moves, int count);

/* Both are of one joint. The second turns about Z. */
gso_animation puppet_slide(const puppet *figure, int joint, float duration, float from_x,
                           float to_x);
gso_animation puppet_turn(const puppet *figure, int joint, float from_angle, float to_angle);

void puppet_track(const puppet *figure, int track, gso_track_desc desc);
void puppet_play(const puppet *figure, gso_play_desc desc);
void puppet_advance(const puppet *figure, double seconds);
gso_playback puppet_playback(const puppet *figure, int track);
gso_node_info puppet_info(const puppet *figure, gso_node node);

/* A joint's own x, and its own angle about Z. */
float puppet_x(const puppet *figure, int joint);
double puppet_angle(const puppet *figure, int joint);

#endif
