// A path's gradient or image, as engine/canvas/paint.c lays it out. gso_texture_position is in the
// space where it is simplest.

#include <gesso/canvas/sprite.glsl>
#include <gesso/canvas/tiles.glsl>
#include <gesso/lib/pack.glsl>

const uint GSO_SPREAD_REPEAT = 1u;
const uint GSO_SPREAD_REFLECT = 2u;
const uint GSO_SPREAD_NONE = 3u;

uint gso_spread() {
    return gso_flags >> GSO_SPREAD_SHIFT & 3u;
}

// The last circle through a point that has a radius: its offset, and 1 if there is one.
vec2 gso_radial_offset(vec2 point, float shift, float radius, float growth) {
    float squares = (shift - growth) * (shift + growth);
    float halves = point.x * shift + radius * growth;
    float constant = dot(point, point) - radius * radius;
    float discriminant = halves * halves - squares * constant;
    float stable = halves + (halves < 0.0 ? -1.0 : 1.0) * sqrt(max(discriminant, 0.0));
    float first = constant / (abs(stable) > 1e-20 ? stable : 1e-20);
    float second = abs(squares) > 1e-6 ? stable / squares : first;
    float later = max(first, second);
    float offset = radius + later * growth >= 0.0 ? later : min(first, second);
    bool is_inner = squares < -1e-6; // one circle is inside the other, so all is painted
    return vec2(offset, is_inner || (discriminant >= 0.0 && radius + offset * growth >= 0.0));
}

vec4 gso_stop_at(uint bits) {
    vec4 color = gso_unpack_unorm4x8(bits);
    return (gso_flags & GSO_MIXES_STRAIGHT) != 0u ? color : gso_premultiply(color);
}

vec4 gso_color_at(float offset, int first, int count) {
    int last = first + count - 1;
    while (last - first > 1) {
        int middle = (first + last) >> 1;
        bool is_past = offset >= gso_table_floats(middle).x;
        first = is_past ? middle : first;
        last = is_past ? last : middle;
    }
    uvec2 before = gso_table_texel(first);
    uvec2 after = gso_table_texel(last);
    vec2 ends = uintBitsToFloat(uvec2(before.x, after.x));
    float share = offset >= ends.y ? 1.0 : max(offset - ends.x, 0.0) / max(ends.y - ends.x, 1e-20);
    vec4 color = mix(gso_stop_at(before.y), gso_stop_at(after.y), share);
    return (gso_flags & GSO_MIXES_STRAIGHT) != 0u ? gso_premultiply(color) : color;
}

vec4 gso_gradient_color(uint kind, int paint) {
    vec2 point = gso_texture_position;
    vec2 numbers = gso_table_floats(paint + 3);
    uvec2 rest = gso_table_texel(paint + 4);
    vec2 found = vec2(point.x, 1.0);
    if (kind == GSO_PAINT_RADIAL) {
        found = gso_radial_offset(point, numbers.x, numbers.y, uintBitsToFloat(rest.x));
    } else if (kind == GSO_PAINT_CONIC) {
        float angle = point == vec2(0.0) ? 0.0 : atan(point.y, point.x);
        found.x = (angle < 0.0 ? angle + radians(360.0) : angle) * numbers.x;
    }
    float offset = found.x;
    if (gso_spread() == GSO_SPREAD_REPEAT) {
        offset = fract(offset);
    } else if (gso_spread() == GSO_SPREAD_REFLECT) {
        offset = 1.0 - abs(2.0 * fract(0.5 * offset) - 1.0);
    } else if (gso_spread() == GSO_SPREAD_NONE && (offset < 0.0 || offset > 1.0)) {
        found.y = 0.0;
    }
    vec4 color = gso_color_at(offset, paint + 5, int(rest.y & 0x1ffffu)) * found.y;
#ifdef GSO_CANVAS_LINEAR
    color = gso_decode_premultiplied(color);
#endif
    return color;
}

vec4 gso_path_paint(int paint) {
    uint kind = gso_flags >> GSO_PAINT_SHIFT & 7u;
#if GSO_CANVAS_TEXTURES > 0 && defined(GSO_CANVAS_CONVERTED)
    if (kind == GSO_PAINT_IMAGE) {
        vec2 texels_inside = (0.5 - abs(gso_texture_position - 0.5)) * gso_texel_scale.xy;
        vec2 shares = clamp(texels_inside / gso_texel_scale.zw + 0.5, 0.0, 1.0);
        float share = gso_spread() == GSO_SPREAD_NONE ? shares.x * shares.y : 1.0;
        return gso_read_sprite(gso_texture_position) * share;
    }
#endif
    return kind == GSO_PAINT_COLOR ? vec4(1.0) : gso_gradient_color(kind, paint);
}
