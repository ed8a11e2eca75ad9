/* The programs around those of meshes, and how a pass's colours wait between them. */
#ifndef GESSO_SCENE_RENDER_RASTER_UTILITIES_H
#define GESSO_SCENE_RENDER_RASTER_UTILITIES_H

#include "scene/render/renderer.h"

/* What a pass draws into. */
typedef struct gso_visibility_output {
    gso_format colors[2]; /* GSO_FORMAT_DEFAULT for none */
    int samples;
    bool has_sky;
} gso_visibility_output;

static inline int gso_visibility_color_count(const gso_visibility_output *output)
{
    return (output->colors[0] != GSO_FORMAT_DEFAULT) + (output->colors[1] != GSO_FORMAT_DEFAULT);
}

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
