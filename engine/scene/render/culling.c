/* Finding the leaves that a view can see, as draw items in the order of their states.
 *
 * Every leaf has a place of its own in that order. Putting its item there and setting a bit sorts
 * them all in one sweep. */
#include "scene/render/renderer.h"

#include "base/error.h"
#include "base/numbers.h"
#include "scene/nodes/deformation.h"

#include <gesso/capabilities.h>

enum {
    WORD_BITS = 64,
    /* With multi-draw an item stops growing here, so that a large batch goes front to back too. */
    LONGEST_ITEM_TRIANGLES = 1 << 14
};

void gso_culling_free(gso_context *ctx, gso_culling *culling)
{
    gso_scene_free(ctx, culling->leaves);
    gso_scene_free(ctx, culling->seen);
    gso_scene_free(ctx, culling->visible.items);
    gso_scene_free(ctx, culling->unsorted.items);
    gso_scene_free(ctx, culling->order);
    gso_scene_free(ctx, culling->commands);
    gso_scene_free(ctx, culling->picks);
    gso_scene_free(ctx, culling->choices);
}

typedef struct leaf_search {
    const gso_render_job *job;
    gso_box_test test;
    void *user;
    gso_state_use use;
    unsigned kinds;
    uint32_t layers;
    bool keeps_occluders_apart;
    float view_pixels;
    /* For a unit of area: at a depth of 1, or at any in an orthographic view. */
    float pixel_density;
} leaf_search;

static gso_overlap test_box(void *user, const gso_bounds *box)
{
    const leaf_search *search = user;
    return search->job->desc->no_culling ? GSO_INSIDE : search->test(search->user, box);
}

/* About half of what a box shows is its mesh. */
static inline float area_shown(const gso_camera_view *camera, vec3s offset, float depth,
                               const gso_bounds *box)
{
    const float x = box->max.x - box->min.x;
    const float y = box->max.y - box->min.y;
    const float z = box->max.z - box->min.z;
    const vec3s sight = camera->perspective ? offset : camera->forward;
    const float shown = y * z * fabsf(sight.x) + x * z * fabsf(sight.y) + x * y * fabsf(sight.z);
    const float distance = camera->perspective ? gso_max_float(1e-9f, fabsf(depth)) : 1.0f;
    return 0.5f * shown / (distance * distance * distance);
}

static inline void measure_leaf(const leaf_search *search, uint32_t place, gso_draw_item *item)
{
    const gso_scene_graph *graph = search->job->graph;
    const gso_camera_view *camera = &search->job->camera;
    const gso_bounds *box = &graph->leaves.tree.boxes[place];
    const vec3s offset = {{0.5f * (box->min.x + box->max.x) - camera->eye.position.x,
                           0.5f * (box->min.y + box->max.y) - camera->eye.position.y,
                           0.5f * (box->min.z + box->max.z) - camera->eye.position.z}};
    item->depth =
        offset.x * camera->forward.x + offset.y * camera->forward.y + offset.z * camera->forward.z;
    if (search->pixel_density == 0.0f) {
        return;
    }
    gso_bounds one;
    if (item->instances.count > 1) {
        one = gso_instances_bounds(graph->batches[item->record], item->instances.first, 1);
        box = &one;
    }
    const float area = (float)item->instances.count * area_shown(camera, offset, item->depth, box);
    item->pixels = gso_min_float(search->view_pixels, area * search->pixel_density);
}

static void place_leaves(void *user, uint32_t first, uint32_t count)
{
    const leaf_search *search = user;
    const gso_render_job *job = search->job;
    const gso_culling *culling = &job->renderer->culling;
    for (uint32_t place = first; place < first + count; place++) {
        const gso_leaf leaf = job->graph->leaves.items[place];
        const gso_batch_record *record = &job->renderer->states.records[leaf.batch];
        const uint32_t layers =
            search->use == GSO_FOR_COLOR ? record->shown_layers : record->layers;
        if (leaf.count == 0 || !(layers & search->layers) ||
            !(gso_record_kinds(job, record) & search->kinds)) {
            continue;
        }
        const uint32_t order = record->orders[search->use] + leaf.number;
        assert(order < job->renderer->states.order_count);
        gso_draw_item *item = &culling->leaves[order];
        *item = (gso_draw_item){record->states[search->use], leaf.batch, {leaf.first, leaf.count}};
        if (search->use == GSO_FOR_COLOR) {
            measure_leaf(search, place, item);
        }
        culling->seen[order / WORD_BITS] |= UINT64_C(1) << order % WORD_BITS;
    }
}

