/* A model's nodes in a scene. */
#include "gltf/instance.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "gltf/model.h"
#include "scene/animation/rig.h"

typedef struct instance_builder {
    gso_context *ctx;
    const gso_model_data *model;
    const gso_instance_desc *desc;
    gso_node root;
    gso_model_instance *instance;
    gso_node *nodes;      /* for each node of the file; null for those of other scenes */
    gso_node *skin_users; /* for each skin, the first node that was given it */
    gso_node *joints;     /* room for any skin's */
} instance_builder;

static gso_node_origin origin_of(const instance_builder *builder, int node, int part)
{
    gso_node_origin origin = {&builder->instance->source, node, GSO_GLTF_NONE, GSO_GLTF_NONE};
    if (part != GSO_GLTF_NONE) {
        const gso_gltf_part *source = &builder->model->blueprint.parts[part];
        const gso_catalog_list *lists = builder->instance->catalog->lists;
        const int mesh = lists[GSO_GLTF_NODE].entries[node].mesh;
        origin.primitive = lists[GSO_GLTF_MESH].entries[mesh].first_primitive + source->primitive;
        origin.material = source->material;
    }
    return origin;
}

static gso_result add_node(const instance_builder *builder, gso_node_desc *desc, int part,
                           gso_node_origin origin, const gso_transform *transform, gso_node *node)
{
    const gso_model_data *model = builder->model;
    if (part != GSO_GLTF_NONE) {
        desc->mesh = model->meshes[part];
        desc->material = gso_properties_material(&builder->instance->properties, model,
                                                 model->blueprint.parts[part].material);
        desc->tint = builder->desc->root.tint;
        desc->data = builder->desc->root.data;
    }
    desc->layers = builder->desc->root.layers;
    desc->casts_no_shadow = builder->desc->root.casts_no_shadow;
    desc->draw_order = builder->desc->root.draw_order;
    desc->shadow_only = builder->desc->root.shadow_only;
    *node = gso_node_create(builder->ctx, builder->root.scene, desc);
    GSO_TRY(gso_scene_created(builder->ctx, node->id));
    GSO_TRY(gso_node_set_origin(builder->ctx, *node, origin));
    return transform ? gso_node_set_transform(builder->ctx, *node, *transform) : GSO_OK;
}

static gso_result add_file_node(const instance_builder *builder, int index, gso_node parent,
                                bool hidden)
{
    const gso_blueprint *blueprint = &builder->model->blueprint;
    const gso_gltf_node *source = &blueprint->nodes[index];
    gso_node_desc desc = {
        .parent = parent,
        .name = source->name,
        .hidden = hidden || source->hidden,
    };
    if (source->light != GSO_GLTF_NONE && !builder->desc->no_lights) {
        desc.light = blueprint->lights[source->light];
        desc.light.shadows = desc.light.type == GSO_LIGHT_POINT ? builder->desc->point_shadows
                                                                : builder->desc->light_shadows;
    }
    const int part = gso_gltf_node_holds_mesh(source) ? source->first_part : GSO_GLTF_NONE;
    GSO_TRY(add_node(builder, &desc, part, origin_of(builder, index, part), &source->transform,
                     &builder->nodes[index]));
    return source->weight_count == 0
               ? GSO_OK
               : gso_node_set_morph_weights(builder->ctx, builder->nodes[index], source->weights,
                                            source->weight_count);
}

/* A scene may have listed a part of the tree, which is then there already. */
static gso_result add_tree(const instance_builder *builder, int root, bool hidden)
{
    const gso_blueprint *blueprint = &builder->model->blueprint;
    GSO_TRY(add_file_node(builder, root, builder->root, hidden));
    for (int node = gso_blueprint_next(blueprint, root, root); node != GSO_GLTF_NONE;) {
        if (builder->nodes[node].id) {
            node = gso_blueprint_skip(blueprint, root, node);
            continue;
        }
        GSO_TRY(add_file_node(builder, node, builder->nodes[blueprint->nodes[node].parent], false));
        node = gso_blueprint_next(blueprint, root, node);
    }
    return GSO_OK;
}

