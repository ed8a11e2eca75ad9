/* What the nodes of one instance share. It outlives the model, and goes with the last of them. */
#ifndef GESSO_GLTF_INSTANCE_H
#define GESSO_GLTF_INSTANCE_H

#include "gltf/instance_properties.h"
#include "scene/nodes/origins.h"

typedef struct gso_model_instance {
    gso_node_source source;
    uint64_t catalog_handle;
    const gso_catalog *catalog; /* its address tells which model the instance is of */
    int scene;
    gso_instance_properties properties;
} gso_model_instance;

/* An origin's numbers are indices in the catalog, or GSO_GLTF_NONE. */
static inline gso_model_instance *gso_instance_of(const gso_node_origin *origin)
{
    return (gso_model_instance *)origin->source;
}

#endif
