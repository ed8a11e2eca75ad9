/* Choosing the variant that draws a material on a mesh in a pass. */
#include "scene/render/variants.h"

#define BIT(index) (1U << (index))

/* Keeps only the maps in a set of bits, and the textures up to the last that those use. */
static void keep_maps(gso_material_features *material, unsigned maps)
{
    material->texture_count = 0;
    for (gso_map map = 0; map < GSO_MAP_COUNT; map++) {
        if (!(maps & BIT(map))) {
            material->maps[map] = (struct gso_map_features){0};
        } else if (material->maps[map].texture > material->texture_count) {
            material->texture_count = material->maps[map].texture;
        }
    }
}

/* Only a lit picture has anything behind a surface. */
static void forget_behind(gso_material_features *material)
{
    material->reads_depth = material->reads_light = material->soft = false;
}

/* For passes that need only to know where there is a surface. */
static void strip_to_shape(gso_material_features *material)
{
    material->has_surface &= gso_material_cuts(material);
    material->keeps_depth = material->no_depth_test = false;
    if (gso_material_blends(material)) {
        material->transparency = GSO_TRANSPARENCY_MASK;
    }
}

static void strip_lobes(gso_material_features *material)
{
    material->has_light = false;
    material->clearcoat = material->sheen = false;
    material->anisotropy = material->iridescence = false;
    material->diffuse_transmission = material->dispersion = false;
}

/* For passes that light nothing. */
static void strip_to_unlit(gso_program_features *features)
{
    gso_material_features *material = &features->material;
    const uint8_t view = features->output.view;
    material->unlit_emission = view == GSO_VIEW_LIT && material->shading != GSO_SHADING_UNLIT;
    material->shading = GSO_SHADING_UNLIT;
    strip_lobes(material);
    material->transmission = false;
    features->surroundings &= GSO_FOG | GSO_BAKES | (view <= GSO_VIEW_NORMAL ? GSO_DECALS : 0);
    features->lights &= features->surroundings & GSO_FOG ? GSO_LIT_BY_ENVIRONMENT : 0;

    const bool opaque = material->transparency == GSO_TRANSPARENCY_OPAQUE;
    const bool needs_normal = view == GSO_VIEW_NORMAL || features->output.normals;
    const bool needs_color = !opaque || view == GSO_VIEW_LIT || view == GSO_VIEW_BASE_COLOR;
    if (view == GSO_VIEW_DEPTH || view == GSO_VIEW_SILHOUETTE) {
        strip_to_shape(material);
    }
    if (view == GSO_VIEW_DATA) {
        material->keeps_depth = material->no_tone_map = false;
    }
    if (material->has_surface) {
        return;
    }
    material->glossiness_in_alpha = false;
    keep_maps(material, (needs_color ? BIT(GSO_MAP_BASE_COLOR) : 0) |
                            (material->unlit_emission ? BIT(GSO_MAP_EMISSIVE) : 0) |
                            (needs_normal ? BIT(GSO_MAP_NORMAL) : 0));
    if (!needs_color && !material->has_vertex) {
        features->attributes &= (uint8_t)~BIT(GSO_ATTRIBUTE_COLOR);
    }
    if (!needs_normal && !material->has_vertex && !(features->surroundings & GSO_DECALS)) {
        features->attributes &= (uint8_t)~BIT(GSO_ATTRIBUTE_NORMAL);
        material->double_sided = false;
    }
}

/* Bounce light takes every lit surface to be matte. */
static void strip_to_matte(gso_program_features *features)
{
    gso_material_features *material = &features->material;
    features->lights &= (uint8_t)~GSO_LIT_BY_ENVIRONMENT;
    material->shading = GSO_SHADING_LAMBERT;
    strip_lobes(material);
    /* A lightmap already holds the bounces that the bake is about to add. */
    keep_maps(material, material->has_surface ? ~BIT(GSO_MAP_LIGHTMAP)
                                              : BIT(GSO_MAP_BASE_COLOR) | BIT(GSO_MAP_EMISSIVE));
}

static uint8_t attributes_in_use(const gso_program_features *features)
{
    const gso_material_features *material = &features->material;
    unsigned used =
        BIT(GSO_ATTRIBUTE_POSITION) | BIT(GSO_ATTRIBUTE_NORMAL) | BIT(GSO_ATTRIBUTE_COLOR);
    if (gso_material_has_functions(material)) {
        used |= BIT(GSO_ATTRIBUTE_UV0) | BIT(GSO_ATTRIBUTE_UV0 + 1);
    }
    for (gso_map map = 0; map < GSO_MAP_COUNT; map++) {
        used |=
            material->maps[map].texture ? BIT(GSO_ATTRIBUTE_UV0 + material->maps[map].uv_set) : 0;
    }
    used |= material->anisotropy ? BIT(GSO_ATTRIBUTE_UV0) : 0;
    const bool needs_tangents = material->maps[GSO_MAP_NORMAL].texture ||
                                material->maps[GSO_MAP_CLEARCOAT_NORMAL].texture ||
                                material->anisotropy || material->has_vertex;
    if (needs_tangents && (features->attributes & BIT(GSO_ATTRIBUTE_NORMAL))) {
        used |= BIT(GSO_ATTRIBUTE_TANGENT);
    }
    return (uint8_t)(features->attributes & used);
}

