#include "view/props.h"

#include "art/buildings.h"
#include "art/furniture.h"
#include "art/plants.h"
#include "art/rocks.h"

typedef enum finish {
    PAINTED,
    ROCKY,
    LEAFY
} finish;

static const struct {
    recipe model;
    finish finish;
    uint32_t dyes[5]; /* its nodes take these in turn */
} looks[PROP_KIND_COUNT] = {
    [PROP_COTTAGE] = {{"cottage", add_cottage, 0.008f},
                      PAINTED,
                      {CORAL, TEAL, 0xE58F45, 0x5F7FC0, CORAL}},
    [PROP_WINDMILL] = {{"windmill", add_windmill, 0.008f}, PAINTED, {TEAL}},
    [PROP_BEACON] = {{"beacon", add_beacon, 0.005f}, PAINTED},
    [PROP_BONFIRE] = {{"bonfire", add_bonfire, 0.005f}, PAINTED},
    [PROP_STANDING_STONE] = {{"standing stone", add_standing_stone, 0.006f}, ROCKY},
    [PROP_BOULDER] = {{"boulder", add_boulder, 0.007f}, ROCKY},
    [PROP_CRYSTALS] = {{"crystals", add_crystals, 0.001f}, PAINTED},
    [PROP_BROADLEAF] = {{"broadleaf", add_broadleaf, 0.008f},
                        LEAFY,
                        {0xF2A33C, LIME, 0xEE7448, 0xF7C548, 0xF79FA4}},
    [PROP_PINE] = {{"pine", add_pine, 0.01f}, LEAFY, {PINE, 0x4C925C}},
    [PROP_BUSH] = {{"bush", add_bush, 0.006f}, LEAFY, {LEAF, 0x8DB545, LEAF, 0xD98AB8}},
    [PROP_LUPINS] = {{"lupins", add_lupins, 0.002f}, LEAFY, {0xA984D6, 0xF08CB8, 0x9C9AE0}},
    [PROP_TOADSTOOLS] = {{"toadstools", add_toadstools, 0.002f}, PAINTED},
};

static const struct {
    gso_vec2 place;
    float heading;
    uint32_t color;
} moorings[BOAT_COUNT] = {
    {{-17.5f, 6.2f}, -1.4f, CORAL}, {{-25.0f, 10.0f}, -0.9f, GOLD}, {{-27.0f, -4.0f}, 2.2f, TEAL}};

static gso_vec4 dye_of(prop_kind kind, int number)
{
    const uint32_t *dyes = looks[kind].dyes;
    int count = 1;
    while (count < GSO_COUNT(looks[kind].dyes) && dyes[count]) {
        count++;
    }
    gso_vec4 data = dye(dyes[number % count]);
    data.w = kind == PROP_LUPINS ? 25.0f : 1.0f; /* how readily it bends */
    return data;
}

static gso_node add_prop(const stage *set, const prop *thing, gso_mesh mesh, int number)
{
    const gso_material finishes[] = {set->materials.paint, set->materials.rock,
                                     set->materials.foliage};
    const finish kind = looks[thing->kind].finish;
    const bool is_small = prop_radius(thing) == 0.0f;
    const gso_node_desc desc = {
        .position = thing->position,
        .rotation = facing(thing->heading),
        .scale = {thing->scale, thing->scale, thing->scale},
        .mesh = mesh,
        .material = finishes[kind],
        .data = dye_of(thing->kind, number),
        .tint = {linear(thing->kind == PROP_STANDING_STONE ? 0xA8B8D0 : WHITE)},
        .layers = is_small ? LAYER_DETAIL : (kind == LEAFY ? LAYER_SCENERY : LAYER_STILL),
        .casts_no_shadow = is_small,
    };
    return stage_add(set, &desc);
}

static gso_node add_alone(const stage *set, recipe model, gso_material material, uint32_t layers)
{
    const gso_mesh mesh = stage_mesh(set, model);
    return stage_add(set, &(gso_node_desc){.mesh = mesh, .material = material, .layers = layers});
}

static void add_boats_and_gulls(props *self, const stage *set)
{
    gso_node_desc desc = {.material = set->materials.paint, .layers = LAYER_SCENERY};
    desc.mesh = stage_model(set, (recipe){"boat", add_boat, 0.003f});
    for (int index = 0; index < BOAT_COUNT; index++) {
        desc.data = dye(moorings[index].color);
        self->boats[index] = stage_add(set, &desc);
    }
    desc.mesh = stage_mesh(set, (recipe){"gull", add_gull, 0.008f});
    desc.casts_no_shadow = true;
    for (int index = 0; index < GULL_COUNT; index++) {
        self->gulls[index] = stage_add(set, &desc);
    }
}

void props_create(props *self, const stage *set)
{
    const materials *finishes = &set->materials;
    add_alone(set, (recipe){"crag", add_crag, 0.018f}, finishes->rock, LAYER_STILL);
    add_alone(set, (recipe){"jetty", add_jetty, 0.004f}, finishes->paint, LAYER_STILL);
    add_alone(set, (recipe){"bunting", add_bunting, 0.005f}, finishes->foliage, LAYER_SCENERY);
    self->sails =
        add_alone(set, (recipe){"sails", add_sails, 0.01f}, finishes->paint, LAYER_SCENERY);
    add_boats_and_gulls(self, set);

    gso_mesh meshes[PROP_KIND_COUNT];
    int numbers[PROP_KIND_COUNT] = {0};
    for (int kind = 0; kind < PROP_KIND_COUNT; kind++) {
        meshes[kind] = stage_model(set, looks[kind].model);
    }
    for (int index = 0; index < set->scenery->count; index++) {
        const prop *thing = &set->scenery->props[index];
        const gso_node node = add_prop(set, thing, meshes[thing->kind], numbers[thing->kind]++);
        if (thing->kind == PROP_WINDMILL) {
            gso_node_set_parent(set->ctx, self->sails, node);
            gso_node_set_position(set->ctx, self->sails, windmill_hub);
        }
    }
}

/* It wheels over the bay. Squashing it flaps its wings. */
static gso_transform gull_at(int index, float time)
{
    const float number = (float)index;
    const float around = (0.32f - 0.02f * number) * time + 0.9f * number;
    const gso_vec2 place = step_along((gso_vec2){-21.0f, -4.0f}, around, 7.0f + 1.3f * number);
    const float beat =
        smoothstep(-0.2f, 0.4f, sinf(0.7f * time + number)) * sinf(9.0f * time + number);
    return (gso_transform){at_height(place, 13.0f + 2.5f * sinf(0.2f * time + 4.0f * number)),
                           gso_quat_from_euler(around + 0.5f * GSO_PI, 0.0f, -0.3f),
                           {1.0f, 0.8f + 0.7f * beat, 1.0f}};
}

void props_update(const props *self, gso_context *ctx, float time)
{
    for (int index = 0; index < GULL_COUNT; index++) {
        gso_node_set_transform(ctx, self->gulls[index], gull_at(index, time));
    }
    gso_node_set_rotation(ctx, self->sails, gso_quat_from_euler(0.0f, 0.0f, 0.5f * time));
    for (int index = 0; index < BOAT_COUNT; index++) {
        const float phase = time + 2.0f * (float)index;
        gso_node_set_transform(
            ctx, self->boats[index],
            (gso_transform){at_height(moorings[index].place, 0.03f * sinf(1.3f * phase)),
                            gso_quat_from_euler(moorings[index].heading + 0.1f * sinf(0.3f * phase),
                                                0.025f * sinf(1.1f * phase),
                                                0.06f * sinf(0.9f * phase)),
                            {1, 1, 1}});
    }
}
