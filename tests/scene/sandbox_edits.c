/* Every way to edit a scene. Each makes the same change to the record, unless it was refused. */
#include "sandbox.h"

#define ACTOR_REACH 2.5f
#define CROWD_REACH 7.0f

int sandbox_below(sandbox *box, int count)
{
    return (int)(test_random(&box->seed) % (uint32_t)count);
}

float sandbox_between(sandbox *box, float low, float high)
{
    return low + (high - low) * test_random_float(&box->seed);
}

gso_vec3 sandbox_point(sandbox *box, float reach)
{
    const float x = sandbox_between(box, -reach, reach);
    const float y = sandbox_between(box, -reach, reach);
    return (gso_vec3){x, y, sandbox_between(box, -reach, reach)};
}

static bool one_in(sandbox *box, int count)
{
    return sandbox_below(box, count) == 0;
}

static gso_color any_color(sandbox *box)
{
    const gso_vec3 offset = sandbox_point(box, 0.4f);
    return (gso_color){0.6f + offset.x, 0.6f + offset.y, 0.6f + offset.z,
                       sandbox_between(box, 0.6f, 1)};
}

static gso_transform any_transform(sandbox *box, int index)
{
    const bool actor = index < SANDBOX_ACTORS;
    const gso_vec3 angles = sandbox_point(box, 3);
    const float size = sandbox_between(box, 0.6f, 1.3f) * (actor ? 1.0f : 0.2f);
    gso_transform transform = {sandbox_point(box, actor ? ACTOR_REACH : CROWD_REACH),
                               gso_quat_from_euler(angles.x, angles.y, angles.z),
                               {size, size, size}};
    transform.scale.y *= actor && one_in(box, 6) ? -1.0f : 1.0f;
    return transform;
}

static gso_light any_lamp(sandbox *box)
{
    const bool spot = one_in(box, 3);
    return (gso_light){spot ? GSO_LIGHT_SPOT : GSO_LIGHT_POINT, .range = sandbox_between(box, 2, 9),
                       .shadows = spot};
}

/* A live actor, or NONE. */
static int any_actor(sandbox *box)
{
    const int index = sandbox_below(box, SANDBOX_ACTORS);
    return box->record.nodes[index].alive ? index : NONE;
}

/* Two nodes that share a skin have different meshes, so that they never coincide: even nodes take
 * even meshes, and odd ones odd. */
static int any_mesh(sandbox *box, int index)
{
    const int mesh = sandbox_below(box, SANDBOX_ASSETS / 2) * 2 + index % 2;
    return box->edited.meshes[mesh].id && !one_in(box, 8) ? mesh : NONE;
}

static int any_material(sandbox *box)
{
    const int material = sandbox_below(box, SANDBOX_ASSETS);
    return box->edited.materials[material].id && !one_in(box, 12) ? material : NONE;
}

static bool succeeds(sandbox *box, gso_result result)
{
    if (result != GSO_ERROR_OUT_OF_MEMORY || !box->short_of_memory) {
        assert_ok(box->ctx, result);
    }
    return result == GSO_OK;
}

static bool is_within(const sandbox *box, int index, int root)
{
    while (index != NONE && index != root) {
        index = box->record.nodes[index].alive ? box->record.nodes[index].parent : NONE;
    }
    return index == root;
}

static void create(sandbox *box, int index, node_record node)
{
    node.alive = true;
    node.birth = ++box->births;
    node.local = any_transform(box, index);
    node.tint = node.mesh == NONE ? (gso_color){1, 1, 1, 1} : any_color(box);
    const gso_node_desc desc = sandbox_node_desc(&box->edited, &node);
    box->edited.nodes[index] = gso_node_create(box->ctx, box->edited.scene, &desc);
    if (succeeds(box, box->edited.nodes[index].id ? GSO_OK : gso_last_error(box->ctx)->code)) {
        box->record.nodes[index] = node;
    }
}

