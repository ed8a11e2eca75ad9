/* The stages that post.c runs. All work the same way up as the job's buffer. */
#ifndef GESSO_SCENE_RENDER_POST_STAGES_H
#define GESSO_SCENE_RENDER_POST_STAGES_H

#include "scene/render/output.h"
#include "scene/render/post/history.h"

/* What the stages of one sample hand each other. A texture is null where its stage has not run. */
typedef struct gso_post_frame {
    gso_render_job *job;
    gso_history_data *history; /* the desc's, or one that lasts for an accumulation; may be NULL */
    gso_buffer_range view;     /* the block in shaders/scene/post/view.glsl */
    gso_texture motion;

    gso_texture light;            /* linear and premultiplied, less the unmapped layer */
    gso_texture unmapped;         /* what materials that are not tone mapped add to the picture */
    gso_texture clamped;          /* the light with each sample held to white, */
    gso_texture clamped_exposure; /* at this exposure */
    gso_texture exposure;
    gso_texture bloom;
    gso_pooled_target blurred; /* behind the focus, in front of it, and how much that covers */
    gso_texture circles;       /* the radius of confusion of each pixel, */
    gso_texture confusion;     /* and of each texel of `blurred` */
} gso_post_frame;

static inline gso_binding gso_post_bind(const char *name, gso_texture texture)
{
    return gso_bind_texture(name, texture, (gso_sampler){0});
}

static inline gso_utility_variant gso_post_variant(const gso_utility *utility, unsigned options)
{
    return gso_utility_variant_of(utility, options, (gso_output_features){0});
}

/* The bindings of one draw, which several stages may add to. */
typedef struct gso_post_bindings {
    gso_binding items[GSO_MOST_UTILITY_BINDINGS];
    int count;
} gso_post_bindings;

static inline void gso_post_add(gso_post_bindings *bindings, gso_binding binding)
{
    assert(bindings->count < (int)(sizeof bindings->items / sizeof *bindings->items));
    bindings->items[bindings->count++] = binding;
}

/* stages.c */

/* Half floats, with one pixel for each `reduction` of the buffer's along an axis. */
gso_pool_target_key gso_post_key(const gso_render_job *job, int reduction);

/* Runs a utility into a target that lasts for this sample. */
gso_result gso_post_run(const gso_render_job *job, gso_utility_variant variant,
                        gso_pool_target_key key, const gso_post_bindings *bindings,
                        gso_pooled_target *result);

/* motion.c */

/* Uploads the frame's view block, for stages that read depth. */
gso_result gso_post_view_upload(gso_post_frame *frame);

/* Where each pixel's surface was in the history's last render: see motion.glsl. */
gso_result gso_motion_draw(gso_post_frame *frame);
void gso_motion_list_utilities(gso_utility_list *list);

/* antialiasing.c: each replaces a picture. */

/* In pixels, right and down, for the job's sample_index. */
gso_vec2 gso_sample_offset(const gso_render_job *job);
int gso_temporal_sample_index(const gso_history_data *history);
gso_result gso_temporal_resolve(const gso_post_frame *frame, gso_texture *picture);

/* With TAA, evens out what jitter does to a reduced copy of the light. */
gso_result gso_temporal_steady(const gso_post_frame *frame, gso_memory_kind kind, int reduction,
                               gso_texture *light);

/* Samples count down, and the picture is replaced by their mean at sample 0. */
gso_result gso_accumulate(const gso_post_frame *frame, gso_texture *picture);
gso_result gso_fxaa_run(const gso_render_job *job, gso_texture *picture);
void gso_antialiasing_list_utilities(const gso_render_job *job, gso_utility_list *list);

/* layers.c: the frame's light, unmapped and clamped layers, and its exposure. */
gso_result gso_layers_separate(gso_post_frame *frame);
void gso_layers_bind_unmapped(const gso_post_frame *frame, gso_post_bindings *bindings);
void gso_layers_list_utilities(const gso_render_job *job, gso_utility_list *list);

/* exposure.c: from the frame's light. Only if it `adapts` does the history take part. */
gso_result gso_exposure_meter(gso_post_frame *frame, bool adapts);
void gso_exposure_bind(const gso_post_frame *frame, gso_post_bindings *bindings);
void gso_exposure_list_utilities(gso_utility_list *list);

/* bloom.c and focus.c: each blurs the frame's light, and binds that for tone mapping. */
gso_result gso_bloom_blur(gso_post_frame *frame);
void gso_bloom_bind(const gso_post_frame *frame, gso_post_bindings *bindings);
void gso_bloom_list_utilities(const gso_render_job *job, gso_utility_list *list);

gso_result gso_focus_blur(gso_post_frame *frame);
void gso_focus_bind(const gso_post_frame *frame, gso_post_bindings *bindings);
void gso_focus_list_utilities(gso_utility_list *list);

/* tone_map.c: the picture is linear and premultiplied. */
gso_result gso_tone_map_run(gso_post_frame *frame, gso_texture *picture);
void gso_tone_map_list_utilities(const gso_render_job *job, gso_utility_list *list);

#endif
