// Paints a surface with the decals whose boxes it is in. engine/scene/render/decals.h has the layout
// of their records.

#include <gesso/scene/clusters.glsl>
#include <gesso/scene/surface.glsl>

uniform sampler2DArray gso_decal_atlas;

vec4 gso_decal_record(int number, int part) {
    int texel = gso_frame.decal_start + 6 * number + part;
    return uintBitsToFloat(texelFetch(gso_light_table, gso_table_texel(texel), 0));
}

// `steps` are those of the surface from one pixel to the next.
vec4 gso_read_decal(float layer, vec3 place, mat3 rows, mat2x3 steps) {
    const vec2 down = vec2(1.0, -1.0);
    return textureGrad(gso_decal_atlas, vec3(place.xy * down + 0.5, layer),
                       (steps[0] * rows).xy * down, (steps[1] * rows).xy * down);
}

// The atlas decodes sRGB, which a normal map is not in.
vec3 gso_decal_normal(vec4 texel, mat3 rows, vec3 normal) {
    vec3 bent = gso_linear_to_srgb(texel.rgb) * 2.0 - 1.0;
    vec3 right = gso_unit(rows[0] - normal * dot(normal, rows[0]));
    vec3 up = gso_unit(rows[1] - normal * dot(normal, rows[1]));
    return gso_unit(right * bent.x + up * bent.y + normal * bent.z);
}

void gso_apply_decal(int number, mat2x3 steps, inout gso_surface_data surface) {
    mat3x4 to_box = mat3x4(gso_decal_record(number, 0), gso_decal_record(number, 1),
                           gso_decal_record(number, 2));
    vec3 place = vec4(gso_offset, 1.0) * to_box;
    if (any(greaterThan(abs(place), vec3(0.5)))) {
        return;
    }
    mat3 rows = mat3(to_box);
    vec4 color = gso_decal_record(number, 3);
    vec4 glow_and_cosine = gso_decal_record(number, 4);
    vec4 finish_and_layers = gso_decal_record(number, 5);
    if (finish_and_layers.z >= 0.0) {
        color *= gso_unpremultiply(gso_read_decal(finish_and_layers.z, place, rows, steps));
    }
    float facing = dot(surface.geometric_normal, gso_unit(cross(rows[0], rows[1])));
    facing *= determinant(rows) < 0.0 ? -1.0 : 1.0;
    float steepest = glow_and_cosine.w;
    float alpha = color.a * smoothstep(steepest, mix(steepest, 1.0, 0.2), facing) *
                  min(10.0 * (0.5 - abs(place.z)), 1.0);
    surface.base_color.rgb = mix(surface.base_color.rgb, color.rgb, alpha);
    surface.emissive = mix(surface.emissive, color.rgb * glow_and_cosine.rgb, alpha);
    vec2 finish = vec2(surface.roughness, surface.metallic);
    finish = mix(finish, finish_and_layers.xy, step(0.0, finish_and_layers.xy) * alpha);
    surface.roughness = finish.x;
    surface.metallic = finish.y;
    if (finish_and_layers.w >= 0.0) {
        vec4 texel = gso_read_decal(finish_and_layers.w, place, rows, steps);
        surface.normal = gso_unit(
            mix(surface.normal, gso_decal_normal(texel, rows, surface.geometric_normal), alpha));
    }
}

void gso_apply_decals(inout gso_surface_data surface) {
    mat2x3 steps = gso_offset_steps();
    uvec4 list = gso_frame.decal_start > 0 ? gso_cluster_list(1, gso_offset) : uvec4(0u);
    while (list.x != 0u) {
        gso_apply_decal(gso_take_number(list), steps, surface);
    }
}
