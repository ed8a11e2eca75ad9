/* The nodes of what stands on the island: buildings, plants, rocks, boats and gulls. */
#ifndef WICK_VIEW_PROPS_H
#define WICK_VIEW_PROPS_H

#include "view/stage.h"

#define BOAT_COUNT 3
#define GULL_COUNT 7

typedef struct props {
    gso_node sails;
    gso_node boats[BOAT_COUNT];
    gso_node gulls[GULL_COUNT];
} props;

void props_create(props *self, const stage *set);
void props_update(const props *self, gso_context *ctx, float time);

#endif
