#include "scene/render/post/history.h"

#include "base/error.h"
#include "scene/assets/mesh_levels.h"
#include "scene/nodes/deformation.h"

/* A node keeps its level until it is this many times larger or smaller than the limit. */
#define HYSTERESIS 1.1f
#define PICK_GOES (UINT32_C(1) << 31)

enum {
    MOST_RECORDS = 2 * (GSO_MAX_LODS + 1) /* of a batch's levels */
};

typedef struct gso_past_level {
    uint32_t seen;       /* the memory's clock, plus 2 so that a zeroed one is long ago */
    uint32_t generation; /* of the node's handle */
    uint8_t level;
    uint8_t from;
    uint8_t steps_left; /* of the fade from that one */
} gso_past_level;

typedef struct gso_level_choice {
    uint32_t pick;
    uint32_t record; /* counts from the batch's first level */
} gso_level_choice;

typedef struct chooser {
    const gso_detail_view *view;
    const gso_node_batch *batch;
    int count;
    float limits[GSO_MAX_LODS]; /* squares of sizes: in perspective, for a distance of 1 */
    vec3s center;               /* these two are the mesh's */
    float diameter;
} chooser;

gso_detail_view gso_detail_view_of_camera(const gso_render_job *job)
{
    gso_history_data *history = job->plan.post.history;
    return (gso_detail_view){job->camera.eye, job->camera.perspective, job->block.pixel_size,
                             history ? &history->detail : NULL};
}

static chooser chooser_for(const gso_render_job *job, const gso_detail_view *view,
                           const gso_node_batch *batch)
{
    const gso_mesh_data *mesh = batch->key.mesh;
    const float scale = job->desc->lod_scale > 0.0f ? job->desc->lod_scale : 1.0f;
    chooser choice = {view, batch, mesh->levels->count, .center = gso_bounds_center(&mesh->bounds),
                      .diameter = 2.0f * glms_vec3_norm(gso_bounds_extent(&mesh->bounds))};
    for (int i = 0; i < choice.count; i++) {
        const float limit = mesh->levels->items[i].held.pixels * view->pixel_size / scale;
        choice.limits[i] = limit * limit;
    }
    return choice;
}

/* By distance and not by depth, so that turning the camera changes no level. */
static float size_squared(const chooser *choice, uint32_t instance)
{
    const gso_node_batch *batch = choice->batch;
    vec3s center;
    float diameter = 0.0f;
    if (gso_mesh_deforms(batch->key.mesh)) {
        const gso_bounds box = gso_instance_bounds(batch, instance, choice->view->origin);
        center = gso_bounds_center(&box);
        diameter = 2.0f * glms_vec3_norm(gso_bounds_extent(&box));
    } else {
        const gso_mat3x4 *world = &batch->graph->instances.items[instance].world.matrix;
        center = glms_vec3_sub(gso_mat3x4_apply(world, choice->center, 1.0f),
                               choice->view->origin.position);
        diameter = choice->diameter * gso_mat3x4_largest_scale(world);
    }
    const float distance = choice->view->perspective ? glms_vec3_norm2(center) : 1.0f;
    return diameter * diameter / gso_max_float(FLT_MIN, distance);
}

static uint8_t level_at(const chooser *choice, float size)
{
    uint8_t level = 0;
    while (level < choice->count && size < choice->limits[level]) {
        level++;
    }
    return level;
}

/* A fade runs to its end before another starts, or a level would vanish at once. */
static void move_on(const chooser *choice, float size, gso_past_level *past)
{
    if (past->steps_left > 0) {
        past->steps_left--;
        return;
    }
    const float slack = HYSTERESIS * HYSTERESIS;
    if (past->level < level_at(choice, size * slack) ||
        past->level > level_at(choice, size / slack)) {
        past->from = past->level;
        past->level = level_at(choice, size);
        past->steps_left = GSO_FADE_STEPS - 1;
    }
}

/* Asking again within a render gives the same. */
static gso_past_level choose(const chooser *choice, uint32_t instance)
{
    const float size = size_squared(choice, instance);
    gso_detail_memory *memory = choice->view->memory;
    if (!memory) {
        return (gso_past_level){.level = level_at(choice, size)};
    }
    const gso_scene_graph *graph = choice->batch->graph;
    const uint32_t slot = graph->instances.owners[instance];
    const uint32_t generation =
        (uint32_t)(gso_handle_at(&graph->pool, slot) >> GSO_HANDLE_SLOT_BITS);
    const uint32_t now = memory->clock + 2;
    gso_past_level *past = &memory->levels[slot];
    if (past->generation != generation || now - past->seen > 1 || past->level > choice->count ||
        past->from > choice->count) {
        *past = (gso_past_level){now, generation, level_at(choice, size)};
    } else if (past->seen != now) {
        past->seen = now;
        move_on(choice, size, past);
    }
    return *past;
}

uint32_t gso_detail_record(const gso_render_job *job, const gso_node_batch *batch,
                           uint32_t instance)
{
    const uint32_t first_level = job->renderer->states.records[batch->list_index].first_level;
    if (first_level == 0) {
        return batch->list_index;
    }
    const gso_detail_view view = gso_detail_view_of_camera(job);
    const chooser choice = chooser_for(job, &view, batch);
    return first_level + 2U * choose(&choice, instance).level;
}

