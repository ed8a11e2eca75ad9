// What moves a vertex once it is posed: its copy, a billboard's turn, and its material's function.

#include <gesso/scene/frame.glsl>
#if defined(GSO_CUSTOM_VERTEX) || defined(GSO_DEPTH_BIAS)
#include <gesso/scene/material_block.glsl>
#endif
#ifdef GSO_CUSTOM_VERTEX
#include <gesso/scene/vertex_function.glsl>
#endif

#ifdef GSO_COPIES
GSO_INPUT vec4 gso_in_copy_position;
#ifdef GSO_COPY_ROTATIONS
GSO_INPUT vec4 gso_in_copy_rotation;
#endif
#ifdef GSO_COPY_SCALES
GSO_INPUT vec4 gso_in_copy_scale;
#endif
#ifdef GSO_COPY_TINTS
GSO_INPUT vec4 gso_in_copy_tint;
#endif
#ifdef GSO_COPY_DATA
GSO_INPUT vec4 gso_in_copy_data;
#endif

// Of any length, and all zeroes for no rotation.
mat3 gso_rotation_matrix(vec4 quaternion) {
    vec4 q = quaternion * inversesqrt(max(0.5 * dot(quaternion, quaternion), 1e-30));
    return mat3(1.0 - q.y * q.y - q.z * q.z, q.x * q.y + q.z * q.w, q.x * q.z - q.y * q.w,
                q.x * q.y - q.z * q.w, 1.0 - q.x * q.x - q.z * q.z, q.y * q.z + q.x * q.w,
                q.x * q.z + q.y * q.w, q.y * q.z - q.x * q.w, 1.0 - q.x * q.x - q.y * q.y);
}

// Returns the copy's rotation and scale.
mat3 gso_read_copy(inout gso_mesh_vertex vertex) {
    vec3 scale = vec3(gso_in_copy_position.w);
    mat3 axes = mat3(1.0);
#ifdef GSO_COPY_ROTATIONS
    axes = gso_rotation_matrix(gso_in_copy_rotation);
#endif
#ifdef GSO_COPY_SCALES
    scale *= gso_in_copy_scale.xyz;
#endif
#ifdef GSO_COPY_TINTS
    vertex.color *= gso_in_copy_tint;
#endif
#ifdef GSO_COPY_DATA
    vertex.data = gso_in_copy_data;
#endif
    return mat3(axes[0] * scale.x, axes[1] * scale.y, axes[2] * scale.z);
}
#endif

vec3 gso_direction_or(vec3 vector, vec3 fallback) {
    float square = dot(vector, vector);
    return square > 1e-30 ? vector * inversesqrt(square) : fallback;
}

