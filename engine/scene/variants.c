#include "scene/variants.h"

#include "base/error.h"
#include "scene/graph.h"
#include "scene/shared.h"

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

/* For passes that light nothing. */
static void strip_to_unlit(gso_program_features *features)
{
    gso_material_features *material = &features->material;
    material->shading = GSO_SHADING_UNLIT;
    material->clearcoat = false;
    material->sheen = false;
    material->transmission = false;
    features->lights = (gso_light_features){0};

    const uint8_t view = features->output.view;
    const bool opaque = material->transparency == GSO_TRANSPARENCY_OPAQUE;
    const bool needs_color = !opaque || view == GSO_VIEW_LIT || view == GSO_VIEW_BASE_COLOR;
    if (view == GSO_VIEW_DEPTH && !opaque) {
        material->transparency = GSO_TRANSPARENCY_MASK;
    }
    if (view == GSO_VIEW_DEPTH && opaque) {
        material->has_surface = false;
        memset(material->surface_hash, 0, sizeof material->surface_hash);
    }
    if (material->has_surface) {
        return;
    }
    keep_maps(material, (needs_color ? BIT(GSO_MAP_BASE_COLOR) : 0) |
                            (view == GSO_VIEW_NORMAL ? BIT(GSO_MAP_NORMAL) : 0));
    if (!needs_color) {
        features->attributes &= (uint8_t)~BIT(GSO_ATTRIBUTE_COLOR);
    }
    if (view != GSO_VIEW_NORMAL) {
        features->attributes &= (uint8_t)~BIT(GSO_ATTRIBUTE_NORMAL);
        material->double_sided = false;
    }
}

static uint8_t attributes_in_use(const gso_program_features *features)
{
    const gso_material_features *material = &features->material;
    unsigned used =
        BIT(GSO_ATTRIBUTE_POSITION) | BIT(GSO_ATTRIBUTE_NORMAL) | BIT(GSO_ATTRIBUTE_COLOR);
    if (material->has_surface) {
        used |= BIT(GSO_ATTRIBUTE_UV0) | BIT(GSO_ATTRIBUTE_UV0 + 1);
    }
    for (gso_map map = 0; map < GSO_MAP_COUNT; map++) {
        used |=
            material->maps[map].texture ? BIT(GSO_ATTRIBUTE_UV0 + material->maps[map].uv_set) : 0;
    }
    const bool bumpy =
        material->maps[GSO_MAP_NORMAL].texture || material->maps[GSO_MAP_CLEARCOAT_NORMAL].texture;
    if (bumpy && (features->attributes & BIT(GSO_ATTRIBUTE_NORMAL))) {
        used |= BIT(GSO_ATTRIBUTE_TANGENT);
    }
    return (uint8_t)(features->attributes & used);
}

gso_variant gso_variant_choose(const gso_material_features *material, const gso_mesh_layout *mesh,
                               gso_output_features output, gso_light_features lights)
{
    gso_program_features features = {
        .material = *material,
        .output = output,
        .lights = lights,
        .attributes = (uint8_t)mesh->attributes,
        .skinned = mesh->influence_texels > 0,
        .morph_texels = (uint8_t)mesh->morph_texels,
        .faces = gso_primitive_has_faces(mesh->primitive),
        .points = mesh->primitive == GSO_PRIMITIVE_POINTS,
    };
    const bool has_normals = features.faces || (mesh->attributes & BIT(GSO_ATTRIBUTE_NORMAL));
    if (output.view != GSO_VIEW_LIT || material->shading == GSO_SHADING_UNLIT || !has_normals) {
        strip_to_unlit(&features);
    }
    features.attributes = attributes_in_use(&features);
    return (gso_variant){
        .program = features,
        .primitive = (uint8_t)mesh->primitive,
        .cull =
            material->double_sided || output.view == GSO_VIEW_DEPTH ? GSO_CULL_NONE : GSO_CULL_BACK,
    };
}

/* Adds a new handle to a cache, which destroys it if there is no room. */
static gso_result remember(gso_context *ctx, gso_cache *cache, const void *key, size_t key_size,
                           uint64_t id)
{
    if (!id) {
        return gso_scene_last_result(ctx);
    }
    void *value = gso_cache_insert(cache, key, key_size);
    if (!value) {
        cache->evict(ctx, &id);
        return gso_scene_out_of_memory(ctx);
    }
    memcpy(value, &id, sizeof id);
    return GSO_OK;
}

static gso_result find_program(gso_context *ctx, gso_shared *shared,
                               const gso_program_features *features, gso_shader_source surface,
                               gso_program *program)
{
    const gso_program *cached = gso_cache_find(&shared->programs, features, sizeof *features);
    *program = cached ? *cached : gso_compile_mesh_program(ctx, features, surface);
    return cached ? GSO_OK
                  : remember(ctx, &shared->programs, features, sizeof *features, program->id);
}

