/* Colour look-up tables, which grade a compositor's picture or a scene's render. */
#ifndef GESSO_LUT_H
#define GESSO_LUT_H

#include <gesso/base.h>

GSO_BEGIN_DECLARATIONS

/* A colour look-up table. It survives a context loss. */
typedef struct gso_lut {
    uint64_t id;
} gso_lut;

/* Give a .cube file (`path`, or `text` and `text_size`), or `entries`. */
typedef struct gso_lut_desc {
    const char *path; /* with `text`, only a name for messages */
    const char *text;
    size_t text_size;
    /* A 1D table has `size` entries, up to 65,536, and treats the channels apart. A 3D table has
     * `size` cubed, with `size` up to 256 and red changing fastest. Each has at least 2. */
    const gso_vec3 *entries;
    int size;
    bool is_3d;
    gso_vec3 domain_min; /* the inputs that the ends of `entries` stand for. Default: 0 and 1 */
    gso_vec3 domain_max;
    const char *label; /* Default: the path */
    bool internal;
    uint64_t reserved[8];
} gso_lut_desc;

GSO_API gso_lut gso_lut_create(gso_context *ctx, const gso_lut_desc *desc);
GSO_API gso_result gso_lut_destroy(gso_context *ctx, gso_lut lut);

GSO_END_DECLARATIONS

#endif