#ifdef GSO_SKINNED
// Joints take a vertex straight to the world, and this takes it back to the node's space. A node
// that is flattened has none, so the world's axes stand in.
void gso_unskin(inout gso_mesh_vertex vertex, mat3 skin, vec3 shift, inout mat3 to_world) {
    to_world = determinant(to_world) == 0.0 ? mat3(1.0) : to_world;
    mat3 to_mesh = inverse(to_world);
    skin = to_mesh * skin;
    mat3 cofactors = mat3(cross(skin[1], skin[2]), cross(skin[2], skin[0]), cross(skin[0], skin[1]));
    float handedness = dot(skin[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
    vertex.position = skin * vertex.position + to_mesh * shift;
    vertex.normal = gso_direction_or(cofactors * vertex.normal * handedness, vec3(0.0));
    vertex.tangent = gso_direction_or(skin * vertex.tangent, vec3(0.0));
    vertex.handedness *= handedness;
}
#endif

#if defined(GSO_BILLBOARD_FLAT) || defined(GSO_BILLBOARD_UPRIGHT)
#define GSO_BILLBOARD

// The right, up and backward axes of what a billboard faces, and the way to that from `pivot`. In a
// shadow it faces the light, so its whole shape is cast, wherever the camera is.
mat3 gso_faced_axes(vec3 pivot, out vec3 to_viewer) {
#ifdef GSO_FACES_LIGHT
    mat4 rows = transpose(gso_view.view_projection);
    vec3 right = normalize(rows[0].xyz);
    vec3 up = normalize(rows[1].xyz);
    mat3 axes = mat3(right, up, cross(right, up));
    bool perspective = rows[3].w == 0.0;
#else
    mat3 axes = mat3(gso_frame.right, gso_frame.up, -gso_frame.forward);
    bool perspective = gso_frame.perspective > 0.0;
#endif
    to_viewer = perspective ? gso_direction_or(-pivot, axes[2]) : axes[2];
    return axes;
}

// Keeps the lengths of a transform's axes, and whether it mirrors.
mat3 gso_turn(mat3 transform, mat3 axes) {
    float mirror = determinant(transform) < 0.0 ? -1.0 : 1.0;
    return mat3(axes[0] * (length(transform[0]) * mirror), axes[1] * length(transform[1]),
                axes[2] * length(transform[2]));
}

mat3 gso_billboard(mat3 node, mat3 copy, mat3 faced, vec3 to_viewer) {
#ifdef GSO_BILLBOARD_FLAT
    return gso_turn(node, faced) * copy;
#else
    mat3 transform = node * copy;
    vec3 up = gso_direction_or(transform[1], faced[1]);
    vec3 right = gso_direction_or(cross(up, to_viewer), faced[0]);
    return gso_turn(transform, mat3(right, up, cross(right, up)));
#endif
}

// How far a billboard's caster has to be behind its pivot, so that it does not shade the billboard
// itself, which faces another way.
float gso_shadow_retreat(mat3 to_world, vec3 position) {
#ifdef GSO_BILLBOARD_UPRIGHT
    position.y = 0.0;
#endif
    return length(to_world * position);
}
#endif

// Takes a vertex that `rows` and `offset` have posed. Returns its offset from the view's origin, and
// leaves in `rows` what turns its normal.
vec3 gso_reshape(gso_instance node, float time, inout gso_mesh_vertex vertex, inout mat3 rows,
                 vec3 offset) {
    mat3 to_world = transpose(node.rows);
    vec3 pivot = gso_offset_from_view(node.position, node.remainder);
    vec3 origin = node.position;
    mat3 copy = mat3(1.0);
#ifdef GSO_SKINNED
    gso_unskin(vertex, transpose(rows), offset - pivot, to_world);
#endif
#ifdef GSO_COPIES
    copy = gso_read_copy(vertex);
    pivot += to_world * gso_in_copy_position.xyz;
    origin += to_world * gso_in_copy_position.xyz;
#endif
#ifdef GSO_BILLBOARD
    vec3 to_viewer;
    mat3 faced = gso_faced_axes(pivot, to_viewer);
    to_world = gso_billboard(to_world, copy, faced, to_viewer);
#elif defined(GSO_COPIES)
    to_world *= copy;
#endif
    vec3 shift = vec3(0.0);
#ifdef GSO_CUSTOM_VERTEX
    shift = gso_run_vertex_function(vertex, to_world, origin, pivot + gso_view.from_camera, time);
#endif
#ifdef GSO_FACES_LIGHT
    shift -= to_viewer * gso_shadow_retreat(to_world, vertex.position);
#endif
    rows = transpose(to_world);
    return pivot + (to_world * vertex.position + shift);
}

#ifdef GSO_DEPTH_BIAS
// Along its line of sight, so it stays where it is in the picture.
vec3 gso_bias_depth(vec3 offset) {
    float share = min(gso_material.depth_bias / max(length(offset), 1e-20), 0.9);
    return offset - (gso_frame.perspective > 0.0 ? offset * share
                                                 : gso_frame.forward * gso_material.depth_bias);
}
#endif
