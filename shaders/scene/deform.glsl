// Morphing and skinning. engine/scene/mesh.h and deformation.h describe the two tables.

#include <gesso/scene/table.glsl>

uniform sampler2D gso_mesh_table;
uniform sampler2D gso_pose_table;
// The mesh's vertex count, its influence texels for a vertex, and where its morph targets start.
uniform ivec3 gso_mesh_layout;

in uint gso_in_deformation;

#ifdef GSO_MORPH_TEXELS
void gso_morph(int record, int target_count, inout gso_vertex vertex) {
    for (int i = 1; i <= target_count; i++) {
        vec2 target = gso_table_read(gso_pose_table, record + i).xy;
        int index = int(target.x) * gso_mesh_layout.x + gl_VertexID;
        int texel = gso_mesh_layout.z + index * GSO_MORPH_TEXELS;
        vertex.position += target.y * gso_table_read(gso_mesh_table, texel).xyz;
#if GSO_MORPH_TEXELS > 1
        vertex.normal += target.y * gso_table_read(gso_mesh_table, texel + 1).xyz;
#endif
#if GSO_MORPH_TEXELS > 2
        vertex.tangent += target.y * gso_table_read(gso_mesh_table, texel + 2).xyz;
#endif
    }
}
#endif

#ifdef GSO_SKINNED
mat3x4 gso_joint_rows(int skin, float joint) {
    int texel = skin + 3 * int(joint);
    return mat3x4(gso_table_read(gso_pose_table, texel), gso_table_read(gso_pose_table, texel + 1),
                  gso_table_read(gso_pose_table, texel + 2));
}

mat3x4 gso_skin_rows(int skin) {
    mat3x4 rows = mat3x4(0.0);
    for (int i = 0; i < gso_mesh_layout.y; i++) {
        vec4 pairs = gso_table_read(gso_mesh_table, gl_VertexID * gso_mesh_layout.y + i);
        if (pairs.y == 0.0) {
            break;
        }
        rows += pairs.y * gso_joint_rows(skin, pairs.x) + pairs.w * gso_joint_rows(skin, pairs.z);
    }
    return rows;
}
#endif

void gso_deform(inout gso_vertex vertex, inout mat3x4 rows) {
    int record = int(gso_in_deformation);
    vec2 header = gso_table_read(gso_pose_table, record).xy;
#ifdef GSO_MORPH_TEXELS
    gso_morph(record, int(header.y), vertex);
#endif
#ifdef GSO_SKINNED
    if (header.x >= 0.0) {
        rows = gso_skin_rows(int(header.x));
    }
#endif
}
