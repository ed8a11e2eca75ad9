/* Culling and sorting. */
#include "scene/render/renderer.h"

#include "base/error.h"
#include "scene/nodes/deformation.h"

#include <gesso/capabilities.h>

enum {
    /* Sorting fewer gains nothing, and would change which of two surfaces at one depth shows. */
    FEWEST_SORTED_ITEMS = 32,
    /* With multi-draw an item stops growing here, so that a large batch goes front to back too. */
    LONGEST_ITEM_TRIANGLES = 1 << 14,
    DEPTH_BITS = 12
};

/* A triangle drawn for depth alone costs about as much as shading this many pixels. */
#define TRIANGLE_PIXELS 3.0f
/* The prepass waits until lit surfaces cover the view this many times, and this many pixels. */
#define PREPASS_OVERDRAW 1.5f
#define PREPASS_PIXELS 250000.0f

void gso_culling_free(gso_context *ctx, gso_culling *culling)
{
    gso_scene_free(ctx, culling->leaves);
    gso_scene_free(ctx, culling->order);
    gso_scene_free(ctx, culling->unsorted.items);
    gso_scene_free(ctx, culling->commands);
}

typedef struct leaf_search {
    const gso_render_job *job;
    gso_box_test test;
    void *user;
    gso_state_use use;
    unsigned kinds;
} leaf_search;

static gso_overlap test_box(void *user, const gso_bounds *box)
{
    const leaf_search *search = user;
    return search->job->desc->no_culling ? GSO_INSIDE : search->test(search->user, box);
}

static void add_leaves(void *user, uint32_t first, uint32_t count)
{
    const leaf_search *search = user;
    const gso_render_job *job = search->job;
    const gso_batch_record *records = job->renderer->states.records;
    const gso_leaf *leaves = job->graph->leaves.items;
    const uint32_t layers = job->camera.layers;
    gso_culling *culling = &job->renderer->culling;
    gso_sort_item *next = culling->leaves + culling->leaf_count;
    for (uint32_t place = first; place < first + count; place++) {
        const gso_batch_record *record = &records[leaves[place].batch];
        *next = (gso_sort_item){record->orders[search->use] + leaves[place].number, place};
        next += leaves[place].count > 0 && (record->layers & layers) &&
                (gso_record_kinds(job, record) & search->kinds);
    }
    culling->leaf_count = (size_t)(next - culling->leaves);
}

static gso_result find_leaves(leaf_search search)
{
    const gso_render_job *job = search.job;
    const gso_leaf_tree *leaves = &job->graph->leaves;
    gso_culling *culling = &job->renderer->culling;
    GSO_TRY(GSO_GROW(job->ctx, culling->leaves, culling->leaf_capacity, 2 * (size_t)leaves->count));
    culling->leaf_count = 0;
    gso_box_tree_walk(&leaves->tree, leaves->count,
                      &(gso_box_visitor){test_box, add_leaves, &search});
    gso_sort_items(culling->leaves, culling->leaf_count);
    return GSO_OK;
}

static gso_result start_list(const gso_render_job *job, gso_draw_list *list, size_t most_items)
{
    list->count = 0;
    list->numbers = (gso_buffer_range){job->renderer->mirror.numbers.handle};
    return GSO_GROW(job->ctx, list->items, list->capacity, most_items);
}

/* Adds a leaf's instances to the last item if they follow it closely enough, or else starts one. */
static inline gso_draw_item *add_leaf(gso_draw_list *list, const gso_leaf *leaf,
                                      const gso_batch_record *record, gso_state_use use,
                                      uint64_t most_triangles)
{
    gso_draw_item *last = list->count > 0 ? &list->items[list->count - 1] : NULL;
    if (last && last->batch == leaf->batch &&
        leaf->first - last->instances.first - last->instances.count <= record->bridge &&
        (uint64_t)last->instances.count * record->triangle_count < most_triangles) {
        last->instances.count = leaf->first + leaf->count - last->instances.first;
        return last;
    }
    list->items[list->count] =
        (gso_draw_item){record->states[use], leaf->batch, {leaf->first, leaf->count}, FLT_MAX};
    return &list->items[list->count++];
}

gso_result gso_cull_casters(const gso_render_job *job, gso_box_test test, void *user)
{
    const gso_culling *culling = &job->renderer->culling;
    gso_draw_list *list = &job->renderer->lists[GSO_PASS_SHADOW];
    GSO_TRY(find_leaves((leaf_search){job, test, user, GSO_FOR_DEPTH, 1U << GSO_PASS_SHADOW}));
    GSO_TRY(start_list(job, list, culling->leaf_count));
    for (size_t i = 0; i < culling->leaf_count; i++) {
        const gso_leaf *leaf = &job->graph->leaves.items[culling->leaves[i].index];
        add_leaf(list, leaf, &job->renderer->states.records[leaf->batch], GSO_FOR_DEPTH,
                 UINT64_MAX);
    }
    return GSO_OK;
}

