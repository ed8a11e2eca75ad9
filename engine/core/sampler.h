#ifndef GESSO_CORE_SAMPLER_H
#define GESSO_CORE_SAMPLER_H

#include "core/texture.h"

extern const gso_core_type gso_sampler_type;

/* The samplers that the null handle stands for. */
extern const gso_core_type gso_default_samplers_type;

/* The GL sampler through which a shader reads `texture`, once it is known that the two suit each
 * other. `compares` says that the shader declares a shadow sampler. */
gso_result gso_sampler_resolve(gso_context *ctx, gso_sampler sampler,
                               const gso_texture_data *texture, bool compares, uint32_t *name);

/* The same checks, for a sampler that does not compare. Gives its description. */
gso_result gso_sampler_describe(gso_context *ctx, gso_sampler sampler,
                                const gso_texture_data *texture, const gso_sampler_desc **desc);

#endif
