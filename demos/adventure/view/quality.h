/* How much is drawn. A software renderer gets the low settings. */
#ifndef WICK_VIEW_QUALITY_H
#define WICK_VIEW_QUALITY_H

#include <gesso/base.h>

typedef enum quality_level {
    QUALITY_AUTOMATIC,
    QUALITY_LOW,
    QUALITY_HIGH
} quality_level;

typedef struct quality {
    const char *name;
    int most_rows; /* a taller picture is drawn smaller, and stretched */

    bool post_effects; /* TAA, bloom, grading and dither */
    bool mirror;

    int shadow_resolution;
    int cascade_count;
    float shadow_distance;
    float coarseness; /* multiplies the models' tolerances */
    float lod_scale;
    int terrain_stride;
    int grass_blades;    /* in a patch */
    float probe_spacing; /* of the cave's bounce light */
    int probe_rays;
} quality;

const quality *quality_choose(const gso_context *ctx, quality_level level);

#endif
