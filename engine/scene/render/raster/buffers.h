/* The rasteriser's GPU memory, which all of a scene's passes share. It grows, and is kept. */
#ifndef GESSO_SCENE_RENDER_RASTER_BUFFERS_H
#define GESSO_SCENE_RENDER_RASTER_BUFFERS_H

#include "scene/render/raster/utilities.h"

enum {
    GSO_QUEUE_HEADER_WORDS = 8 /* as in shaders/scene/raster/queue.glsl */
};

/* In bytes, for a pass of this many pixels. It is a multiple of 16. */
size_t gso_visibility_key_size(const gso_visibility_output *output, size_t pixels);

/* How many parts of large triangles can wait. */
uint32_t gso_visibility_queue_capacity(size_t pixels);

/* Whether a pass can have this many samples, and its buffers fit storage blocks. */
bool gso_visibility_has_room(const gso_render_job *job, const gso_visibility_output *output,
                             size_t pixels);

/* For a table of the rasteriser's `word_capacity`, and as many queues as its runs can need. */
gso_result gso_visibility_fit_buffers(const gso_render_job *job,
                                      const gso_visibility_output *output, size_t pixels);

#endif
