// The vertex function of a particle that is a quad. Its data are its frame, a random number, the
// share of its life that has passed, and the length of its streak.

// A flat billboard already faces the eye. A streak has +Y along its velocity, and keeps its full
// width and round ends however it is seen.
void shape_streak(inout gso_vertex_data vertex, float size, vec3 center) {
    vec3 heading = vertex.to_world[1] / max(size, 1e-30);
    vec3 back = -vertex.eye_forward;
    vec3 sight = gso_frame.perspective > 0.0 ? center : vertex.eye_forward;
    vec3 seen = heading * dot(sight, back) - sight * dot(heading, back);
    vec3 up = dot(seen, seen) > 1e-12 * dot(sight, sight) ? -normalize(seen) : gso_frame.up;
    mat3 facing = mat3(cross(up, back), up, back);

    // One that is thinner than a pixel would flicker, so it is made wider and fainter.
    float width = size > 0.0 ? max(size, 2.0 * vertex.pixel_size) : 0.0;
    vertex.color.a *= size / max(width, 1e-30);
    vertex.world_offset =
        facing * vertex.position * width + heading * (vertex.data.w * vertex.position.y);
    vertex.position = vec3(0.0);
    vertex.normal = facing * vertex.normal * vertex.to_world;
}

void gso_vertex(inout gso_vertex_data vertex) {
    float size = length(vertex.to_world[0]);
    vec3 center = vertex.from_eye - vertex.to_world * vertex.position;
    vertex.normal = vec3(2.0 * vertex.position.xy, 0.6); // as if it were a ball

    // It fades as it comes to fill the view, and so is not seen to pass the eye.
    if (gso_frame.perspective > 0.0) {
        vertex.color.a *= smoothstep(0.25, 1.0, dot(center, vertex.eye_forward) / max(size, 1e-30));
    }
#ifndef GSO_BILLBOARD_FLAT
    shape_streak(vertex, size, center);
#endif
}
