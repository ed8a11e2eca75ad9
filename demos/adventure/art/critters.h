/* The skinned models of the hero and the villagers. Their clothes are dyed. */
#ifndef WICK_ART_CRITTERS_H
#define WICK_ART_CRITTERS_H

#include "art/builder.h"

typedef enum species {
    SPECIES_RABBIT,
    SPECIES_BEAR,
    SPECIES_CAT,
    SPECIES_MOUSE,
    SPECIES_FOX, /* the hero, who carries a lantern */
    SPECIES_COUNT
} species;

/* `variant` is a species. */
void add_critter(builder *mesh, int variant);

#endif
