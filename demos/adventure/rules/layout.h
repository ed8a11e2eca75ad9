/* Where the houses, trees and rocks stand, and what they stop. */
#ifndef WICK_RULES_LAYOUT_H
#define WICK_RULES_LAYOUT_H

#include "rules/island.h"

#define MAX_PROPS 400
#define BEACON_HEIGHT 10.0f

typedef enum prop_kind {
    PROP_COTTAGE,
    PROP_WINDMILL,
    PROP_BEACON,
    PROP_BONFIRE,
    PROP_STANDING_STONE,
    PROP_BOULDER,
    PROP_CRYSTALS,
    PROP_BROADLEAF,
    PROP_PINE,
    PROP_BUSH,
    PROP_LUPINS, /* these two stop nothing */
    PROP_TOADSTOOLS,
    PROP_KIND_COUNT
} prop_kind;

typedef struct prop {
    prop_kind kind;
    gso_vec3 position;
    float heading;
    float scale;
} prop;

typedef struct layout {
    prop props[MAX_PROPS];
    int count;
} layout;

/* It is the same every time. */
void layout_create(layout *self);

/* Of its foot. */
float prop_radius(const prop *self);

/* Moves a circle on the map out of any prop that it overlaps. */
gso_vec2 layout_push_out(const layout *self, gso_vec2 place, float radius);

/* About how far it is to whatever would block a view: the ground, the sea, the crag, a building or
 * a tree's crown. */
float layout_clearance(const layout *self, gso_vec3 position);

#endif
