/* The villagers, who dance, stroll, chat and give directions. */
#ifndef WICK_RULES_CROWD_H
#define WICK_RULES_CROWD_H

#include "rules/island.h"

#define CROWD_SIZE 40

typedef enum pastime {
    PASTIME_STANDING,
    PASTIME_STROLLING,
    PASTIME_DANCING
} pastime;

typedef struct villager {
    const char *name; /* only those who have something to say have these two */
    const char *greeting;
    pastime pastime;
    gso_vec3 position;
    float heading;
    float resting_heading;
    float pace;  /* around the bonfire, anticlockwise; 0 for one who stays */
    float speed; /* which is less while the hero is in the way */
} villager;

typedef struct crowd {
    villager members[CROWD_SIZE];
} crowd;

crowd crowd_gather(void);

/* Once the beacon is lit, those in the plaza stop and turn to it. */
void crowd_tick(crowd *self, gso_vec3 hero_position, bool beacon_is_lit);

/* How far a circle has to move to overlap nobody. */
gso_vec2 crowd_shove(const crowd *self, gso_vec2 place, float radius);

#endif
