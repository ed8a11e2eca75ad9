/* Asking the catalog of a file, a model or a node. */
#include "gltf/instance.h"

#include "gltf/document.h"
#include "gltf/model.h"

static const gso_metadata nothing = {
    .index = GSO_GLTF_NONE, .name = "", .mesh = GSO_GLTF_NONE, .parent = GSO_GLTF_NONE};

static gso_metadata look_up(const gso_catalog *catalog, gso_gltf_kind kind, int index)
{
    gso_metadata found = nothing;
    found.count = (unsigned)kind < GSO_GLTF_KIND_COUNT ? catalog->lists[kind].count : 0;
    if (index < 0 || index >= found.count) {
        return found;
    }
    const gso_catalog_entry *entry = &catalog->lists[kind].entries[index];
    const gso_catalog_entry *packets = catalog->lists[GSO_GLTF_XMP_PACKET].entries;
    found.index = index;
    found.name = entry->name ? entry->name : "";
    found.extras = kind == GSO_GLTF_XMP_PACKET ? NULL : entry->text;
    found.xmp = entry->packet == GSO_GLTF_NONE ? NULL : packets[entry->packet].text;
    found.mesh = entry->mesh;
    found.parent = entry->parent;
    return found;
}

gso_metadata gso_gltf_metadata(const gso_gltf *gltf, gso_gltf_kind kind, int index)
{
    return gltf ? look_up(&gltf->catalog, kind, index) : nothing;
}

gso_gltf_info gso_gltf_get_info(const gso_gltf *gltf)
{
    return gltf ? gltf->info : (gso_gltf_info){0};
}

gso_gltf_texture_info gso_gltf_get_texture_info(const gso_gltf *gltf, int index)
{
    const bool is_read = gso_gltf_metadata(gltf, GSO_GLTF_TEXTURE, index).index != GSO_GLTF_NONE &&
                         gltf->texture_infos[index].label;
    return is_read ? gltf->texture_infos[index] : (gso_gltf_texture_info){GSO_GLTF_NONE};
}

gso_metadata gso_model_metadata(gso_context *ctx, gso_model model, gso_gltf_kind kind, int index)
{
    gso_model_data *data = NULL;
    if (gso_model_resolve(ctx, model, &data) != GSO_OK) {
        return nothing;
    }
    const gso_shared_catalog *shared = gso_object_get(ctx, &gso_shared_catalog_type, data->catalog);
    return look_up(&shared->catalog, kind, index);
}

static int index_in_origin(const gso_node_origin *origin, gso_gltf_kind kind)
{
    static const gso_catalog_entry bare = {.mesh = GSO_GLTF_NONE,
                                           .camera = GSO_GLTF_NONE,
                                           .light = GSO_GLTF_NONE,
                                           .skin = GSO_GLTF_NONE};
    const gso_model_instance *instance = gso_instance_of(origin);
    const gso_catalog_list *lists = instance->catalog->lists;
    const gso_catalog_entry *node =
        origin->node == GSO_GLTF_NONE ? &bare : &lists[GSO_GLTF_NODE].entries[origin->node];
    switch (kind) {
    case GSO_GLTF_FILE:
    case GSO_GLTF_ASSET:
        return 0;
    case GSO_GLTF_SCENE:
        return instance->scene;
    case GSO_GLTF_NODE:
        return origin->node;
    case GSO_GLTF_MESH:
        return origin->primitive == GSO_GLTF_NONE
                   ? node->mesh
                   : lists[GSO_GLTF_PRIMITIVE].entries[origin->primitive].mesh;
    case GSO_GLTF_PRIMITIVE:
        return origin->primitive;
    case GSO_GLTF_MATERIAL:
        return origin->material;
    case GSO_GLTF_SKIN:
        return node->skin;
    case GSO_GLTF_CAMERA:
        return node->camera;
    case GSO_GLTF_LIGHT:
        return node->light;
    default:
        return GSO_GLTF_NONE;
    }
}

gso_metadata gso_node_metadata(gso_context *ctx, gso_node node, gso_gltf_kind kind)
{
    gso_node_place place;
    const gso_node_origin *origin = gso_node_resolve(ctx, node, &place) == GSO_OK
                                        ? gso_node_origin_at(place.graph, place.slot)
                                        : NULL;
    return origin ? look_up(gso_instance_of(origin)->catalog, kind, index_in_origin(origin, kind))
                  : nothing;
}
