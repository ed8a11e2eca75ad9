/* From the record of a scene to the scene. */
#include "sandbox.h"

enum {
    MOST_SIDES = 12,
    MOST_VERTICES = 6 * MOST_SIDES
};

const char *const sandbox_names[SANDBOX_NAMES] = {"ash", "birch", "cedar", "elm", "fir"};

typedef struct mesh_arrays {
    gso_vec3 positions[MOST_VERTICES];
    gso_vec2 uvs[MOST_VERTICES];
    gso_color colors[MOST_VERTICES];
    gso_vec3 offsets[SANDBOX_WEIGHTS][MOST_VERTICES];
    uint16_t joints[MOST_VERTICES];
    float weights[MOST_VERTICES];
    uint32_t indices[MOST_VERTICES];
} mesh_arrays;

/* The corners go round the Y axis, and the two tips follow. */
static void put_corner(mesh_arrays *arrays, int vertex, mesh_record record, int corner)
{
    uint64_t seed = record.seed + (uint64_t)corner;
    const float size = 0.4f + 0.4f * test_random_float(&seed);
    const float angle = 2.0f * (float)PI * (float)corner / (float)record.sides;
    const gso_vec3 position = corner < record.sides
                                  ? (gso_vec3){size * cosf(angle), 0, -size * sinf(angle)}
                                  : (gso_vec3){0, corner == record.sides ? size : -size, 0};
    arrays->positions[vertex] = position;
    arrays->uvs[vertex] = (gso_vec2){position.x + position.y, 0};
    arrays->colors[vertex] = (gso_color){size, 1 - size, 1, 1};
    arrays->offsets[0][vertex] = position;
    arrays->offsets[1][vertex] = (gso_vec3){size, 0, 0};
    arrays->joints[vertex] = corner == record.sides;
    arrays->weights[vertex] = 1;
}

static void fill_arrays(mesh_arrays *arrays, mesh_record record)
{
    for (int side = 0; side < record.sides; side++) {
        const int next = (side + 1) % record.sides;
        const int corners[] = {side, next, record.sides, next, side, record.sides + 1};
        for (int i = 0; i < GSO_COUNT(corners); i++) {
            const int element = side * GSO_COUNT(corners) + i;
            put_corner(arrays, record.kind == MESH_UNINDEXED ? element : corners[i], record,
                       corners[i]);
            arrays->indices[element] = (uint32_t)corners[i];
        }
    }
}

gso_result sandbox_put_mesh(gso_context *ctx, mesh_record record, gso_mesh *mesh)
{
    mesh_arrays arrays;
    assert_in_range(record.sides, 3, MOST_SIDES);
    fill_arrays(&arrays, record);
    const gso_morph_target targets[] = {{arrays.offsets[0]}, {arrays.offsets[1]}};
    const bool indexed = record.kind != MESH_UNINDEXED;
    const bool skinned = record.kind == MESH_SKINNED;
    const gso_mesh_desc desc = {
        .vertex_count = indexed ? record.sides + 2 : 6 * record.sides,
        .positions = arrays.positions,
        .uvs = {arrays.uvs},
        .colors = record.kind == MESH_COLORED ? arrays.colors : NULL,
        .indices = indexed ? arrays.indices : NULL,
        .index_count = indexed ? 6 * record.sides : 0,
        .joints = skinned ? arrays.joints : NULL,
        .weights = skinned ? arrays.weights : NULL,
        .influence_count = skinned,
        .morph_targets = targets,
        .morph_target_count = record.kind >= MESH_MORPHED ? GSO_COUNT(targets) : 0,
    };
    if (mesh->id) {
        return gso_mesh_update(ctx, *mesh, &desc);
    }
    *mesh = gso_mesh_create(ctx, &desc);
    return mesh->id ? GSO_OK : gso_last_error(ctx)->code;
}

gso_result sandbox_put_material(gso_context *ctx, material_record record, gso_texture mask,
                                gso_material *material)
{
    const gso_material_desc kinds[MATERIAL_KIND_COUNT] = {
        [MATERIAL_MATTE] = {GSO_SHADING_LAMBERT},
        [MATERIAL_TWO_SIDED] = {GSO_SHADING_UNLIT, .double_sided = true},
        [MATERIAL_MASKED] = {GSO_SHADING_UNLIT, GSO_TRANSPARENCY_MASK,
                             .base_color_map.texture = mask},
        [MATERIAL_BLENDED] = {GSO_SHADING_UNLIT, GSO_TRANSPARENCY_BLEND, .double_sided = true},
        [MATERIAL_GLASS] = {.transmission = 1},
    };
    gso_material_desc desc = kinds[record.kind];
    desc.base_color.value = record.color;
    if (material->id) {
        return gso_material_update(ctx, *material, &desc);
    }
    *material = gso_material_create(ctx, &desc);
    return material->id ? GSO_OK : gso_last_error(ctx)->code;
}

gso_node sandbox_parent(const scene_copy *copy, int parent)
{
    return parent == NONE ? copy->root : copy->nodes[parent];
}

