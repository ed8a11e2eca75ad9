/* How a render draws the shadows that its lights ask for. docs/shadows.md explains. */
#ifndef GESSO_SHADOWS_H
#define GESSO_SHADOWS_H

#include <gesso/base.h>

#define GSO_MAX_SHADOWED_LAMPS 64

typedef struct gso_shadow_settings {
    /* Of each cascade, and the most for a spot light; a point light's faces have up to half of it.
     * Default: 2048, or the device's limit */
    int resolution;
    int cascade_count; /* 1 to 4. Default: 3, and a fourth for the foreground of a deep view */
    float distance;    /* from the camera to where the sun's shadows end. Default: the far plane */
    gso_optional_float bias; /* in texels, against surfaces that shadow themselves. Default: 1.5 */
    bool disabled;
    uint64_t reserved[1];
    /* How many point and spot lights in view have shadows, up to GSO_MAX_SHADOWED_LAMPS. With more,
     * the shadows of the farthest fade out. Default: 48 */
    int max_lamps;
    /* A blended surface's shadow is as dark as its alpha, so a node that fades by its tint fades
     * its shadow. Without this the shadow is whole where alpha passes `alpha_cutoff`. */
    bool fading;
    bool reserved_flags[3];
} gso_shadow_settings;

#endif
