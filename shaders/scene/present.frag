// Copies a scene's own buffer into the target. With GSO_TONE_MAPS the buffer holds linear light.

#include <gesso/scene/output.glsl>

uniform sampler2D picture;
uniform vec4 background;
uniform bool upside_down;

in vec2 gso_uv;

void main() {
    vec4 texel = textureLod(picture, upside_down ? vec2(gso_uv.x, 1.0 - gso_uv.y) : gso_uv, 0.0);
#ifdef GSO_TONE_MAPS
    gso_write_color(gso_tone_map(gso_unpremultiply(texel).rgb), texel.a);
#else
    gso_output = texel;
#endif
    gso_output += background * (1.0 - gso_output.a);
#ifdef GSO_STRAIGHT_ALPHA
    gso_output = gso_unpremultiply(gso_output);
#endif
}
