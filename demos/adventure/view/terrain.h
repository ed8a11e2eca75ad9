/* The ground, its grass, the sea, and what lies on the horizon. */
#ifndef WICK_VIEW_TERRAIN_H
#define WICK_VIEW_TERRAIN_H

#include "view/stage.h"

void terrain_create(const stage *set);

#endif
