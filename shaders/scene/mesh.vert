// Places a vertex of an instance of a mesh.

#include <gesso/scene/instance.glsl>
#include <gesso/scene/varyings.glsl>
#include <gesso/scene/view.glsl>

// However a driver recompiles this, an edge covers the same samples, and at the prepass's depth.
#ifdef GSO_VERTEX
invariant gl_Position;
#endif

struct gso_mesh_vertex {
    vec3 position;
    vec3 normal;
    vec3 tangent;
    float handedness;
    vec4 color; // with the tints, once it has been morphed
    vec2 uv0;
    vec2 uv1;
    vec4 last_uvs; // sets 2 and 3
    vec4 data;
};

#if defined(GSO_SKINNED) || defined(GSO_MORPH_TEXELS)
#include <gesso/scene/deform.glsl>
#endif

#if defined(GSO_CUSTOM_VERTEX) || defined(GSO_COPIES) || defined(GSO_BILLBOARD_FLAT) || defined(GSO_BILLBOARD_UPRIGHT) || defined(GSO_DEPTH_BIAS)
#define GSO_RESHAPES
#include <gesso/scene/reshape.glsl>
#endif

GSO_INPUT vec3 gso_in_position;
#ifdef GSO_MESH_NORMAL
GSO_INPUT vec3 gso_in_normal;
#endif
#ifdef GSO_MESH_TANGENT
GSO_INPUT vec4 gso_in_tangent;
#endif
#ifdef GSO_MESH_COLOR
GSO_INPUT vec4 gso_in_color;
#endif
#ifdef GSO_MESH_UV0
GSO_INPUT vec2 gso_in_uv0;
#endif
#ifdef GSO_MESH_UV1
GSO_INPUT vec2 gso_in_uv1;
#endif
#ifdef GSO_MESH_UV2
GSO_INPUT vec2 gso_in_uv2;
#endif
#ifdef GSO_MESH_UV3
GSO_INPUT vec2 gso_in_uv3;
#endif

gso_mesh_vertex gso_read_vertex(gso_instance instance) {
    gso_mesh_vertex vertex = gso_mesh_vertex(gso_in_position, vec3(0.0), vec3(0.0), 1.0, vec4(1.0),
                                             vec2(0.0), vec2(0.0), vec4(0.0), instance.data);
#ifdef GSO_MESH_NORMAL
    vertex.normal = gso_in_normal;
#endif
#ifdef GSO_MESH_TANGENT
    vertex.tangent = gso_in_tangent.xyz;
    vertex.handedness = gso_in_tangent.w;
#endif
#ifdef GSO_MESH_COLOR
    vertex.color = gso_in_color;
#endif
#ifdef GSO_MESH_UV0
    vertex.uv0 = gso_in_uv0;
#endif
#ifdef GSO_MESH_UV1
    vertex.uv1 = gso_in_uv1;
#endif
#ifdef GSO_MESH_UV2
    vertex.last_uvs.xy = gso_in_uv2;
#endif
#ifdef GSO_MESH_UV3
    vertex.last_uvs.zw = gso_in_uv3;
#endif
    return vertex;
}

#ifdef GSO_NEEDS_SURFACE
void gso_pass_on_attributes(gso_mesh_vertex vertex) {
    gso_color = vertex.color;
#ifdef GSO_HAS_UV0
    gso_uv0 = vertex.uv0;
#endif
#ifdef GSO_HAS_UV1
    gso_uv1 = vertex.uv1;
#endif
#ifdef GSO_MESH_UV2
    gso_uv2 = vertex.last_uvs.xy;
#endif
#ifdef GSO_MESH_UV3
    gso_uv3 = vertex.last_uvs.zw;
#endif
#ifdef GSO_CUSTOM_SURFACE
    gso_mesh_position = gso_in_position;
#endif
#ifdef GSO_PASSES_DATA
    gso_surface_input = vertex.data;
#endif
}

