// Leaves and blades face every way and let light through, so a low sun makes them glow.

vec3 gso_light(gso_surface_data surface, gso_light_data light) {
    float diffuse = smoothstep(-0.45, 0.8, dot(surface.normal, light.direction));
    float behind = max(dot(-surface.to_eye, light.direction), 0.0);
    vec3 through = vec3(0.5, 0.45, 0.15) * behind * behind * behind;
    return surface.base_color.rgb * light.illuminance * (0.9 * diffuse + through) / 3.14159;
}
