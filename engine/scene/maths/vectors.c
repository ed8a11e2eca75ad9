/* The public arithmetic of numbers and vectors. */
#include "scene/geometry.h"

static vec2s to_vec2s(gso_vec2 vector)
{
    return (vec2s){{vector.x, vector.y}};
}

static gso_vec2 from_vec2s(vec2s vector)
{
    return (gso_vec2){vector.x, vector.y};
}

static vec4s to_vec4s(gso_vec4 vector)
{
    return (vec4s){{vector.x, vector.y, vector.z, vector.w}};
}

static gso_vec4 from_vec4s(vec4s vector)
{
    return (gso_vec4){vector.x, vector.y, vector.z, vector.w};
}

/* cglm's own may miss `to` by rounding. */
static float lerp(float from, float to, float amount)
{
    return amount < 0.5f ? from + amount * (to - from) : to - (1.0f - amount) * (to - from);
}

float gso_damping(float half_life, float seconds)
{
    return half_life > 0.0f ? -expm1f(-GLM_LN2f * seconds / half_life) : 1.0f;
}

float gso_angle_difference(float from, float to)
{
    return (float)remainder((double)to - from, 2.0 * GLM_PI);
}

gso_vec2 gso_vec2_add(gso_vec2 first, gso_vec2 second)
{
    return from_vec2s(glms_vec2_add(to_vec2s(first), to_vec2s(second)));
}

gso_vec2 gso_vec2_subtract(gso_vec2 first, gso_vec2 second)
{
    return from_vec2s(glms_vec2_sub(to_vec2s(first), to_vec2s(second)));
}

gso_vec2 gso_vec2_scale(gso_vec2 vector, float factor)
{
    return from_vec2s(glms_vec2_scale(to_vec2s(vector), factor));
}

float gso_vec2_dot(gso_vec2 first, gso_vec2 second)
{
    return glms_vec2_dot(to_vec2s(first), to_vec2s(second));
}

float gso_vec2_length(gso_vec2 vector)
{
    return glms_vec2_norm(to_vec2s(vector));
}

float gso_vec2_distance(gso_vec2 first, gso_vec2 second)
{
    return glms_vec2_distance(to_vec2s(first), to_vec2s(second));
}

gso_vec2 gso_vec2_normalize(gso_vec2 vector)
{
    const vec3s unit = gso_normalize((vec3s){{vector.x, vector.y, 0.0f}});
    return (gso_vec2){unit.x, unit.y};
}

gso_vec2 gso_vec2_lerp(gso_vec2 from, gso_vec2 to, float amount)
{
    return (gso_vec2){lerp(from.x, to.x, amount), lerp(from.y, to.y, amount)};
}

gso_vec3 gso_vec3_add(gso_vec3 first, gso_vec3 second)
{
    return gso_from_vec3s(glms_vec3_add(gso_vec3s(first), gso_vec3s(second)));
}

gso_vec3 gso_vec3_subtract(gso_vec3 first, gso_vec3 second)
{
    return gso_from_vec3s(glms_vec3_sub(gso_vec3s(first), gso_vec3s(second)));
}

gso_vec3 gso_vec3_scale(gso_vec3 vector, float factor)
{
    return gso_from_vec3s(glms_vec3_scale(gso_vec3s(vector), factor));
}

gso_vec3 gso_vec3_add_scaled(gso_vec3 start, gso_vec3 step, float factor)
{
    return gso_from_vec3s(glms_vec3_muladds(gso_vec3s(step), factor, gso_vec3s(start)));
}

float gso_vec3_dot(gso_vec3 first, gso_vec3 second)
{
    return glms_vec3_dot(gso_vec3s(first), gso_vec3s(second));
}

gso_vec3 gso_vec3_cross(gso_vec3 first, gso_vec3 second)
{
    return gso_from_vec3s(glms_vec3_cross(gso_vec3s(first), gso_vec3s(second)));
}

float gso_vec3_length(gso_vec3 vector)
{
    return glms_vec3_norm(gso_vec3s(vector));
}

float gso_vec3_distance(gso_vec3 first, gso_vec3 second)
{
    return glms_vec3_distance(gso_vec3s(first), gso_vec3s(second));
}

gso_vec3 gso_vec3_normalize(gso_vec3 vector)
{
    return gso_from_vec3s(gso_normalize(gso_vec3s(vector)));
}

gso_vec3 gso_vec3_lerp(gso_vec3 from, gso_vec3 to, float amount)
{
    return (gso_vec3){lerp(from.x, to.x, amount), lerp(from.y, to.y, amount),
                      lerp(from.z, to.z, amount)};
}