static void create_actor(sandbox *box, int index)
{
    node_record node = {.parent = one_in(box, 2) ? any_actor(box) : NONE};
    node.mesh = any_mesh(box, index);
    node.material = node.mesh == NONE ? NONE : any_material(box);
    node.name = sandbox_below(box, SANDBOX_NAMES + 1) - 1;
    node.layers = 1 + (uint32_t)sandbox_below(box, 3);
    node.hidden = one_in(box, 12);
    node.casts_no_shadow = one_in(box, 8);
    node.light = one_in(box, 10) ? any_lamp(box) : (gso_light){0};
    create(box, index, node);
}

static void remove_skin(sandbox *box, int index)
{
    if (succeeds(box, gso_node_set_skin(box->ctx, box->edited.nodes[index], NULL))) {
        box->record.nodes[index].has_skin = false;
    }
}

static void query(sandbox *box, int index)
{
    gso_node_info info;
    gso_bounds bounds;
    gso_scene_info whole;
    const int choice = sandbox_below(box, 3);
    succeeds(box, choice == 0   ? gso_node_get_info(box->ctx, box->edited.nodes[index], &info)
                  : choice == 1 ? gso_node_get_bounds(box->ctx, box->edited.nodes[index], &bounds)
                                : gso_scene_get_info(box->ctx, box->edited.scene, &whole));
}

/* A skin that has lost a joint keeps its last pose, which no fresh scene has, so it goes too. */
static void destroy(sandbox *box, int index)
{
    static bool doomed[SANDBOX_NODES];
    node_record *nodes = box->record.nodes;
    assert_ok(box->ctx, gso_node_destroy(box->ctx, box->edited.nodes[index]));
    for (int i = 0; i < SANDBOX_NODES; i++) {
        doomed[i] = is_within(box, i, index);
    }
    for (int i = 0; i < SANDBOX_NODES; i++) {
        nodes[i].alive &= !doomed[i];
    }
    for (int i = 0; i < SANDBOX_ACTORS; i++) {
        const int *joints = nodes[i].skin.joints;
        if (nodes[i].alive && nodes[i].has_skin && (doomed[joints[0]] || doomed[joints[1]])) {
            query(box, i);
            remove_skin(box, i);
        }
    }
}

static void reparent(sandbox *box, int index)
{
    const int parent = one_in(box, 2) ? any_actor(box) : NONE;
    const gso_result result = gso_node_set_parent(box->ctx, box->edited.nodes[index],
                                                  sandbox_parent(&box->edited, parent));
    assert_int_equal(result, is_within(box, parent, index) ? GSO_ERROR_INVALID_ARGUMENT : GSO_OK);
    if (result == GSO_OK) {
        box->record.nodes[index].parent = parent;
        box->record.nodes[index].birth = ++box->births;
    }
}

static void move(sandbox *box, int index)
{
    gso_transform *local = &box->record.nodes[index].local;
    *local = any_transform(box, index);
    assert_ok(box->ctx,
              one_in(box, 2)
                  ? gso_node_set_transform(box->ctx, box->edited.nodes[index], *local)
                  : gso_nodes_set_transforms(box->ctx, &box->edited.nodes[index], local, 1));
}

static void hide_or_show(sandbox *box, int index)
{
    const bool hidden = box->record.nodes[index].hidden = one_in(box, 4);
    assert_ok(box->ctx, gso_node_set_hidden(box->ctx, box->edited.nodes[index], hidden));
}

static void set_layers(sandbox *box, int index)
{
    const uint32_t layers = 1 + (uint32_t)sandbox_below(box, 3);
    assert_ok(box->ctx, gso_node_set_layers(box->ctx, box->edited.nodes[index], layers));
    for (int i = 0; i < SANDBOX_NODES; i++) {
        if (is_within(box, i, index)) {
            box->record.nodes[i].layers = layers;
        }
    }
}

static void set_casting(sandbox *box, int index)
{
    const bool casts = !one_in(box, 3);
    assert_ok(box->ctx, gso_node_set_casts_shadow(box->ctx, box->edited.nodes[index], casts));
    for (int i = 0; i < SANDBOX_NODES; i++) {
        if (is_within(box, i, index)) {
            box->record.nodes[i].casts_no_shadow = !casts;
        }
    }
}

