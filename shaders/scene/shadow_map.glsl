// Reading the shadow atlas. It has one level and one filter, so a read needs no derivatives.

#include <gesso/scene/frame.glsl>

uniform sampler2DArrayShadow gso_shadow_map;

// One light's shadow, as seen from one point of a surface. Points and directions are in the space
// of a spot light's tile, or else in the world's axes.
struct gso_shadow_query {
    bool from_lamp;
    int index;     // of the cascade's layer, or of the lamp's first face among the records
    mat4 cascade;  // for the sun: from offsets from the eye to clip space
    vec3 lamp;     // for a lamp: the scale, limit and is_cube of its gso_shadow_record
    vec3 position; // from the eye, or from the lamp
    vec3 normal;
    vec3 to_light;
    float texel;    // its width there, in world units
    float nearness; // 1 over the distance to a lamp
    float spread;   // the tangent of the light's angular radius
    float widest;   // the radius of the widest penumbra
};

#ifdef GSO_LAMP_SHADOWS
// A point in the axes of the cube's face that it is in: right, up and forward, and its number.
vec4 gso_cube_face(vec3 point) {
    vec3 size = abs(point);
    vec4 face = size.x >= max(size.y, size.z) ? vec4(point.zyx, 0.0)
                : size.y >= size.z            ? vec4(point.xzy, 2.0)
                                              : vec4(-point.x, point.yz, 4.0);
    vec4 mirror = face.w == 2.0 ? vec4(1.0, -1.0, -1.0, 1.0) : vec4(-1.0, 1.0, -1.0, 1.0);
    return face.z < 0.0 ? face * mirror + vec4(0.0, 0.0, 0.0, 1.0) : face;
}
#endif

// The place of a point in the atlas: u, v, layer and depth.
vec4 gso_shadow_place(gso_shadow_query query, vec3 point) {
#ifdef GSO_LAMP_SHADOWS
    if (query.from_lamp) {
        vec4 face = query.lamp.z > 0.0 ? gso_cube_face(point) : vec4(point.xy, -point.z, 0.0);
        vec4 tile = gso_lamps.records[query.index + int(face.w)];
        float nearness = 1.0 / max(face.z, 1e-12);
        vec2 across = vec2(face.x, -face.y) * (nearness * query.lamp.x);
        across = clamp(across, -query.lamp.y, query.lamp.y);
        float layer = floor(tile.x);
        return vec4(vec2(tile.x - layer, tile.y) + across, layer,
                    clamp(tile.z + tile.w * nearness, 0.0, 1.0));
    }
#endif
    vec3 place = (query.cascade * vec4(point, 1.0)).xyz * vec3(0.5, -0.5, 0.5) + 0.5;
    return vec4(place.xy, float(query.index), min(place.z, 1.0));
}

// Four bilinear comparisons, placed and weighted to make a tent over 4 x 4 texels.
float gso_tent_shadow(gso_shadow_query query) {
    vec4 place = gso_shadow_place(query, query.position);
    vec2 texels = place.xy / gso_frame.shadow_texel;
    vec2 corner = floor(texels + 0.5);
    vec2 fraction = texels + 0.5 - corner;
    vec2 low_weight = 3.0 - 2.0 * fraction;
    vec2 high_weight = 1.0 + 2.0 * fraction;
    vec2 low = (corner - 1.5 + (2.0 - fraction) / low_weight) * gso_frame.shadow_texel;
    vec2 high = (corner + 0.5 + fraction / high_weight) * gso_frame.shadow_texel;
    vec4 lit = vec4(texture(gso_shadow_map, vec4(low, place.zw)),
                    texture(gso_shadow_map, vec4(high.x, low.y, place.zw)),
                    texture(gso_shadow_map, vec4(low.x, high.y, place.zw)),
                    texture(gso_shadow_map, vec4(high, place.zw)));
    vec2 across = vec2(low_weight.x, high_weight.x);
    return dot(lit, vec4(across * low_weight.y, across * high_weight.y)) / 16.0;
}

#ifdef GSO_SOFT_SHADOWS
// A box over 4 x 4 texels. It takes nine comparisons, and unlike the tent leaves no trace of the
// pattern that a fading shadow is drawn in. The count is not fixed, as in shadow_soft.glsl.
float gso_box_shadow(gso_shadow_query query) {
    vec4 place = gso_shadow_place(query, query.position);
    vec2 start = place.xy / gso_frame.shadow_texel - 2.0;
    vec2 first = floor(start);
    vec2 fraction = start - first;
    float lit = 0.0;
    for (int i = 0; i < int(9.0 * gso_frame.shadows_fade); i++) {
        // Along each axis there are two pairs of texels, and then a single one.
        vec2 tap = vec2(i % 3, i / 3);
        bvec2 is_first = equal(tap, vec2(0.0));
        bvec2 is_last = equal(tap, vec2(2.0));
        vec2 weight = mix(mix(vec2(2.0), fraction, is_last), 2.0 - fraction, is_first);
        vec2 texels = first + mix(1.5 + 1.5 * tap, 0.5 + 1.0 / (2.0 - fraction), is_first);
        vec4 point = vec4(texels * gso_frame.shadow_texel, place.zw);
        lit += weight.x * weight.y * texture(gso_shadow_map, point);
    }
    return lit / 16.0;
}
#endif