/* Returns the end of what it wrote, which is two choices for a node that fades. */
static gso_level_choice *choose_for_item(const chooser *choice, const gso_draw_item *item,
                                         gso_level_choice *next)
{
    const uint32_t end = item->instances.first + item->instances.count;
    for (uint32_t instance = item->instances.first; instance < end; instance++) {
        const gso_past_level chosen = choose(choice, instance);
        if (chosen.steps_left == 0) {
            *next++ = (gso_level_choice){instance, 2U * chosen.level};
            continue;
        }
        const uint32_t pick = instance | (uint32_t)(GSO_FADE_STEPS - chosen.steps_left)
                                             << GSO_PICK_NUMBER_BITS;
        *next++ = (gso_level_choice){pick, 2U * chosen.level + 1};
        *next++ = (gso_level_choice){pick | PICK_GOES, 2U * chosen.from + 1};
    }
    return next;
}

/* For the items of one batch, which `whole` sums up. It appends one for each level in use. */
static void pick_batch(const gso_render_job *job, const gso_level_choice *end,
                       const gso_draw_item *whole, bool for_depth, gso_draw_list *list)
{
    gso_culling *culling = &job->renderer->culling;
    const gso_batch_record *records = job->renderer->states.records;
    uint32_t places[MOST_RECORDS] = {0};
    for (const gso_level_choice *choice = culling->choices; choice != end; choice++) {
        places[choice->record]++;
    }
    for (uint32_t i = 0; i < MOST_RECORDS; i++) {
        const uint32_t record = records[whole->record].first_level + i;
        const gso_range picks = {(uint32_t)culling->pick_count, places[i]};
        places[i] = picks.first;
        culling->pick_count += picks.count;
        if (picks.count > 0 && gso_record_kinds(job, &records[record])) {
            list->items[list->count++] =
                (gso_draw_item){records[record].states[for_depth], record, picks, whole->depth,
                                whole->pixels * (float)picks.count / (float)whole->instances.count};
        }
    }
    for (const gso_level_choice *choice = culling->choices; choice != end; choice++) {
        culling->picks[places[choice->record]++] = choice->pick;
    }
}

/* Takes all the items of the first one's batch, and returns how many they are. */
static size_t pick_items(const gso_render_job *job, const gso_detail_view *view, bool for_depth,
                         const gso_draw_item *items, size_t most)
{
    gso_culling *culling = &job->renderer->culling;
    const chooser choice = chooser_for(job, view, job->graph->batches[items->record]);
    gso_level_choice *end = culling->choices;
    gso_draw_item whole = {.record = items->record, .depth = items->depth};
    size_t count = 0;
    for (; count < most && items[count].record == whole.record; count++) {
        end = choose_for_item(&choice, &items[count], end);
        whole.instances.count += items[count].instances.count;
        whole.depth = gso_min_float(whole.depth, items[count].depth);
        whole.pixels += items[count].pixels;
    }
    pick_batch(job, end, &whole, for_depth, &culling->unsorted);
    return count;
}

static gso_result fit_memory(const gso_render_job *job, gso_detail_memory *memory)
{
    const size_t count = job->graph->pool.slot_count;
    GSO_TRY(GSO_GROW(job->ctx, memory->levels, memory->capacity, count));
    while (memory->count < count) {
        memory->levels[memory->count++] = (gso_past_level){0};
    }
    return GSO_OK;
}

void gso_detail_memory_forget(gso_detail_memory *memory)
{
    memory->count = 0;
}

/* For every node in view and fading, so that no view needs more. */
static gso_result make_room(const gso_render_job *job, const gso_detail_view *view,
                            gso_draw_list *list)
{
    gso_culling *culling = &job->renderer->culling;
    const size_t most_picks = 2 * (size_t)job->graph->instances.end;
    const size_t most_items = gso_most_draw_items(job);
    GSO_TRY(GSO_GROW(job->ctx, culling->picks, culling->pick_capacity, most_picks));
    GSO_TRY(GSO_GROW(job->ctx, culling->choices, culling->choice_capacity, most_picks));
    GSO_TRY(GSO_GROW(job->ctx, culling->order, culling->order_capacity, 2 * most_items));
    GSO_TRY(GSO_GROW(job->ctx, list->items, list->capacity, most_items));
    GSO_TRY(gso_draw_list_start(job, &culling->unsorted, most_items));
    return view->memory ? fit_memory(job, view->memory) : GSO_OK;
}

gso_result gso_detail_pick(const gso_render_job *job, const gso_detail_view *view, bool for_depth,
                           gso_draw_list *list)
{
    gso_culling *culling = &job->renderer->culling;
    gso_draw_list *unsorted = &culling->unsorted;
    GSO_TRY(make_room(job, view, list));
    culling->pick_count = 0;
    for (size_t i = 0; i < list->count;) {
        if (job->renderer->states.records[list->items[i].record].first_level) {
            i += pick_items(job, view, for_depth, &list->items[i], list->count - i);
        } else {
            unsorted->items[unsorted->count++] = list->items[i++];
        }
    }
    if (culling->pick_count == 0) {
        return GSO_OK;
    }
    for (uint32_t i = 0; i < unsorted->count; i++) {
        culling->order[i] = (gso_sort_item){unsorted->items[i].state, i};
    }
    list->count = 0;
    gso_draw_list_append_sorted(culling, unsorted->items, unsorted->count, list);
    GSO_TRY(gso_stream_write(job->ctx, job->renderer->stream, culling->picks,
                             culling->pick_count * sizeof *culling->picks,
                             &culling->uploaded_picks));
    list->picks = culling->uploaded_picks;
    return GSO_OK;
}
