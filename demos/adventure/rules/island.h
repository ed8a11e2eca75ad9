/* The island's ground, as functions of a place on the map. The sea is at height 0. */
#ifndef WICK_RULES_ISLAND_H
#define WICK_RULES_ISLAND_H

#include "rules/maths.h"

#define ISLAND_REACH 72.0f /* the map runs this far each way from the origin */
#define PLAZA_RADIUS 9.0f
#define JETTY_HEIGHT 0.8f
#define JETTY_HALF_WIDTH 1.15f

extern const gso_vec2 start_place;
extern const gso_vec2 plaza_place;
extern const gso_vec2 stones_place;
extern const gso_vec2 islet_place;
extern const gso_vec2 beacon_place;
extern const gso_vec2 jetty_ends[2]; /* it runs west, from the land */

float ground_height(gso_vec2 place);
gso_vec3 ground_normal(gso_vec2 place);
gso_vec3 on_ground(gso_vec2 place);

/* What one stands on: the ground, or the jetty's deck. */
float floor_height(gso_vec2 place);

/* To the edge of the nearest path or the plaza; negative on them. */
float path_distance(gso_vec2 place);

#endif