gso_node_desc sandbox_node_desc(const scene_copy *copy, const node_record *node)
{
    return (gso_node_desc){
        .parent = sandbox_parent(copy, node->parent),
        .name = node->name == NONE ? NULL : sandbox_names[node->name],
        .position = node->local.position,
        .rotation = node->local.rotation,
        .scale = node->local.scale,
        .mesh = node->mesh == NONE ? (gso_mesh){0} : copy->meshes[node->mesh],
        .material = node->material == NONE ? (gso_material){0} : copy->materials[node->material],
        .tint.value = node->tint,
        .light = node->light,
        .layers = node->layers,
        .hidden = node->hidden,
        .casts_no_shadow = node->casts_no_shadow,
    };
}

gso_result sandbox_set_skin(gso_context *ctx, const scene_copy *copy, int node, skin_record skin)
{
    const gso_vec3 shift = skin.shift;
    const gso_mat4 matrix = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, shift.x, shift.y, shift.z, 1}};
    const gso_mat4 matrices[SANDBOX_JOINTS] = {matrix, matrix};
    const gso_node joints[] = {copy->nodes[skin.joints[0]], copy->nodes[skin.joints[1]]};
    return gso_node_set_skin(ctx, copy->nodes[node],
                             &(gso_skin_desc){joints, matrices, SANDBOX_JOINTS});
}

gso_light sandbox_sun(gso_vec3 direction)
{
    return (gso_light){GSO_LIGHT_DIRECTIONAL, .intensity = GSO_GIVEN(1.5f), .direction = direction,
                       .shadows = true};
}

static gso_node add(gso_context *ctx, const scene_copy *copy, gso_node_desc desc)
{
    const gso_node node = gso_node_create(ctx, copy->scene, &desc);
    assert_created(ctx, node);
    return node;
}

/* A floor for shadows to fall on, and each kind of light that cast them. */
static void add_setting(gso_context *ctx, const scene_record *record, scene_copy *copy)
{
    if (record->origin.x != 0) {
        copy->root = add(ctx, copy, (gso_node_desc){.position = record->origin});
    }
    const gso_mesh_shape_desc floor = {GSO_MESH_PLANE, .size.x = 24};
    const gso_material_desc matte = {GSO_SHADING_LAMBERT};
    const gso_light spot = {GSO_LIGHT_SPOT, .intensity = GSO_GIVEN(60), .direction.y = -1,
                            .range = 20, .shadows = true};
    add(ctx, copy,
        (gso_node_desc){copy->root, .position.y = -FLOOR_DEPTH,
                        .mesh = gso_mesh_create_shape(ctx, &floor),
                        .material = gso_material_create(ctx, &matte), .layers = 3});
    add(ctx, copy, (gso_node_desc){copy->root, .position = {2, 5, 0}, .light = spot, .layers = 3});
    const gso_light point = {GSO_LIGHT_POINT, .intensity = GSO_GIVEN(20), .range = 12,
                             .shadows = true};
    add(ctx, copy,
        (gso_node_desc){copy->root, .position = {-2, 1, 1}, .light = point, .layers = 3});
    copy->sun =
        add(ctx, copy, (gso_node_desc){.light = sandbox_sun(record->sun_direction), .layers = 3});
}

static void add_assets(gso_context *ctx, const scene_record *record, scene_copy *copy)
{
    copy->mask = gso_texture_create(
        ctx, &(gso_texture_desc){
                 .width = MASK_TEXELS, .height = 1, .data = record->mask, .keep_copy = true});
    assert_created(ctx, copy->mask);
    for (int i = 0; i < SANDBOX_ASSETS; i++) {
        assert_ok(ctx, sandbox_put_mesh(ctx, record->meshes[i], &copy->meshes[i]));
        assert_ok(ctx,
                  sandbox_put_material(ctx, record->materials[i], copy->mask, &copy->materials[i]));
    }
}

/* Only actors have children. */
static void add_children(gso_context *ctx, const scene_record *record, scene_copy *copy, int parent)
{
    for (int born_after = 0;;) {
        int eldest = NONE;
        for (int i = 0; i < SANDBOX_ACTORS; i++) {
            const node_record *node = &record->nodes[i];
            if (node->alive && node->parent == parent && node->birth > born_after &&
                (eldest == NONE || node->birth < record->nodes[eldest].birth)) {
                eldest = i;
            }
        }
        if (eldest == NONE) {
            return;
        }
        copy->nodes[eldest] = add(ctx, copy, sandbox_node_desc(copy, &record->nodes[eldest]));
        add_children(ctx, record, copy, eldest);
        born_after = record->nodes[eldest].birth;
    }
}

void sandbox_build(gso_context *ctx, const scene_record *record, scene_copy *copy)
{
    memset(copy, 0, sizeof *copy);
    copy->scene = gso_scene_create(ctx, NULL);
    add_setting(ctx, record, copy);
    add_assets(ctx, record, copy);
    add_children(ctx, record, copy, NONE);
    for (int i = 0; i < SANDBOX_NODES; i++) {
        const node_record *node = &record->nodes[i];
        if (node->alive && i >= SANDBOX_ACTORS) {
            copy->nodes[i] = add(ctx, copy, sandbox_node_desc(copy, node));
        }
        if (node->alive && node->has_weights) {
            assert_ok(ctx, gso_node_set_morph_weights(ctx, copy->nodes[i], node->weights,
                                                      SANDBOX_WEIGHTS));
        }
        if (node->alive && node->has_skin) {
            assert_ok(ctx, sandbox_set_skin(ctx, copy, i, node->skin));
        }
    }
}
