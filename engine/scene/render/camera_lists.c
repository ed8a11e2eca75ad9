/* Dealing what the camera sees into a list for each pass, and sorting those. */
#include "scene/render/renderer.h"

#include "base/error.h"
#include "scene/nodes/deformation.h"

enum {
    /* Sorting fewer gains nothing, and would change which of two surfaces at one depth shows. */
    FEWEST_SORTED_ITEMS = 32,
    DEPTH_BITS = 12
};

/* A triangle drawn for depth alone costs about as much as shading this many pixels. */
#define TRIANGLE_PIXELS 3.0f
/* The prepass waits until lit surfaces cover the view this many times, and this many pixels. */
#define PREPASS_OVERDRAW 1.5f
#define PREPASS_PIXELS 250000.0f

/* In steps of a few percent. */
static uint32_t depth_key(const gso_draw_item *item)
{
    return gso_sort_key_of_float(gso_max_float(0.0f, item->depth)) << 1 >> (32 - DEPTH_BITS);
}

static bool is_drawn_in(const gso_render_job *job, const gso_draw_item *item, gso_pass_kind kind)
{
    return (gso_record_kinds(job, &job->renderer->states.records[item->record]) & 1U << kind) != 0;
}

/* Front to back within each state. Returns about how many lit pixels the items cover. */
static float list_opaque(const gso_render_job *job, gso_draw_list *list)
{
    const gso_culling *culling = &job->renderer->culling;
    const gso_draw_item *end = culling->visible.items + culling->visible.count;
    const bool by_depth = culling->visible.count > FEWEST_SORTED_ITEMS;
    float lit_pixels = 0.0f;
    for (const gso_draw_item *items = culling->visible.items; items != end;) {
        uint32_t count = 0;
        float pixels = 0.0f;
        for (; items + count != end && items[count].state == items->state; count++) {
            culling->order[count] = (gso_sort_item){by_depth ? depth_key(&items[count]) : 0, count};
            pixels += items[count].pixels;
        }
        if (is_drawn_in(job, items, GSO_PASS_OPAQUE)) {
            gso_draw_list_append_sorted(culling, items, count, list);
            lit_pixels += job->renderer->states.states[items->state].lit ? pixels : 0.0f;
        }
        items += count;
    }
    return lit_pixels;
}

static bool is_chosen(const gso_render_job *job, gso_depth_choice choice, const gso_draw_item *item)
{
    const gso_draw_states *states = &job->renderer->states;
    const float count = (float)item->instances.count;
    const float triangles = count * (float)states->records[item->record].triangle_count;
    const bool large = item->pixels > TRIANGLE_PIXELS * triangles;
    if (choice == GSO_OCCLUDERS) {
        const gso_draw_state *state = &states->states[item->state];
        return large && triangles > 0.0f && gso_draw_item_may_occlude(job, item) &&
               !gso_material_cuts(&state->material->state.features) && !state->cross_fades;
    }
    return choice == GSO_ALL_FACES
               ? triangles > 0.0f
               : is_drawn_in(job, item, GSO_PASS_DEPTH) & ((choice == GSO_ALL_SOLIDS) | large);
}

void gso_draw_list_fill_depth(const gso_render_job *job, gso_depth_choice choice,
                              gso_draw_list *list)
{
    gso_scene_renderer *renderer = job->renderer;
    const gso_draw_list *opaque = &renderer->lists[GSO_PASS_OPAQUE];
    gso_culling *culling = &renderer->culling;
    uint32_t count = 0;
    for (size_t i = 0; i < opaque->count; i++) {
        gso_draw_item item = opaque->items[i];
        const bool chosen = is_chosen(job, choice, &item);
        item.state = renderer->states.records[item.record].states[GSO_FOR_DEPTH];
        culling->unsorted.items[count] = item;
        culling->order[count] = (gso_sort_item){item.state << DEPTH_BITS | depth_key(&item), count};
        count += chosen;
    }
    gso_draw_list_append_sorted(culling, culling->unsorted.items, count, list);
}

static gso_result add_singles(const gso_render_job *job, const gso_frustum *frustum,
                              const gso_draw_item *item)
{
    gso_culling *culling = &job->renderer->culling;
    gso_draw_list *singles = &culling->unsorted;
    const gso_node_batch *batch = gso_draw_item_batch(job, item);
    const size_t most = singles->count + item->instances.count;
    GSO_TRY(GSO_GROW(job->ctx, singles->items, singles->capacity, most));
    GSO_TRY(GSO_GROW(job->ctx, culling->order, culling->order_capacity, 2 * most));
    for (uint32_t i = 0; i < item->instances.count; i++) {
        const uint32_t number = gso_draw_item_number(job, item, i);
        const gso_bounds box =
            gso_instance_bounds(batch, number & GSO_PICK_NUMBER, job->camera.eye);
        if (job->desc->no_culling || gso_frustum_test(frustum, &box) != GSO_OUTSIDE) {
            const float depth = glms_vec3_dot(gso_bounds_center(&box), job->camera.forward);
            culling->order[singles->count] =
                (gso_sort_item){gso_sort_key_of_float(-depth), (uint32_t)singles->count};
            singles->items[singles->count++] =
                (gso_draw_item){item->state, item->record, {number, 1}};
        }
    }
    return GSO_OK;
}

