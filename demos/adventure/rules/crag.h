/* The crag and the cave through it, as a distance field. One function gives its mesh, and stops the
 * hero and the camera, so they always agree. */
#ifndef WICK_RULES_CRAG_H
#define WICK_RULES_CRAG_H

#include "rules/maths.h"

#define CAVE_FLOOR 1.7f
#define CRAG_PILLAR_COUNT 8

typedef struct crag_pillar {
    gso_vec2 place;
    float radius;
    float top;
} crag_pillar;

extern const gso_vec2 cave_place; /* the middle of its chamber */
extern const gso_bounds crag_bounds;
extern const crag_pillar crag_pillars[CRAG_PILLAR_COUNT];

/* About how far the rock is; negative inside it. */
float crag_distance(gso_vec3 position);
gso_vec3 crag_normal(gso_vec3 position);

/* From 0 under the sky to 1 well inside. */
float cave_shelter(gso_vec2 place);

/* Where the rock begins, from a place in the cave along a heading. */
gso_vec3 cave_wall(gso_vec2 from, float heading, float above_floor);

#endif
