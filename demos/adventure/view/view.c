#include "view/view.h"

#include "view/shots.h"

#include <stdlib.h>

view *view_create(gso_context *ctx, const layout *scenery, quality_level level)
{
    view *self = calloc(1, sizeof *self);
    if (!self) {
        return NULL;
    }
    self->set = (stage){ctx,     gso_scene_create(ctx, NULL),    quality_choose(ctx, level),
                        scenery, .builder = builder_create(ctx), .ground = malloc(sizeof(survey))};
    typeface_create(&self->hud.face);
    if (!self->set.builder || !self->set.ground) {
        view_destroy(self);
        return NULL;
    }
    return self;
}

void view_destroy(view *self)
{
    if (self) {
        free(self->set.builder);
        free(self->set.ground);
        free(self);
    }
}

void view_cut(const view *self)
{
    if (self->lighting.render.history.id) {
        gso_history_reset(self->set.ctx, self->lighting.render.history);
    }
}

gso_result view_update(view *self, const game *state, float seconds)
{
    gso_context *ctx = self->set.ctx;
    const gso_vec3 eye = shot_of(state).eye;
    seconds = state->phase == PHASE_PAUSED ? 0.0f : seconds;
    self->time += seconds;
    if (self->cuts != state->cuts) {
        self->cuts = state->cuts;
        view_cut(self);
    }
    lighting_update(&self->lighting, ctx, eye, state->lit_seconds, seconds);
    materials_update(ctx, &self->set.materials, state->hero.position, eye, self->lighting.dusk);
    props_update(&self->props, ctx, self->time);
    fires_update(&self->fires, ctx, self->time);
    finale_update(&self->finale, ctx, state, self->time);
    embers_update(&self->embers, ctx, state, avatar_lantern(&self->avatar, ctx), self->time,
                  seconds);

    avatar_animate(&self->avatar, ctx, state, seconds);
    villagers_animate(&self->villagers, ctx, state);
    const gso_result result = gso_scene_advance(ctx, self->set.scene, seconds);
    avatar_adjust(&self->avatar, ctx, state, &self->decals, seconds);
    villagers_adjust(&self->villagers, ctx, state);
    return result;
}

static float height_of(gso_context *ctx, gso_target target)
{
    gso_target_info info = {.height = 1};
    gso_target_get_info(ctx, target, &info);
    return (float)info.height;
}

gso_render_desc view_describe_render(const view *self, const game *state, gso_target target)
{
    gso_render_desc render = self->lighting.render;
    render.target = target;
    render.camera = shot_of(state);
    render.render_scale =
        fminf(1.0f, (float)self->set.quality->most_rows / height_of(self->set.ctx, target));
    return render;
}

gso_result view_draw(view *self, const game *state, gso_target target)
{
    gso_context *ctx = self->set.ctx;
    gso_render_desc render = view_describe_render(self, state, target);
    const bool offers_ember =
        state->in_reach != NOTHING_IN_REACH && state->in_reach != BEACON_IN_REACH;
    const gso_node offered = offers_ember ? self->embers.each[state->in_reach].gem : (gso_node){0};
    const gso_outline outline = {
        &offered, 1, .color = {srgb(CREAM, 1.0f)},
        .width = clamp(height_of(ctx, target) / 240.0f, 1.0f, GSO_MAX_OUTLINE_WIDTH)};
    render.outlines = &outline;
    render.outline_count = 1;
    const gso_result result = gso_scene_render(ctx, self->set.scene, &render);
    return result != GSO_OK || self->hides_hud
               ? result
               : hud_draw(&self->hud, ctx, state, self->set.scene, &render);
}
