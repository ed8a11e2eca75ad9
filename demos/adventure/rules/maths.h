/* Small numeric tools that shape the island: blends, noise and repeatable random numbers. */
#ifndef WICK_RULES_MATHS_H
#define WICK_RULES_MATHS_H

#include <gesso/spatial.h>

#include <math.h>

#define FULL_TURN (2.0f * GSO_PI)

static inline float clamp(float value, float least, float most)
{
    return value < least ? least : (value > most ? most : value);
}

static inline float mix(float from, float to, float amount)
{
    return from + (to - from) * amount;
}

/* Eases from 0 at `from` to 1 at `to`, which may be the lower. */
static inline float smoothstep(float from, float to, float value)
{
    const float share = clamp((value - from) / (to - from), 0.0f, 1.0f);
    return share * share * (3.0f - 2.0f * share);
}

/* The lesser of two distances, with their meeting rounded over `width`. */
static inline float smooth_min(float first, float second, float width)
{
    const float overlap = clamp(width - fabsf(first - second), 0.0f, width) / width;
    return (first < second ? first : second) - 0.25f * width * overlap * overlap;
}

static inline float smooth_max(float first, float second, float width)
{
    return -smooth_min(-first, -second, width);
}

/* A place on the map is a gso_vec2 of the world's x and z. North is -Z. */
static inline gso_vec2 on_map(gso_vec3 position)
{
    return (gso_vec2){position.x, position.z};
}

static inline gso_vec3 at_height(gso_vec2 place, float height)
{
    return (gso_vec3){place.x, height, place.y};
}

static inline gso_vec3 raised(gso_vec3 position, float height)
{
    return (gso_vec3){position.x, position.y + height, position.z};
}

/* A heading is a yaw: 0 faces +Z, as models do, and a quarter turn faces +X. */
static inline gso_vec2 step_along(gso_vec2 place, float heading, float distance)
{
    return (gso_vec2){place.x + sinf(heading) * distance, place.y + cosf(heading) * distance};
}

static inline float heading_to(gso_vec2 from, gso_vec2 to)
{
    return atan2f(to.x - from.x, to.y - from.y);
}

float distance_to_line(gso_vec2 place, const gso_vec2 *points, int count);

/* Smooth, from -1 to 1, with features about a unit across. */
float noise_2d(float x, float y);
float noise_3d(gso_vec3 position);

/* These advance `seed`. Call them once in a statement, as C leaves the order of arguments open. */
float random_between(uint32_t *seed, float least, float most);
gso_vec2 random_place(uint32_t *seed, float reach); /* in a square around the origin */
gso_vec3 random_direction(uint32_t *seed);

#endif
