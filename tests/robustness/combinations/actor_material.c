/* What an actor is made of. */
#include "stage.h"

#define HAS(name) actor_has(self, actor, WITH_##name)

static const char stripes[] =
    "uniform float pitch;\n"
    "void gso_surface(inout gso_surface_data surface) {\n"
    "    surface.base_color.rgb *= 0.7 + 0.3 * sin(pitch * surface.mesh_position.y);\n"
    "    surface.emissive += 0.2 * surface.data.rgb * surface.view_position.y;\n"
    "}\n";

static const char water[] =
    "uniform float pitch;\n"
    "void gso_surface(inout gso_surface_data surface) {\n"
    "    float gap = gso_depth_behind(surface.view_position) - surface.depth;\n"
    "    surface.emissive = gso_light_behind(surface.view_position) * exp(-abs(gap) / pitch);\n"
    "    surface.base_color.rgb *= 0.3;\n"
    "}\n";

static const char sway[] =
    "void gso_vertex(inout gso_vertex_data vertex) {\n"
    "    vertex.position.x += 0.2 * vertex.data.x * sin(vertex.time + 3.0 * vertex.position.y);\n"
    "}\n";

static const char wrapped_light[] =
    "vec3 gso_light(gso_surface_data surface, gso_light_data light) {\n"
    "    float lit = 0.5 + 0.5 * dot(surface.normal, light.direction);\n"
    "    return 0.3 * lit * surface.base_color.rgb * light.illuminance;\n"
    "}\n";

static gso_transparency transparency_of(const stage *self, int actor)
{
    return HAS(MULTIPLY) ? GSO_TRANSPARENCY_MULTIPLY
           : HAS(ADD)    ? GSO_TRANSPARENCY_ADD
           : HAS(DITHER) ? GSO_TRANSPARENCY_DITHER
           : HAS(MASK)   ? GSO_TRANSPARENCY_MASK
           : HAS(BLEND)  ? GSO_TRANSPARENCY_BLEND
                         : GSO_TRANSPARENCY_OPAQUE;
}

static void add_maps(const stage *self, int actor, gso_material_desc *desc)
{
    desc->base_color_map.texture.id = HAS(COLOR_MAP) || HAS(MASK) ? self->paint.id : 0;
    desc->normal_map.texture.id = HAS(NORMAL_MAP) ? self->bumps.id : 0;
    desc->lightmap.texture.id = HAS(LIGHTMAP) ? self->paint.id : 0;
}

static void add_lobes(const stage *self, int actor, gso_material_desc *desc)
{
    desc->metallic = HAS(METAL) ? 1 : 0;
    desc->roughness.value = HAS(METAL) || HAS(GLASS) ? 0.3f : 0.6f;
    desc->emissive.x = HAS(EMISSIVE) ? 3 : 0;
    desc->clearcoat = HAS(CLEARCOAT) ? 1 : 0;
    desc->clearcoat_roughness = 0.3f;
    desc->sheen_color.z = HAS(SHEEN) ? 0.8f : 0;
    desc->sheen_roughness = 0.5f;
    desc->transmission = HAS(GLASS) ? 0.9f : 0;
    desc->thickness = HAS(GLASS) ? 0.3f : 0;
    desc->dispersion = HAS(GLASS) && self->mix.has[WITH_DISPERSION] ? 2 : 0;
    desc->anisotropy = HAS(ANISOTROPY) ? 0.7f : 0;
    desc->iridescence = HAS(IRIDESCENCE) ? 1 : 0;
    desc->diffuse_transmission = HAS(DIFFUSE_TRANSMISSION) ? 0.5f : 0;
}

static void add_placement(const stage *self, int actor, gso_material_desc *desc)
{
    const bool is_sorted = desc->transparency >= GSO_TRANSPARENCY_BLEND &&
                           desc->transparency <= GSO_TRANSPARENCY_MULTIPLY;
    desc->billboard = HAS(BILLBOARD)           ? GSO_BILLBOARD_FLAT
                      : HAS(UPRIGHT_BILLBOARD) ? GSO_BILLBOARD_UPRIGHT
                                               : GSO_BILLBOARD_NONE;
    desc->soft_distance = is_sorted && self->mix.has[WITH_SOFT] ? 0.8f : 0;
    desc->depth_bias = HAS(DEPTH_BIAS) ? 0.2f : 0;
    desc->no_depth_test = HAS(NO_DEPTH_TEST);
    if (HAS(OTHER_DEPTH_WRITE)) {
        desc->depth_write = is_sorted ? GSO_DEPTH_WRITE_ON : GSO_DEPTH_WRITE_OFF;
    }
}

gso_material actor_material(const stage *self, int actor)
{
    static const gso_color colors[ACTOR_COUNT] = {
        {0.9f, 0.3f, 0.2f, 0.6f}, {0.3f, 0.8f, 0.3f, 0.7f}, {0.3f, 0.4f, 0.9f, 0.8f}};
    const gso_binding pitch = gso_bind_float("pitch", 7);
    gso_material_desc desc = {
        .shading = HAS(UNLIT)     ? GSO_SHADING_UNLIT
                   : HAS(LAMBERT) ? GSO_SHADING_LAMBERT
                                  : GSO_SHADING_PBR,
        .transparency = transparency_of(self, actor),
        .double_sided = HAS(DOUBLE_SIDED),
        .base_color.value = colors[actor],
        .surface.code = HAS(READS_BEHIND)       ? water
                        : HAS(SURFACE_FUNCTION) ? stripes
                                                : NULL,
        .vertex.code = HAS(VERTEX_FUNCTION) ? sway : NULL,
        .light.code = HAS(LIGHT_FUNCTION) && !HAS(UNLIT) && !HAS(MULTIPLY) ? wrapped_light : NULL,
        .bounds_margin = HAS(VERTEX_FUNCTION) ? 0.2f : 0,
        .no_tone_map = HAS(NO_TONE_MAP),
        .bindings = &pitch,
    };
    desc.binding_count = desc.surface.code ? 1 : 0;
    add_maps(self, actor, &desc);
    add_lobes(self, actor, &desc);
    add_placement(self, actor, &desc);
    gso_material material;
    INSIST_ON(self->ctx, material, gso_material_create(self->ctx, &desc));
    return material;
}
