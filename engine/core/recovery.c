/* Bringing every object back in a new GL context. */
#include "core/buffer.h"
#include "core/context.h"
#include "core/program.h"
#include "core/readback.h"
#include "core/sampler.h"
#include "core/stream.h"

#include <gesso/recovery.h>

static const gso_core_type *core_type_of(const gso_object *object)
{
    static const gso_core_type *const types[] = {
        &gso_buffer_type,           &gso_texture_type,       &gso_sampler_type,
        &gso_default_samplers_type, &gso_program_type,       &gso_target_type,
        &gso_readback_type,         &gso_buffer_reader_type, &gso_stream_type,
    };
    for (int index = 0; index < GSO_COUNT(types); index++) {
        if (object->type == &types[index]->base) {
            return types[index];
        }
    }
    return NULL;
}

void gso_context_report_loss(gso_context *ctx)
{
    if (ctx) {
        gso_gl_mark_lost(ctx->gl);
    }
}

bool gso_context_is_lost(const gso_context *ctx)
{
    return ctx && gso_gl_is_lost(ctx->gl);
}

static gso_result release_object(gso_context *ctx, gso_object *object, void *user)
{
    (void)user;
    const gso_core_type *type = core_type_of(object);
    if (type) {
        type->release(ctx, gso_object_data(object));
    }
    return GSO_OK;
}

static void release_everything(gso_context *ctx)
{
    gso_pass_close(ctx);
    gso_groups_close(ctx, 0);
    gso_groups_forget_times(ctx);
    gso_objects_visit(ctx, release_object, NULL);
    ctx->hazards = (gso_hazards){0};
}

static gso_result rebuild_object(gso_context *ctx, gso_object *object, void *user)
{
    (void)user;
    const gso_core_type *type = core_type_of(object);
    return type && type->rebuild ? type->rebuild(ctx, gso_object_data(object)) : GSO_OK;
}

static gso_result restore_layer_object_early(gso_context *ctx, gso_object *object, void *user)
{
    (void)user;
    const gso_object_type *type = object->type;
    return type->restore_early ? type->restore_early(ctx, gso_object_data(object)) : GSO_OK;
}

static gso_result restore_layer_object(gso_context *ctx, gso_object *object, void *user)
{
    (void)user;
    return object->type->restore ? object->type->restore(ctx, gso_object_data(object)) : GSO_OK;
}

static gso_result count_object(gso_context *ctx, gso_object *object, void *user)
{
    const gso_contents *contents = gso_contents_of(object);
    const gso_target_data *target = gso_object_data(object);
    const bool is_lost_target =
        object->type == &gso_target_type.base && (target->owned_slots || target->needs_rewrap);
    gso_restore_report *report = user;
    if (object->internal || (!contents && !is_lost_target)) {
        return GSO_OK;
    }
    if (contents && !contents->lost) {
        report->restored++;
    } else {
        report->lost++;
        gso_context_log(ctx, GSO_LOG_WARNING, "%s \"%s\": its contents were lost with the context",
                        object->type->name, object->label);
    }
    return GSO_OK;
}

static gso_result load_new_context(gso_context *ctx)
{
    const gso_context_hooks *hooks = &ctx->hooks;
    if (!gso_context_is_guest(ctx)) {
        if (!hooks->recreate) {
            return gso_context_fail(ctx, GSO_ERROR_UNSUPPORTED,
                                    "this kind of context cannot be made again; destroy it");
        }
        if (!hooks->recreate(hooks->user) || !hooks->make_current(hooks->user)) {
            return gso_context_fail(ctx, GSO_ERROR_PLATFORM, "a new GL context could not be made");
        }
    }
    gso_error error;
    if (gso_gl_load(ctx->gl, &error) != GSO_OK) {
        return gso_context_fail(ctx, error.code, "%s", error.message);
    }
    return gso_gl_detect_loss(ctx->gl) ? gso_context_fail_lost(ctx) : GSO_OK;
}

static gso_result rebuild_everything(gso_context *ctx, gso_restore_report *report)
{
    GSO_TRY(load_new_context(ctx));
    gso_context_begin_visit(ctx, true);
    GSO_TRY(gso_objects_visit(ctx, rebuild_object, NULL));
    GSO_TRY(gso_objects_visit(ctx, restore_layer_object_early, NULL));
    GSO_TRY(gso_reload_all(ctx));
    GSO_TRY(gso_objects_visit(ctx, restore_layer_object, NULL));
    return gso_objects_visit(ctx, count_object, report);
}

gso_result gso_context_restore(gso_context *ctx, gso_restore_report *report)
{
    if (!ctx) {
        return GSO_ERROR_INVALID_ARGUMENT;
    }
    if (!gso_gl_is_lost(ctx->gl) || ctx->entered) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_STATE, "cannot restore the context: %s",
                                ctx->entered ? "leave it first" : "it is not lost");
    }
    release_everything(ctx);
    if (ctx->hooks.remember_current) {
        ctx->hooks.remember_current(ctx->hooks.user);
    }
    gso_restore_report counts = {0};
    const gso_result result = rebuild_everything(ctx, &counts);
    if (result != GSO_OK) {
        release_everything(ctx);
        gso_gl_unload(ctx->gl);
    }
    gso_context_end_visit(ctx);
    if (report) {
        *report = counts;
    }
    return result;
}
