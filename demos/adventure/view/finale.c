#include "view/finale.h"

#include "art/effects.h"
#include "art/furniture.h"

#define FIREWORKS_PER_SECOND 2.2f

static gso_vec3 beacon_top(void)
{
    return raised(on_ground(beacon_place), BEACON_HEIGHT + 0.2f);
}

void finale_create(finale *self, const stage *set)
{
    const gso_mesh lantern = stage_mesh(set, (recipe){"sky lantern", add_sky_lantern, 0.006f});
    self->beacon = fire_create(set, beacon_top(), 2.6f, false);
    self->fireworks = stage_add_emitter(set, (gso_node){0}, beacon_top(), firework_effect());
    self->lanterns = stage_add_emitter(set, (gso_node){0}, raised(on_ground(plaza_place), 1.5f),
                                       sky_lantern_effect(lantern, set->materials.paint));
    gso_node_set_hidden(set->ctx, self->beacon.root, true);
}

static void launch_firework(finale *self, gso_context *ctx)
{
    static const gso_color colors[] = {{1.0f, 0.35f, 0.02f, 1},
                                       {1.0f, 0.03f, 0.08f, 1},
                                       {0.02f, 0.5f, 0.4f, 1},
                                       {0.5f, 0.06f, 0.8f, 1}};
    uint32_t seed = (uint32_t)self->fireworks_shown++;
    const gso_vec3 offset =
        gso_vec3_multiply(random_direction(&seed), (gso_vec3){15.0f, 4.0f, 15.0f});
    const gso_vec3 position = raised(gso_vec3_add(beacon_top(), offset), 5.0f);
    gso_emitter_burst(
        ctx, self->fireworks,
        &(gso_burst_desc){160, &position,
                          .tint = {colors[self->fireworks_shown % GSO_COUNT(colors)]}});
}

void finale_update(finale *self, gso_context *ctx, const game *state, float time)
{
    if (self->has_begun != state->beacon_is_lit) {
        self->has_begun = state->beacon_is_lit;
        self->fireworks_shown = 0;
        gso_node_set_hidden(ctx, self->beacon.root, !self->has_begun);
        gso_emitter_clear(ctx, self->beacon.root);
        gso_emitter_clear(ctx, self->lanterns);
        (self->has_begun ? gso_emitter_start : gso_emitter_stop)(ctx, self->lanterns);
    }
    if (self->has_begun) {
        fire_flicker(&self->beacon, ctx, time);
        if ((float)self->fireworks_shown < FIREWORKS_PER_SECOND * (state->lit_seconds - 1.0f)) {
            launch_firework(self, ctx);
        }
    }
}
