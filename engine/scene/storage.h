/* Growing arrays and buffers, with failures reported through the context. */
#ifndef GESSO_SCENE_STORAGE_H
#define GESSO_SCENE_STORAGE_H

#include <gesso/buffer.h>
#include <gesso/extension.h>

gso_result gso_scene_out_of_memory(gso_context *ctx);

/* The error of a call that returned a null handle or pointer. */
gso_result gso_scene_last_result(const gso_context *ctx);

/* GSO_OK if a call returned this handle, or its error if the handle is null. */
gso_result gso_scene_created(const gso_context *ctx, uint64_t id);

/* Refuses a NULL argument, or a desc whose reserved space is not zero. */
gso_result gso_scene_bad_argument(gso_context *ctx, const char *function, const char *argument);
#define GSO_BAD_ARGUMENT(ctx, argument) gso_scene_bad_argument((ctx), __func__, #argument)

/* As GSO_RESERVE, but a large array grows by only an eighth: a million nodes leave no room for
 * more slack than that. */
gso_result gso_scene_reserve(gso_context *ctx, void *items_address, size_t *capacity, size_t needed,
                             size_t element_size);
#define GSO_GROW(ctx, items, capacity, needed)                                                     \
    ((needed) <= (capacity)                                                                        \
         ? GSO_OK                                                                                  \
         : gso_scene_reserve((ctx), (void *)&(items), &(capacity), (needed), sizeof *(items)))

void gso_scene_free(gso_context *ctx, const void *memory);

/* An internal buffer that is replaced when it is too small. */
typedef struct gso_growing_buffer {
    gso_buffer handle;
    size_t size;
} gso_growing_buffer;

/* The first loses the contents. The second keeps them, and at least doubles the size. */
gso_result gso_growing_buffer_fit(gso_context *ctx, gso_growing_buffer *buffer, unsigned usage,
                                  size_t size, const char *label);
gso_result gso_growing_buffer_extend(gso_context *ctx, gso_growing_buffer *buffer, unsigned usage,
                                     size_t size, const char *label);
void gso_growing_buffer_free(gso_context *ctx, gso_growing_buffer *buffer);

#endif
