/* Drawing a pass with compute shaders, for GPUs that have little raster hardware.
 *
 *     start -> rasterise -> shade, sky -> merge into the open pass, or resolve into a texture
 *
 * Triangles leave their depth and id in a visibility buffer, and each pixel is then shaded once, by
 * the same GLSL as the hardware runs. What compute cannot take, the hardware draws after the merge.
 */
#ifndef GESSO_SCENE_RENDER_RASTER_RASTERIZER_H
#define GESSO_SCENE_RENDER_RASTER_RASTERIZER_H

#include "scene/render/draw_list.h"
#include "scene/render/plan.h"
#include "scene/render/utility.h"

#include <gesso/stream.h>

typedef struct gso_scene_pass gso_scene_pass;

/* The states that one dispatch can take together. */
typedef struct gso_visibility_run {
    gso_program program;
    const gso_draw_state *state;       /* any one of them */
    const gso_material_data *material; /* the only one, if it has to be bound; else NULL */
    uint32_t first_word;               /* these three are of its work list, if it rasterises */
    uint32_t item_count;
    uint32_t triangle_count;
} gso_visibility_run;

typedef struct gso_visibility_runs {
    gso_visibility_run *items;
    size_t count;
    size_t capacity;
} gso_visibility_runs;

/* What a scene keeps for it. Starts zeroed. */
typedef struct gso_compute_rasterizer {
    struct gso_visibility_state *states; /* beside the draw states */
    size_t state_capacity;
    uint64_t revision; /* theirs */

    uint32_t *words; /* these four are of the latest pass: see table.h */
    size_t word_count;
    size_t word_capacity;
    uint32_t item_count;
    gso_visibility_runs rasterizing;
    gso_visibility_runs shading;

    gso_stream stream;
    gso_growing_buffer table;
    gso_growing_buffer keys;
    gso_growing_buffer colors;
    gso_growing_buffer queue;
} gso_compute_rasterizer;

/* choice.c */

/* Whether compute should draw a list, in a pass that is not the camera's own. */
bool gso_visibility_pays(const gso_render_job *job, gso_pass_kind kind, const gso_draw_list *list,
                         int width, int height);

/* Notes in the plan what compute will draw of the camera's lists, once the plan is otherwise final.
 */
void gso_visibility_plan(gso_render_job *job);

/* passes.c */

/* Both draw what they can of a pass, and its sky. The first also begins the core's pass, and leaves
 * that open if it succeeds. For the second it is open already. */
gso_result gso_visibility_open(const gso_render_job *job, const gso_scene_pass *pass);
gso_result gso_visibility_draw(const gso_render_job *job, const gso_scene_pass *pass);

/* For a plan that is `computed_whole`: draws the opaque pass without opening one. */
gso_result gso_visibility_draw_whole(const gso_render_job *job, const gso_scene_pass *pass);

/* buffers.c */

/* For a prepared scene: takes the memory that any of its views can need. */
gso_result gso_visibility_reserve(const gso_render_job *job, const gso_render_plan *fullest);
void gso_visibility_free(gso_context *ctx, gso_compute_rasterizer *rasterizer);

/* programs.c */

/* Whether compute may draw any of the job's passes. */
bool gso_visibility_is_available(const gso_render_job *job);

/* Whether the latest gso_visibility_draw() took a state of its list. */
bool gso_visibility_has_drawn(const gso_render_job *job, uint32_t state);

/* For gso_scene_prepare(). Gives the programs that would draw a state, and returns their number. */
int gso_visibility_list_programs(const gso_render_job *job, const gso_draw_state *state,
                                 gso_pass_features pass, gso_program_features programs[2]);

/* utilities.c */

void gso_visibility_list_utilities(const gso_render_job *job, gso_utility_list *list);

#endif
