// Fills in mesh.vert's inputs from the buffers that a draw would read them from.

#define GSO_ATTRIBUTE_BLOCK(slot, block, array) \
    layout(std430, binding = slot) restrict readonly buffer block { float array[]; }
#define gso_two(array, at) vec2(array[at], array[at + 1])
#define gso_three(array, at) vec3(gso_two(array, at), array[at + 2])
#define gso_four(array, at) vec4(gso_three(array, at), array[at + 3])

GSO_ATTRIBUTE_BLOCK(7, gso_position_block, gso_positions);
#ifdef GSO_MESH_NORMAL
GSO_ATTRIBUTE_BLOCK(8, gso_normal_block, gso_normals);
#endif
#ifdef GSO_MESH_TANGENT
GSO_ATTRIBUTE_BLOCK(9, gso_tangent_block, gso_tangents);
#endif
#ifdef GSO_MESH_COLOR
GSO_ATTRIBUTE_BLOCK(10, gso_vertex_color_block, gso_vertex_colors);
#endif
#ifdef GSO_MESH_UV0
GSO_ATTRIBUTE_BLOCK(11, gso_uv0_block, gso_uvs0);
#endif
#ifdef GSO_MESH_UV1
GSO_ATTRIBUTE_BLOCK(12, gso_uv1_block, gso_uvs1);
#endif
#ifdef GSO_MESH_UV2
GSO_ATTRIBUTE_BLOCK(13, gso_uv2_block, gso_uvs2);
#endif
#ifdef GSO_MESH_UV3
GSO_ATTRIBUTE_BLOCK(14, gso_uv3_block, gso_uvs3);
#endif

void gso_fetch_attributes() {
    gso_in_instance = gso_number;
    gso_in_position = gso_three(gso_positions, 3 * gso_vertex_id);
#ifdef GSO_MESH_NORMAL
    gso_in_normal = gso_three(gso_normals, 3 * gso_vertex_id);
#endif
#ifdef GSO_MESH_TANGENT
    gso_in_tangent = gso_four(gso_tangents, 4 * gso_vertex_id);
#endif
#ifdef GSO_MESH_COLOR
    gso_in_color = gso_four(gso_vertex_colors, 4 * gso_vertex_id);
#endif
#ifdef GSO_MESH_UV0
    gso_in_uv0 = gso_two(gso_uvs0, 2 * gso_vertex_id);
#endif
#ifdef GSO_MESH_UV1
    gso_in_uv1 = gso_two(gso_uvs1, 2 * gso_vertex_id);
#endif
#ifdef GSO_MESH_UV2
    gso_in_uv2 = gso_two(gso_uvs2, 2 * gso_vertex_id);
#endif
#ifdef GSO_MESH_UV3
    gso_in_uv3 = gso_two(gso_uvs3, 2 * gso_vertex_id);
#endif
}
