/* Points and cubic curves in double precision. A path's floats are widened before anything is done
 * with them, so that one far from the origin, or hugely magnified, keeps its shape. */
#ifndef GESSO_CANVAS_PATH_CURVE_H
#define GESSO_CANVAS_PATH_CURVE_H

#include <gesso/base.h>

#include <math.h>

#define GSO_HALF_TURN 3.141592653589793

typedef struct gso_xy {
    double x, y;
} gso_xy;

typedef struct gso_cubic {
    gso_xy points[4];
} gso_cubic;

typedef struct gso_xy_box {
    gso_xy low, high;
} gso_xy_box;

/* As gso_affine. */
typedef struct gso_xy_transform {
    double a, b, c, d, e, f;
} gso_xy_transform;

/* Unlike fmin() and fmax(), each of these is one instruction. Neither number may be NaN. */
static inline double gso_lesser(double first, double second)
{
    return first < second ? first : second;
}

static inline double gso_greater(double first, double second)
{
    return first > second ? first : second;
}

static inline double gso_clamp_double(double value, double low, double high)
{
    return gso_lesser(gso_greater(value, low), high);
}

static inline gso_xy gso_xy_from(gso_vec2 point)
{
    return (gso_xy){point.x, point.y};
}

static inline gso_vec2 gso_xy_narrow(gso_xy point)
{
    return (gso_vec2){(float)point.x, (float)point.y};
}

static inline bool gso_xy_equal(gso_xy first, gso_xy second)
{
    return first.x == second.x && first.y == second.y;
}

static inline gso_xy gso_xy_subtract(gso_xy first, gso_xy second)
{
    return (gso_xy){first.x - second.x, first.y - second.y};
}

static inline gso_xy gso_xy_scale(gso_xy vector, double factor)
{
    return (gso_xy){vector.x * factor, vector.y * factor};
}

static inline gso_xy gso_xy_step(gso_xy point, gso_xy direction, double distance)
{
    return (gso_xy){point.x + direction.x * distance, point.y + direction.y * distance};
}

static inline gso_xy gso_xy_mix(gso_xy first, gso_xy second, double share)
{
    return gso_xy_step(first, gso_xy_subtract(second, first), share);
}

static inline double gso_xy_dot(gso_xy first, gso_xy second)
{
    return first.x * second.x + first.y * second.y;
}

/* Positive if the second is clockwise of the first, with y down. */
static inline double gso_xy_cross(gso_xy first, gso_xy second)
{
    return first.x * second.y - first.y * second.x;
}

static inline double gso_xy_length(gso_xy vector)
{
    return sqrt(gso_xy_dot(vector, vector));
}

/* Of a vector that has a length. */
static inline gso_xy gso_xy_normalize(gso_xy vector)
{
    return gso_xy_scale(vector, 1.0 / gso_xy_length(vector));
}

/* A quarter turn clockwise. */
static inline gso_xy gso_xy_perpendicular(gso_xy vector)
{
    return (gso_xy){-vector.y, vector.x};
}

/* `rotation` is the cosine and sine of the angle. */
static inline gso_xy gso_xy_rotate(gso_xy vector, gso_xy rotation)
{
    return (gso_xy){vector.x * rotation.x - vector.y * rotation.y,
                    vector.x * rotation.y + vector.y * rotation.x};
}

static inline gso_xy_transform gso_xy_transform_from(gso_affine affine)
{
    return (gso_xy_transform){affine.a, affine.b, affine.c, affine.d, affine.e, affine.f};
}

static inline gso_xy gso_xy_apply(const gso_xy_transform *transform, gso_xy point)
{
    return (gso_xy){transform->a * point.x + transform->c * point.y + transform->e,
                    transform->b * point.x + transform->d * point.y + transform->f};
}

static inline gso_xy_box gso_xy_box_add(gso_xy_box box, gso_xy point)
{
    return (gso_xy_box){{gso_lesser(box.low.x, point.x), gso_lesser(box.low.y, point.y)},
                        {gso_greater(box.high.x, point.x), gso_greater(box.high.y, point.y)}};
}

static inline gso_xy_box gso_xy_box_grow(gso_xy_box box, double margin)
{
    return (gso_xy_box){{box.low.x - margin, box.low.y - margin},
                        {box.high.x + margin, box.high.y + margin}};
}

static inline bool gso_xy_boxes_meet(gso_xy_box first, gso_xy_box second)
{
    return first.low.x <= second.high.x && first.high.x >= second.low.x &&
           first.low.y <= second.high.y && first.high.y >= second.low.y;
}

static inline bool gso_xy_box_is_empty(gso_xy_box box)
{
    return box.low.x > box.high.x;
}

#define GSO_XY_BOX_EMPTY ((gso_xy_box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

/* The most that a transform lengthens anything. */
double gso_xy_transform_scale(const gso_xy_transform *transform);

/* The box that holds a transformed box. */
gso_xy_box gso_xy_transform_box(const gso_xy_transform *transform, gso_xy_box box);

/* Not finite if there is none. */
gso_xy_transform gso_xy_transform_invert(const gso_xy_transform *transform);

/* `inner` is applied first. */
gso_xy_transform gso_xy_transform_multiply(const gso_xy_transform *outer,
                                           const gso_xy_transform *inner);

/* A cubic as coefficients of the powers of its parameter, from the constant up. */
typedef struct gso_polynomial {
    gso_xy terms[4];
} gso_polynomial;

static inline gso_polynomial gso_cubic_polynomial(const gso_cubic *cubic)
{
    const gso_xy *points = cubic->points;
    const gso_xy first = gso_xy_scale(gso_xy_subtract(points[1], points[0]), 3.0);
    const gso_xy second = gso_xy_scale(gso_xy_subtract(points[2], points[1]), 3.0);
    return (gso_polynomial){{points[0], first, gso_xy_subtract(second, first),
                             gso_xy_subtract(gso_xy_subtract(points[3], points[0]), second)}};
}

static inline gso_xy gso_polynomial_at(const gso_polynomial *curve, double t)
{
    const gso_xy *terms = curve->terms;
    return gso_xy_step(terms[0], gso_xy_step(terms[1], gso_xy_step(terms[2], terms[3], t), t), t);
}

static inline gso_xy gso_polynomial_derivative(const gso_polynomial *curve, double t)
{
    const gso_xy *terms = curve->terms;
    return gso_xy_step(terms[1], gso_xy_step(terms[2], terms[3], 1.5 * t), 2.0 * t);
}

/* The length between two parameters, by Gauss-Legendre quadrature in equal steps. */
double gso_polynomial_length(const gso_polynomial *curve, double from, double to, int step_count);

void gso_cubic_halve(const gso_cubic *cubic, gso_cubic halves[2]);

/* The unit tangent at its start or its end. A control within `slack` of that end is passed over.
 * Zero for a cubic that is a point. */
gso_xy gso_cubic_end_tangent(const gso_cubic *cubic, bool at_end, double slack);

#endif
