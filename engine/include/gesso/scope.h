/* Scopes: free all the objects of a level or a menu in one call. */
#ifndef GESSO_SCOPE_H
#define GESSO_SCOPE_H

#include <gesso/base.h>

GSO_BEGIN_DECLARATIONS

typedef struct gso_scope {
    uint64_t id;
} gso_scope;

typedef struct gso_scope_desc {
    const char *label;
    uint64_t reserved[8];
} gso_scope_desc;

/* Like any object, a new scope belongs to the current one. That is how scopes nest. */
GSO_API gso_scope gso_scope_create(gso_context *ctx, const gso_scope_desc *desc);

/* Objects created from now on belong to `scope`; with the null handle, to the context alone. */
GSO_API gso_result gso_scope_use(gso_context *ctx, gso_scope scope);
GSO_API gso_scope gso_scope_current(const gso_context *ctx);

/* Destroys every object in the scope, newest first, nested scopes included. Storage that an object
 * elsewhere uses stays valid for it. If the scope was current, its parent becomes current. */
GSO_API gso_result gso_scope_destroy(gso_context *ctx, gso_scope scope);

GSO_END_DECLARATIONS

#endif
