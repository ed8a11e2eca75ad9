/* Building a layer on the core. Kernels, the compositor, the canvas and scenes are built this way,
 * and a layer of your own gets the same checked handles, scopes, errors and loss recovery. */
#ifndef GESSO_EXTENSION_H
#define GESSO_EXTENSION_H

#include <gesso/base.h>

GSO_BEGIN_DECLARATIONS

/* Records an error for gso_last_error(), logs it, and returns `code`. The arguments may include
 * the previous message, to add to it. */
GSO_API gso_result gso_context_fail(gso_context *ctx, gso_result code, const char *format, ...)
    GSO_PRINTF(3, 4);

GSO_API void gso_context_log(gso_context *ctx, gso_log_level level, const char *format, ...)
    GSO_PRINTF(3, 4);

/* GSO_OK if GPU work may be given now: the context is not NULL, not lost, and entered if it has to
 * be. Makes it current. */
GSO_API gso_result gso_context_check(gso_context *ctx);

/* The context's hooks, valid for its life. The allocator counts into gso_stats. */
GSO_API const gso_allocator *gso_context_allocator(const gso_context *ctx);
GSO_API const gso_logger *gso_context_logger(const gso_context *ctx);
GSO_API const gso_file_reader *gso_context_files(const gso_context *ctx);

/* gso_context_desc.memory_budget, for a cache that would otherwise trade memory for speed. */
GSO_API uint64_t gso_context_memory_budget(const gso_context *ctx);

/* A kind of object. Its address identifies it, so define it once, as a static constant. */
typedef struct gso_object_type {
    const char *name; /* for messages and usage, such as "kernel" */
    size_t size;      /* of the object's data */
    /* Releases what the data holds, when the last handle goes. It may find a half-built object, or
     * a lost context. Optional, as are the others. */
    void (*destroy)(gso_context *ctx, void *data);
    /* Called after a context loss, once every core object works again and the reload functions
     * have run, oldest object first. */
    gso_result (*restore)(gso_context *ctx, void *data);
    /* Called by gso_context_trim(), to free whatever can be made again. */
    void (*trim)(gso_context *ctx, void *data);
    uint64_t reserved[3];
    /* As `restore`, but called before the reload functions, so that they can use the object. */
    gso_result (*restore_early)(gso_context *ctx, void *data);
} gso_object_type;

/* Creates an object and returns its zeroed data, which never moves, or NULL. `*id` is its handle.
 * Unless `internal`, it belongs to the current scope. The label is copied and may be NULL. */
GSO_API void *gso_object_create(gso_context *ctx, const gso_object_type *type, const char *label,
                                bool internal, uint64_t *id);

/* The data behind a handle, or NULL with the error set: null, stale, foreign or another type. */
GSO_API void *gso_object_get(gso_context *ctx, const gso_object_type *type, uint64_t id);

/* Whether a handle of any type is alive in this context. Sets no error. */
GSO_API bool gso_object_is_alive(const gso_context *ctx, uint64_t id);

/* A count of the handles that have gone stale, at an address that is valid for the context's life.
 * While it stays the same, a hot loop need not ask again whether a handle is alive. */
GSO_API const uint64_t *gso_object_stale_count(const gso_context *ctx);

/* Makes the handle stale, and destroys the object if it was the last. An id of 0 is ignored. */
GSO_API gso_result gso_object_destroy(gso_context *ctx, const gso_object_type *type, uint64_t id);

/* For a getter that hands out a handle which its object goes on using: marks the handle as lent,
 * and returns it. Destroying it is then refused with GSO_ERROR_INVALID_ARGUMENT. */
GSO_API uint64_t gso_object_lend(gso_context *ctx, uint64_t id);

/* As gso_object_destroy(), for the owner of a handle of any type that it may have lent. */
GSO_API gso_result gso_object_destroy_lent(gso_context *ctx, uint64_t id);

/* Another, internal handle to the same object, or 0. */
GSO_API uint64_t gso_object_share(gso_context *ctx, const gso_object_type *type, uint64_t id);

/* The label of the object with this data; "" if it has none. */
GSO_API const char *gso_object_label(const void *data);

/* As gso_context_fail(), with the message starting `kind "label": `. */
GSO_API gso_result gso_object_fail(gso_context *ctx, const void *data, gso_result code,
                                   const char *format, ...) GSO_PRINTF(4, 5);

/* The context's one object of this type, for a layer's caches: created zeroed on first use, or
 * NULL if memory runs out. It is destroyed after all of the program's objects. */
GSO_API void *gso_object_singleton(gso_context *ctx, const gso_object_type *type);

GSO_END_DECLARATIONS

#endif
