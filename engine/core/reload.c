/* A reload function may draw from other contents that have one, and nothing says which beforehand.
 * So they run oldest first, and one that turns out to need a newer is run again after it. */
#include "core/reload.h"

#include "core/buffer.h"
#include "core/context.h"

static bool is_buffer(const gso_object *object)
{
    return object->type == &gso_buffer_type.base;
}

gso_contents *gso_contents_of(const gso_object *object)
{
    if (is_buffer(object)) {
        return &((gso_buffer_data *)gso_object_data(object))->contents;
    }
    if (object->type == &gso_texture_type.base) {
        return &((gso_texture_data *)gso_object_data(object))->contents;
    }
    return NULL;
}

static bool awaits_reload(const gso_object *object)
{
    const gso_contents *contents = gso_contents_of(object);
    return contents && contents->awaits_reload && contents->lost;
}

/* The function is lent a handle of its own, as the program's may be gone. */
static gso_result call_reload(gso_context *ctx, gso_object *object)
{
    gso_contents *contents = gso_contents_of(object);
    const gso_buffer_data *buffer = gso_object_data(object);
    const gso_texture_data *texture = gso_object_data(object);
    const uint64_t id = gso_object_lend(ctx, gso_object_new_handle(ctx, gso_object_data(object)));
    if (id == 0) {
        return gso_context_failure(ctx);
    }
    ctx->reload = (gso_running_reload){object->serial};
    const gso_result result = is_buffer(object)
                                  ? buffer->reload(ctx, (gso_buffer){id}, contents->reload_user)
                                  : texture->reload(ctx, (gso_texture){id}, contents->reload_user);
    gso_pass_close(ctx);
    contents->lost = result != GSO_OK;
    gso_handle_drop(ctx, id);
    return gso_gl_is_lost(ctx->gl) ? gso_context_fail_lost(ctx) : GSO_OK;
}

typedef struct input_search {
    uint64_t wanted_by;
    bool found;
} input_search;

static gso_result reload(gso_context *ctx, gso_object *object);

static gso_result reload_if_wanted(gso_context *ctx, gso_object *object, void *user)
{
    input_search *search = user;
    if (!awaits_reload(object) || gso_contents_of(object)->wanted_by != search->wanted_by) {
        return GSO_OK;
    }
    search->found = true;
    return reload(ctx, object);
}

/* Each object stops waiting before its function runs, so a cycle ends. */
static gso_result reload(gso_context *ctx, gso_object *object)
{
    gso_contents_of(object)->awaits_reload = false;
    for (;;) {
        GSO_TRY(call_reload(ctx, object));
        input_search inputs = {object->serial};
        if (ctx->reload.ran_early) {
            GSO_TRY(gso_objects_visit(ctx, reload_if_wanted, &inputs));
        }
        if (!inputs.found) {
            return GSO_OK;
        }
        void *data = gso_object_data(object);
        GSO_TRY(is_buffer(object) ? gso_buffer_reset(ctx, data) : gso_texture_reset(ctx, data));
    }
}

static gso_result mark_waiting(gso_context *ctx, gso_object *object, void *user)
{
    (void)ctx;
    const bool *waits = user;
    gso_contents *contents = gso_contents_of(object);
    const gso_buffer_data *buffer = gso_object_data(object);
    const gso_texture_data *texture = gso_object_data(object);
    if (contents) {
        const bool can_reload = is_buffer(object) ? !!buffer->reload : !!texture->reload;
        contents->awaits_reload = *waits && can_reload;
        contents->wanted_by = 0;
    }
    return GSO_OK;
}

static gso_result reload_if_waiting(gso_context *ctx, gso_object *object, void *user)
{
    const bool *only_internal = user;
    const bool is_due = awaits_reload(object) && (object->internal || !*only_internal);
    return is_due ? reload(ctx, object) : GSO_OK;
}

/* The layers' own contents, such as glyphs, go first: the program's functions draw with them. */
gso_result gso_reload_all(gso_context *ctx)
{
    gso_objects_visit(ctx, mark_waiting, &(bool){true});
    gso_result result = gso_objects_visit(ctx, reload_if_waiting, &(bool){true});
    if (result == GSO_OK) {
        result = gso_objects_visit(ctx, reload_if_waiting, &(bool){false});
    }
    gso_objects_visit(ctx, mark_waiting, &(bool){false});
    return result;
}