/* glTF wants joints in the scene of their mesh. One that is not comes along with its tree, hidden.
 */
static gso_result find_joint(const instance_builder *builder, int index, gso_node *joint)
{
    const gso_gltf_node *nodes = builder->model->blueprint.nodes;
    if (!builder->nodes[index].id) {
        int root = index;
        while (nodes[root].parent != GSO_GLTF_NONE) {
            root = nodes[root].parent;
        }
        GSO_TRY(add_tree(builder, root, true));
    }
    *joint = builder->nodes[index];
    return GSO_OK;
}

static gso_result attach_skin(const instance_builder *builder, gso_node node, int part, int index)
{
    const gso_blueprint *blueprint = &builder->model->blueprint;
    if (index == GSO_GLTF_NONE || blueprint->parts[part].joint_count == 0) {
        return GSO_OK;
    }
    gso_skin_desc desc = {.same_as = builder->skin_users[index]};
    if (!desc.same_as.id) {
        const gso_gltf_skin *skin = &blueprint->skins[index];
        for (int i = 0; i < skin->joints.count; i++) {
            GSO_TRY(find_joint(builder, skin->joints.nodes[i], &builder->joints[i]));
        }
        desc = (gso_skin_desc){builder->joints, skin->inverse_bind_matrices, skin->joints.count};
        builder->skin_users[index] = node;
    }
    return gso_node_set_skin(builder->ctx, node, &desc);
}

static gso_result add_parts(const instance_builder *builder, int index)
{
    const gso_gltf_node *source = &builder->model->blueprint.nodes[index];
    if (gso_gltf_node_holds_mesh(source)) {
        return attach_skin(builder, builder->nodes[index], source->first_part, source->skin);
    }
    for (int part = source->first_part; part < source->first_part + source->part_count; part++) {
        gso_node_origin origin = origin_of(builder, index, part);
        origin.node = GSO_GLTF_NONE;
        for (int copy = 0; copy == 0 || copy < source->copy_count; copy++) {
            gso_node_desc desc = {.parent = builder->nodes[index]};
            gso_node child;
            GSO_TRY(add_node(builder, &desc, part, origin,
                             source->copies ? &source->copies[copy] : NULL, &child));
            GSO_TRY(attach_skin(builder, child, part, source->skin));
        }
    }
    return GSO_OK;
}

static gso_result build_instance(const instance_builder *builder, const gso_gltf_node_list *roots)
{
    const gso_blueprint *blueprint = &builder->model->blueprint;
    gso_instance_properties *properties = &builder->instance->properties;
    GSO_TRY(gso_properties_copy_materials(builder->ctx, properties, builder->model));
    for (int i = 0; i < roots->count; i++) {
        GSO_TRY(add_tree(builder, roots->nodes[i], false));
    }
    /* The joints that come later from other scenes stay hidden, whatever is animated. */
    GSO_TRY(
        gso_properties_bind(builder->ctx, properties, blueprint, builder->root, builder->nodes));
    for (int node = 0; node < blueprint->node_count; node++) {
        if (builder->nodes[node].id) {
            GSO_TRY(add_parts(builder, node));
        }
    }
    const bool needs_rig = builder->model->animation_count > 0 || blueprint->camera_count > 0 ||
                           blueprint->skin_count > 0 || builder->desc->rigged;
    return needs_rig ? gso_properties_rig(builder->ctx, properties, blueprint, builder->root,
                                          builder->nodes)
                     : GSO_OK;
}

static void destroy_instance(gso_context *ctx, gso_attachment_base *attachment)
{
    gso_model_instance *instance = (gso_model_instance *)attachment;
    gso_object_destroy(ctx, &gso_shared_catalog_type, instance->catalog_handle);
    gso_properties_free(ctx, &instance->properties);
    gso_scene_free(ctx, instance);
}

