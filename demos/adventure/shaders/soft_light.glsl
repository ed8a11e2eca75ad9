// Light that wraps a little way round a shape, and catches its rim from behind.

vec3 gso_light(gso_surface_data surface, gso_light_data light) {
    float facing = dot(surface.normal, light.direction);
    float diffuse = mix(max(facing, 0.0), smoothstep(-0.2, 0.6, facing), 0.5) * 0.85;
    float edge = 1.0 - max(dot(surface.normal, surface.to_eye), 0.0);
    float rim = edge * edge * edge * max(dot(-surface.to_eye, light.direction), 0.0) * step(-0.3, facing);
    return surface.base_color.rgb * light.illuminance * (diffuse + rim) / 3.14159;
}
