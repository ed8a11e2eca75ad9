#include "scene/particles/companion.h"

#include "base/error.h"

/* How far the anchor may be from its box, in sizes of the box. */
#define ANCHOR_SLACK 16.0f

void *gso_companion_at(const gso_node_place *place, gso_effect_destroy_fn kind)
{
    const gso_node_extras *extras = place->graph->nodes[place->slot].extras;
    return extras && extras->driver && extras->driver->base.destroy == kind ? extras->driver : NULL;
}

void *gso_companion_find(gso_context *ctx, gso_node node, gso_effect_destroy_fn kind,
                         const char *name)
{
    gso_node_place place;
    if (gso_node_resolve(ctx, node, &place) != GSO_OK) {
        return NULL;
    }
    void *effect = gso_companion_at(&place, kind);
    if (!effect) {
        gso_object_fail(ctx, place.graph, GSO_ERROR_INVALID_ARGUMENT, "the node has no %s", name);
    }
    return effect;
}

gso_result gso_companion_remove(gso_context *ctx, const gso_node_place *place,
                                gso_effect_destroy_fn kind)
{
    return gso_companion_at(place, kind) ? gso_node_set_driver(ctx, place->graph, place->slot, NULL)
                                         : GSO_OK;
}

gso_result gso_companion_attach(gso_context *ctx, const gso_node_place *place,
                                gso_companion *companion, gso_result result)
{
    gso_node_driver *driver = &companion->driver;
    result = result ? result : gso_node_set_driver(ctx, place->graph, place->slot, driver);
    if (result != GSO_OK) {
        driver->base.destroy(ctx, &driver->base);
    }
    return result;
}

gso_result gso_companion_create_node(gso_context *ctx, gso_companion *companion, gso_scene scene,
                                     gso_mesh mesh, gso_material material)
{
    const gso_node_desc desc = {
        .mesh = mesh, .material = material, .casts_no_shadow = !companion->casts_shadow};
    companion->bounds = gso_bounds_empty();
    companion->driver.drawn_by = gso_node_create(ctx, scene, &desc);
    return gso_scene_created(ctx, companion->driver.drawn_by.id);
}

/* It is not alive when its whole scene is being destroyed. */
void gso_companion_destroy_node(gso_context *ctx, gso_companion *companion)
{
    if (gso_node_is_alive(ctx, companion->driver.drawn_by)) {
        gso_node_destroy(ctx, companion->driver.drawn_by);
    }
}

gso_placement gso_companion_locate(const gso_companion *companion)
{
    const gso_world *world =
        gso_scene_graph_locate(companion->driver.graph, companion->driver.slot);
    const gso_precise_point point = gso_world_point(world);
    return (gso_placement){gso_spot_shift(gso_spot_at(point.position), point.remainder),
                           glms_mat4_pick3(gso_mat3x4_to_mat4(&world->matrix))};
}

static const gso_node_data *own_node(const gso_companion *companion)
{
    return &companion->driver.graph->nodes[gso_handle_slot(companion->driver.drawn_by.id)];
}

gso_result gso_companion_follow(gso_context *ctx, gso_companion *companion)
{
    gso_scene_graph *graph = companion->driver.graph;
    gso_scene_graph_locate(graph, companion->driver.slot);
    const gso_node_data *leader = &graph->nodes[companion->driver.slot];
    const gso_node node = companion->driver.drawn_by;
    const uint32_t flags = leader->flags | (companion->casts_shadow ? 0U : GSO_NODE_NO_SHADOW);
    const uint32_t changed = flags ^ own_node(companion)->flags;
    const bool hidden = (flags & GSO_NODE_UNSEEN) != 0;
    if (hidden == gso_companion_is_shown(companion)) {
        GSO_TRY(gso_node_set_hidden(ctx, node, hidden));
    }
    if (leader->layers != own_node(companion)->layers) {
        GSO_TRY(gso_node_set_layers(ctx, node, leader->layers));
    }
    if (changed & GSO_NODE_ORDER) {
        GSO_TRY(gso_node_set_draw_order(ctx, node, gso_draw_order_in(flags)));
    }
    if (changed & GSO_NODE_NO_SHADOW) {
        GSO_TRY(gso_node_set_casts_shadow(ctx, node, !(flags & GSO_NODE_NO_SHADOW)));
    }
    if (changed & GSO_NODE_SHADOW_ONLY) {
        GSO_TRY(gso_node_set_shadow_only(ctx, node, (flags & GSO_NODE_SHADOW_ONLY) != 0));
    }
    return GSO_OK;
}

const gso_mesh_data *gso_companion_mesh(const gso_companion *companion)
{
    return own_node(companion)->batch->key.mesh;
}

gso_material_data *gso_companion_material(const gso_companion *companion)
{
    return own_node(companion)->batch->key.material;
}

bool gso_companion_is_shown(const gso_companion *companion)
{
    return !(own_node(companion)->flags & GSO_NODE_HIDDEN);
}

bool gso_companion_casts_shadow(const gso_companion *companion)
{
    return !(own_node(companion)->flags & GSO_NODE_NO_SHADOW);
}

bool gso_companion_is_in_view(const gso_companion *companion, const gso_viewpoint *view)
{
    gso_frustum frustum = view->frustum;
    frustum.origin = gso_spot_offset(companion->anchor, gso_spot_at(frustum.origin));
    return (own_node(companion)->layers & view->layers) &&
           gso_frustum_test(&frustum, &companion->bounds) != GSO_OUTSIDE;
}

gso_result gso_companion_set_bounds(gso_context *ctx, gso_companion *companion, gso_spot origin,
                                    const gso_bounds *bounds)
{
    const gso_spot middle = gso_spot_shift(origin, gso_bounds_center(bounds));
    const vec3s center = gso_spot_offset((gso_spot){0}, middle);
    companion->bounds = gso_bounds_empty();
    if (gso_bounds_is_empty(bounds) || !gso_all_finite(bounds, sizeof *bounds) ||
        !gso_all_finite(&center, sizeof center)) {
        return GSO_OK;
    }
    const float size = 2.0f * glms_vec3_max(gso_bounds_extent(bounds));
    const vec3s astray = gso_spot_offset(companion->anchor, gso_spot_at(center));
    if (glms_vec3_max(glms_vec3_abs(astray)) > ANCHOR_SLACK * size) {
        GSO_TRY(gso_node_set_position(ctx, companion->driver.drawn_by, gso_from_vec3s(center)));
        /* It is read back, since GCC 12 can drop a rounding to float that is widened again. */
        companion->anchor = gso_spot_at(gso_vec3s(own_node(companion)->local.position));
    }
    const gso_bounds shifted = gso_bounds_shift(bounds, gso_spot_offset(companion->anchor, origin));
    /* The GPU rounds too, and a box of no size would pass for one that was not given. */
    companion->bounds = gso_bounds_widen(&shifted, 1e-4f * size + FLT_MIN);
    return GSO_OK;
}
