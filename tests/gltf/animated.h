/* Samples with animations of KHR_animation_pointer. */
#ifndef GESSO_TESTS_GLTF_ANIMATED_H
#define GESSO_TESTS_GLTF_ANIMATED_H

#include "staging.h"

/* Its keys are at 0 and 1 seconds, and each has `width` numbers. */
typedef struct pointer_channel {
    const char *pointer;
    int width;
    float from[4];
    float to[4];
    const char *interpolation; /* Default: LINEAR */
} pointer_channel;

/* Adds an animation after those that the sample has. */
void animate_sample(sample *file, const pointer_channel *channels, int count);

/* Holds one of a model's animations at a time. */
void pose_at(const stage *set, gso_model model, gso_node root, int animation, double time);

/* Of the node with this name under `root`. */
gso_node_info named_info(const stage *set, gso_node root, const char *name);
gso_material_desc named_material(const stage *set, gso_node root, const char *name);

#endif
