/* What happens to a scene's picture after it is lit: smoother edges, and a camera's effects. */
#ifndef GESSO_POST_H
#define GESSO_POST_H

#include <gesso/base.h>

GSO_BEGIN_DECLARATIONS

typedef struct gso_antialiasing {
    bool alpha_to_coverage; /* with `samples`, smooths the edges that masks cut */
    bool specular;          /* widens highlights that are smaller than a pixel */
    uint64_t reserved[8];
} gso_antialiasing;

GSO_END_DECLARATIONS

#endif
