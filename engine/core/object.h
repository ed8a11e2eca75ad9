/* Every resource is a counted object behind one pool of handles. extension.h is the public half. */
#ifndef GESSO_CORE_OBJECT_H
#define GESSO_CORE_OBJECT_H

#include "base/handle_pool.h"

#include <gesso/extension.h>

/* One allocation holds this header, the type's data and the label. */
typedef struct gso_object {
    const gso_object_type *type;
    const char *label;
    struct gso_object *older;
    struct gso_object *newer;
    struct gso_object *next_singleton;
    uint64_t serial;
    uint64_t gpu_bytes;
    uint32_t references;
    /* A handle to an object that uses this one and exists for it. It is dropped when only its
     * `companion_references` are left. */
    uint64_t companion;
    uint32_t companion_references;
    bool internal;
    bool finalized; /* its type's destroy function has been called */
} gso_object;

/* Keeps the data as aligned as the allocation. */
#define GSO_OBJECT_HEADER_SIZE ((sizeof(gso_object) + 31) / 32 * 32)

/* The handles that a scope, or the context itself, owns. */
typedef struct gso_members {
    uint64_t newest;
} gso_members;

typedef struct gso_handle_entry {
    gso_object *object;
    gso_members *owner; /* NULL for an internal handle */
    uint64_t older;     /* neighbours among the owner's members */
    uint64_t newer;
    bool lent; /* so only its owner can destroy it */
} gso_handle_entry;

typedef struct gso_objects {
    gso_handle_pool pool;
    gso_handle_entry *entries; /* by slot */
    size_t entry_capacity;
    gso_object *oldest;
    gso_object *newest;
    gso_object *singletons;
    gso_members unscoped;
    gso_members *current_members;
    uint64_t current_scope;
    uint64_t last_serial;
    uint64_t stale_count;
    uint64_t gpu_bytes;
    bool closing; /* objects are going in no particular order, so their memory is kept */
} gso_objects;

static inline void *gso_object_data(const gso_object *object)
{
    return (char *)object + GSO_OBJECT_HEADER_SIZE;
}

static inline gso_object *gso_object_of(const void *data)
{
    return (gso_object *)((const char *)data - GSO_OBJECT_HEADER_SIZE);
}

void gso_objects_init(gso_objects *objects, const gso_allocator *allocator);

/* Destroys the program's objects, newest first, then the singletons, then whatever is left. */
void gso_objects_close(gso_context *ctx);

/* A reference without a handle. Releasing ignores NULL. */
void *gso_object_retain(void *data);
void gso_object_release(gso_context *ctx, void *data);

void gso_object_drop_companion(gso_context *ctx, void *data);

/* An internal handle to an object, or 0 with the error set. */
uint64_t gso_object_new_handle(gso_context *ctx, const void *data);

/* Checks the context and the desc, then creates the object. */
#define GSO_OBJECT_FROM_DESC(ctx, type, desc, is_internal, id)                                     \
    (GSO_CHECK_CALL(ctx, desc, (type)->name) == GSO_OK                                             \
         ? gso_object_create(ctx, type, (desc)->label, is_internal, id)                            \
         : NULL)

/* Ends a creation: returns `id` if it succeeded, or else destroys the object and returns 0. */
uint64_t gso_object_keep_if(gso_context *ctx, uint64_t id, gso_result result);

/* Destroys a handle of any type, if it is still alive. */
void gso_handle_drop(gso_context *ctx, uint64_t id);

/* gso_context_check(), then gso_object_get(). */
void *gso_object_use(gso_context *ctx, const gso_object_type *type, uint64_t id);

/* Counts the object's GPU memory, or refuses it if that would pass the budget. */
gso_result gso_object_charge(gso_context *ctx, void *data, uint64_t gpu_bytes);

/* Passes on the result of a backend call or an allocation, with a message if it is a failure. */
gso_result gso_object_outcome(gso_context *ctx, const void *data, gso_result result);

/* Calls `visit` for the objects that exist now, oldest first, until it fails. It may create and
 * destroy objects. */
typedef gso_result (*gso_object_visitor)(gso_context *ctx, gso_object *object, void *user);
gso_result gso_objects_visit(gso_context *ctx, gso_object_visitor visit, void *user);

/* Logs what the program has not destroyed. */
void gso_objects_report_alive(gso_context *ctx);

/* A type of the core's own, whose GL objects are remade after a context loss. */
typedef struct gso_core_type {
    gso_object_type base;
    void (*release)(gso_context *ctx, void *data);       /* deletes or forgets its GL objects */
    gso_result (*rebuild)(gso_context *ctx, void *data); /* optional */
} gso_core_type;

#endif
