// A mesh's two stages, as functions of a compute shader.

#include <gesso/scene/raster/stand_ins.glsl>
#include <gesso/scene/raster/items.glsl>
#include <gesso/scene/raster/interpolation.glsl>

#define main gso_fragment_stage
#include <gesso/scene/mesh.frag>
#undef main
#define main gso_vertex_stage
#include <gesso/scene/mesh.vert>
#undef main

#include <gesso/scene/raster/attributes.glsl>

vec4 gso_place_corner(uint gso_corner_vertex) {
    gso_vertex_id = int(gso_corner_vertex);
    gso_fetch_attributes();
    gso_vertex_stage();
#ifdef GSO_NEEDS_SURFACE
    gso_carry_varyings(GSO_KEEP_CORNER);
#endif
    return gso_clip_corner;
}

// Of the triangle in hand, in clip space. As a loop, this doubles the time of shading on NVIDIA.
mat3x4 gso_place_corners() {
    mat3x4 gso_placed;
    gso_placed[0] = gso_place_corner(gso_corner_vertices.x);
    gso_placed[1] = gso_place_corner(gso_corner_vertices.y);
    gso_placed[2] = gso_place_corner(gso_corner_vertices.z);
    return gso_placed;
}

bool gso_is_front(gso_triangle triangle) {
    return (triangle.area < 0.0) != gso_state_is(GSO_MIRRORED);
}

void gso_start_triangle(inout gso_triangle triangle, mat3x4 clip) {
    gso_fit_planes(triangle, clip);
    gso_front_facing = gso_is_front(triangle);
#ifdef GSO_NEEDS_SURFACE
    gso_fit_varyings(triangle);
#endif
}

void gso_run_fragment(gso_triangle triangle, ivec2 pixel, uint samples) {
    float depth = gso_depth_at(triangle, gso_pixel_corner(pixel) + GSO_SUBPIXELS / 2);
    gso_fragment = vec4(vec2(pixel + gso_raster.corner) + 0.5, depth, 1.0);
    gso_discarded = false;
#ifdef GSO_NEEDS_SURFACE
    gso_interpolate(triangle, pixel, samples);
#endif
    gso_fragment_stage();
}
