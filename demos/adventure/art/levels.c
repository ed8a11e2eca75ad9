#include "art/levels.h"

#include <gesso/lod.h>

#define TOLERANCE_GROWTH 3.5f
#define ERROR_PIXELS 0.9f /* a level is used once its tolerance looks this small */

gso_mesh create_with_levels(builder *mesh, const recipe *model, float coarseness)
{
    mesh->tolerance = model->tolerance * coarseness;
    model->add(mesh, model->variant);
    const gso_mesh finest = builder_finish(mesh, model->label);
    gso_mesh_info info = {0};
    gso_mesh_get_info(mesh->ctx, finest, &info);
    const float diameter = gso_vec3_distance(info.bounds.min, info.bounds.max);

    gso_lod levels[3];
    for (int level = 0; level < GSO_COUNT(levels); level++) {
        mesh->tolerance *= TOLERANCE_GROWTH;
        model->add(mesh, model->variant);
        levels[level] = (gso_lod){builder_finish(mesh, model->label),
                                  .pixels = ERROR_PIXELS * diameter / mesh->tolerance};
    }
    gso_mesh_set_lods(mesh->ctx, finest, levels, GSO_COUNT(levels));
    return finest;
}