/* Fills a list with the unsorted items, by the keys that `order` has for them. */
static gso_result sort_into(const gso_render_job *job, gso_draw_list *list)
{
    const gso_culling *culling = &job->renderer->culling;
    GSO_TRY(start_list(job, list, culling->unsorted.count));
    gso_sort_items(culling->order, culling->unsorted.count);
    for (; list->count < culling->unsorted.count; list->count++) {
        list->items[list->count] = culling->unsorted.items[culling->order[list->count].index];
    }
    return GSO_OK;
}

/* Front to back within each state, in steps of a few percent of the depth. */
static gso_result sort_opaque_into(const gso_render_job *job, gso_draw_list *list)
{
    gso_culling *culling = &job->renderer->culling;
    const gso_draw_list *unsorted = &culling->unsorted;
    const bool by_depth = unsorted->count > FEWEST_SORTED_ITEMS &&
                          job->renderer->states.state_count <= UINT32_MAX >> DEPTH_BITS;
    GSO_TRY(GSO_GROW(job->ctx, culling->order, culling->order_capacity, 2 * unsorted->count));
    for (uint32_t i = 0; i < unsorted->count; i++) {
        const gso_draw_item *item = &unsorted->items[i];
        const uint32_t depth = gso_sort_key_of_float(gso_max_float(0.0f, item->depth)) << 1;
        culling->order[i] = (gso_sort_item){
            by_depth ? item->state << DEPTH_BITS | depth >> (32 - DEPTH_BITS) : item->state, i};
    }
    return sort_into(job, list);
}

/* From areas in the world to pixels: at a depth of 1, or at any in an orthographic view. */
static float pixel_density(const gso_render_job *job)
{
    const mat4s *lens = &job->camera.projection;
    return 0.25f * fabsf(lens->m00 * lens->m11) * (float)job->plan.buffer.width *
           (float)job->plan.buffer.height;
}

/* About half of what a box shows is its mesh. */
static inline float area_shown(const gso_camera_view *camera, vec3s offset, vec3s extent)
{
    const vec3s faces = {{extent.y * extent.z, extent.x * extent.z, extent.x * extent.y}};
    if (!camera->perspective) {
        return 2.0f * glms_vec3_dot(faces, glms_vec3_abs(camera->forward));
    }
    const float depth = gso_max_float(1e-9f, fabsf(glms_vec3_dot(offset, camera->forward)));
    return 2.0f * glms_vec3_dot(faces, glms_vec3_abs(offset)) / (depth * depth * depth);
}

static gso_result list_opaque(const gso_render_job *job)
{
    const gso_scene_graph *graph = job->graph;
    const gso_camera_view *camera = &job->camera;
    gso_culling *culling = &job->renderer->culling;
    const uint64_t most_triangles =
        gso_context_capabilities(job->ctx)->multi_draw ? LONGEST_ITEM_TRIANGLES : UINT64_MAX;
    const float density = pixel_density(job);
    const float whole = (float)job->plan.buffer.width * (float)job->plan.buffer.height;
    GSO_TRY(start_list(job, &culling->unsorted, culling->leaf_count));
    for (size_t i = 0; i < culling->leaf_count; i++) {
        const gso_leaf *leaf = &graph->leaves.items[culling->leaves[i].index];
        const gso_batch_record *record = &job->renderer->states.records[leaf->batch];
        if (!(gso_record_kinds(job, record) & 1U << GSO_PASS_OPAQUE)) {
            continue;
        }
        const gso_bounds *box = &graph->leaves.tree.boxes[culling->leaves[i].index];
        const vec3s offset = glms_vec3_sub(gso_bounds_center(box), camera->eye.position);
        const gso_bounds one =
            leaf->count == 1 ? *box
                             : gso_instances_bounds(graph, graph->batches[leaf->batch]->key.mesh,
                                                    leaf->first, 1);
        const float area = (float)leaf->count * area_shown(camera, offset, gso_bounds_extent(&one));
        gso_draw_item *item =
            add_leaf(&culling->unsorted, leaf, record, GSO_FOR_COLOR, most_triangles);
        item->depth = gso_min_float(item->depth, glms_vec3_dot(offset, camera->forward));
        item->pixels += gso_min_float(whole, area * density);
    }
    return sort_opaque_into(job, &job->renderer->lists[GSO_PASS_OPAQUE]);
}

static bool prepass_pays(const gso_render_job *job)
{
    const gso_draw_list *opaque = &job->renderer->lists[GSO_PASS_OPAQUE];
    const unsigned costly = GSO_LIT_BY_CLUSTERS | GSO_LIT_BY_ENVIRONMENT | GSO_SUN_SHADOWS;
    if (job->desc->view != GSO_VIEW_LIT || !(job->lights & costly) || opaque->count < 2) {
        return false;
    }
    float lit_pixels = 0.0f;
    for (size_t i = 0; i < opaque->count; i++) {
        const gso_draw_item *item = &opaque->items[i];
        lit_pixels += job->renderer->states.states[item->state].lit ? item->pixels : 0.0f;
    }
    const float whole = (float)job->plan.buffer.width * (float)job->plan.buffer.height;
    return lit_pixels > PREPASS_OVERDRAW * whole && lit_pixels > PREPASS_PIXELS;
}