/* Writing their numbers out in the new order lets neighbours from one batch share a command. */
static gso_result stream_singles(const gso_render_job *job, gso_draw_list *list)
{
    const size_t count = list->count;
    uint32_t *numbers =
        gso_stream_map(job->ctx, job->renderer->stream, count * sizeof *numbers, &list->numbers);
    if (!numbers) {
        return gso_scene_last_result(job->ctx);
    }
    list->picks = list->numbers;
    list->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        gso_draw_item single = list->items[i];
        numbers[i] = single.instances.first;
        single.instances.first = i;
        if (i > 0 && list->items[list->count - 1].record == single.record) {
            list->items[list->count - 1].instances.count++;
        } else {
            list->items[list->count++] = single;
        }
    }
    return gso_stream_commit(job->ctx, job->renderer->stream, count * sizeof *numbers);
}

/* Leaves `order` so that sorting it by its keys keeps those of one draw order far to near. */
static void key_by_draw_order(const gso_render_job *job, const gso_draw_list *singles)
{
    gso_sort_item *order = job->renderer->culling.order;
    gso_sort_items(order, singles->count);
    for (size_t i = 0; i < singles->count; i++) {
        const uint32_t record = singles->items[order[i].index].record;
        order[i].key = (uint32_t)(job->renderer->states.keys[record].draw_order - INT8_MIN);
    }
}

static bool may_be_drawn(const gso_render_job *job, gso_pass_kind kind)
{
    return (job->renderer->states.kinds[job->mode] & 1U << kind) != 0;
}

static gso_result list_in_no_order(const gso_render_job *job, gso_pass_kind kind)
{
    const gso_draw_list *visible = &job->renderer->culling.visible;
    gso_draw_list *list = &job->renderer->lists[kind];
    const bool any = may_be_drawn(job, kind);
    GSO_TRY(gso_draw_list_start(job, list, any ? gso_most_draw_items(job) : 0));
    for (size_t i = 0; any && i < visible->count; i++) {
        if (is_drawn_in(job, &visible->items[i], kind)) {
            list->items[list->count++] = visible->items[i];
        }
    }
    return GSO_OK;
}

static gso_result list_far_to_near(const gso_render_job *job, gso_pass_kind kind)
{
    gso_scene_renderer *renderer = job->renderer;
    gso_culling *culling = &renderer->culling;
    const gso_frustum frustum =
        gso_frustum_from_matrix(job->camera.view_projection, GLMS_VEC3_ZERO);
    const bool any = may_be_drawn(job, kind);
    culling->unsorted.count = 0;
    for (size_t i = 0; any && i < culling->visible.count; i++) {
        if (is_drawn_in(job, &culling->visible.items[i], kind)) {
            GSO_TRY(add_singles(job, &frustum, &culling->visible.items[i]));
        }
    }
    gso_draw_list *list = &renderer->lists[kind];
    GSO_TRY(gso_draw_list_start(job, list, culling->unsorted.count));
    if (gso_scene_has(job, GSO_HAS_DRAW_ORDER)) {
        key_by_draw_order(job, &culling->unsorted);
    }
    gso_draw_list_append_sorted(culling, culling->unsorted.items, culling->unsorted.count, list);
    return list->count > 0 ? stream_singles(job, list) : GSO_OK;
}

static gso_result list_solids(const gso_render_job *job, bool may_prepass)
{
    gso_culling *culling = &job->renderer->culling;
    gso_draw_list *lists = job->renderer->lists;
    const size_t most = gso_most_draw_items(job);
    GSO_TRY(GSO_GROW(job->ctx, culling->order, culling->order_capacity, 2 * most));
    GSO_TRY(gso_draw_list_start(job, &culling->unsorted, most));
    GSO_TRY(gso_draw_list_start(job, &lists[GSO_PASS_OPAQUE], most));
    GSO_TRY(gso_draw_list_start(job, &lists[GSO_PASS_DEPTH], most));
    const float lit_pixels = list_opaque(job, &lists[GSO_PASS_OPAQUE]);
    const float whole = (float)job->plan.buffer.width * (float)job->plan.buffer.height;
    const bool pays = may_prepass && lists[GSO_PASS_OPAQUE].count > 1 &&
                      lit_pixels > fmaxf(PREPASS_OVERDRAW * whole, PREPASS_PIXELS);
    const bool forced = job->desc->depth_prepass == GSO_DEPTH_PREPASS_ON && !job->plan.shares_depth;
    if (pays || forced) {
        gso_draw_list_fill_depth(job, forced ? GSO_ALL_SOLIDS : GSO_LARGE_SOLIDS,
                                 &lists[GSO_PASS_DEPTH]);
    }
    return GSO_OK;
}

gso_result gso_draw_lists_build(const gso_render_job *job)
{
    const unsigned costly = GSO_LIT_BY_CLUSTERS | GSO_LIT_BY_ENVIRONMENT | GSO_SUN_SHADOWS;
    const bool may_prepass =
        job->desc->depth_prepass == GSO_DEPTH_PREPASS_AUTOMATIC && !job->plan.shares_depth &&
        job->desc->view == GSO_VIEW_LIT &&
        ((job->lights & costly) || (job->surroundings & GSO_INDIRECT_FEATURES));
    GSO_TRY(gso_cull_camera(job, may_prepass || gso_occlusion_is_on(job) ||
                                     gso_visibility_is_available(job)));
    GSO_TRY(list_solids(job, may_prepass));
    GSO_TRY(list_far_to_near(job, GSO_PASS_GLASS));
    GSO_TRY(list_in_no_order(job, GSO_PASS_WEIGHTED));
    return list_far_to_near(job, GSO_PASS_BLENDED);
}
