/* The island's ground, sampled once on a grid for the terrain, the grass and the minimap. */
#ifndef WICK_VIEW_SURVEY_H
#define WICK_VIEW_SURVEY_H

#include "rules/layout.h"

#define SURVEY_SIDE 288
#define SURVEY_CELL (2.0f * ISLAND_REACH / SURVEY_SIDE)

/* A texel of `ground_map` in shaders/world.glsl. */
typedef struct ground_sample {
    float height;
    float grass;
    float shelter;
    float openness;
} ground_sample;

typedef struct survey {
    ground_sample samples[SURVEY_SIDE][SURVEY_SIDE]; /* in rows from the north */
} survey;

void survey_island(survey *self, const layout *scenery);

gso_vec2 survey_place(int column, int row);

/* These two hold the column and row to the grid. */
const ground_sample *survey_at(const survey *self, int column, int row);
gso_vec3 survey_normal(const survey *self, int column, int row);

#endif
