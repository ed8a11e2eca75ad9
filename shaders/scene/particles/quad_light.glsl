// A lit particle is a small cloud: light wraps around it, and some comes through from behind.

vec3 gso_light(gso_surface_data surface, gso_light_data light) {
    float wrapped = 0.6 + 0.4 * dot(surface.normal, light.direction);
    float behind = max(-dot(surface.to_eye, light.direction), 0.0);
    float through = 0.6 * behind * behind * behind;
    return surface.base_color.rgb / GSO_PI * light.illuminance * (wrapped + through);
}
