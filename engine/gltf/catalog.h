/* The names, extras and XMP packets of the things in a file. */
#ifndef GESSO_GLTF_CATALOG_H
#define GESSO_GLTF_CATALOG_H

#include "gltf/blueprint.h"

#include <gesso/extension.h>

enum {
    GSO_GLTF_KIND_COUNT = GSO_GLTF_XMP_PACKET + 1
};

/* Each index may be GSO_GLTF_NONE. */
typedef struct gso_catalog_entry {
    const char *name;
    const char *text; /* its extras, or the whole of a packet */
    int packet;
    int mesh;            /* of a node or a primitive */
    int first_primitive; /* of a mesh */
    int camera;          /* these four of a node */
    int light;
    int skin;
    int parent;
} gso_catalog_entry;

typedef struct gso_catalog_list {
    gso_catalog_entry *entries;
    int count;
} gso_catalog_list;

typedef struct gso_catalog {
    gso_catalog_list lists[GSO_GLTF_KIND_COUNT];
} gso_catalog;

/* A model's copy, which its instances share and keep alive. */
typedef struct gso_shared_catalog {
    gso_catalog catalog; /* first, so that it has the object's address */
    gso_arena arena;
} gso_shared_catalog;

extern const gso_object_type gso_shared_catalog_type;

/* `*id` is to be destroyed even if this fails. */
gso_result gso_catalog_share(gso_context *ctx, const gso_catalog *source, uint64_t *id);

#endif
