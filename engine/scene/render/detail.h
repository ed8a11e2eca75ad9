/* Choosing levels of detail. Culling finds a batch's nodes as ranges of the scene's instances.
 * Those with levels are then picked out one by one, into an array that is sorted by level. */
#ifndef GESSO_SCENE_RENDER_DETAIL_H
#define GESSO_SCENE_RENDER_DETAIL_H

#include "scene/nodes/graph.h"

typedef struct gso_render_job gso_render_job;
typedef struct gso_draw_list gso_draw_list;

/* A pick is the number of an instance. Above that, in a state that cross-fades, is how far the fade
 * has come, and in the top bit whether this level is the one that goes. As in instance.glsl. */
enum {
    GSO_PICK_NUMBER_BITS = 26,
    GSO_PICK_NUMBER = (1 << GSO_PICK_NUMBER_BITS) - 1,
    GSO_FADE_STEPS = 16
};

/* What one camera chose. Starts zeroed. */
typedef struct gso_detail_memory {
    struct gso_past_level *levels; /* by slot */
    size_t count;
    size_t capacity;
    uint32_t clock; /* counts its renders. What the one before did not see is forgotten */
} gso_detail_memory;

typedef struct gso_detail_view {
    gso_precise_point origin;
    bool perspective;
    float pixel_size;          /* in perspective, at a distance of 1 */
    gso_detail_memory *memory; /* optional */
} gso_detail_view;

gso_detail_view gso_detail_view_of_camera(const gso_render_job *job);

/* Replaces a list's items that have levels, and keeps it in the order of its states. */
gso_result gso_detail_pick(const gso_render_job *job, const gso_detail_view *view, bool for_depth,
                           gso_draw_list *list);

/* The record that the camera draws an instance with, or during a fade is coming to. */
uint32_t gso_detail_record(const gso_render_job *job, const gso_node_batch *batch,
                           uint32_t instance);

/* Makes room for every node of the scene. */
void gso_detail_memory_forget(gso_detail_memory *memory);

#endif
