/* Extents, transforms, and fitting a viewBox to a viewport. */
#ifndef GESSO_SVG_GEOMETRY_H
#define GESSO_SVG_GEOMETRY_H

#include "canvas/geometry.h"

#include <gesso/canvas.h>

/* Holds no point, and changes no union. */
#define GSO_SVG_NOWHERE ((gso_extent){INFINITY, INFINITY, -INFINITY, -INFINITY})

/* `preserveAspectRatio`. */
typedef struct gso_svg_fit {
    gso_vec2 align; /* the share of the spare room that comes first */
    bool stretches;
    bool slices;
} gso_svg_fit;

static inline bool gso_svg_contains(gso_extent outer, gso_extent inner)
{
    return inner.left >= outer.left && inner.top >= outer.top && inner.right <= outer.right &&
           inner.bottom <= outer.bottom;
}

static inline gso_affine gso_svg_translation(float x, float y)
{
    return (gso_affine){.a = 1.0f, .d = 1.0f, .e = x, .f = y};
}

/* From the unit square to an extent. */
static inline gso_affine gso_svg_unit_to(gso_extent extent)
{
    return gso_affine_of_extent(GSO_AFFINE_IDENTITY, extent);
}

/* Whether it takes an upright box to an upright box. */
static inline bool gso_svg_is_upright(gso_affine transform)
{
    return (transform.b == 0.0f && transform.c == 0.0f) ||
           (transform.a == 0.0f && transform.d == 0.0f);
}

bool gso_svg_is_identity(gso_affine transform);
bool gso_svg_is_invertible(gso_affine transform);
gso_affine gso_svg_invert(gso_affine transform);

/* What an extent reaches under a transform. */
gso_extent gso_svg_map_extent(gso_affine transform, gso_extent extent);

/* From a viewBox's coordinates to those of its viewport: SVG 2, section 8.2. */
gso_affine gso_svg_fit_view(gso_box view_box, gso_svg_fit fit, gso_box viewport);

/* A side of `given` that is 0 follows from the other, or both from `own`. */
gso_vec2 gso_svg_complete_size(gso_vec2 given, gso_vec2 own);

#endif
