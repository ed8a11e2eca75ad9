/* Curves over a life, from the keys of a desc. */
#ifndef GESSO_SCENE_PARTICLES_CURVES_H
#define GESSO_SCENE_PARTICLES_CURVES_H

#include <gesso/particles.h>

/* It has at least one key, and the last is repeated to fill the arrays. A size is in `x`. */
typedef struct gso_life_curve {
    int count;
    float at[GSO_MAX_LIFE_KEYS];
    gso_vec4 values[GSO_MAX_LIFE_KEYS];
} gso_life_curve;

/* Keys that are all zeroes give way to `fallback`. An error starts with `field`. */
gso_result gso_size_curve_read(gso_context *ctx, const char *field,
                               const gso_size_key keys[GSO_MAX_LIFE_KEYS],
                               const gso_size_key fallback[GSO_MAX_LIFE_KEYS],
                               gso_life_curve *curve);
gso_result gso_color_curve_read(gso_context *ctx, const char *field,
                                const gso_color_key keys[GSO_MAX_LIFE_KEYS],
                                const gso_color_key fallback[GSO_MAX_LIFE_KEYS],
                                gso_life_curve *curve);

gso_vec4 gso_life_curve_at(const gso_life_curve *curve, float life);

float gso_life_curve_largest_size(const gso_life_curve *curve);

#endif
