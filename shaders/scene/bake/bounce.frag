// One bounce, for some of the probes. With GSO_SHADE a texel is the light along a ray: there is a
// column for each probe, and a row for each ray in use. Otherwise it is a harmonic of those.

#include <gesso/scene/bake/rays.glsl>
#ifdef GSO_SHADE
#include <gesso/scene/indirect/distant.glsl>
#include <gesso/scene/indirect/probe_grid.glsl>
#endif

uniform int first_probe;
uniform ivec3 rays; // the first in use, the step between them, and their number
uniform bool has_earlier;
uniform sampler2DArray earlier; // the probes as of the bounce before
uniform sampler2D shaded;

out vec4 texel;

#ifdef GSO_SHADE
// Alpha is 1 for the sky.
vec4 light_along(ivec3 probe, int ray) {
    gso_hit hit = hit_of(probe, ray);
    vec3 direction = direction_of(ray);
    if (hit.kind == GSO_HIT_NOTHING) {
        const float roughness = 0.4; // wide enough that a sun in it falls on several rays
        return vec4(gso_distant_light(direction, roughness) / gso_around.bounce_gain, 1.0);
    }
    if (hit.kind == GSO_HIT_BACK) {
        return vec4(0.0);
    }
    vec3 offset = gso_around.grid.origin + vec3(probe) / gso_around.grid.inverse_spacing +
                  direction * hit.distance;
    vec3 received = vec3(0.0);
    if (has_earlier) {
        gso_probe_light probes = gso_read_probes(earlier, offset, -direction * hit.distance,
                                                 hit.normal, hit.normal, hit.normal);
        received = mix(gso_distant_irradiance(hit.normal) / gso_around.bounce_gain, probes.first.rgb,
                       probes.share);
    }
    return vec4(hit.light + hit.albedo * received, 0.0);
}
#else
// A few rays are not quite even, so the mean is taken out first: even light then stays even.
vec4 harmonic_of(int column, int index) {
    vec4 light = vec4(0.0);
    vec4 weighted = vec4(0.0);
    float weights = 0.0;
    for (int row = 0; row < rays.z; row++) {
        vec4 along = texelFetch(shaded, ivec2(column, row), 0);
        float weight = gso_harmonic(index, direction_of(rays.x + row * rays.y));
        light += along;
        weighted += along * weight;
        weights += weight;
    }
    vec4 uneven = index > 0 ? light * (weights / float(rays.z)) : vec4(0.0);
    return (weighted - uneven) * (4.0 * 3.14159265 / float(rays.z));
}
#endif

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
#ifdef GSO_SHADE
    texel = light_along(probe_place(first_probe + pixel.x), rays.x + pixel.y * rays.y);
#else
    int probe = pixel.y * GSO_STORED_COLUMNS + pixel.x / GSO_HARMONICS;
    texel = harmonic_of(probe - first_probe, pixel.x % GSO_HARMONICS);
#endif
    texel = clamp(texel, -65000.0, 65000.0);
}
