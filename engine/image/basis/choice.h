/* Which format a device gets a Basis texture in. docs/textures.md has the table. */
#ifndef GESSO_IMAGE_BASIS_CHOICE_H
#define GESSO_IMAGE_BASIS_CHOICE_H

#include "image/basis/basis.h"

#include <gesso/capabilities.h>
#include <gesso/ktx2.h>

/* This folder is below the core, so it is handed gso_format_supports(). */
typedef struct gso_basis_device {
    const gso_context *ctx;
    bool (*supports)(const gso_context *ctx, gso_format format, unsigned features);
} gso_basis_device;

typedef struct gso_basis_use {
    gso_basis_target target;
    bool srgb;
    int first_level; /* the one that becomes the texture's level 0 */
} gso_basis_use;

/* The format to transcode to, and the texture's, which may be its sRGB twin. */
typedef struct gso_basis_formats {
    gso_format blocks;
    gso_format texture;
} gso_basis_formats;

gso_basis_formats gso_basis_choose(const gso_basis *basis, gso_basis_use use,
                                   const gso_basis_device *device);

#endif
