// A ribbon's segments. engine/scene/particles/ribbon.h has the same layout.

#include <gesso/scene/table.glsl>

uniform sampler2D ribbon_segments;
uniform vec4 ribbon_rows[3]; // from its points to offsets from its node
uniform ivec2 ribbon_style;  // its widths are in pixels; its ends are flat

// Texels of a segment. The first four are points, with u in the outer and radii in the inner two.
const int RIBBON_BEFORE = 0;
const int RIBBON_START = 1;
const int RIBBON_END = 2;
const int RIBBON_AFTER = 3;
const int RIBBON_START_COLOR = 4;
const int RIBBON_END_COLOR = 5;

vec4 ribbon_texel(int segment, int texel) {
    return gso_table_read(ribbon_segments, 6 * segment + texel);
}

vec3 place_point(vec3 point) {
    return vec4(point, 1.0) * mat3x4(ribbon_rows[0], ribbon_rows[1], ribbon_rows[2]);
}

// What the picture divides a point's offset from the eye by.
float divisor_of(vec3 point) {
    return gso_frame.perspective > 0.0 ? dot(point, gso_frame.forward) : 1.0;
}