static gso_pipeline create_mesh_pipeline(gso_context *ctx, const gso_variant *variant,
                                         gso_program program)
{
    const gso_material_features *material = &variant->program.material;
    const bool blended = material->transparency == GSO_TRANSPARENCY_BLEND;
    gso_pipeline_desc desc = {
        .program = program,
        .attributes =
            {
                {"gso_in_row0", GSO_VERTEX_FLOAT, 4, 0, offsetof(gso_instance, world.rows[0])},
                {"gso_in_row1", GSO_VERTEX_FLOAT, 4, 0, offsetof(gso_instance, world.rows[1])},
                {"gso_in_row2", GSO_VERTEX_FLOAT, 4, 0, offsetof(gso_instance, world.rows[2])},
                {"gso_in_tint", GSO_VERTEX_HALF, 4, 0, offsetof(gso_instance, tint)},
                {"gso_in_deformation", GSO_VERTEX_UINT32, 1, 0,
                 offsetof(gso_instance, deformation)},
            },
        .layouts = {{.stride = sizeof(gso_instance), .per_instance = true}},
        .primitive = (gso_primitive)variant->primitive,
        .cull = (gso_cull)variant->cull,
        .front_is_clockwise = variant->mirrored,
        .depth_test = GSO_COMPARE_LESS_EQUAL,
        .depth_read_only = blended,
        .depth_bias_slope = variant->program.output.view == GSO_VIEW_DEPTH ? 1.0f : 0.0f,
        .label = "scene mesh",
        .internal = true,
    };
    if (blended || material->transmission) {
        desc.blend = gso_blend_state_premultiplied();
    }
    gso_vertex_attribute *next = desc.attributes;
    while (next->name) {
        next++;
    }
    for (gso_attribute attribute = 0; attribute < GSO_ATTRIBUTE_COUNT; attribute++) {
        const gso_attribute_info *info = gso_attribute_describe(attribute);
        if (variant->program.attributes & BIT(attribute)) {
            *next++ = (gso_vertex_attribute){info->name, GSO_VERTEX_FLOAT, info->components,
                                             (int)attribute + 1};
        }
    }
    return gso_pipeline_create(ctx, &desc);
}

gso_result gso_variants_mesh(gso_context *ctx, const gso_variant *variant,
                             const gso_material_state *material, gso_pipeline *pipeline)
{
    gso_shared *shared = gso_shared_get(ctx);
    if (!shared) {
        return gso_scene_last_result(ctx);
    }
    const gso_pipeline *cached = gso_cache_find(&shared->pipelines, variant, sizeof *variant);
    if (cached) {
        *pipeline = *cached;
        return GSO_OK;
    }
    gso_program program;
    GSO_TRY(find_program(ctx, shared, &variant->program, material->desc.surface, &program));
    *pipeline = create_mesh_pipeline(ctx, variant, program);
    return remember(ctx, &shared->pipelines, variant, sizeof *variant, pipeline->id);
}

static bool is_bound(const gso_material_state *material, const char *name)
{
    for (int i = 0; i < material->desc.binding_count; i++) {
        if (strcmp(material->bindings[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

gso_result gso_variants_check_surface(gso_context *ctx, const gso_material_state *material)
{
    const gso_mesh_layout mesh = {.attributes = BIT(GSO_ATTRIBUTE_POSITION) |
                                                BIT(GSO_ATTRIBUTE_NORMAL) | BIT(GSO_ATTRIBUTE_UV0)};
    const gso_variant variant = gso_variant_choose(
        &material->features, &mesh, (gso_output_features){0}, (gso_light_features){0});
    gso_shared *shared = gso_shared_get(ctx);
    if (!shared) {
        return gso_scene_last_result(ctx);
    }
    gso_program program;
    gso_program_info info;
    GSO_TRY(find_program(ctx, shared, &variant.program, material->desc.surface, &program));
    GSO_TRY(gso_program_get_info(ctx, program, &info));
    for (int i = 0; i < info.input_count; i++) {
        gso_program_input input;
        GSO_TRY(gso_program_get_input(ctx, program, i, &input));
        if (input.kind <= GSO_INPUT_UNIFORM_BLOCK && strncmp(input.name, "gso_", 4) != 0 &&
            !is_bound(material, input.name)) {
            return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                                    "its surface uses \"%s\", which has no binding", input.name);
        }
    }
    return GSO_OK;
}

static gso_pipeline create_utility_pipeline(gso_context *ctx, gso_utility utility, bool blended,
                                            gso_program program)
{
    gso_pipeline_desc desc = {.program = program, .label = "scene utility", .internal = true};
    if (utility == GSO_UTILITY_SKY || utility == GSO_UTILITY_LINES) {
        desc.depth_test = GSO_COMPARE_LESS_EQUAL;
        desc.depth_read_only = true;
    }
    if (utility == GSO_UTILITY_LINES || blended) {
        desc.blend = gso_blend_state_premultiplied();
    }
    if (utility == GSO_UTILITY_LINES) {
        desc.primitive = GSO_PRIMITIVE_LINES;
        desc.attributes[0] = (gso_vertex_attribute){"position", GSO_VERTEX_FLOAT, 3};
        desc.attributes[1] = (gso_vertex_attribute){"color", GSO_VERTEX_FLOAT, 4, 0,
                                                    offsetof(gso_line_vertex, color)};
    }
    return gso_pipeline_create(ctx, &desc);
}

gso_result gso_variants_utility(gso_context *ctx, gso_utility utility, gso_output_features output,
                                gso_pipeline *pipeline)
{
    gso_shared *shared = gso_shared_get(ctx);
    if (!shared) {
        return gso_scene_last_result(ctx);
    }
    const uint8_t key[] = {(uint8_t)utility, output.tone_map, output.encoding, output.straight,
                           output.blended};
    const gso_pipeline *cached = gso_cache_find(&shared->pipelines, key, sizeof key);
    if (cached) {
        *pipeline = *cached;
        return GSO_OK;
    }
    const gso_program program = gso_compile_utility(ctx, utility, output);
    *pipeline = program.id ? create_utility_pipeline(ctx, utility, output.blended, program)
                           : (gso_pipeline){0};
    gso_program_destroy(ctx, program);
    return remember(ctx, &shared->pipelines, key, sizeof key, pipeline->id);
}