// Normals go through the cofactors, which unlike the inverse exist for a flattened mesh too. The
// scale is taken out first, since its fourth power may not fit a float.
void gso_pass_on_directions(gso_mesh_vertex vertex, mat3 rows) {
    float scale = max(dot(abs(rows[0]) + abs(rows[1]) + abs(rows[2]), vec3(1.0)), 1e-30);
    rows *= 1.0 / scale;
    mat3 cofactors = mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
    float volume = dot(rows[0], cofactors[0]);
    float handedness = volume < 0.0 ? -1.0 : 1.0;
#ifdef GSO_MESH_NORMAL
    // A normal in the plane of a flattened mesh stays there.
    vec3 normal = vertex.normal * cofactors + vertex.normal * rows * 1e-15;
    gso_normal = normal * (handedness * inversesqrt(max(dot(normal, normal), 1e-36)));
#endif
#ifdef GSO_SMOOTHS_TERMINATOR
    gso_tangent_plane = dot(gso_offset, gso_normal);
#endif
#ifdef GSO_MESH_TANGENT
    vec3 tangent = vertex.tangent * rows;
    tangent *= inversesqrt(max(dot(tangent, tangent), 1e-36));
    gso_tangent = vec4(tangent, vertex.handedness * handedness);
#endif
#ifdef GSO_HAS_VOLUME
    gso_mesh_scale = pow(abs(volume), 1.0 / 3.0) * scale;
#endif
}
#endif

// All that moves a vertex belongs here, since motion vectors run it for the `past` frame too.
// Returns its offset from the view's origin, and the matrix that turns it.
vec3 gso_place_vertex(gso_instance instance, bool past, out gso_mesh_vertex vertex, out mat3 rows) {
    vertex = gso_read_vertex(instance);
    rows = instance.rows;
    vec3 offset = gso_offset_from_view(instance.position, instance.remainder);
#if defined(GSO_SKINNED) || defined(GSO_MORPH_TEXELS)
#ifdef GSO_TRACKS_MOTION
    if (past) {
        gso_deform(gso_past_pose_table, instance.deformation, vertex, rows, offset);
    } else
#endif
    {
        gso_deform(gso_pose_table, instance.deformation, vertex, rows, offset);
    }
#endif
    vertex.color *= instance.tint;
#ifdef GSO_RESHAPES
    return gso_reshape(instance, past ? gso_frame.past_time : gso_frame.time, vertex, rows, offset);
#else
    return offset + vertex.position * rows;
#endif
}

#ifdef GSO_TRACKS_MOTION
// 1 if the tables hold pairs: a node as it is, and as it was. With 0, only the time has changed.
uniform int gso_paired;
#endif

void main() {
    gso_mesh_vertex vertex;
    mat3 rows;
#ifdef GSO_TRACKS_MOTION
    int number = gso_instance_number() << gso_paired;
    gso_past_offset = gso_place_vertex(gso_read_instance(number + gso_paired), true, vertex, rows);
#else
    int number = gso_instance_number();
#endif
    vec3 offset = gso_place_vertex(gso_read_instance(number), false, vertex, rows);
#ifdef GSO_DEPTH_BIAS
    gl_Position = gso_clip_position(gso_view.view_projection * vec4(gso_bias_depth(offset), 1.0));
#else
    gl_Position = gso_clip_position(gso_view.view_projection * vec4(offset, 1.0));
#endif
#ifdef GSO_OUTPUT_SILHOUETTE
    gso_clip_depth = gl_Position.zw;
#endif
#ifdef GSO_OUTPUT_DATA
    gso_data_instance = uint(number);
#endif
#ifdef GSO_CROSS_FADES
    gso_fade_ranks = gso_instance_ranks();
#endif
#ifdef GSO_POINTS
    gl_PointSize = 1.0;
#endif
#ifdef GSO_NEEDS_SURFACE
    gso_offset = offset;
#ifdef GSO_OUTPUT_DEPTH
    gso_offset += gso_view.from_camera;
#endif
    gso_pass_on_attributes(vertex);
    gso_pass_on_directions(vertex, rows);
    gso_pass_on_inner_values();
#endif
}
