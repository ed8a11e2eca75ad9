/* How a render draws the shadows that its lights ask for. */
#ifndef GESSO_SHADOWS_H
#define GESSO_SHADOWS_H

#include <gesso/base.h>

typedef struct gso_shadow_settings {
    int resolution;    /* of each cascade and spot light. Default: 2048, or the device's limit */
    int cascade_count; /* 1 to 4. Default: 3 */
    float distance;    /* from the camera to where the sun's shadows end. Default: the far plane */
    gso_optional_float bias; /* in texels, against surfaces that shadow themselves. Default: 1.5 */
    bool disabled;
    uint64_t reserved[2];
} gso_shadow_settings;

#endif