/* Leaves it to the root to keep alive. */
static gso_result start_instance(instance_builder *builder, int scene_index)
{
    gso_context *ctx = builder->ctx;
    gso_model_instance *instance = gso_allocate(gso_context_allocator(ctx), 1, sizeof *instance);
    if (!instance) {
        return gso_scene_out_of_memory(ctx);
    }
    const uint64_t catalog = builder->model->catalog;
    *instance = (gso_model_instance){
        .source = {{destroy_instance}, .user_count = 1},
        .catalog = gso_object_get(ctx, &gso_shared_catalog_type, catalog),
        .catalog_handle = gso_object_share(ctx, &gso_shared_catalog_type, catalog),
        .scene = scene_index,
    };
    builder->instance = instance;
    const gso_result result =
        instance->catalog_handle
            ? gso_node_set_origin(ctx, builder->root,
                                  origin_of(builder, GSO_GLTF_NONE, GSO_GLTF_NONE))
            : gso_scene_last_result(ctx);
    gso_node_source_release(ctx, &instance->source);
    return result;
}

static gso_result fill_root(instance_builder *builder, int scene_index)
{
    GSO_TRY(start_instance(builder, scene_index));
    const gso_blueprint *blueprint = &builder->model->blueprint;
    int most_joints = 0;
    for (int i = 0; i < blueprint->skin_count; i++) {
        most_joints = gso_max_int(most_joints, blueprint->skins[i].joints.count);
    }
    const size_t count =
        (size_t)blueprint->node_count + (size_t)blueprint->skin_count + (size_t)most_joints;
    builder->nodes =
        gso_allocate_zeroed(gso_context_allocator(builder->ctx), count, sizeof(gso_node));
    if (!builder->nodes) {
        return gso_scene_out_of_memory(builder->ctx);
    }
    builder->skin_users = builder->nodes + blueprint->node_count;
    builder->joints = builder->skin_users + blueprint->skin_count;
    const gso_result result = build_instance(builder, &blueprint->scenes[scene_index]);
    gso_scene_free(builder->ctx, builder->nodes);
    return result;
}

gso_node gso_model_instantiate(gso_context *ctx, gso_model model, gso_scene scene,
                               const gso_instance_desc *desc)
{
    desc = GSO_DESC_OR_DEFAULTS(desc, gso_instance_desc);
    if (!GSO_FLAGGED_DESC_IS_VALID(desc)) {
        GSO_BAD_ARGUMENT(ctx, desc);
        return (gso_node){0};
    }
    gso_model_data *data = NULL;
    if (gso_model_resolve_complete(ctx, model, &data) != GSO_OK) {
        return (gso_node){0};
    }
    const int scene_index = desc->choose_scene ? desc->scene_index : data->blueprint.default_scene;
    if (gso_model_check_index(ctx, data, "scene", scene_index, data->blueprint.scene_count) !=
        GSO_OK) {
        return (gso_node){0};
    }
    gso_node_desc root = desc->root;
    root.data = root.mesh.id ? root.data : (gso_vec4){0};
    instance_builder builder = {ctx, data, desc, gso_node_create(ctx, scene, &root)};
    if (!builder.root.id || fill_root(&builder, scene_index) != GSO_OK) {
        gso_node_destroy(ctx, builder.root);
        return (gso_node){0};
    }
    return builder.root;
}

/* NULL unless the node is of an instance of this model. */
static gso_node_origin *origin_in_model(gso_context *ctx, const gso_model_data *model,
                                        const gso_scene_graph *graph, uint32_t slot)
{
    gso_node_origin *origin = gso_node_origin_at(graph, slot);
    const void *catalog = gso_object_get(ctx, &gso_shared_catalog_type, model->catalog);
    return origin && gso_instance_of(origin)->catalog == catalog ? origin : NULL;
}

