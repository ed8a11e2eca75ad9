/* Other ways to the same picture, in one context. */
#include "trial.h"

#include <math.h>

gso_tolerance trial_tolerance(const trial *self, gso_tolerance usual)
{
    const bool *has = self->mix.has;
    return has[WITH_MANY_LAMPS] && has[WITH_SHADOWS] ? gso_tolerance_3d() : usual;
}

static void assert_as_at_first(const trial *self, gso_tolerance tolerance, const char *what)
{
    const shot again = shot_take(&self->first.seen, &self->first.onto);
    assert_shots_match(&again, &self->expected, tolerance, what);
}

void drawing_again_gives_the_same(void **state)
{
    assert_as_at_first(*state, EXACTLY, "again");
}

void part_of_a_target_is_as_the_whole(void **state)
{
    const trial *self = *state;
    const film larger = film_create(&self->first.seen, true, (gso_target){0});
    const shot part = shot_take(&self->first.seen, &larger);
    assert_shots_match(&part, &self->expected, gso_tolerance_3d(), "part");
}

/* Taking a shot checks its numbers and its margins. */
void a_sliver_of_a_target_can_be_drawn(void **state)
{
    const trial *self = *state;
    const int sizes[][2] = {{1, 1}, {VIEW_WIDTH - 1, 2}, {3, VIEW_HEIGHT - 3}};
    film larger = film_create(&self->first.seen, true, (gso_target){0});
    for (int index = 0; index < GSO_COUNT(sizes); index++) {
        larger.area.width = sizes[index][0];
        larger.area.height = sizes[index][1];
        shot_take(&self->first.seen, &larger);
    }
}

static void assert_unchanged_by(const trial *self, const view *other, bool may_round,
                                const char *what)
{
    const shot taken = shot_take(other, &self->first.onto);
    const gso_capabilities *device = gso_context_capabilities(other->set->ctx);
    /* Left to choose, a pass goes to the other rasteriser as its count of triangles changes. */
    const bool chooses = device->rasterizer == GSO_RASTERIZER_COMPUTE && !device->rasterizer_forced;
    assert_shots_match(&taken, &self->expected, chooses || may_round ? gso_tolerance_3d() : EXACTLY,
                       what);
}

void what_saves_work_changes_no_pixel(void **state)
{
    const trial *self = *state;
    view other = self->first.seen;
    gso_render_desc *desc = &other.desc;
    desc->no_culling = !desc->no_culling;
    assert_unchanged_by(self, &other, false, "culling");
    desc->no_instancing = !desc->no_instancing;
    assert_unchanged_by(self, &other, false, "instancing");
    desc->occlusion_culling = !desc->occlusion_culling;
    assert_unchanged_by(self, &other, false, "occlusion culling");
    desc->depth_prepass = desc->depth_prepass ? GSO_DEPTH_PREPASS_OFF : GSO_DEPTH_PREPASS_ON;
    /* llvmpipe shades a pixel at the centroid of the samples that pass the depth test. */
    const bool has_samples = self->mix.has[WITH_SAMPLES] || self->mix.has[WITH_TARGET_SAMPLES];
    const bool is_software = gso_context_capabilities(other.set->ctx)->software;
    assert_unchanged_by(self, &other, has_samples && is_software, "prepass");
    desc->discard_depth = !desc->discard_depth && !self->mix.has[WITH_DRAW_AFTER];
    assert_unchanged_by(self, &other, true, "discard");
}

void data_is_the_same_without_a_picture(void **state)
{
    const trial *self = *state;
    film apart = self->first.onto;
    if (apart.data.ids.id) {
        apart.target.id = 0;
        const shot data = shot_take(&self->first.seen, &apart);
        assert_shots_match(&data, &self->expected, gso_tolerance_3d(), "data alone");
        apart = self->first.onto;
        apart.data = (gso_data_outputs){0};
        const shot picture = shot_take(&self->first.seen, &apart);
        assert_shots_match(&picture, &self->expected, EXACTLY, "picture alone");
    }
}

/* At pixels that are well inside a node. */
void picking_finds_what_the_data_hold(void **state)
{
    const trial *self = *state;
    const production *first = &self->first;
    gso_context *ctx = first->set.ctx;
    const uint32_t(*ids)[VIEW_WIDTH] =
        (const uint32_t(*)[VIEW_WIDTH])self->expected.planes[IDS].pixels;
    const gso_camera camera = film_render_desc(&first->seen, &first->onto).camera;
    uint64_t seed = self->mix.seed;
    for (int round = 0; ids && round < 16; round++) {
        const int x = 20 + (int)(test_random(&seed) % (VIEW_WIDTH - 40));
        const int y = 15 + (int)(test_random(&seed) % (VIEW_HEIGHT - 30));
        bool is_inside = true;
        for (int index = 0; index < 9; index++) {
            is_inside &= ids[y - 1 + index / 3][x - 1 + index % 3] == ids[y][x];
        }
        gso_pick pick;
        assert_ok(ctx, gso_scene_pick_pixel(ctx, first->set.scene, &camera,
                                            (gso_vec2){VIEW_WIDTH, VIEW_HEIGHT},
                                            (gso_vec2){(float)x + 0.5f, (float)y + 0.5f}, &pick));
        if (is_inside &&
            pick.node.id != gso_scene_find_data_id(ctx, first->set.scene, ids[y][x]).id) {
            fail_msg("picking at %d, %d does not find %u", x, y, ids[y][x]);
        }
    }
}

