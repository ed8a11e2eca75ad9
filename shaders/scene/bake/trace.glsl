// A mesh's output in a bake, where each pixel is a ray from a probe and all rays are parallel.

#include <gesso/scene/bake/hit.glsl>
#include <gesso/scene/indirect/block.glsl>
#include <gesso/scene/surface.glsl>

uniform vec4 gso_ray; // their direction, and their length

GSO_OUTPUT(0) uvec4 gso_output;

void gso_face_ray(inout gso_surface_data surface) {
    surface.to_eye = -gso_ray.xyz;
#ifndef GSO_MESH_NORMAL
    float side = dot(surface.geometric_normal, surface.to_eye) < 0.0 ? -1.0 : 1.0;
    surface.geometric_normal *= side;
    surface.normal *= side;
#endif
}

// The sun's shadows reach as far as the view of the bake's camera.
bool gso_hit_has_shadows() {
    return all(lessThanEqual(abs(gso_frame.view_projection * vec4(gso_offset, 1.0)), vec4(1.0)));
}

void gso_write_hit(gso_surface_data surface, vec3 light) {
#ifdef GSO_DOUBLE_SIDED
    uint kind = gl_FrontFacing ? GSO_HIT_FRONT : GSO_HIT_SECOND_SIDE;
#else
    uint kind = gl_FrontFacing ? GSO_HIT_FRONT : GSO_HIT_BACK;
#endif
#ifdef GSO_SHADING_LAMBERT
    vec3 albedo = clamp(surface.base_color.rgb, 0.0, 1.0);
#else
    vec3 albedo = vec3(0.0);
#endif
    gso_output = gso_pack_hit(gso_hit(kind, gl_FragCoord.z * gso_ray.w, surface.normal, albedo,
                                      clamp(light / gso_around.bounce_gain, 0.0, 65000.0)));
}
