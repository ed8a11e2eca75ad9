#ifndef GESSO_DEMOS_BASIS_TARGET_H
#define GESSO_DEMOS_BASIS_TARGET_H

#include <gesso/gesso.h>

/* A software renderer decodes a block each time it samples one, so it is given plain pixels. */
static inline gso_basis_target basis_target_for(const gso_context *ctx)
{
    return gso_context_capabilities(ctx)->software ? GSO_BASIS_RGBA8 : GSO_BASIS_DEFAULT;
}

#endif
