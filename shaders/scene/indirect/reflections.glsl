// Reflections of the scene itself. Each gives premultiplied light, with its share in alpha.

#include <gesso/scene/lighting_atlas.glsl>
#include <gesso/scene/surface.glsl>

vec3 gso_over(vec4 top, vec3 under) {
    return top.rgb + under * (1.0 - top.a);
}

#ifdef GSO_REFLECTION_PROBES
#include <gesso/scene/indirect/block.glsl>

// From the probe toward where the ray leaves its box.
vec3 gso_box_projection(gso_reflection_probe probe, vec3 inside, vec3 direction) {
    vec3 room = mix(inside - probe.least, probe.most - inside, step(0.0, direction));
    vec3 distances = (room + 1e-6) / max(abs(direction), 1e-6);
    return inside - probe.position + direction * min(distances.x, min(distances.y, distances.z));
}

vec4 gso_probe_reflection(vec3 direction, float roughness) {
    vec4 total = vec4(0.0);
    for (int i = 0; i < gso_around.probe_count && total.a < 1.0; i++) {
        gso_reflection_probe probe = gso_around.probes[i];
        vec3 inside = clamp(gso_lit_offset, probe.least, probe.most);
        float share = smoothstep(0.0, 1.0, 1.0 - distance(inside, gso_lit_offset) * probe.fade.x);
        if (share > 0.0) {
            // A wide lobe has no one point that it looks at.
            vec3 toward = mix(gso_unit(gso_box_projection(probe, inside, direction)), direction,
                              roughness * roughness);
            vec3 light = gso_read_cube(toward, gso_cube_blur(roughness) * probe.last_level,
                                       probe.last_level, probe.first_layer);
            total += vec4(light * probe.gain, 1.0) * (share * (1.0 - total.a));
        }
    }
    return total;
}
#endif

#if defined(GSO_PLANAR_MIRROR) || defined(GSO_SCREEN_REFLECTIONS)
#include <gesso/scene/indirect/pixel_size.glsl>

// Four reads of a finer level hide the squares of a mipmap's texels.
vec4 gso_read_blurred(sampler2D picture, vec2 place, float radius_in_texels) {
    float level = log2(max(radius_in_texels, 1.0));
    vec2 across = vec2(0.7, 0.3) * radius_in_texels / vec2(textureSize(picture, 0));
    vec2 down = vec2(-0.3, 0.7) * radius_in_texels / vec2(textureSize(picture, 0));
    return 0.25 * (textureLod(picture, place + across, level) +
                   textureLod(picture, place - across, level) +
                   textureLod(picture, place + down, level) +
                   textureLod(picture, place - down, level));
}

// In pixels, of what a lobe meets after a distance, if its path from the eye has this length.
float gso_blur_radius(float roughness, float distance, float path) {
    return max(roughness * roughness * distance / gso_pixel_size(path) - 0.5, 0.0);
}
#endif

#ifdef GSO_PLANAR_MIRROR
uniform sampler2D gso_mirror_picture;

float gso_mirror_share(gso_surface_data surface, float roughness) {
    vec4 plane = gso_around.mirror_plane;
    float off_plane = abs(dot(plane.xyz, gso_offset) + plane.w) / gso_around.mirror_tolerance;
    return smoothstep(0.7, 0.9, dot(surface.geometric_normal, plane.xyz)) *
           (1.0 - smoothstep(1.0, 2.0, off_plane)) * (1.0 - smoothstep(0.4, 0.7, roughness));
}

// The picture has no depth, so what is reflected is taken to be at a share of the mirror's distance.
vec4 gso_mirror_reflection(vec3 direction, float roughness) {
    float to_mirror = length(gso_offset);
    float beyond = 0.3 * to_mirror;
    float radius = gso_blur_radius(roughness, beyond, to_mirror + beyond) * gso_around.mirror_scale;
    // Looking a little higher keeps the filter off the gap under whatever stands on the mirror.
    float texel_size = gso_pixel_size(to_mirror + beyond) / gso_around.mirror_scale;
    vec3 point = gso_offset + direction * beyond + gso_around.mirror_plane.xyz * texel_size * (1.5 + radius);
    vec4 clip = gso_around.mirror_view_projection * vec4(point, 1.0);
    vec2 place = clip.xy / max(clip.w, 1e-9) * vec2(0.5, -0.5) + 0.5;
    vec4 seen = gso_read_blurred(gso_mirror_picture, place, radius);
    return vec4(seen.rgb * gso_around.mirror_gain, seen.a);
}
#endif

#ifdef GSO_SCREEN_REFLECTIONS
#include <gesso/scene/indirect/screen_trace.glsl>
#endif

#if defined(GSO_PLANAR_MIRROR) || defined(GSO_SCREEN_REFLECTIONS)
// From the mirror where the surface is in it, and elsewhere from the screen.
vec4 gso_seen_reflection(gso_surface_data surface, vec3 direction, float roughness) {
    vec4 seen = vec4(0.0);
    float mirrored = 0.0;
#ifdef GSO_PLANAR_MIRROR
    mirrored = gso_mirror_share(surface, roughness);
    if (mirrored > 0.0) {
        seen = gso_mirror_reflection(direction, roughness) * mirrored;
    }
#endif
#ifdef GSO_SCREEN_REFLECTIONS
    float limit = gso_around.traced_roughness;
    float traced = (1.0 - mirrored) * (1.0 - smoothstep(0.7 * limit, limit, roughness));
    if (traced > 0.0) {
        seen += gso_screen_reflection(surface, direction, roughness) * traced;
    }
#endif
    return seen;
}
#endif
