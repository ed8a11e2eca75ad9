// The surface function of a ribbon.

uniform float ribbon_softness;
#ifdef RIBBON_TEXTURED
uniform sampler2D picture;
#endif

struct ribbon_sample {
    vec4 color;
    float u;
    float across; // from -1 to 1
    vec3 offset;  // from the line, in radii
};

#ifdef GSO_BLEND
#include <gesso/scene/particles/ribbon_stroke.glsl>

// The data are the node's offset from the eye, and the segment's number.
ribbon_sample sample_ribbon(gso_surface_data surface) {
    int number = int(surface.data.w + 0.5);
    stroke_pixel pixel = find_pixel(surface.data.xyz);
    sighting own = see_segment(see_point(pixel, ribbon_texel(number, RIBBON_START)),
                               see_point(pixel, ribbon_texel(number, RIBBON_END)));
    vec4 color = mix(ribbon_texel(number, RIBBON_START_COLOR), ribbon_texel(number, RIBBON_END_COLOR), own.share);
    color.a *= cover_pixel(pixel, number, own);
    float u = mix(ribbon_texel(number, RIBBON_BEFORE).w, ribbon_texel(number, RIBBON_AFTER).w, own.share);
    float radius = max(own.radius, 1.5); // a finer profile would fall between the pixels
    float downward = 1.0 - 2.0 * gso_frame.upside_down;
    vec3 offset = gso_frame.right * own.offset.x - gso_frame.up * own.offset.y * downward;
    return ribbon_sample(color, u, clamp(own.across * downward / radius, -1.0, 1.0), offset / radius);
}
#else
// uv1 is the distance from the line and the radius. Their ratio would not interpolate.
ribbon_sample sample_ribbon(gso_surface_data surface) {
    float radius = max(surface.uv1.y, 1e-30);
    return ribbon_sample(vec4(1.0), surface.uv.x, surface.uv1.x / radius, surface.data.xyz / radius);
}
#endif

void gso_surface(inout gso_surface_data surface) {
    ribbon_sample here = sample_ribbon(surface);
    surface.base_color *= here.color;
    if (ribbon_softness > 0.0) {
        surface.base_color.a *= smoothstep(0.0, ribbon_softness, 1.0 - abs(here.across));
    }
#ifdef RIBBON_TEXTURED
    surface.base_color *= gso_color_of_picture(vec2(here.u, 0.5 - 0.5 * here.across));
#endif

    // It is lit as a tube.
    surface.geometric_normal = surface.to_eye;
    surface.normal = here.offset + surface.to_eye * sqrt(max(1.0 - here.across * here.across, 0.0));
}
