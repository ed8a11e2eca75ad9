#include "view/loading.h"

#include "hud/minimap.h"
#include "view/shots.h"
#include "view/terrain.h"

#include <gesso/context.h>

#include <stdlib.h>

/* Each of these returns the share of its work that is done, and is called until that is 1. */

static float raise_island(view *self, gso_target target)
{
    stage *set = &self->set;
    (void)target;
    survey_island(set->ground, set->scenery);
    set->materials = materials_create(set->ctx, set->ground, direction_to_sun());
    lighting_create(&self->lighting, set);
    terrain_create(set);
    self->hud.map = minimap_create(set->ctx, set->ground);
    return 1.0f;
}

static float build_village(view *self, gso_target target)
{
    (void)target;
    props_create(&self->props, &self->set);
    decals_create(&self->decals, &self->set);
    fires_create(&self->fires, &self->set);
    embers_create(&self->embers, &self->set);
    finale_create(&self->finale, &self->set);
    return 1.0f;
}

static float wake_villagers(view *self, gso_target target)
{
    stage *set = &self->set;
    (void)target;
    clips_create(set->ctx, self->clips);
    avatar_create(&self->avatar, set, self->clips);
    villagers_create(&self->villagers, set, self->clips);
    free(set->builder);
    free(set->ground);
    set->builder = NULL;
    set->ground = NULL;
    return 1.0f;
}

static float light_cave(view *self, gso_target target)
{
    (void)target;
    return lighting_bake(&self->lighting, &self->set);
}

static float compile(view *self, gso_target target)
{
    const game state = game_start(self->set.scenery);
    const gso_outline outline = {&self->embers.each[0].gem, 1};
    gso_render_desc render = view_describe_render(self, &state, target);
    render.outlines = &outline;
    render.outline_count = 1;
    gso_prepare_progress progress = {0};
    gso_scene_prepare(self->set.ctx, self->set.scene, &render, &progress);
    return progress.done ? 1.0f : (float)progress.ready / (float)(progress.total + 1);
}

/* A prepared scene's first two renders reserve memory for the rest, and the canvas compiles for
 * each mix of shapes as it first draws that. */
static float rehearse(view *self, gso_target target)
{
    static const phase phases[] = {PHASE_PLAYING, PHASE_PAUSED, PHASE_TITLE};
    game state = game_start(self->set.scenery);
    for (int index = 0; index < GSO_COUNT(phases); index++) {
        state.phase = phases[index];
        state.in_reach = state.phase == PHASE_PLAYING ? 0 : NOTHING_IN_REACH;
        view_update(self, &state, TICK_SECONDS);
        view_draw(self, &state, target);
    }
    return 1.0f;
}

static const struct {
    const char *activity;
    float (*run)(view *self, gso_target target);
} steps[] = {
    {"Raising the island", raise_island},     {"Building the village", build_village},
    {"Waking the villagers", wake_villagers}, {"Lighting the cave", light_cave},
    {"Mixing the paints", compile},           {"Opening the curtains", rehearse},
};

bool view_is_loaded(const view *self)
{
    return self->loading_step == GSO_COUNT(steps);
}

gso_result view_load_some(view *self, gso_target target)
{
    self->loading_share = steps[self->loading_step].run(self, target);
    if (self->loading_share == 1.0f) {
        self->loading_step++;
        self->loading_share = 0.0f;
    }
    return gso_last_error(self->set.ctx)->code;
}

gso_result view_draw_loading(const view *self, gso_target target)
{
    const float progress =
        ((float)self->loading_step + self->loading_share) / (float)GSO_COUNT(steps);
    return hud_draw_loading(&self->hud, self->set.ctx, target,
                            view_is_loaded(self) ? "" : steps[self->loading_step].activity,
                            progress);
}
