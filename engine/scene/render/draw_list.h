/* Draw lists: what a view can see, in the order to draw it. */
#ifndef GESSO_SCENE_RENDER_DRAW_LIST_H
#define GESSO_SCENE_RENDER_DRAW_LIST_H

#include "scene/render/detail.h"
#include "scene/render/draw_states.h"

#include <gesso/pass.h>

/* A range of instances of one mesh. Items of one state that follow each other are one draw call. */
typedef struct gso_draw_item {
    uint32_t state;
    uint32_t record;
    gso_range instances;
    float depth;  /* of its nearest leaf; these two are for the camera */
    float pixels; /* about how many it covers */
} gso_draw_item;

struct gso_draw_list {
    gso_draw_item *items;
    size_t count;
    size_t capacity;
    gso_buffer_range numbers;  /* of instances; the items' ranges are ranges of this, */
    gso_buffer_range picks;    /* or in a state that is `picked`, of this */
    gso_buffer_range indirect; /* optional: a command for each item, which the GPU has culled */
};

/* Where the items that follow each other with the state of the `first` end. */
static inline size_t gso_draw_list_end_of_state(const gso_draw_list *list, size_t first)
{
    size_t end = first + 1;
    while (end < list->count && list->items[end].state == list->items[first].state) {
        end++;
    }
    return end;
}

/* The scratch memory of culling and sorting. */
typedef struct gso_culling {
    gso_draw_item *leaves; /* by their places in the order, where `seen` has a bit */
    size_t leaf_capacity;
    uint64_t *seen;
    size_t seen_capacity;
    gso_draw_list visible; /* to the camera, of every kind */
    gso_sort_item *order;
    size_t order_capacity;
    gso_draw_list unsorted;
    gso_draw_command *commands;
    size_t command_capacity;
    uint32_t *picks; /* of the latest view: see detail.h */
    size_t pick_count;
    size_t pick_capacity;
    gso_buffer_range uploaded_picks;
    struct gso_level_choice *choices;
    size_t choice_capacity;
} gso_culling;

/* culling.c */

void gso_culling_free(gso_context *ctx, gso_culling *culling);

typedef gso_overlap (*gso_box_test)(void *user, const gso_bounds *box);

/* Fills the renderer's list for shadows. */
gso_result gso_cull_casters(const gso_render_job *job, gso_box_test test, void *user,
                            uint32_t layers, const gso_detail_view *view);

/* Fills its list of what is visible. Items have `pixels` only if asked. */
gso_result gso_cull_camera(const gso_render_job *job, bool counts_pixels);

bool gso_occlusion_is_on(const gso_render_job *job);

/* draw_list.c */

/* Empties a list, and makes room in it. */
gso_result gso_draw_list_start(const gso_render_job *job, gso_draw_list *list, size_t most_items);

/* Appends some items to a list, by the keys that `order` has for them. */
void gso_draw_list_append_sorted(const gso_culling *culling, const gso_draw_item *items,
                                 size_t count, gso_draw_list *list);

/* The place in the scene's array of an instance of one of the items that the camera's culling gave.
 */
uint32_t gso_draw_item_instance(const gso_render_job *job, const gso_draw_item *item,
                                uint32_t index);

/* camera_lists.c */

/* Culls for the camera, and fills the renderer's lists for every kind of pass but shadows. */
gso_result gso_draw_lists_build(const gso_render_job *job);

typedef enum gso_depth_choice {
    GSO_LARGE_SOLIDS, /* that hide many pixels for their triangles */
    GSO_OCCLUDERS,    /* the largest of those, and of the uncut with a surface function */
    GSO_ALL_SOLIDS,
    GSO_ALL_FACES /* with a mask or a surface function too */
} gso_depth_choice;

/* Adds items of the opaque list to one with room for them, in their states for depth. */
void gso_draw_list_fill_depth(const gso_render_job *job, gso_depth_choice choice,
                              gso_draw_list *list);

#endif
