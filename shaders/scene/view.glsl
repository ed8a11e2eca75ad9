// Where one pass looks from. engine/scene/render/blocks.h has the same layout.

layout(std140) uniform gso_view_block {
    mat4 view_projection;
    vec3 origin;
    vec3 origin_remainder;
    vec3 from_camera;
} gso_view;

// The large parts cancel first, so the offset is precise however far out the two points are.
vec3 gso_offset_from_view(vec3 position, vec3 remainder) {
    return (position - gso_view.origin) + (remainder - gso_view.origin_remainder);
}