static uint8_t edges_in_use(const gso_material_features *material, gso_pass_features pass)
{
    const bool masked = material->transparency == GSO_TRANSPARENCY_MASK;
    const bool covers = masked && pass.kind == GSO_PASS_OPAQUE;
    return (uint8_t)(pass.edges &
                     (GSO_EDGES_MULTISAMPLED | (masked ? GSO_EDGES_JITTERED_MASK : 0) |
                      (covers ? GSO_EDGES_MASK_COVERAGE : 0) |
                      (material->shading == GSO_SHADING_PBR ? GSO_EDGES_SPECULAR : 0)));
}

bool gso_mesh_variant_for_coverage(const gso_mesh_variant *variant, gso_mesh_variant *coverage)
{
    if (!(variant->program.edges & GSO_EDGES_MASK_COVERAGE)) {
        return false;
    }
    *coverage = *variant;
    coverage->kind = GSO_PASS_DEPTH;
    coverage->program.output = (gso_output_features){.view = GSO_VIEW_DEPTH};
    coverage->program.edges &= (uint8_t)~GSO_EDGES_SPECULAR;
    forget_behind(&coverage->program.material);
    strip_to_unlit(&coverage->program);
    coverage->program.attributes = attributes_in_use(&coverage->program);
    return true;
}

gso_mesh_variant gso_mesh_variant_choose(const gso_material_features *material,
                                         const gso_mesh_layout *mesh, gso_pass_features pass)
{
    const bool casts = pass.kind == GSO_PASS_SHADOW;
    gso_program_features features = {
        .material = *material,
        .output = pass.output,
        .lights = pass.lights,
        .surroundings = pass.surroundings,
        .attributes = (uint8_t)mesh->attributes,
        .skinned = mesh->influence_texels > 0,
        .morph_parts = (uint8_t)mesh->morph_parts,
        .faces = gso_primitive_has_faces(mesh->primitive),
        .points = mesh->primitive == GSO_PRIMITIVE_POINTS,
        .blended_shape =
            (casts || pass.kind == GSO_PASS_SILHOUETTE) && gso_material_blends(material),
        .faces_light = casts && material->billboard,
        .weighted = pass.kind == GSO_PASS_WEIGHTED,
    };
    features.material.biased &= !casts && !(pass.surroundings & GSO_BAKES);
    features.material.no_decals = false;
    features.surroundings &= (uint8_t) ~(material->no_decals ? GSO_DECALS : 0);
    if (pass.output.view != GSO_VIEW_LIT || (pass.surroundings & GSO_BAKES)) {
        forget_behind(&features.material);
    }
    const bool has_normals = features.faces || (mesh->attributes & BIT(GSO_ATTRIBUTE_NORMAL));
    if (pass.output.view != GSO_VIEW_LIT || material->shading == GSO_SHADING_UNLIT ||
        !has_normals) {
        strip_to_unlit(&features);
    } else if (pass.surroundings & GSO_BAKES) {
        strip_to_matte(&features);
    } else if (material->shading != GSO_SHADING_PBR) {
        features.surroundings &= GSO_FOG | GSO_BOUNCE_LIGHT | GSO_AMBIENT_OCCLUSION | GSO_DECALS;
    }
    features.output.writes_light &= !(pass.surroundings & GSO_BAKES) && !features.weighted;
    features.attributes = attributes_in_use(&features);
    features.may_lack_directions = (features.attributes & BIT(GSO_ATTRIBUTE_NORMAL)) &&
                                   ((mesh->attributes & GSO_LACKS_DIRECTIONS) ||
                                    (mesh->morph_parts & (GSO_MORPHS_NORMAL | GSO_MORPHS_TANGENT)));
    features.edges = edges_in_use(&features.material, pass);
    const bool both_sides = material->double_sided || (pass.surroundings & GSO_BAKES) ||
                            gso_pass_kind_describe(pass.kind)->both_sides;
    return (gso_mesh_variant){
        .program = features,
        .kind = pass.kind,
        .primitive = (uint8_t)mesh->primitive,
        .cull = both_sides ? GSO_CULL_NONE : GSO_CULL_BACK,
    };
}
