// Marching a reflected ray across the screen, after McGuire and Mara, "Efficient GPU Screen-Space
// Ray Tracing". A step that passes behind the picture is bisected to find where it did.

#include <gesso/scene/backdrop.glsl>
#include <gesso/scene/indirect/screen.glsl>

// Along a ray's picture these run evenly: the pixel, the depth over w, and 1 over w.
vec4 gso_screen_point(vec3 offset, vec2 size) {
    vec4 clip = gso_frame.view_projection * vec4(offset, 1.0);
    return vec4((clip.xy / clip.w * vec2(0.5, -0.5) + 0.5) * size,
                vec2(dot(offset, gso_frame.forward), 1.0) / clip.w);
}

// From the start of a ray to where it leaves the picture, or nears the eye.
vec4 gso_screen_span(vec3 origin, vec3 direction, vec4 start, vec2 size) {
    float depth = start.z / start.w;
    float receding = dot(direction, gso_frame.forward);
    float reach = 100.0 * gso_pixel_size(depth) * size.y;
    if (gso_frame.perspective > 0.0 && receding < 0.0) {
        reach = min(reach, -0.9 * depth / receding);
    }
    vec4 span = gso_screen_point(origin + direction * reach, size) - start;
    vec2 room = mix(start.xy, size - start.xy, step(0.0, span.xy)) / max(abs(span.xy), 1e-6);
    return span * clamp(min(room.x, room.y), 0.0, 1.0);
}

// Of the point at a share of the span. It is negative in front of the picture.
float gso_behind_picture(vec4 start, vec4 span, float share) {
    vec4 point = start + span * share;
    return point.z / point.w - gso_texel_depth(gso_screen_texel(gso_screen_map, ivec2(point.xy)));
}

// The share of the span at which the ray meets a surface, or -1. Going behind one is no hit.
float gso_march(vec4 start, vec4 span) {
    float pixel_share = 1.0 / max(length(span.xy), 1.0);
    float before = pixel_share;
    bool was_behind = false;
    for (int i = 1; i <= gso_around.trace_steps && before < 1.0; i++) {
        float progress = float(i) / float(gso_around.trace_steps);
        float share = min(max(progress * sqrt(progress), before + pixel_share), 1.0);
        float gap = gso_behind_picture(start, span, share);
        if (gap > 0.0 && !was_behind) {
            float after = share;
            for (int halving = 0; halving < 8 && after - before > 0.5 * pixel_share; halving++) {
                float middle = 0.5 * (before + after);
                float there = gso_behind_picture(start, span, middle);
                before = there > 0.0 ? before : middle;
                after = there > 0.0 ? middle : after;
                gap = there > 0.0 ? there : gap;
            }
            vec4 point = start + span * after;
            vec4 earlier = point - span * pixel_share;
            float depth = point.z / point.w;
            if (gap < 6.0 * gso_pixel_size(depth) + 2.0 * abs(depth - earlier.z / earlier.w)) {
                return after;
            }
        }
        was_behind = gap > 0.0;
        before = share;
    }
    return -1.0;
}

vec4 gso_screen_reflection(gso_surface_data surface, vec3 direction, float roughness) {
    vec2 size = vec2(textureSize(gso_screen_map, 0));
    float depth = dot(gso_offset, gso_frame.forward);
    vec3 origin = gso_offset + surface.geometric_normal * gso_pixel_size(depth);
    vec4 start = gso_screen_point(origin, size);
    vec4 span = gso_screen_span(origin, direction, start, size);
    float share = dot(direction, surface.geometric_normal) > 0.0 ? gso_march(start, span) : -1.0;
    if (share < 0.0) {
        return vec4(0.0);
    }
    vec4 hit = start + span * share;
    vec2 place = hit.xy / size;
    float hit_depth = hit.z / hit.w;
    float distance = length(vec2(length(span.xy) * share * gso_pixel_size(depth), hit_depth - depth));
    float radius = gso_blur_radius(roughness, distance, hit_depth);
    vec3 light = gso_read_blurred(gso_backdrop, place, radius).rgb * gso_frame.backdrop_gain;
    // It fades toward the edge that the ray would leave by, beyond which nothing is known.
    vec2 margin = mix(place, 1.0 - place, step(0.0, span.xy)) * length(span.xy) /
                  max(abs(span.xy), 1e-6);
    return vec4(light, 1.0) * smoothstep(0.0, 0.08, min(margin.x, margin.y));
}