static void set_mesh(sandbox *box, int index)
{
    node_record *node = &box->record.nodes[index];
    const int mesh = any_mesh(box, index);
    if (succeeds(box, gso_node_set_mesh(box->ctx, box->edited.nodes[index],
                                        mesh == NONE ? (gso_mesh){0} : box->edited.meshes[mesh]))) {
        node->mesh = mesh;
        node->material = mesh == NONE ? NONE : node->material;
        node->tint = mesh == NONE ? (gso_color){1, 1, 1, 1} : node->tint;
    }
}

static void set_material(sandbox *box, int index)
{
    node_record *node = &box->record.nodes[index];
    const int chosen = any_material(box);
    const gso_material material =
        chosen == NONE ? (gso_material){0} : box->edited.materials[chosen];
    if (node->mesh != NONE &&
        succeeds(box, gso_node_set_material(box->ctx, box->edited.nodes[index], material))) {
        node->material = chosen;
    }
}

static void set_tint(sandbox *box, int index)
{
    node_record *node = &box->record.nodes[index];
    if (node->mesh != NONE) {
        node->tint = any_color(box);
        assert_ok(box->ctx, gso_node_set_tint(box->ctx, box->edited.nodes[index], node->tint));
    }
}

static void set_light(sandbox *box, int index)
{
    const gso_light light = one_in(box, 5) ? any_lamp(box) : (gso_light){0};
    if (succeeds(box, gso_node_set_light(box->ctx, box->edited.nodes[index], &light))) {
        box->record.nodes[index].light = light;
    }
}

static void set_weights(sandbox *box, int index)
{
    const gso_vec3 amounts = sandbox_point(box, 0.7f);
    const float weights[SANDBOX_WEIGHTS] = {amounts.x, amounts.z > 0 ? amounts.y : 0};
    if (succeeds(box, gso_node_set_morph_weights(box->ctx, box->edited.nodes[index], weights,
                                                 SANDBOX_WEIGHTS))) {
        box->record.nodes[index].has_weights = true;
        memcpy(box->record.nodes[index].weights, weights, sizeof weights);
    }
}

static void set_skin(sandbox *box, int index)
{
    const node_record *partner = &box->record.nodes[index ^ 1];
    const bool shares = partner->alive && partner->has_skin && one_in(box, 2);
    const gso_skin_desc shared = {.same_as = box->edited.nodes[index ^ 1]};
    skin_record skin = {{any_actor(box)}};
    skin.joints[1] = any_actor(box);
    skin.shift = sandbox_point(box, 1);
    skin = shares ? partner->skin : skin;
    if (index >= SANDBOX_ACTORS || skin.joints[0] == NONE || skin.joints[1] == NONE) {
        remove_skin(box, index);
    } else if (succeeds(box, shares ? gso_node_set_skin(box->ctx, box->edited.nodes[index], &shared)
                                    : sandbox_set_skin(box->ctx, &box->edited, index, skin))) {
        box->record.nodes[index].has_skin = true;
        box->record.nodes[index].skin = skin;
    }
}

static bool is_used(const sandbox *box, int mesh, int material)
{
    bool used = false;
    for (int i = 0; i < SANDBOX_NODES; i++) {
        const node_record *node = &box->record.nodes[i];
        used |= node->alive && (mesh == NONE ? node->material == material : node->mesh == mesh);
    }
    return used;
}

static mesh_record any_mesh_record(sandbox *box, mesh_kind kind)
{
    const int sides = 3 + sandbox_below(box, 8);
    return (mesh_record){kind, sides, test_random(&box->seed)};
}

/* Updates it, destroys its handle, or makes a new one once the last node has let go of it. The
 * crowd's, which is the first, keeps its handle. */