/* Joins a leaf to the item before it if it follows that closely enough. */
static inline bool join(const leaf_search *search, gso_draw_item *last, const gso_draw_item *leaf,
                        uint64_t most_triangles)
{
    const gso_render_job *job = search->job;
    if (last->record != leaf->record ||
        (search->keeps_occluders_apart &&
         gso_draw_item_may_occlude(job, last) != gso_draw_item_may_occlude(job, leaf))) {
        return false;
    }
    const gso_batch_record *record = &job->renderer->states.records[leaf->record];
    const uint32_t gap = leaf->instances.first - last->instances.first - last->instances.count;
    const bool may_bridge =
        !(search->keeps_occluders_apart && gso_draw_item_may_occlude(job, leaf));
    if (gap > (may_bridge ? record->bridge : 0U) ||
        (uint64_t)last->instances.count * record->triangle_count >= most_triangles) {
        return false;
    }
    last->instances.count += gap + leaf->instances.count;
    last->depth = gso_min_float(last->depth, leaf->depth);
    last->pixels += leaf->pixels;
    return true;
}

static gso_result find_items(leaf_search *search, uint64_t most_triangles, gso_draw_list *list)
{
    const gso_render_job *job = search->job;
    const gso_leaf_tree *leaves = &job->graph->leaves;
    gso_culling *culling = &job->renderer->culling;
    const size_t order_count = job->renderer->states.order_count;
    const size_t word_count = order_count / WORD_BITS + 1;
    GSO_TRY(GSO_GROW(job->ctx, culling->leaves, culling->leaf_capacity, order_count));
    GSO_TRY(GSO_GROW(job->ctx, culling->seen, culling->seen_capacity, word_count));
    GSO_TRY(gso_draw_list_start(job, list, leaves->count + (size_t)1));
    memset(culling->seen, 0, word_count * sizeof *culling->seen);
    gso_box_tree_walk(&leaves->tree, leaves->count,
                      &(gso_box_visitor){test_box, place_leaves, search});
    gso_draw_item *next = list->items;
    for (size_t word = 0; word < word_count; word++) {
        for (uint64_t bits = culling->seen[word]; bits; bits &= bits - 1) {
            const gso_draw_item *leaf = &culling->leaves[word * WORD_BITS + gso_lowest_bit(bits)];
            if (next == list->items || !join(search, next - 1, leaf, most_triangles)) {
                *next++ = *leaf;
            }
        }
    }
    list->count = (size_t)(next - list->items);
    return GSO_OK;
}

bool gso_occlusion_is_on(const gso_render_job *job)
{
    const gso_capabilities *device = gso_context_capabilities(job->ctx);
    return job->desc->occlusion_culling && !job->desc->no_culling && !job->desc->no_instancing &&
           device->compute && device->indirect;
}

gso_result gso_cull_casters(const gso_render_job *job, gso_box_test test, void *user,
                            uint32_t layers, const gso_detail_view *view)
{
    leaf_search search = {job, test, user, GSO_FOR_DEPTH, 1U << GSO_PASS_SHADOW, layers};
    gso_draw_list *list = &job->renderer->lists[GSO_PASS_SHADOW];
    GSO_TRY(find_items(&search, UINT64_MAX, list));
    return gso_scene_has(job, GSO_HAS_LEVELS) ? gso_detail_pick(job, view, true, list) : GSO_OK;
}

static gso_overlap test_in_frustum(void *user, const gso_bounds *box)
{
    return gso_frustum_test(user, box);
}

static gso_frustum frustum_with_overhang(const gso_render_job *job)
{
    const mat4s *lens = &job->camera.projection;
    const float reach = job->graph->overhang * job->block.pixel_size;
    const vec3s zoom = {
        {1.0f / (1.0f + reach * fabsf(lens->m00)), 1.0f / (1.0f + reach * fabsf(lens->m11)), 1.0f}};
    return gso_frustum_from_matrix(
        glms_mat4_mul(glms_scale_make(zoom), job->camera.view_projection),
        job->camera.eye.position);
}

gso_result gso_cull_camera(const gso_render_job *job, bool counts_pixels)
{
    const mat4s *lens = &job->camera.projection;
    gso_frustum frustum = frustum_with_overhang(job);
    leaf_search search = {job,           test_in_frustum,          &frustum,
                          GSO_FOR_COLOR, ~(1U << GSO_PASS_SHADOW), job->camera.layers};
    search.keeps_occluders_apart = gso_occlusion_is_on(job);
    search.view_pixels = (float)job->plan.buffer.width * (float)job->plan.buffer.height;
    search.pixel_density =
        counts_pixels ? 0.25f * fabsf(lens->m00 * lens->m11) * search.view_pixels : 0.0f;
    const bool multi_draw = gso_context_capabilities(job->ctx)->multi_draw;
    gso_draw_list *list = &job->renderer->culling.visible;
    GSO_TRY(find_items(&search, multi_draw ? LONGEST_ITEM_TRIANGLES : UINT64_MAX, list));
    const gso_detail_view view = gso_detail_view_of_camera(job);
    return gso_scene_has(job, GSO_HAS_LEVELS) ? gso_detail_pick(job, &view, false, list) : GSO_OK;
}
