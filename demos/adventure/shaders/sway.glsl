// Trees and flags. The node's data is the colour of its leaves, and in w how readily it bends.
#include "world.glsl"

void gso_vertex(inout gso_vertex_data vertex) {
    float gust = gust_at(vertex.origin.xz, vertex.time);
    float swing = gust + 0.25 * sin(1.3 * vertex.time + vertex.origin.x);
    float height = max(vertex.position.y, 0.0);
    float bend = 0.005 * vertex.data.w * height * height * swing;
    float phase = 5.0 * vertex.time + dot(vertex.position, vec3(3.1, 2.3, 4.3));
    vec3 flutter = vec3(sin(phase), 0.5 * sin(1.3 * phase), cos(0.8 * phase));
    vertex.world_offset = bend * vec3(wind_direction.x, 0.0, wind_direction.y) +
                          vertex.uv1.x * (0.45 + 0.55 * gust) * flutter;
}
