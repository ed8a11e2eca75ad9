#include "svg/geometry.h"

#include "canvas/path/curve.h"

bool gso_svg_is_identity(gso_affine transform)
{
    return transform.a == 1.0f && transform.b == 0.0f && transform.c == 0.0f &&
           transform.d == 1.0f && transform.e == 0.0f && transform.f == 0.0f;
}

bool gso_svg_is_invertible(gso_affine transform)
{
    const double determinant =
        (double)transform.a * transform.d - (double)transform.b * transform.c;
    return determinant != 0.0 && isfinite(determinant + transform.e + transform.f);
}

gso_affine gso_svg_invert(gso_affine transform)
{
    const gso_xy_transform wide = gso_xy_transform_from(transform);
    const gso_xy_transform inverse = gso_xy_transform_invert(&wide);
    return (gso_affine){(float)inverse.a, (float)inverse.b, (float)inverse.c,
                        (float)inverse.d, (float)inverse.e, (float)inverse.f};
}

/* The least and the greatest of a coordinate's products with a factor. */
static gso_vec2 scale_range(float factor, float low, float high)
{
    return factor < 0.0f ? (gso_vec2){factor * high, factor * low}
                         : (gso_vec2){factor * low, factor * high};
}

gso_extent gso_svg_map_extent(gso_affine transform, gso_extent extent)
{
    if (!(extent.left <= extent.right && extent.top <= extent.bottom)) {
        return GSO_SVG_NOWHERE;
    }
    const gso_vec2 a = scale_range(transform.a, extent.left, extent.right);
    const gso_vec2 b = scale_range(transform.b, extent.left, extent.right);
    const gso_vec2 c = scale_range(transform.c, extent.top, extent.bottom);
    const gso_vec2 d = scale_range(transform.d, extent.top, extent.bottom);
    return (gso_extent){a.x + c.x + transform.e, b.x + d.x + transform.f, a.y + c.y + transform.e,
                        b.y + d.y + transform.f};
}

gso_affine gso_svg_fit_view(gso_box view_box, gso_svg_fit fit, gso_box viewport)
{
    gso_vec2 scale = {viewport.width / view_box.width, viewport.height / view_box.height};
    if (!fit.stretches) {
        scale.x = scale.y = (scale.x > scale.y) == fit.slices ? scale.x : scale.y;
    }
    const gso_vec2 spare = {viewport.width - view_box.width * scale.x,
                            viewport.height - view_box.height * scale.y};
    return (gso_affine){.a = scale.x,
                        .d = scale.y,
                        .e = viewport.x + fit.align.x * spare.x - view_box.x * scale.x,
                        .f = viewport.y + fit.align.y * spare.y - view_box.y * scale.y};
}

gso_vec2 gso_svg_complete_size(gso_vec2 given, gso_vec2 own)
{
    if (given.x == 0.0f && given.y == 0.0f) {
        return own;
    }
    if (given.x == 0.0f && own.y > 0.0f) {
        given.x = given.y * own.x / own.y;
    } else if (given.y == 0.0f && own.x > 0.0f) {
        given.y = given.x * own.y / own.x;
    }
    return given;
}