static void change_mesh(sandbox *box, int index)
{
    const int slot = index % SANDBOX_ASSETS;
    gso_mesh *mesh = &box->edited.meshes[slot];
    const mesh_record record = any_mesh_record(box, (mesh_kind)sandbox_below(box, MESH_KIND_COUNT));
    if (mesh->id && slot > 1 && one_in(box, 8)) {
        assert_ok(box->ctx, gso_mesh_destroy(box->ctx, *mesh));
        *mesh = (gso_mesh){0};
    } else if ((mesh->id || !is_used(box, slot, NONE)) &&
               succeeds(box, sandbox_put_mesh(box->ctx, record, mesh))) {
        box->record.meshes[slot] = record;
    }
}

static void change_material(sandbox *box, int index)
{
    const int slot = index % SANDBOX_ASSETS;
    gso_material *material = &box->edited.materials[slot];
    material_record record = {box->record.materials[slot].kind, any_color(box)};
    record.kind =
        one_in(box, 2) ? (material_kind)sandbox_below(box, MATERIAL_KIND_COUNT) : record.kind;
    if (material->id && slot > 1 && one_in(box, 8)) {
        assert_ok(box->ctx, gso_material_destroy(box->ctx, *material));
        *material = (gso_material){0};
    } else if ((material->id || !is_used(box, NONE, slot)) &&
               succeeds(box, sandbox_put_material(box->ctx, record, box->edited.mask, material))) {
        box->record.materials[slot] = record;
    }
}

static void change_mask(sandbox *box, int index)
{
    uint8_t mask[MASK_TEXELS][4];
    memcpy(mask, box->record.mask, sizeof mask);
    mask[index % MASK_TEXELS][3] ^= UINT8_MAX;
    if (succeeds(box, gso_texture_write(box->ctx, box->edited.mask, mask, sizeof mask))) {
        memcpy(box->record.mask, mask, sizeof mask);
    }
}

void sandbox_edit(sandbox *box)
{
    static void (*const edits[])(sandbox *, int) = {
        destroy,      reparent, move,       move,        move,        hide_or_show,
        hide_or_show, set_mesh, set_layers, set_casting, set_tint,    set_material,
        set_light,    set_skin, set_skin,   set_weights, change_mesh, change_material,
        change_mask,  query,    query,      query,
    };
    int index = sandbox_below(box, SANDBOX_NODES);
    if (!box->record.nodes[index].alive || one_in(box, 2)) {
        index = sandbox_below(box, SANDBOX_ACTORS);
    }
    void (*const edit)(sandbox *, int) =
        box->record.nodes[index].alive ? edits[sandbox_below(box, GSO_COUNT(edits))] : create_actor;
    test_fail_allocation(box->state, box->short_of_memory ? sandbox_below(box, 6) : -1);
    edit(box, index);
    test_fail_allocation(box->state, -1);
}

void sandbox_resize_crowd(sandbox *box, int count)
{
    const int stride = 37; /* has no factor of the crowd's size, so that it reaches every node */
    for (int i = 0; i < SANDBOX_CROWD; i++) {
        const int index = SANDBOX_ACTORS + i * stride % SANDBOX_CROWD;
        node_record *node = &box->record.nodes[index];
        if (i < count && !node->alive) {
            create(box, index, (node_record){.parent = NONE, .name = NONE, .layers = 1});
        } else if (i < count && one_in(box, 2)) {
            move(box, index);
        } else if (i >= count && node->alive) {
            assert_ok(box->ctx, gso_node_destroy(box->ctx, box->edited.nodes[index]));
            node->alive = false;
        }
    }
}

void sandbox_open(sandbox *box)
{
    scene_record *record = &box->record;
    record->sun_direction = (gso_vec3){0.3f, -1, 0.2f};
    memset(record->mask, UINT8_MAX, sizeof record->mask);
    record->mask[1][3] = 0;
    for (int i = 0; i < SANDBOX_ASSETS; i++) {
        record->meshes[i] = any_mesh_record(box, i < MESH_KIND_COUNT ? (mesh_kind)i : MESH_SKINNED);
        record->materials[i] =
            (material_record){(material_kind)(i % MATERIAL_KIND_COUNT), any_color(box)};
    }
    sandbox_build(box->ctx, record, &box->edited);
}
