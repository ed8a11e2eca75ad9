#include "rules/crowd.h"

#include "rules/input.h"

#include <assert.h>

#define VILLAGER_RADIUS 0.25f
#define NOTICING_DISTANCE 3.5f

enum {
    DANCER_COUNT = 12,
    STROLLER_COUNT = 9,
    GROUP_SIZE = 3
};

static const struct {
    const char *name;
    const char *greeting;
    gso_vec2 place;
    float heading;
} guides[] = {
    {"Bramble",
     "The beacon has gone out, Wick!\nFive embers will light it again.",
     {-8.6f, 27.9f},
     -1.0f},
    {"Sorrel", "One blew into the ring of stones.", {9.0f, 23.9f}, -2.2f},
    {"Pip", "No boat can find us in the dark.", {-15.0f, 2.25f}, 0.3f},
    {"Moss", "Something glows in the cave.\nYou first.", {12.6f, -11.8f}, 0.2f},
    {"Tansy", "The water is shallow here.\nYou can wade to the islet.", {1.8f, -30.6f}, 0.6f},
    {"Old Alder", "Bring all five to the door.", {-24.5f, -24.3f}, 1.6f},
    {"Clover", "We dance until it is lit!", {9.2f, 4.6f}, 1.2f},
};

static villager at_place(pastime doing, gso_vec2 place, float heading, float pace)
{
    return (villager){.pastime = doing,
                      .position = at_height(place, floor_height(place)),
                      .heading = heading,
                      .resting_heading = heading,
                      .pace = pace};
}

crowd crowd_gather(void)
{
    static const float group_headings[] = {-0.75f, 1.75f, 2.9f, -1.75f};
    static_assert(GSO_COUNT(guides) + DANCER_COUNT + STROLLER_COUNT +
                          GROUP_SIZE * GSO_COUNT(group_headings) ==
                      CROWD_SIZE,
                  "everyone has a part");
    crowd self;
    villager *next = self.members;
    for (int index = 0; index < GSO_COUNT(guides); index++, next++) {
        *next = at_place(PASTIME_STANDING, guides[index].place, guides[index].heading, 0.0f);
        next->name = guides[index].name;
        next->greeting = guides[index].greeting;
    }
    for (int index = 0; index < DANCER_COUNT; index++) {
        const float around = FULL_TURN * (float)index / DANCER_COUNT;
        *next++ = at_place(PASTIME_DANCING, step_along(plaza_place, around, 3.1f), 0.0f, 0.7f);
    }
    for (int index = 0; index < STROLLER_COUNT; index++) {
        const bool is_outer = index % 2;
        const gso_vec2 place = step_along(plaza_place, 2.4f * (float)index, is_outer ? 6.4f : 5.5f);
        *next++ = at_place(PASTIME_STROLLING, place, 0.0f, is_outer ? 1.0f : -0.85f);
    }
    for (int index = 0; index < GROUP_SIZE * GSO_COUNT(group_headings); index++) {
        const gso_vec2 middle = step_along(plaza_place, group_headings[index / GROUP_SIZE], 8.2f);
        const float around = 2.2f * (float)index;
        *next++ =
            at_place(PASTIME_STANDING, step_along(middle, around, 0.75f), around + GSO_PI, 0.0f);
    }
    return self;
}

/* Returns the way that it then faces. */
static float circle_the_bonfire(villager *self)
{
    const gso_vec2 place = on_map(self->position);
    const float radius = gso_vec2_distance(plaza_place, place);
    const float around =
        heading_to(plaza_place, place) + copysignf(self->speed, self->pace) * TICK_SECONDS / radius;
    self->position = at_height(step_along(plaza_place, around, radius), self->position.y);
    const float inward = self->pastime == PASTIME_DANCING ? 0.9f : 0.0f;
    return around + copysignf(0.5f * GSO_PI + inward, self->pace);
}

static void villager_tick(villager *self, gso_vec2 hero_place, bool beacon_is_lit)
{
    const gso_vec2 place = on_map(self->position);
    const bool notices =
        self->pastime != PASTIME_DANCING &&
        gso_vec2_distance(place, hero_place) < (self->name ? NOTICING_DISTANCE : 1.3f);
    const float speed = beacon_is_lit ? 0.0f : fabsf(self->pace);
    self->speed = mix(self->speed, speed, gso_damping(0.15f, TICK_SECONDS));
    float heading = self->pace != 0.0f ? circle_the_bonfire(self) : self->resting_heading;
    if (notices && self->pace == 0.0f) {
        heading = heading_to(place, hero_place);
    } else if (beacon_is_lit) {
        heading = heading_to(place, beacon_place);
    }
    self->heading += gso_angle_difference(self->heading, heading) * gso_damping(0.2f, TICK_SECONDS);
}

void crowd_tick(crowd *self, gso_vec3 hero_position, bool beacon_is_lit)
{
    for (int index = 0; index < CROWD_SIZE; index++) {
        villager_tick(&self->members[index], on_map(hero_position), beacon_is_lit);
    }
}

gso_vec2 crowd_shove(const crowd *self, gso_vec2 place, float radius)
{
    gso_vec2 shove = {0};
    for (int index = 0; index < CROWD_SIZE; index++) {
        const gso_vec2 other = on_map(self->members[index].position);
        const float overlap = radius + VILLAGER_RADIUS - gso_vec2_distance(place, other);
        if (overlap > 0.0f) {
            shove = step_along(shove, heading_to(other, place), 0.5f * overlap);
        }
    }
    return shove;
}
