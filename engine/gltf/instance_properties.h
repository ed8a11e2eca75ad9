/* One instance's own values of the properties that its model's animations change. Its rig mixes
 * them, and they are written from here to its nodes, lights and copies of materials. */
#ifndef GESSO_GLTF_INSTANCE_PROPERTIES_H
#define GESSO_GLTF_INSTANCE_PROPERTIES_H

#include "gltf/model.h"

typedef struct gso_live_property gso_live_property;

/* Starts zeroed, and stays so for a model that has no such properties. */
typedef struct gso_instance_properties {
    struct gso_scene_graph *graph;
    gso_live_property *items;
    int count;
    uint64_t *node_ids;      /* that the items point into */
    gso_material *materials; /* for each of the model's: its copy, or null if it is shared */
    int material_count;
} gso_instance_properties;

/* The steps of making them. The second takes the instance's node for each of the file's, or null
 * for those that are not in its scene, and the third gives the root its rig. */
gso_result gso_properties_copy_materials(gso_context *ctx, gso_instance_properties *properties,
                                         const gso_model_data *model);
gso_result gso_properties_bind(gso_context *ctx, gso_instance_properties *properties,
                               const gso_blueprint *blueprint, gso_node root,
                               const gso_node *nodes);
gso_result gso_properties_rig(gso_context *ctx, gso_instance_properties *properties,
                              const gso_blueprint *blueprint, gso_node root, const gso_node *nodes);

void gso_properties_free(gso_context *ctx, gso_instance_properties *properties);

static inline gso_material gso_properties_material(const gso_instance_properties *properties,
                                                   const gso_model_data *model, int index)
{
    const bool is_copied = properties->materials && properties->materials[index].id;
    return (is_copied ? properties->materials : model->materials)[index];
}

/* Gives a camera what has been animated of the file's camera at `index`. */
void gso_properties_adjust_lens(const gso_instance_properties *properties, int index,
                                gso_camera *lens);

#endif
