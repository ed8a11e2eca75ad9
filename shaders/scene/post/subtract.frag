// The light as it would be without the materials that are not tone mapped.

#include <gesso/scene/post/unmapped.glsl>
#include <gesso/scene/stage.glsl>

uniform sampler2D light;

GSO_OUTPUT(0) vec4 rest;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec4 over = texelFetch(unmapped, texel, 0);
    vec4 left = max(texelFetch(light, texel, 0) - over, 0.0) / max(1.0 - over.a, 1e-3);
    rest = over.a > gso_wholly_unmapped ? vec4(0.0) : min(left, vec4(vec3(65000.0), 1.0));
}
