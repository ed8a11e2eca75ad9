#include "core/object.h"

#include "base/inlining.h"
#include "core/context.h"

#include <assert.h>
#include <string.h>

void gso_objects_init(gso_objects *objects, const gso_allocator *allocator)
{
    *objects = (gso_objects){.current_members = &objects->unscoped};
    gso_handle_pool_init(&objects->pool, allocator);
}

static gso_handle_entry *entry_of(const gso_objects *objects, uint64_t id)
{
    assert(gso_handle_slot(id) < objects->entry_capacity);
    return &objects->entries[gso_handle_slot(id)];
}

static gso_object *allocate_object(gso_context *ctx, const gso_object_type *type, const char *label)
{
    const size_t label_size = strlen(label) + 1;
    gso_object *object =
        gso_allocate_zeroed(&ctx->allocator, GSO_OBJECT_HEADER_SIZE + type->size + label_size, 1);
    if (!object) {
        return NULL;
    }
    gso_objects *objects = &ctx->objects;
    *object = (gso_object){
        .type = type,
        .label = memcpy((char *)gso_object_data(object) + type->size, label, label_size),
        .older = objects->newest,
        .serial = ++objects->last_serial,
    };
    *(objects->newest ? &objects->newest->newer : &objects->oldest) = object;
    objects->newest = object;
    return object;
}

static void free_object(gso_context *ctx, gso_object *object)
{
    gso_objects *objects = &ctx->objects;
    *(object->older ? &object->older->newer : &objects->oldest) = object->newer;
    *(object->newer ? &object->newer->older : &objects->newest) = object->older;
    assert(objects->gpu_bytes >= object->gpu_bytes);
    objects->gpu_bytes -= object->gpu_bytes;
    gso_deallocate(&ctx->allocator, object);
}

static void finalize(gso_context *ctx, gso_object *object)
{
    if (object->finalized) {
        return;
    }
    object->finalized = true;
    if (object->type->destroy) {
        object->type->destroy(ctx, gso_object_data(object));
    }
}

void *gso_object_retain(void *data)
{
    assert(gso_object_of(data)->references > 0);
    gso_object_of(data)->references++;
    return data;
}

void gso_object_drop_companion(gso_context *ctx, void *data)
{
    const uint64_t companion = gso_object_of(data)->companion;
    gso_object_of(data)->companion = 0;
    gso_handle_drop(ctx, companion);
}

void gso_object_release(gso_context *ctx, void *data)
{
    gso_object *object = data ? gso_object_of(data) : NULL;
    if (!object || object->finalized) {
        return;
    }
    assert(object->references > 0);
    if (--object->references > 0) {
        if (object->companion != 0 && object->references == object->companion_references) {
            gso_object_drop_companion(ctx, data);
        }
        return;
    }
    finalize(ctx, object);
    if (!ctx->objects.closing) {
        free_object(ctx, object);
    }
}

static uint64_t add_handle(gso_context *ctx, gso_object *object, gso_members *owner)
{
    gso_objects *objects = &ctx->objects;
    const bool has_room = GSO_RESERVE(&ctx->allocator, objects->entries, objects->entry_capacity,
                                      (size_t)objects->pool.slot_count + 1);
    const uint64_t id = has_room ? gso_handle_acquire(&objects->pool) : 0;
    if (id == 0) {
        gso_object_outcome(ctx, gso_object_data(object), GSO_ERROR_OUT_OF_MEMORY);
        return 0;
    }
    *entry_of(objects, id) =
        (gso_handle_entry){.object = object, .owner = owner, .older = owner ? owner->newest : 0};
    if (owner) {
        if (owner->newest != 0) {
            entry_of(objects, owner->newest)->newer = id;
        }
        owner->newest = id;
    }
    object->references++;
    return id;
}

uint64_t gso_object_new_handle(gso_context *ctx, const void *data)
{
    return add_handle(ctx, gso_object_of(data), NULL);
}

