#include "scene/particles/curves.h"

#include "base/memory.h"
#include "scene/particles/fields.h"

static bool is_left_out(const gso_life_curve *curve, int key)
{
    return curve->at[key] == 0.0f && gso_is_zeroed(&curve->values[key], sizeof(gso_vec4));
}

static gso_result finish(gso_context *ctx, const char *field, gso_life_curve *curve)
{
    curve->count = GSO_MAX_LIFE_KEYS;
    while (curve->count > 1 && is_left_out(curve, curve->count - 1)) {
        curve->count--;
    }
    for (int key = 0; key < curve->count; key++) {
        const float at = curve->at[key];
        if (!(at >= 0.0f && at <= 1.0f) || (key > 0 && at <= curve->at[key - 1])) {
            return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                                    "%s: key %d is at %g, but keys must rise from 0 to 1", field,
                                    key, (double)at);
        }
        if (!gso_are_amounts(&curve->values[key], sizeof(gso_vec4))) {
            return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                                    "%s: key %d is negative or not finite", field, key);
        }
    }
    for (int key = curve->count; key < GSO_MAX_LIFE_KEYS; key++) {
        curve->at[key] = curve->at[key - 1];
        curve->values[key] = curve->values[key - 1];
    }
    return GSO_OK;
}

gso_result gso_size_curve_read(gso_context *ctx, const char *field,
                               const gso_size_key keys[GSO_MAX_LIFE_KEYS],
                               const gso_size_key fallback[GSO_MAX_LIFE_KEYS],
                               gso_life_curve *curve)
{
    const gso_size_key *used =
        gso_is_zeroed(keys, GSO_MAX_LIFE_KEYS * sizeof *keys) ? fallback : keys;
    for (int key = 0; key < GSO_MAX_LIFE_KEYS; key++) {
        curve->at[key] = used[key].at;
        curve->values[key] = (gso_vec4){.x = used[key].size};
    }
    return finish(ctx, field, curve);
}

gso_result gso_color_curve_read(gso_context *ctx, const char *field,
                                const gso_color_key keys[GSO_MAX_LIFE_KEYS],
                                const gso_color_key fallback[GSO_MAX_LIFE_KEYS],
                                gso_life_curve *curve)
{
    const gso_color_key *used =
        gso_is_zeroed(keys, GSO_MAX_LIFE_KEYS * sizeof *keys) ? fallback : keys;
    for (int key = 0; key < GSO_MAX_LIFE_KEYS; key++) {
        const gso_color color = used[key].color;
        curve->at[key] = used[key].at;
        curve->values[key] = (gso_vec4){color.r, color.g, color.b, color.a};
    }
    return finish(ctx, field, curve);
}

gso_vec4 gso_life_curve_at(const gso_life_curve *curve, float life)
{
    int next = 0;
    while (next < curve->count && curve->at[next] <= life) {
        next++;
    }
    if (next == 0 || next == curve->count) {
        return curve->values[next == 0 ? 0 : next - 1];
    }
    const gso_vec4 from = curve->values[next - 1];
    const gso_vec4 to = curve->values[next];
    const float share = glm_percent(curve->at[next - 1], curve->at[next], life);
    return (gso_vec4){glm_lerp(from.x, to.x, share), glm_lerp(from.y, to.y, share),
                      glm_lerp(from.z, to.z, share), glm_lerp(from.w, to.w, share)};
}

float gso_life_curve_largest_size(const gso_life_curve *curve)
{
    float largest = 0.0f;
    for (int key = 0; key < curve->count; key++) {
        largest = gso_max_float(largest, curve->values[key].x);
    }
    return largest;
}