/* The prepass takes those opaque items that hide many pixels for their triangles. */
static gso_result list_occluders(const gso_render_job *job)
{
    gso_scene_renderer *renderer = job->renderer;
    const gso_draw_list *opaque = &renderer->lists[GSO_PASS_OPAQUE];
    gso_draw_list *unsorted = &renderer->culling.unsorted;
    const gso_depth_prepass choice = job->desc->depth_prepass;
    const bool all = choice == GSO_DEPTH_PREPASS_ON;
    const bool any = all || (choice == GSO_DEPTH_PREPASS_AUTOMATIC && prepass_pays(job));
    unsorted->count = 0;
    for (size_t i = 0; any && i < opaque->count; i++) {
        gso_draw_item item = opaque->items[i];
        const gso_batch_record *record = &renderer->states.records[item.batch];
        const float triangles = (float)item.instances.count * (float)record->triangle_count;
        if ((gso_record_kinds(job, record) & 1U << GSO_PASS_DEPTH) &&
            (all || item.pixels > TRIANGLE_PIXELS * triangles)) {
            item.state = record->states[GSO_FOR_DEPTH];
            unsorted->items[unsorted->count++] = item;
        }
    }
    return sort_opaque_into(job, &renderer->lists[GSO_PASS_DEPTH]);
}

static gso_result add_singles(const gso_render_job *job, const gso_frustum *frustum,
                              const gso_leaf *leaf)
{
    gso_culling *culling = &job->renderer->culling;
    gso_draw_list *singles = &culling->unsorted;
    const gso_mesh_data *mesh = job->graph->batches[leaf->batch]->key.mesh;
    const uint32_t state = job->renderer->states.records[leaf->batch].states[GSO_FOR_COLOR];
    const size_t most = singles->count + leaf->count;
    GSO_TRY(GSO_GROW(job->ctx, singles->items, singles->capacity, most));
    GSO_TRY(GSO_GROW(job->ctx, culling->order, culling->order_capacity, 2 * most));
    for (uint32_t instance = leaf->first; instance < leaf->first + leaf->count; instance++) {
        const gso_bounds box = gso_instance_bounds(job->graph, mesh, instance, job->camera.eye);
        if (job->desc->no_culling || gso_frustum_test(frustum, &box) != GSO_OUTSIDE) {
            const float depth = glms_vec3_dot(gso_bounds_center(&box), job->camera.forward);
            culling->order[singles->count] =
                (gso_sort_item){gso_sort_key_of_float(-depth), (uint32_t)singles->count};
            singles->items[singles->count++] = (gso_draw_item){state, leaf->batch, {instance, 1}};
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
    list->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        gso_draw_item single = list->items[i];
        numbers[i] = single.instances.first;
        single.instances.first = i;
        if (i > 0 && list->items[list->count - 1].batch == single.batch) {
            list->items[list->count - 1].instances.count++;
        } else {
            list->items[list->count++] = single;
        }
    }
    return gso_stream_commit(job->ctx, job->renderer->stream, count * sizeof *numbers);
}

static gso_result list_far_to_near(const gso_render_job *job, gso_pass_kind kind)
{
    gso_scene_renderer *renderer = job->renderer;
    gso_culling *culling = &renderer->culling;
    const gso_frustum frustum =
        gso_frustum_from_matrix(job->camera.view_projection, GLMS_VEC3_ZERO);
    const bool any = (renderer->states.kinds[job->desc->view != GSO_VIEW_LIT] & 1U << kind) != 0;
    culling->unsorted.count = 0;
    for (size_t i = 0; any && i < culling->leaf_count; i++) {
        const gso_leaf *leaf = &job->graph->leaves.items[culling->leaves[i].index];
        if (gso_record_kinds(job, &renderer->states.records[leaf->batch]) & 1U << kind) {
            GSO_TRY(add_singles(job, &frustum, leaf));
        }
    }
    GSO_TRY(sort_into(job, &renderer->lists[kind]));
    return renderer->lists[kind].count > 0 ? stream_singles(job, &renderer->lists[kind]) : GSO_OK;
}

static gso_overlap test_in_frustum(void *user, const gso_bounds *box)
{
    return gso_frustum_test(user, box);
}

gso_result gso_cull_camera(const gso_render_job *job)
{
    gso_frustum frustum =
        gso_frustum_from_matrix(job->camera.view_projection, job->camera.eye.position);
    GSO_TRY(find_leaves(
        (leaf_search){job, test_in_frustum, &frustum, GSO_FOR_COLOR, ~(1U << GSO_PASS_SHADOW)}));
    GSO_TRY(list_opaque(job));
    GSO_TRY(list_occluders(job));
    GSO_TRY(list_far_to_near(job, GSO_PASS_GLASS));
    return list_far_to_near(job, GSO_PASS_BLENDED);
}