void gso_handle_drop(gso_context *ctx, uint64_t id)
{
    if (!gso_object_is_alive(ctx, id)) {
        return;
    }
    gso_objects *objects = &ctx->objects;
    const gso_handle_entry entry = *entry_of(objects, id);
    if (entry.owner) {
        *(entry.newer ? &entry_of(objects, entry.newer)->older : &entry.owner->newest) =
            entry.older;
        if (entry.older != 0) {
            entry_of(objects, entry.older)->newer = entry.newer;
        }
    }
    gso_handle_release(&objects->pool, id);
    objects->stale_count++;
    gso_object_release(ctx, gso_object_data(entry.object));
}

static bool check_type(gso_context *ctx, const gso_object_type *type)
{
    if (GSO_DESC_IS_VALID(type) && type->name && type->size <= PTRDIFF_MAX / 2) {
        return ctx != NULL;
    }
    gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                     "an object type needs a name, a size, and zero in its reserved space");
    return false;
}

void *gso_object_create(gso_context *ctx, const gso_object_type *type, const char *label,
                        bool internal, uint64_t *id)
{
    if (!gso_context_require(ctx, id, "the place for the id") || !check_type(ctx, type)) {
        return NULL;
    }
    *id = 0;
    gso_object *object = allocate_object(ctx, type, label ? label : "");
    if (!object) {
        gso_context_fail(ctx, GSO_ERROR_OUT_OF_MEMORY, "%s \"%s\": out of memory", type->name,
                         label ? label : "");
        return NULL;
    }
    object->internal = internal;
    *id = add_handle(ctx, object, internal ? NULL : ctx->objects.current_members);
    if (*id == 0) {
        free_object(ctx, object);
        return NULL;
    }
    return gso_object_data(object);
}

uint64_t gso_object_keep_if(gso_context *ctx, uint64_t id, gso_result result)
{
    if (result == GSO_OK) {
        return id;
    }
    gso_handle_drop(ctx, id);
    return 0;
}

static void report_bad_handle(gso_context *ctx, const char *kind, gso_result result)
{
    const char *problem = "null";
    if (result == GSO_ERROR_STALE_HANDLE) {
        problem = "stale: it was destroyed, by itself or with its scope";
    } else if (result == GSO_ERROR_FOREIGN_HANDLE) {
        problem = "from another context";
    }
    if (!ctx->objects.closing) {
        gso_context_fail(ctx, result, "the %s handle is %s", kind, problem);
    }
}

void *gso_object_get(gso_context *ctx, const gso_object_type *type, uint64_t id)
{
    if (!gso_context_require(ctx, type, "the object type")) {
        return NULL;
    }
    const gso_result result = gso_handle_check(&ctx->objects.pool, id);
    if (result != GSO_OK) {
        report_bad_handle(ctx, type->name, result);
        return NULL;
    }
    const gso_object *object = entry_of(&ctx->objects, id)->object;
    if (object->type != type) {
        gso_object_fail(ctx, gso_object_data(object), GSO_ERROR_INVALID_ARGUMENT,
                        "its handle was given where a %s is needed", type->name);
        return NULL;
    }
    return gso_object_data(object);
}

void *gso_object_use(gso_context *ctx, const gso_object_type *type, uint64_t id)
{
    return gso_context_check(ctx) == GSO_OK ? gso_object_get(ctx, type, id) : NULL;
}

bool gso_object_is_alive(const gso_context *ctx, uint64_t id)
{
    return ctx && gso_handle_check(&ctx->objects.pool, id) == GSO_OK;
}

const uint64_t *gso_object_stale_count(const gso_context *ctx)
{
    return ctx ? &ctx->objects.stale_count : NULL;
}

static gso_result destroy_handle(gso_context *ctx, uint64_t id)
{
    /* Asking EGL which context is current is a system call, and a spare handle needs no GL. */
    const gso_object *object = entry_of(&ctx->objects, id)->object;
    const bool is_spare = object->references > 1 + object->companion_references;
    if (!is_spare || gso_context_is_guest(ctx)) {
        GSO_TRY(gso_context_check_or_lost(ctx));
    }
    gso_handle_drop(ctx, id);
    return GSO_OK;
}