gso_vec3 gso_vec3_multiply(gso_vec3 first, gso_vec3 second)
{
    return gso_from_vec3s(glms_vec3_mul(gso_vec3s(first), gso_vec3s(second)));
}

gso_vec3 gso_vec3_min(gso_vec3 first, gso_vec3 second)
{
    return gso_from_vec3s(glms_vec3_minv(gso_vec3s(first), gso_vec3s(second)));
}

gso_vec3 gso_vec3_max(gso_vec3 first, gso_vec3 second)
{
    return gso_from_vec3s(glms_vec3_maxv(gso_vec3s(first), gso_vec3s(second)));
}

/* An arc cosine would lose small angles. */
float gso_vec3_angle(gso_vec3 first, gso_vec3 second)
{
    if (gso_vec3_is_zero(first) || gso_vec3_is_zero(second)) {
        return 0.0f;
    }
    const vec3s from = gso_normalize(gso_vec3s(first));
    const vec3s to = gso_normalize(gso_vec3s(second));
    return atan2f(glms_vec3_norm(glms_vec3_cross(from, to)), glms_vec3_dot(from, to));
}

gso_vec3 gso_vec3_reflect(gso_vec3 vector, gso_vec3 normal)
{
    const gso_vec3 unit = gso_vec3_normalize(normal);
    return gso_vec3_add_scaled(vector, unit, -2.0f * gso_vec3_dot(vector, unit));
}

gso_vec3 gso_vec3_move_toward(gso_vec3 from, gso_vec3 to, float distance)
{
    const gso_vec3 gap = gso_vec3_subtract(to, from);
    return gso_vec3_length(gap) <= distance
               ? to
               : gso_vec3_add_scaled(from, gso_vec3_normalize(gap), distance);
}

gso_vec4 gso_vec4_add(gso_vec4 first, gso_vec4 second)
{
    return from_vec4s(glms_vec4_add(to_vec4s(first), to_vec4s(second)));
}

gso_vec4 gso_vec4_subtract(gso_vec4 first, gso_vec4 second)
{
    return from_vec4s(glms_vec4_sub(to_vec4s(first), to_vec4s(second)));
}

gso_vec4 gso_vec4_scale(gso_vec4 vector, float factor)
{
    return from_vec4s(glms_vec4_scale(to_vec4s(vector), factor));
}

float gso_vec4_dot(gso_vec4 first, gso_vec4 second)
{
    return glms_vec4_dot(to_vec4s(first), to_vec4s(second));
}

float gso_vec4_length(gso_vec4 vector)
{
    return glms_vec4_norm(to_vec4s(vector));
}

gso_vec4 gso_vec4_normalize(gso_vec4 vector)
{
    const float largest = gso_max_float(gso_max_float(fabsf(vector.x), fabsf(vector.y)),
                                        gso_max_float(fabsf(vector.z), fabsf(vector.w)));
    return largest > 0.0f
               ? from_vec4s(glms_vec4_normalize(glms_vec4_divs(to_vec4s(vector), largest)))
               : vector;
}

gso_vec4 gso_vec4_lerp(gso_vec4 from, gso_vec4 to, float amount)
{
    return (gso_vec4){lerp(from.x, to.x, amount), lerp(from.y, to.y, amount),
                      lerp(from.z, to.z, amount), lerp(from.w, to.w, amount)};
}

bool gso_bounds_contain(gso_bounds bounds, gso_vec3 point)
{
    return gso_bounds_overlap(bounds, (gso_bounds){point, point});
}

bool gso_bounds_overlap(gso_bounds first, gso_bounds second)
{
    vec3s one[] = {gso_vec3s(first.min), gso_vec3s(first.max)};
    vec3s other[] = {gso_vec3s(second.min), gso_vec3s(second.max)};
    return !gso_bounds_is_empty(&first) && !gso_bounds_is_empty(&second) &&
           glms_aabb_aabb(one, other);
}

bool gso_ray_hit_plane(gso_ray ray, gso_vec3 point, gso_vec3 normal, gso_vec3 *hit)
{
    const float gap = gso_vec3_dot(gso_vec3_subtract(point, ray.origin), normal);
    const float approach = gso_vec3_dot(ray.direction, normal);
    if (approach == 0.0f || !gso_is_amount(gap / approach)) {
        return false;
    }
    if (hit) {
        *hit = gso_vec3_add_scaled(ray.origin, ray.direction, gap / approach);
    }
    return true;
}
