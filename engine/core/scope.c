#include "core/context.h"

#include <gesso/scope.h>

enum {
    MAX_SCOPE_DEPTH = 256
};

typedef struct scope_data {
    gso_members members;
    gso_members *parent_members;
    gso_scope parent;
    int depth;
} scope_data;

static void destroy_scope(gso_context *ctx, void *data)
{
    scope_data *scope = data;
    while (scope->members.newest != 0) {
        gso_handle_drop(ctx, scope->members.newest);
    }
    if (ctx->objects.current_members == &scope->members) {
        ctx->objects.current_members = scope->parent_members;
        ctx->objects.current_scope = scope->parent.id;
    }
}

static const gso_object_type scope_type = {"scope", sizeof(scope_data), destroy_scope};

static gso_result set_up(gso_context *ctx, scope_data *scope)
{
    scope->parent = gso_scope_current(ctx);
    scope->parent_members = ctx->objects.current_members;
    const scope_data *parent =
        scope->parent.id ? gso_object_get(ctx, &scope_type, scope->parent.id) : NULL;
    scope->depth = parent ? parent->depth + 1 : 1;
    if (scope->depth > MAX_SCOPE_DEPTH) {
        return gso_object_fail(ctx, scope, GSO_ERROR_LIMIT, "scopes nest at most %d deep",
                               MAX_SCOPE_DEPTH);
    }
    return GSO_OK;
}

gso_scope gso_scope_create(gso_context *ctx, const gso_scope_desc *desc)
{
    desc = GSO_DESC_OR_DEFAULTS(desc, gso_scope_desc);
    uint64_t id = 0;
    scope_data *scope = GSO_OBJECT_FROM_DESC(ctx, &scope_type, desc, false, &id);
    return (gso_scope){scope ? gso_object_keep_if(ctx, id, set_up(ctx, scope)) : 0};
}

gso_result gso_scope_use(gso_context *ctx, gso_scope scope)
{
    scope_data *data = scope.id ? gso_object_get(ctx, &scope_type, scope.id) : NULL;
    if (!ctx || (scope.id && !data)) {
        return gso_context_failure(ctx);
    }
    ctx->objects.current_scope = scope.id;
    ctx->objects.current_members = data ? &data->members : &ctx->objects.unscoped;
    return GSO_OK;
}

gso_scope gso_scope_current(const gso_context *ctx)
{
    return (gso_scope){ctx ? ctx->objects.current_scope : 0};
}

gso_result gso_scope_destroy(gso_context *ctx, gso_scope scope)
{
    return gso_object_destroy(ctx, &scope_type, scope.id);
}
