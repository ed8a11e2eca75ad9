#include "view/villagers.h"

#include "art/critters.h"

enum {
    IDLE_TRACK,
    MOVE_TRACK,
    CHEER_TRACK,
    WAVE_TRACK
};

void villagers_create(villagers *self, const stage *set, const gso_animation *clips)
{
    static const uint32_t clothes[] = {SKY, CORAL, PLUM, LEAF, ROSE, 0xF09A40, 0x4F6BB5};
    gso_mesh meshes[SPECIES_FOX];
    for (int kind = 0; kind < GSO_COUNT(meshes); kind++) {
        meshes[kind] = stage_model(set, (recipe){"villager", add_critter, 0.0013f, kind});
    }
    self->clips = clips;
    uint32_t seed = 4;
    for (int index = 0; index < CROWD_SIZE; index++) {
        figure *next = &self->figures[index];
        const int kind = index % GSO_COUNT(meshes);
        next->scale = random_between(&seed, 0.92f, 1.08f) *
                      (kind == SPECIES_BEAR ? 1.15f : (kind == SPECIES_MOUSE ? 0.85f : 1.0f));
        next->tempo = random_between(&seed, 0.85f, 1.15f);
        next->body =
            stage_add(set, &(gso_node_desc){.mesh = meshes[kind],
                                            .material = set->materials.paint,
                                            .data = dye(clothes[index % GSO_COUNT(clothes)]),
                                            .layers = LAYER_DETAIL});
        skeleton_attach(set->ctx, next->body, next->joints);
        const gso_track_desc idle = {clips[CLIP_IDLE], .time = {random_between(&seed, 0.0f, 4.0f)}};
        gso_node_set_track(set->ctx, next->body, IDLE_TRACK, &idle);
    }
}

static void animate(const figure *self, gso_context *ctx, const gso_animation *clips,
                    const villager *member, const game *state)
{
    const bool dances = member->pastime == PASTIME_DANCING;
    const float moving =
        member->pace != 0.0f ? smoothstep(0.01f, fabsf(member->pace), member->speed) : 0.0f;
    const float cheering = smoothstep(0.3f, 1.0f, state->lit_seconds);
    const float stride_rate =
        dances ? 1.0f : fabsf(member->pace) / (0.9f * WALK_SPEED * self->scale);
    const gso_track_desc tracks[] = {
        [IDLE_TRACK] = {clips[CLIP_IDLE],
                        GSO_GIVEN((1.0f - moving) * (1.0f - cheering)),
                        {self->tempo}},
        [MOVE_TRACK] = {clips[dances ? CLIP_DANCE : CLIP_WALK], GSO_GIVEN(moving), {stride_rate}},
        [CHEER_TRACK] = {clips[CLIP_CHEER], GSO_GIVEN(cheering), {self->tempo}},
    };
    for (int track = 0; track < GSO_COUNT(tracks); track++) {
        gso_node_set_track(ctx, self->body, track, &tracks[track]);
    }
    if (member->name) {
        const float distance = gso_vec3_distance(member->position, state->hero.position);
        const float waving = smoothstep(9.0f, 7.5f, distance) * smoothstep(2.0f, 3.0f, distance);
        const gso_mask_joint arm = {self->joints[RIGHT_ARM]};
        gso_node_set_track(
            ctx, self->body, WAVE_TRACK,
            &(gso_track_desc){clips[CLIP_WAVE], GSO_GIVEN(waving), .mask = &arm, .mask_count = 1});
    }
    gso_node_set_transform(ctx, self->body,
                           (gso_transform){member->position,
                                           facing(member->heading),
                                           {self->scale, self->scale, self->scale}});
}

void villagers_animate(const villagers *self, gso_context *ctx, const game *state)
{
    for (int index = 0; index < CROWD_SIZE; index++) {
        animate(&self->figures[index], ctx, self->clips, &state->crowd.members[index], state);
    }
}

/* They watch the hero go by, until it is behind them. */
void villagers_adjust(const villagers *self, gso_context *ctx, const game *state)
{
    const gso_vec3 target = raised(state->hero.position, 0.85f);
    for (int index = 0; index < CROWD_SIZE; index++) {
        const villager *member = &state->crowd.members[index];
        const float bearing = gso_angle_difference(
            member->heading, heading_to(on_map(member->position), on_map(target)));
        const float interest = smoothstep(7.0f, 5.0f, gso_vec3_distance(member->position, target)) *
                               smoothstep(2.3f, 1.5f, fabsf(bearing));
        if (interest > 0.0f) {
            const figure *watcher = &self->figures[index];
            gso_node_look_at(ctx, watcher->body,
                             &(gso_look_desc){watcher->joints[HEAD], target, .weight = {interest},
                                              .max_angle = 1.0f});
        }
    }
}
