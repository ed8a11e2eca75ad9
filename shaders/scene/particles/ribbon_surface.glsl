// The surface function of a ribbon. uv1 is a pixel's distance from the line and the radius there,
// and the data its offset from the line. They are divided here, since the ratio is not linear.

uniform vec2 ribbon_edges; // the softness, and 1 if the outermost pixel fades
#ifdef RIBBON_TEXTURED
uniform sampler2D picture;
#endif

void gso_surface(inout gso_surface_data surface) {
    float radius = max(surface.uv1.y, 1e-30);
    float across = surface.uv1.x / radius;
    float inside = 1.0 - abs(across);
    float pixel = ribbon_edges.y * length(vec2(dFdx(across), dFdy(across)));
    surface.base_color.a *= pixel > 0.0 ? clamp(inside / pixel, 0.0, 1.0) : 1.0;
    surface.base_color.a *= ribbon_edges.x > 0.0 ? smoothstep(0.0, ribbon_edges.x, inside) : 1.0;
#ifdef RIBBON_TEXTURED
    surface.base_color *= gso_color_of_picture(vec2(surface.uv.x, 0.5 - 0.5 * across));
#endif

    // It is lit as a tube.
    float bulge = sqrt(max(1.0 - across * across, 0.0));
    surface.geometric_normal = surface.to_eye;
    surface.normal = surface.data.xyz / radius + surface.to_eye * bulge;
}