gso_result gso_model_get_camera(gso_context *ctx, gso_model model, gso_node root, int index,
                                gso_camera *camera)
{
    gso_model_data *data = NULL;
    GSO_TRY(gso_model_resolve(ctx, model, &data));
    if (!camera) {
        return GSO_BAD_ARGUMENT(ctx, camera);
    }
    GSO_TRY(gso_model_check_index(ctx, data, "camera", index, data->blueprint.camera_count));
    gso_camera found = data->blueprint.cameras[index].lens;
    GSO_TRY(gso_rig_get_node(ctx, root, (size_t)data->blueprint.cameras[index].node, &found.node));
    if (!found.node.id) {
        return gso_object_fail(ctx, data, GSO_ERROR_INVALID_ARGUMENT,
                               "camera %d is not in the scene that was instantiated", index);
    }
    gso_node_place place;
    GSO_TRY(gso_node_resolve(ctx, root, &place));
    const gso_node_origin *origin = origin_in_model(ctx, data, place.graph, place.slot);
    if (origin) {
        gso_properties_adjust_lens(&gso_instance_of(origin)->properties,
                                   data->blueprint.cameras[index].source, &found);
    }
    *camera = found;
    return GSO_OK;
}

/* The part of this model that a mesh was made from, or NULL. */
static const gso_gltf_part *part_of(gso_context *ctx, const gso_model_data *model,
                                    const gso_mesh_data *mesh)
{
    const bool ours = mesh->source < (size_t)model->mesh_count &&
                      gso_object_get(ctx, &gso_mesh_type, model->meshes[mesh->source].id) == mesh;
    return ours ? &model->blueprint.parts[mesh->source] : NULL;
}

static int material_in_variant(const gso_gltf_part *part, int variant)
{
    for (int i = 0; i < part->mapping_count; i++) {
        if (part->mappings[i].variant == variant) {
            return part->mappings[i].material;
        }
    }
    return part->material;
}

/* A program may have put the model's mesh on a node that is of no instance, or of another model. */
static gso_result give_material(gso_context *ctx, const gso_model_data *model,
                                const gso_scene_graph *graph, uint32_t slot, int index)
{
    gso_node_origin *origin = origin_in_model(ctx, model, graph, slot);
    const gso_material material =
        origin ? gso_properties_material(&gso_instance_of(origin)->properties, model, index)
               : model->materials[index];
    GSO_TRY(gso_node_set_material(ctx, gso_scene_graph_node(graph, slot), material));
    if (origin) {
        origin->material = index;
    }
    return GSO_OK;
}

gso_result gso_model_set_variant(gso_context *ctx, gso_model model, gso_node root, const char *name)
{
    gso_model_data *data = NULL;
    gso_node_place place;
    GSO_TRY(gso_model_resolve_complete(ctx, model, &data));
    GSO_TRY(gso_node_resolve(ctx, root, &place));
    int variant = GSO_GLTF_NONE;
    for (int i = data->blueprint.variant_count - 1; name && i >= 0; i--) {
        variant = strcmp(data->blueprint.variant_names[i], name) == 0 ? i : variant;
    }
    if (name && variant == GSO_GLTF_NONE) {
        return gso_model_refuse_name(ctx, data, GSO_GLTF_VARIANT, name);
    }
    for (uint32_t slot = place.slot; slot != GSO_NO_NODE;
         slot = gso_scene_graph_next(place.graph, place.slot, slot)) {
        const gso_node_batch *batch = place.graph->nodes[slot].batch;
        const gso_gltf_part *part = batch ? part_of(ctx, data, batch->key.mesh) : NULL;
        if (part && part->mapping_count > 0) {
            GSO_TRY(
                give_material(ctx, data, place.graph, slot, material_in_variant(part, variant)));
        }
    }
    return GSO_OK;
}
