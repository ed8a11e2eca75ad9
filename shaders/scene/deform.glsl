// Morphing and skinning. engine/scene/assets/mesh.h and nodes/deformation.h describe the tables.

#include <gesso/scene/table.glsl>

uniform sampler2D gso_mesh_table;
uniform sampler2D gso_pose_table;
uniform sampler2D gso_past_pose_table;
// The mesh's vertex count, its influence texels for a vertex, where its morph targets start, and
// where its vertices do in their arena.
uniform ivec4 gso_mesh_layout;

int gso_vertex_number() {
    return gl_VertexID - gso_mesh_layout.w;
}

#ifdef GSO_MORPH_TEXELS
// GSO_MORPH_PARTS has a bit for each texel that a target's vertex has: see gso_morph_part.
void gso_morph(sampler2D poses, int record, inout gso_mesh_vertex vertex) {
#if (GSO_MORPH_PARTS & 8) != 0
    vec4 darkest = min(vertex.color, 0.0);
    vec4 brightest = max(vertex.color, 1.0);
#endif
    int target_count = int(gso_table_read(poses, record + 1).x);
    for (int i = 0; i < target_count; i++) {
        vec2 target = gso_table_read(poses, record + 2 + i).xy;
        int index = int(target.x) * gso_mesh_layout.x + gso_vertex_number();
        int texel = gso_mesh_layout.z + index * GSO_MORPH_TEXELS;
        vertex.position += target.y * gso_table_read(gso_mesh_table, texel).xyz;
#if (GSO_MORPH_PARTS & 2) != 0
        vertex.normal += target.y * gso_table_read(gso_mesh_table, ++texel).xyz;
#endif
#if (GSO_MORPH_PARTS & 4) != 0
        vertex.tangent += target.y * gso_table_read(gso_mesh_table, ++texel).xyz;
#endif
#if (GSO_MORPH_PARTS & 8) != 0
        vertex.color += target.y * gso_table_read(gso_mesh_table, ++texel);
#endif
#if (GSO_MORPH_PARTS & 16) != 0
        vec4 first_uvs = target.y * gso_table_read(gso_mesh_table, ++texel);
        vertex.uv0 += first_uvs.xy;
        vertex.uv1 += first_uvs.zw;
#endif
#if (GSO_MORPH_PARTS & 32) != 0
        vertex.last_uvs += target.y * gso_table_read(gso_mesh_table, ++texel);
#endif
    }
#if (GSO_MORPH_PARTS & 8) != 0
    vertex.color = clamp(vertex.color, darkest, brightest);
#endif
}
#endif

#ifdef GSO_SKINNED
mat3x4 gso_joint_rows(sampler2D poses, int skin, float joint) {
    int texel = skin + 3 * int(joint);
    return mat3x4(gso_table_read(poses, texel), gso_table_read(poses, texel + 1),
                  gso_table_read(poses, texel + 2));
}

mat3x4 gso_skin_rows(sampler2D poses, int skin) {
    mat3x4 rows = mat3x4(0.0);
    for (int i = 0; i < gso_mesh_layout.y; i++) {
        vec4 pairs = gso_table_read(gso_mesh_table, gso_vertex_number() * gso_mesh_layout.y + i);
        if (pairs.y == 0.0) {
            break;
        }
        rows += pairs.y * gso_joint_rows(poses, skin, pairs.x);
        if (pairs.w == 0.0) {
            break;
        }
        rows += pairs.w * gso_joint_rows(poses, skin, pairs.z);
    }
    return rows;
}
#endif

// `rows` and `offset` take the vertex to its offset from the view's origin.
void gso_deform(sampler2D poses, int record, inout gso_mesh_vertex vertex, inout mat3 rows,
                inout vec3 offset) {
#ifdef GSO_MORPH_TEXELS
    gso_morph(poses, record, vertex);
#endif
#ifdef GSO_SKINNED
    vec4 skin = gso_table_read(poses, record);
    if (skin.w >= 0.0) {
        mat3x4 skinned = gso_skin_rows(poses, int(skin.w));
        rows = mat3(skinned);
        offset = gso_offset_from_view(skin.xyz, vec3(0.0)) +
                 vec3(skinned[0].w, skinned[1].w, skinned[2].w);
    }
#endif
}
