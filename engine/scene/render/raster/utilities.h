/* The programs around those of meshes, and how a pass's colours wait between them. */
#ifndef GESSO_SCENE_RENDER_RASTER_UTILITIES_H
#define GESSO_SCENE_RENDER_RASTER_UTILITIES_H

#include "scene/render/renderer.h"

/* What a pass draws into. */
typedef struct gso_visibility_output {
    gso_format colors[2]; /* GSO_FORMAT_DEFAULT for none */
    int samples;
    bool has_sky;
    bool replaces; /* all that the target holds, in place of clearing it */
    bool stores; /* its colour straight into the target's texture, so that only depth is merged, */
    bool whole;  /* or nothing is */
} gso_visibility_output;

static inline int gso_visibility_color_count(const gso_visibility_output *output)
{
    return (output->colors[0] != GSO_FORMAT_DEFAULT) + (output->colors[1] != GSO_FORMAT_DEFAULT);
}

/* Whether compute can write a target's first colour. */
bool gso_visibility_can_store(gso_context *ctx, const gso_target_info *target);
bool gso_visibility_can_store_format(gso_format format);

/* That of a plan's opaque pass. */
gso_visibility_output gso_visibility_output_of(const gso_render_job *job,
                                               const gso_render_plan *plan);

/* That of the job's data outputs. */
gso_visibility_output gso_visibility_data_output(const gso_render_job *job);

/* How many words a colour takes without losing what its target would keep: 1, 2 or 4. */
int gso_visibility_color_words(const gso_visibility_output *output);

gso_utility_variant gso_visibility_start_utility(void);
gso_utility_variant gso_visibility_sky_utility(const gso_render_job *job,
                                               const gso_visibility_output *output);
gso_utility_variant gso_visibility_merge_utility(const gso_visibility_output *output);
gso_utility_variant gso_visibility_resolve_utility(const gso_visibility_output *output);

#endif
