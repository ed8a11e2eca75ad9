/* Checking the numbers of a desc from a table, so that an error names the field. */
#ifndef GESSO_SCENE_PARTICLES_FIELDS_H
#define GESSO_SCENE_PARTICLES_FIELDS_H

#include "scene/geometry.h"

#include <gesso/extension.h>

#define GSO_WHITE ((gso_color){1, 1, 1, 1})

/* Beyond this, a square would not fit a float. */
#define GSO_LARGEST_NUMBER 1e18f

/* One or more floats, and the range that they must be in. */
typedef struct gso_field {
    const char *name;
    const void *floats;
    size_t size;
    float least, most;
} gso_field;

/* clang-format off */
#define GSO_FIELD(desc, member, least, most) \
    {#member, &(desc)->member, sizeof((desc)->member), (least), (most)}
#define GSO_AMOUNT(desc, member) GSO_FIELD(desc, member, 0.0f, GSO_LARGEST_NUMBER)
#define GSO_NUMBER(desc, member) GSO_FIELD(desc, member, -GSO_LARGEST_NUMBER, GSO_LARGEST_NUMBER)
/* clang-format on */

/* An error starts with `kind`, such as "emitter". */
gso_result gso_check_fields(gso_context *ctx, const char *kind, const gso_field *fields, int count);

/* Whether `size` bytes of floats are all finite and not negative. */
bool gso_are_amounts(const void *floats, size_t size);

#endif
