#include "view/embers.h"

#include "art/effects.h"
#include "art/furniture.h"
#include "rules/crag.h"

#include <gesso/ribbon.h>

#define FLIGHT_SECONDS 0.9f

static gso_node add_beam(const stage *set, gso_vec3 position, float height)
{
    const gso_vec3 points[] = {{0, 0.3f, 0}, {0, 0.15f * height, 0}, {0, height, 0}};
    const gso_color fade[] = {{1, 1, 1, 0}, {1, 1, 1, 0.4f}, {1, 1, 1, 0}};
    const gso_node node =
        stage_add(set, &(gso_node_desc){.position = position, .layers = LAYER_DETAIL});
    gso_node_set_polyline(set->ctx, node,
                          &(gso_polyline_desc){points, GSO_COUNT(points), fade,
                                               .color = {{1.6f, 0.75f, 0.18f, 1.0f}},
                                               .width = 0.45f, .transparency = GSO_TRANSPARENCY_ADD,
                                               .softness = 1.0f});
    return node;
}

void embers_create(embers *self, const stage *set)
{
    const gso_mesh gem = stage_mesh(set, (recipe){"ember", add_ember});
    const gso_light glow = {GSO_LIGHT_POINT, {{1.0f, 0.5f, 0.14f, 1.0f}}, {1.2f}, .range = 4.5f};
    const gso_trail_desc trail = {0.45f, 0.16f, .color = {{4.0f, 1.6f, 0.3f, 1.0f}},
                                  .additive = true};
    for (int index = 0; index < EMBER_COUNT; index++) {
        ember *next = &self->each[index];
        const gso_vec3 position = ember_position(index);
        next->root = stage_add(
            set, &(gso_node_desc){.position = position, .light = glow, .layers = LAYER_DETAIL});
        next->gem = stage_add(
            set, &(gso_node_desc){next->root, .mesh = gem, .material = set->materials.paint,
                                  .layers = LAYER_DETAIL, .casts_no_shadow = true});
        next->beam = add_beam(set, position, cave_shelter(on_map(position)) > 0.0f ? 2.0f : 14.0f);
        gso_node_set_trail(set->ctx, next->root, &trail);
        stage_add_emitter(set, next->root, (gso_vec3){0}, spark_effect(0.35f));
        stage_add_emitter(set, next->root, (gso_vec3){0}, halo_effect());
    }
    self->glitter = stage_add_emitter(set, (gso_node){0}, (gso_vec3){0}, glitter_effect());
}

/* It leaps up, and spirals in. */
static gso_vec3 in_flight(gso_vec3 from, gso_vec3 to, float flight)
{
    const float arc = sinf(GSO_PI * flight);
    const gso_vec3 swirl =
        at_height(step_along((gso_vec2){0}, 9.0f * flight, 0.8f * arc), 1.1f * arc);
    return gso_vec3_add(gso_vec3_lerp(from, to, smoothstep(0.0f, 1.0f, flight)), swirl);
}

void embers_update(embers *self, gso_context *ctx, const game *state, gso_vec3 lantern, float time,
                   float seconds)
{
    for (int index = 0; index < EMBER_COUNT; index++) {
        ember *next = &self->each[index];
        const gso_vec3 resting =
            raised(ember_position(index), 0.08f * sinf(2.0f * time + (float)index));
        if (state->taken[index] && next->flight == 0.0f && seconds > 0.0f) {
            gso_emitter_burst(ctx, self->glitter, &(gso_burst_desc){70, &resting});
        }
        if (!state->taken[index] && next->flight > 0.0f) {
            gso_trail_clear(ctx, next->root);
        }
        next->flight =
            state->taken[index] ? fminf(next->flight + seconds / FLIGHT_SECONDS, 1.0f) : 0.0f;
        const float size = 1.0f - 0.8f * next->flight;
        gso_node_set_position(ctx, next->root, in_flight(resting, lantern, next->flight));
        gso_node_set_transform(
            ctx, next->gem,
            (gso_transform){.rotation = facing(1.5f * time), .scale = {size, size, size}});
        gso_node_set_hidden(ctx, next->root, next->flight == 1.0f);
        gso_node_set_hidden(ctx, next->beam, state->taken[index]);
    }
}
