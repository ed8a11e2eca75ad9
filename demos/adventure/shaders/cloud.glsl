// A cloud is painted by its normals: gold toward the sun, and lilac beneath. 

uniform vec3 to_sun;
uniform float dusk;

void gso_surface(inout gso_surface_data surface) {
    float sunlit = smoothstep(-0.45, 0.85, dot(surface.normal, to_sun) + 0.35 * surface.normal.y);
    float against_sun = max(dot(-surface.to_eye, to_sun), 0.0);
    vec3 color = mix(vec3(0.72, 0.52, 0.58), vec3(1.25, 0.92, 0.62), sunlit);
    surface.base_color.rgb = color + vec3(1.0, 0.75, 0.45) * pow(against_sun, 4.0) * (1.2 - dot(surface.normal, surface.to_eye));
    surface.base_color.rgb *= mix(vec3(1.0), vec3(0.34, 0.2, 0.3), dusk);
}
