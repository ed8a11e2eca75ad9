/* The hero as it is seen: gaits that blend, feet that meet the ground, a head that turns to what
 * matters, and the marks of each step. */
#ifndef WICK_VIEW_AVATAR_H
#define WICK_VIEW_AVATAR_H

#include "art/clips.h"
#include "art/skeleton.h"
#include "rules/game.h"
#include "view/decals.h"

typedef struct avatar {
    const gso_animation *clips;
    gso_node body;
    gso_node joints[JOINT_COUNT];
    gso_node lamp;
    gso_node dust;
    gso_node splashes;
    gso_vec3 gaze; /* from its head, smoothed */
    float attention;
    float leaping;
    bool was_airborne;
} avatar;

/* `clips` is kept. */
void avatar_create(avatar *self, const stage *set, const gso_animation *clips);

/* Call the first before gso_scene_advance(), and the second after it. */
void avatar_animate(avatar *self, gso_context *ctx, const game *state, float seconds);
void avatar_adjust(avatar *self, gso_context *ctx, const game *state, decals *marks, float seconds);

gso_vec3 avatar_lantern(const avatar *self, gso_context *ctx);

#endif
