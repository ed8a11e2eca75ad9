#include "view/decals.h"

#include "art/marks.h"
#include "art/textures.h"
#include "rules/crag.h"

#include <gesso/decal.h>

/* Projects downward, with the picture's top toward the heading. */
static gso_quat downward(float heading)
{
    return gso_quat_from_euler(heading + GSO_PI, -0.5f * GSO_PI, 0.0f);
}

static gso_node add_decal(const stage *set, gso_vec3 position, gso_quat rotation,
                          const gso_decal *decal)
{
    const gso_node node = stage_add(
        set, &(gso_node_desc){.position = position, .rotation = rotation, .layers = LAYER_DETAIL});
    gso_node_set_decal(set->ctx, node, decal);
    return node;
}

/* One on the ground in the ring of stones, and a small one on the inner face of each. */
static void add_runes(const stage *set)
{
    gso_decal runes = {{5.0f, 5.0f, 2.0f},
                       paint_texture(set->ctx, 256, paint_runes, NULL),
                       {linear(CRYSTAL)},
                       .emissive = {1.0f, 1.0f, 1.0f}};
    add_decal(set, on_ground(stones_place), downward(0.0f), &runes);
    runes.size = (gso_vec3){0.75f, 0.75f, 1.6f};
    for (int index = 0; index < set->scenery->count; index++) {
        const prop *stone = &set->scenery->props[index];
        if (stone->kind == PROP_STANDING_STONE) {
            add_decal(set, raised(stone->position, 1.45f * stone->scale),
                      facing(stone->heading + GSO_PI), &runes);
        }
    }
}

void decals_create(decals *self, const stage *set)
{
    gso_context *ctx = set->ctx;
    const float plaza = 2.0f * PLAZA_RADIUS - 1.0f;
    add_decal(
        set, on_ground(plaza_place), downward(0.0f),
        &(gso_decal){{plaza, plaza, 1.0f},
                     paint_texture(ctx, 1024 / set->quality->terrain_stride, paint_paving, NULL)});
    add_runes(set);

    const float mural_heading = 2.25f;
    add_decal(set, cave_wall(cave_place, mural_heading, 1.9f), facing(mural_heading + GSO_PI),
              &(gso_decal){{3.2f, 3.2f, 2.5f}, paint_texture(ctx, 256, paint_mural, NULL)});

    const gso_decal print = {{0.17f, 0.19f, 0.3f}, paint_texture(ctx, 32, paint_paw_print, NULL)};
    for (int index = 0; index < PAW_PRINT_COUNT; index++) {
        self->prints[index] = add_decal(set, on_ground(start_place), downward(0.0f), &print);
        gso_node_set_hidden(ctx, self->prints[index], true);
    }
}

void decals_leave_print(decals *self, gso_context *ctx, gso_vec3 position, float heading)
{
    const gso_node print = self->prints[self->next_print];
    self->next_print = (self->next_print + 1) % PAW_PRINT_COUNT;
    gso_node_set_transform(ctx, print, (gso_transform){position, downward(heading), {1, 1, 1}});
    gso_node_set_hidden(ctx, print, false);
}
