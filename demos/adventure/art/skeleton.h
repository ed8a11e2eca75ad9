/* The joints that the hero and the villagers share. They stand at the origin and face +Z, with
 * their left toward +X. */
#ifndef WICK_ART_SKELETON_H
#define WICK_ART_SKELETON_H

#include <gesso/scene.h>

typedef enum joint {
    HIPS,
    CHEST,
    HEAD,
    EYES,
    TAIL,
    TAIL_TIP,
    LANTERN,
    LEFT_EAR, /* from here on, adding 1 gives the right side's */
    RIGHT_EAR,
    LEFT_ARM,
    RIGHT_ARM,
    LEFT_FOREARM,
    RIGHT_FOREARM,
    LEFT_THIGH,
    RIGHT_THIGH,
    LEFT_SHIN,
    RIGHT_SHIN,
    LEFT_FOOT,
    RIGHT_FOOT,
    JOINT_COUNT
} joint;

/* At rest, in the model's space. */
gso_vec3 joint_position(joint which);

/* Gives a node that has a critter's mesh its joints, skin and rig. */
void skeleton_attach(gso_context *ctx, gso_node body, gso_node joints[JOINT_COUNT]);

#endif