void the_place_in_the_world_makes_no_difference(void **state)
{
    const trial *self = *state;
    static production moved;
    combination mix = self->mix;
    mix.has[WITH_FAR_AWAY] = !mix.has[WITH_FAR_AWAY];
    const shot taken = production_start(&moved, self->first.set.ctx, &mix);
    assert_shots_match(&taken, &self->expected, gso_tolerance_3d(), "place");
}

/* Fog, focus and the weights of blending in no order do go by the distance from the eye. */
void an_orthographic_eye_can_be_anywhere_on_its_axis(void **state)
{
    const trial *self = *state;
    view other = self->first.seen;
    bool *has = other.mix.has;
    if (has[WITH_EYE_INSIDE] && !has[WITH_FOG] && !has[WITH_DEPTH_OF_FIELD] &&
        !has[WITH_ORDER_INDEPENDENT]) {
        has[WITH_EYE_INSIDE] = false;
        const shot taken = shot_take(&other, &self->first.onto);
        const shot picture = {{taken.planes[PICTURE]}};
        assert_shots_match(&picture, &self->expected, gso_tolerance_3d(), "eye");
    }
}

void a_refused_render_changes_nothing(void **state)
{
    const trial *self = *state;
    const production *first = &self->first;
    gso_context *ctx = first->set.ctx;
    const shot before = shot_take(&first->seen, &first->onto);
    const gso_outline too_wide = {first->set.actors, 1, .width = GSO_MAX_OUTLINE_WIDTH + 1};
    const gso_reflections no_probes = {.probe_count = 1};
    const gso_fog negative = {.density = -1};
    const gso_data_outputs not_ids = {.ids = first->set.paint};
    gso_render_desc faulty[6];
    for (int index = 0; index < GSO_COUNT(faulty); index++) {
        faulty[index] = film_render_desc(&first->seen, &first->onto);
        faulty[index].exposure.value = 0.1f;
    }
    faulty[0].area.x = 1;
    faulty[1].outlines = &too_wide;
    faulty[1].outline_count = 1;
    faulty[2].reflections = &no_probes;
    faulty[3].fog = &negative;
    faulty[4].data_outputs = &not_ids;
    faulty[5].camera.eye.x = NAN;
    for (int index = 0; index < GSO_COUNT(faulty); index++) {
        assert_refused(ctx, gso_scene_render(ctx, first->set.scene, &faulty[index]),
                       GSO_ERROR_INVALID_ARGUMENT, "");
    }
    const shot after = shot_read(ctx, &first->onto);
    assert_shots_match(&after, &before, EXACTLY, "refused");
}

void another_view_in_between_changes_nothing(void **state)
{
    const trial *self = *state;
    const combination mix = combination_with_other_view(&self->mix, ~self->mix.seed);
    static view other;
    view_build(&other, &self->first.set, &mix);
    const film onto = film_create(&other, true, (gso_target){0});
    shot_take(&other, &onto);
    film shared = self->first.onto;
    shared.rival = &other;
    shared.rival_film = &onto;
    const shot taken = shot_take(&self->first.seen, &shared);
    /* The other's fog and light stay in the scene's programs, which may then round differently. */
    assert_shots_match(&taken, &self->expected,
                       trial_tolerance(self, (gso_tolerance){.channel = 1}), "in between");
}

static void draw_once(const production *made)
{
    const gso_render_desc desc = film_render_desc(&made->seen, &made->onto);
    assert_ok(made->set.ctx, gso_scene_render(made->set.ctx, made->set.scene, &desc));
}

void changes_that_are_undone_leave_no_trace(void **state)
{
    const trial *self = *state;
    const stage *set = &self->first.set;
    gso_context *ctx = set->ctx;
    const gso_node actor = set->actors[self->mix.seed % ACTOR_COUNT];
    gso_node_info info;
    gso_material_desc look;
    assert_ok(ctx, gso_node_get_info(ctx, actor, &info));
    assert_ok(ctx, gso_material_get_desc(ctx, info.material, &look));
    for (int round = 0; round < 2; round++) {
        look.double_sided = !look.double_sided;
        assert_ok(ctx, gso_material_update(ctx, info.material, &look));
        assert_ok(ctx, gso_material_get_desc(ctx, info.material, &look));
        const gso_vec3 size = gso_vec3_scale(info.transform.scale, round ? 1 : 2.5f);
        assert_ok(ctx, gso_node_set_scale(ctx, actor, size));
        draw_once(&self->first);
        assert_ok(ctx, gso_node_set_hidden(ctx, set->root, round == 0));
        draw_once(&self->first);
    }
    assert_as_at_first(self, trial_tolerance(self, EXACTLY), "undone");
}
