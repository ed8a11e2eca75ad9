// A material's own vertex function, and what it is given. docs/material-functions.md is the guide.

struct gso_vertex_data {
    // To change. The first three are in the mesh's space, after morphing and skinning.
    vec3 position;
    vec3 normal;
    vec3 tangent;
    vec4 color; // the vertex's, times the tints
    vec2 uv;
    vec2 uv1;
    vec4 data;         // the node's or the copy's; the surface function gets it
    vec3 world_offset; // is added once `position` has been placed in the world

    // To read. They are as they were before the function was called.
    vec3 origin;   // of the node or the copy, in the world
    mat3 to_world; // its rotation and scale
    vec3 world_position;
    vec3 from_eye; // the same from the camera, which is precise far from the world's origin
    vec3 eye_forward;
    float pixel_size; // how wide one of the target's pixels is there
    float time;
    int copy;
};

#include "gso_custom_readers"
#define GSO_OWN_VERTEX
#include "gso_custom_vertex"
#undef GSO_OWN_VERTEX

// Returns the offset in the world.
vec3 gso_run_vertex_function(inout gso_mesh_vertex vertex, mat3 to_world, vec3 origin,
                             vec3 origin_from_eye, float time) {
#ifdef GSO_COPIES
    int copy = gl_InstanceID;
#else
    int copy = 0;
#endif
    vec3 placed = to_world * vertex.position;
    vec3 from_eye = origin_from_eye + placed;
    float depth = gso_frame.perspective > 0.0 ? dot(from_eye, gso_frame.forward) : 1.0;
    gso_vertex_data given = gso_vertex_data(
        vertex.position, vertex.normal, vertex.tangent, vertex.color, vertex.uv0, vertex.uv1,
        vertex.data, vec3(0.0), origin, to_world, origin + placed, from_eye, gso_frame.forward,
        gso_frame.pixel_size * depth, time, copy);
    gso_vertex(given);
    vertex = gso_mesh_vertex(given.position, given.normal, given.tangent, vertex.handedness,
                             given.color, given.uv, given.uv1, vertex.last_uvs, given.data);
    return given.world_offset;
}
