#include "view/fires.h"

#include "art/buildings.h"
#include "art/effects.h"
#include "art/furniture.h"
#include "art/plants.h"
#include "rules/crag.h"

fire fire_create(const stage *set, gso_vec3 position, float size, bool casts_shadows)
{
    fire self = {.light = {GSO_LIGHT_POINT,
                           {{1.0f, 0.5f, 0.18f, 1.0f}},
                           {3.5f + 6.0f * size},
                           .range = 8.0f + 3.0f * size,
                           .shadows = casts_shadows,
                           .shadow_layers = LAYER_STILL | LAYER_HERO}};
    self.root = stage_add_emitter(set, (gso_node){0}, position, flame_effect(size));
    self.lamp = stage_add(set, &(gso_node_desc){self.root, .position = {0, 0.25f + 0.9f * size, 0},
                                                .light = self.light, .layers = LAYER_LIGHTS});
    stage_add_emitter(set, self.root, (gso_vec3){0, 0.3f * size, 0}, spark_effect(size));
    if (size > 0.5f) {
        stage_add_emitter(set, self.root, (gso_vec3){0, 1.9f * size, 0}, smoke_effect(0.8f * size));
    }
    return self;
}

/* Only the intensity changes, so its shadows need not be drawn again. */
void fire_flicker(const fire *self, gso_context *ctx, float time)
{
    gso_light light = self->light;
    light.intensity.value *= 1.0f + 0.16f * noise_2d(9.0f * time, (float)(self->root.id % 97));
    gso_node_set_light(ctx, self->lamp, &light);
}

static void add_torches(fires *self, const stage *set)
{
    static const struct {
        gso_vec2 from;
        float heading;
    } torches[] = {{{19.6f, -15.4f}, -2.3f}, {{23.5f, -19.0f}, 0.85f}, {{29.0f, -24.0f}, 1.85f},
                   {{29.0f, -24.0f}, -1.3f}, {{21.0f, -28.7f}, 3.1f},  {{16.5f, -29.0f}, 0.0f}};
    const gso_mesh torch = stage_mesh(set, (recipe){"torch", add_torch, 0.003f});
    for (int index = 0; index < GSO_COUNT(torches); index++) {
        const gso_vec2 wall = on_map(cave_wall(torches[index].from, torches[index].heading, 1.6f));
        const gso_vec3 foot = on_ground(step_along(wall, torches[index].heading, -0.9f));
        stage_add(set, &(gso_node_desc){.position = foot,
                                        .mesh = torch,
                                        .material = set->materials.paint,
                                        .casts_no_shadow = true});
        self->burning[self->count++] =
            fire_create(set, raised(foot, TORCH_HEIGHT + 0.05f), 0.26f, true);
    }
}

static void add_air(const stage *set)
{
    const gso_vec2 glades[] = {{-9.0f, 27.0f}, stones_place};
    gso_emitter_desc leaves = leaf_fall_effect();
    leaves.mesh = stage_mesh(set, (recipe){"leaf", add_loose_leaf});
    leaves.material = set->materials.paint;
    for (int index = 0; index < GSO_COUNT(glades); index++) {
        stage_add_emitter(set, (gso_node){0}, raised(on_ground(glades[index]), 1.2f),
                          firefly_effect());
        stage_add_emitter(set, (gso_node){0}, raised(on_ground(glades[index]), 4.5f), leaves);
    }
}

void fires_create(fires *self, const stage *set)
{
    self->burning[self->count++] =
        fire_create(set, raised(on_ground(plaza_place), 0.35f), 1.15f, false);
    add_torches(self, set);
    add_air(set);
    for (int index = 0; index < set->scenery->count; index++) {
        const prop *thing = &set->scenery->props[index];
        const gso_transform placed = {
            thing->position, facing(thing->heading), {thing->scale, thing->scale, thing->scale}};
        if (thing->kind == PROP_COTTAGE && index % 2 == 0) {
            stage_add_emitter(set, (gso_node){0}, gso_transform_point(placed, chimney_top),
                              smoke_effect(0.5f));
        } else if (thing->kind == PROP_CRYSTALS) {
            const gso_vec3 inward =
                gso_vec3_move_toward(thing->position, at_height(cave_place, 6.0f), 1.1f);
            stage_add(set, &(gso_node_desc){.position = inward,
                                            .light = {GSO_LIGHT_POINT,
                                                      {{0.12f, 0.62f, 1.0f, 1.0f}},
                                                      {1.6f * thing->scale},
                                                      .range = 4.0f},
                                            .layers = LAYER_LIGHTS});
        }
    }
}

void fires_update(const fires *self, gso_context *ctx, float time)
{
    for (int index = 0; index < self->count; index++) {
        fire_flicker(&self->burning[index], ctx, time);
    }
}
