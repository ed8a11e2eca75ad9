/* Draw lists: what a view can see, in the order to draw it. */
#ifndef GESSO_SCENE_RENDER_DRAW_LIST_H
#define GESSO_SCENE_RENDER_DRAW_LIST_H

#include "scene/render/draw_states.h"

#include <gesso/pass.h>

typedef struct gso_render_job gso_render_job;

/* A range of instances of one mesh. Items of one state that follow each other are one draw call. */
typedef struct gso_draw_item {
    uint32_t state;
    uint32_t batch;
    gso_range instances;
    float depth;  /* of its nearest leaf; these two are for the camera */
    float pixels; /* about how many it covers */
} gso_draw_item;

typedef struct gso_draw_list {
    gso_draw_item *items;
    size_t count;
    size_t capacity;
    gso_buffer_range numbers; /* of instances; the items' ranges are ranges of this */
} gso_draw_list;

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
} gso_culling;

/* culling.c */

void gso_culling_free(gso_context *ctx, gso_culling *culling);

typedef gso_overlap (*gso_box_test)(void *user, const gso_bounds *box);

/* Fills the renderer's list for shadows. */
gso_result gso_cull_casters(const gso_render_job *job, gso_box_test test, void *user);

/* Fills its list of what is visible. Items have `pixels` only if asked. */
gso_result gso_cull_camera(const gso_render_job *job, bool counts_pixels);

/* draw_list.c */

/* Empties a list, and makes room in it. */
gso_result gso_draw_list_start(const gso_render_job *job, gso_draw_list *list, size_t most_items);

/* Culls for the camera, and fills the renderer's lists for every kind of pass but shadows. */
gso_result gso_draw_lists_build(const gso_render_job *job);

typedef enum gso_depth_choice {
    GSO_LARGE_SOLIDS, /* that hide many pixels for their triangles */
    GSO_ALL_SOLIDS,
    GSO_ALL_FACES /* with a mask or a surface function too */
} gso_depth_choice;

/* Adds items of the opaque list to one with room for them, in their states for depth. */
void gso_draw_list_fill_depth(const gso_render_job *job, gso_depth_choice choice,
                              gso_draw_list *list);

#endif
