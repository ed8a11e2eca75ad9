/* Samplers: how a shader filters and wraps a texture. */
#ifndef GESSO_SAMPLER_H
#define GESSO_SAMPLER_H

#include <gesso/base.h>

GSO_BEGIN_DECLARATIONS

/* Where a sampler is expected, the null handle clamps to the edge and filters as well as the
 * texture allows: trilinear, or nearest for formats that cannot be filtered. */
typedef struct gso_sampler {
    uint64_t id;
} gso_sampler;

typedef enum gso_filter {
    GSO_FILTER_LINEAR = 0,
    GSO_FILTER_NEAREST = 1
} gso_filter;

typedef enum gso_wrap {
    GSO_WRAP_CLAMP = 0,
    GSO_WRAP_REPEAT = 1,
    GSO_WRAP_MIRROR = 2
} gso_wrap;

typedef enum gso_comparison {
    GSO_COMPARE_OFF = 0,
    GSO_COMPARE_NEVER = 1,
    GSO_COMPARE_LESS = 2,
    GSO_COMPARE_EQUAL = 3,
    GSO_COMPARE_LESS_EQUAL = 4,
    GSO_COMPARE_GREATER = 5,
    GSO_COMPARE_NOT_EQUAL = 6,
    GSO_COMPARE_GREATER_EQUAL = 7,
    GSO_COMPARE_ALWAYS = 8
} gso_comparison;

typedef struct gso_sampler_desc {
    gso_filter min_filter;
    gso_filter mag_filter;
    gso_filter mipmap_filter;
    bool no_mipmaps; /* samples level 0 only */
    gso_wrap wrap_u;
    gso_wrap wrap_v;
    gso_wrap wrap_w;
    int max_anisotropy;     /* an upper bound, lowered to the device's. Default: 1 */
    gso_comparison compare; /* for shadow samplers */
    const char *label;
    bool internal;
    uint64_t reserved[8];
} gso_sampler_desc;

GSO_API gso_sampler gso_sampler_create(gso_context *ctx, const gso_sampler_desc *desc);
GSO_API gso_result gso_sampler_destroy(gso_context *ctx, gso_sampler sampler);

/* A second, internal handle to the same sampler, for an object that must keep it alive. */
GSO_API gso_sampler gso_sampler_share(gso_context *ctx, gso_sampler sampler);

GSO_END_DECLARATIONS

#endif
