// What mesh.vert hands to mesh.frag.

#include <gesso/scene/stage.glsl>

#ifdef GSO_CROSS_FADES
// The pixels that this level of detail has: those whose rank is from x to y.
flat GSO_VARYING vec2 gso_fade_ranks;
#endif

#ifdef GSO_OUTPUT_DATA
flat GSO_VARYING uint gso_data_instance;
#endif

#ifdef GSO_OUTPUT_SILHOUETTE
// Its z and w in clip space. gl_FragCoord is at a pixel's centre, which may be far outside a sliver.
centroid GSO_VARYING vec2 gso_clip_depth;
#endif

// A vertex function may give a mesh what it lacks.
#if defined(GSO_MESH_UV0) || defined(GSO_CUSTOM_VERTEX)
#define GSO_HAS_UV0
#endif
#if defined(GSO_MESH_UV1) || defined(GSO_CUSTOM_VERTEX)
#define GSO_HAS_UV1
#endif

#if defined(GSO_OUTPUT_DEPTH) || defined(GSO_OUTPUT_SILHOUETTE)
#define GSO_OUTPUT_SHAPE
#endif

#if !defined(GSO_OUTPUT_SHAPE) || defined(GSO_MASK) || defined(GSO_DITHERED) || defined(GSO_CUSTOM_SURFACE)
#define GSO_NEEDS_SURFACE

// From the camera's eye, in every pass.
GSO_VARYING vec3 gso_offset;
#ifdef GSO_TRACKS_MOTION
GSO_VARYING vec3 gso_past_offset;
#endif

#if defined(GSO_MESH_COLOR) || defined(GSO_CUSTOM_VERTEX)
#define GSO_COLOR_VARIES
centroid GSO_VARYING vec4 gso_color;
#else
flat GSO_VARYING vec4 gso_color;
#endif
#ifdef GSO_MESH_NORMAL
GSO_VARYING vec3 gso_normal;
#endif
#ifdef GSO_MESH_TANGENT
GSO_VARYING vec4 gso_tangent;
#endif
#ifdef GSO_HAS_UV0
GSO_VARYING vec2 gso_uv0;
#endif
#ifdef GSO_HAS_UV1
GSO_VARYING vec2 gso_uv1;
#endif
#ifdef GSO_MESH_UV2
GSO_VARYING vec2 gso_uv2;
#endif
#ifdef GSO_MESH_UV3
GSO_VARYING vec2 gso_uv3;
#endif
#ifdef GSO_CUSTOM_SURFACE
GSO_VARYING vec3 gso_mesh_position;
#endif
#if defined(GSO_CUSTOM_SURFACE) && defined(GSO_READS_DATA)
#define GSO_PASSES_DATA
#ifdef GSO_CUSTOM_VERTEX
GSO_VARYING vec4 gso_surface_input;
#else
flat GSO_VARYING vec4 gso_surface_input;
#endif
#endif
#ifdef GSO_SMOOTHS_TERMINATOR
// The dot product of gso_offset and gso_normal at each corner. It is interpolated as they are.
GSO_VARYING float gso_tangent_plane;
#endif
#if defined(GSO_TRANSMISSION) || defined(GSO_DIFFUSE_TRANSMISSION)
#define GSO_HAS_VOLUME
flat GSO_VARYING float gso_mesh_scale;
#endif

// With several samples, a pixel's centre may lie outside the triangle, where a sliver's values run
// wild. These are taken from inside it, which makes them too uneven for derivatives.
#if defined(GSO_MULTISAMPLED) && (defined(GSO_SHADING_PBR) || defined(GSO_SHADING_LAMBERT))
#define GSO_INNER_OFFSET
centroid GSO_VARYING vec3 gso_inner_offset;
#endif
#if defined(GSO_MULTISAMPLED) && defined(GSO_MESH_NORMAL)
#define GSO_INNER_NORMAL
centroid GSO_VARYING vec3 gso_inner_normal;
#endif
#if defined(GSO_MULTISAMPLED) && defined(GSO_MESH_UV0) && defined(GSO_SHARP_MAP_ON_UV0)
#define GSO_INNER_UV0
centroid GSO_VARYING vec2 gso_inner_uv0;
#endif
#if defined(GSO_MULTISAMPLED) && defined(GSO_MESH_UV1) && defined(GSO_SHARP_MAP_ON_UV1)
#define GSO_INNER_UV1
centroid GSO_VARYING vec2 gso_inner_uv1;
#endif

#ifndef GSO_FRAGMENT
void gso_pass_on_inner_values() {
#ifdef GSO_INNER_OFFSET
    gso_inner_offset = gso_offset;
#endif
#ifdef GSO_INNER_NORMAL
    gso_inner_normal = gso_normal;
#endif
#ifdef GSO_INNER_UV0
    gso_inner_uv0 = gso_uv0;
#endif
#ifdef GSO_INNER_UV1
    gso_inner_uv1 = gso_uv1;
#endif
}
#endif
#endif