gso_result gso_object_destroy(gso_context *ctx, const gso_object_type *type, uint64_t id)
{
    if (ctx && id == 0) {
        return GSO_OK;
    }
    const void *data = gso_object_get(ctx, type, id);
    if (!data) {
        return gso_context_failure(ctx);
    }
    if (entry_of(&ctx->objects, id)->lent) {
        return gso_object_fail(ctx, data, GSO_ERROR_INVALID_ARGUMENT,
                               "this handle was lent by the object that owns it, and cannot be "
                               "destroyed");
    }
    return destroy_handle(ctx, id);
}

uint64_t gso_object_lend(gso_context *ctx, uint64_t id)
{
    if (gso_object_is_alive(ctx, id)) {
        entry_of(&ctx->objects, id)->lent = true;
    }
    return id;
}

gso_result gso_object_destroy_lent(gso_context *ctx, uint64_t id)
{
    if (!ctx || id == 0) {
        return ctx ? GSO_OK : GSO_ERROR_INVALID_ARGUMENT;
    }
    const gso_result result = gso_handle_check(&ctx->objects.pool, id);
    if (result != GSO_OK) {
        report_bad_handle(ctx, "lent", result);
        return result;
    }
    return destroy_handle(ctx, id);
}

uint64_t gso_object_share(gso_context *ctx, const gso_object_type *type, uint64_t id)
{
    const void *data = gso_object_get(ctx, type, id);
    return data ? gso_object_new_handle(ctx, data) : 0;
}

const char *gso_object_label(const void *data)
{
    return data ? gso_object_of(data)->label : "";
}

static GSO_OUT_OF_LINE void *create_singleton(gso_context *ctx, const gso_object_type *type)
{
    if (!check_type(ctx, type)) {
        return NULL;
    }
    gso_object *object = allocate_object(ctx, type, "");
    if (!object) {
        gso_context_fail(ctx, GSO_ERROR_OUT_OF_MEMORY, "%s: out of memory", type->name);
        return NULL;
    }
    object->internal = true;
    object->references = 1;
    object->next_singleton = ctx->objects.singletons;
    ctx->objects.singletons = object;
    return gso_object_data(object);
}

void *gso_object_singleton(gso_context *ctx, const gso_object_type *type)
{
    for (gso_object *object = ctx ? ctx->objects.singletons : NULL; object;
         object = object->next_singleton) {
        if (object->type == type) {
            return gso_object_data(object);
        }
    }
    return create_singleton(ctx, type);
}

gso_result gso_objects_visit(gso_context *ctx, gso_object_visitor visit, void *user)
{
    const uint64_t last_serial = ctx->objects.last_serial;
    gso_result result = GSO_OK;
    gso_object *object = ctx->objects.oldest;
    if (object) {
        object->references++;
    }
    while (object) {
        result = object->finalized ? GSO_OK : visit(ctx, object, user);
        gso_object *next = result == GSO_OK ? object->newer : NULL;
        next = next && next->serial <= last_serial ? next : NULL;
        if (next) {
            next->references++;
        }
        gso_object_release(ctx, gso_object_data(object));
        object = next;
    }
    return result;
}

void gso_objects_close(gso_context *ctx)
{
    gso_objects *objects = &ctx->objects;
    while (objects->unscoped.newest != 0) {
        gso_handle_drop(ctx, objects->unscoped.newest);
    }
    objects->closing = true;
    for (gso_object *object = objects->singletons; object; object = object->next_singleton) {
        finalize(ctx, object);
    }
    for (gso_object *object = objects->oldest; object; object = object->newer) {
        finalize(ctx, object);
    }
    while (objects->oldest) {
        free_object(ctx, objects->oldest);
    }
    assert(objects->gpu_bytes == 0);
    gso_deallocate(&ctx->allocator, objects->entries);
    gso_handle_pool_free(&objects->pool);
}
