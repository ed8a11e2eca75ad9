/* What one camera keeps from a render to the next. */
#ifndef GESSO_SCENE_RENDER_POST_HISTORY_H
#define GESSO_SCENE_RENDER_POST_HISTORY_H

#include "scene/render/post/movers.h"

typedef enum gso_memory_kind {
    GSO_MEMORY_EXPOSURE,
    GSO_MEMORY_PICTURE, /* this and those after it belong to one size of view and one scene */
    GSO_MEMORY_BLOOM,
    GSO_MEMORY_FOCUS,
    GSO_MEMORY_SUM,
    GSO_MEMORY_COUNT
} gso_memory_kind;

/* Where the last render looked from, without its jitter. */
typedef struct gso_past_camera {
    gso_mat4 view_projection;
    gso_precise_point eye;
    vec3s forward;
} gso_past_camera;

static inline gso_past_camera gso_past_camera_of(const gso_camera_view *view)
{
    return (gso_past_camera){gso_from_mat4s(view->view_projection), view->eye, view->forward};
}

/* What motion is measured from. */
typedef struct gso_motion_memory {
    gso_past_camera camera;
    double time; /* the scene's, then */
    gso_movers movers;
} gso_motion_memory;

/* Zeroed, it remembers nothing. */
struct gso_history_data {
    gso_pool pool;
    gso_pooled_target memories[GSO_MEMORY_COUNT]; /* null where there is none */
    unsigned renewed;                             /* a bit for each that this render wrote */
    bool has_spares;                              /* the pool holds what will not be used again */
    uint32_t frame;                               /* renders since the picture was forgotten */

    /* What the memories are of. A renderer is known by its stream, whose id is never reused. */
    uint64_t renderer_id;
    int width;
    int height;
    bool upside_down;
    gso_output_features output;

    gso_motion_memory for_picture;
    gso_motion_memory for_output; /* a render may ask for either without the other */
    bool has_output_motion;
    gso_detail_memory detail;
};

extern const gso_object_type gso_history_type;

/* These go around a render. What it does not renew is forgotten, and everything if it failed. */
void gso_history_begin(gso_history_data *history, const gso_render_job *job);
void gso_history_end(gso_context *ctx, gso_history_data *history, gso_result result);

/* Gives a target to draw the new memory of a kind into, and the old one, which may be null, and can
 * be read until another is renewed. */
gso_result gso_history_renew(gso_context *ctx, gso_history_data *history, gso_memory_kind kind,
                             gso_pool_target_key key, gso_pooled_target *old,
                             gso_pooled_target *next);

/* Leaves it as if zeroed. */
void gso_history_free(gso_context *ctx, gso_history_data *history);

#endif
