// Lets a compute shader call what was written for the vertex and fragment stages. Their inputs and
// outputs become variables, and `discard` sets a flag.

#define GSO_INPUT
#define GSO_VARYING
#define GSO_OUTPUT(slot)
#define flat
#define centroid
#define discard gso_discarded = true
#define gl_VertexID gso_vertex_id
#define gl_InstanceID gso_copy_id
#define gl_Position gso_clip_corner
#define gl_FragCoord gso_fragment
#define gl_FrontFacing gso_front_facing

bool gso_discarded = false;
int gso_vertex_id;
int gso_copy_id;
vec4 gso_clip_corner;
vec4 gso_fragment; // from the target's top left, however its rows are stored
bool gso_front_facing;

vec4 gso_clip_position(vec4 position) {
    return position;
}

vec2 gso_fragment_position() {
    return gso_fragment.xy;
}

float gso_fragment_depth() {
    return gso_fragment.z;
}
