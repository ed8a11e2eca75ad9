/* Levels of detail, made by building a model again with a wider tolerance. */
#ifndef WICK_ART_LEVELS_H
#define WICK_ART_LEVELS_H

#include "art/builder.h"

typedef struct recipe {
    const char *label;
    void (*add)(builder *mesh, int variant);
    float tolerance; /* of its finest level */
    int variant;
} recipe;

/* `coarseness` multiplies the tolerances. */
gso_mesh create_with_levels(builder *mesh, const recipe *model, float coarseness);

#endif
