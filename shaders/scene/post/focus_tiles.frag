// The widest radius of the near field in each tile. A circle reaches no farther than the next one.

#include <gesso/scene/post/focus_fields.glsl>
#include <gesso/scene/stage.glsl>

uniform sampler2D confusion;

GSO_OUTPUT(0) vec4 widest;

void main() {
    const int side = gso_widest_radius;
    ivec2 corner = ivec2(gl_FragCoord.xy) * side;
    ivec2 last = textureSize(confusion, 0) - 1;
    float radius = 0.0;
    for (int i = 0; i < side * side; i++) {
        ivec2 texel = min(corner + ivec2(i % side, i / side), last);
        radius = max(radius, -texelFetch(confusion, texel, 0).x);
    }
    widest = vec4(radius);
}
