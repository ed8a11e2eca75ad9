/* Ordering points so that neighbours in an array are neighbours in space. They are halved along
 * their longest axis, again and again, at the places where a tree's boxes divide. So the boxes of
 * one level hardly overlap. */
#ifndef GESSO_SCENE_SPATIAL_ORDER_H
#define GESSO_SCENE_SPATIAL_ORDER_H

#include "scene/geometry.h"

typedef struct gso_place {
    vec3s position; /* finite */
    uint32_t index; /* of what is there */
} gso_place;

/* Groups of `group_size`, a power of two, are left in any order. */
void gso_order_places(gso_place *places, size_t count, size_t group_size);

/* Makes element i of an array the one that `places[i].index` names, by calls of `swap`. The indices
 * must be a permutation, and are used up. */
void gso_apply_order(gso_place *places, size_t count,
                     void (*swap)(void *user, uint32_t first, uint32_t second), void *user);

/* How large a box is, as about the logarithm of its size. In a mean of these one huge box counts
 * for little, and a rise of 1 says that the boxes have doubled. */
float gso_bounds_log_size(const gso_bounds *bounds);

#endif
