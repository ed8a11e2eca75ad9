#include "scene/nodes/drivers.h"

#include "base/error.h"

static gso_node_driver *driver_at(gso_link *link)
{
    return GSO_LIST_ITEM(link, gso_node_driver, in_scene);
}

gso_result gso_node_set_driver(gso_context *ctx, gso_scene_graph *graph, uint32_t slot,
                               gso_node_driver *driver)
{
    GSO_TRY(driver ? gso_node_need_extras(ctx, graph, slot) : GSO_OK);
    gso_node_extras *extras = graph->nodes[slot].extras;
    gso_node_driver *old = extras ? extras->driver : NULL;
    if (old) {
        gso_list_remove(&graph->drivers, &old->in_scene);
        extras->driver = NULL;
        old->base.destroy(ctx, &old->base);
    }
    if (driver && extras) {
        driver->graph = graph;
        driver->slot = slot;
        gso_list_append(&graph->drivers, &driver->in_scene);
        extras->driver = driver;
    }
    return GSO_OK;
}

/* Time has passed whatever happens, so one that cannot settle now is left for the next render. */
void gso_drivers_advance(gso_context *ctx, gso_scene_graph *graph, double seconds)
{
    graph->time += seconds;
    for (gso_link *link = graph->drivers.first; link; link = link->next) {
        gso_node_driver *driver = driver_at(link);
        if (driver->advance) {
            driver->advance(driver, seconds);
            driver->settle(ctx, driver);
        }
    }
}

gso_result gso_drivers_settle(gso_context *ctx, gso_scene_graph *graph)
{
    for (gso_link *link = graph->drivers.first; link; link = link->next) {
        gso_node_driver *driver = driver_at(link);
        GSO_TRY(driver->settle ? driver->settle(ctx, driver) : GSO_OK);
    }
    return GSO_OK;
}

gso_result gso_drivers_face(gso_context *ctx, gso_scene_graph *graph, const gso_viewpoint *view)
{
    graph->overhang = 0.0f;
    for (gso_link *link = graph->drivers.first; link; link = link->next) {
        gso_node_driver *driver = driver_at(link);
        GSO_TRY(driver->face ? driver->face(ctx, driver, view) : GSO_OK);
    }
    return GSO_OK;
}

gso_result gso_drivers_prepare(gso_context *ctx, gso_scene_graph *graph)
{
    for (gso_link *link = graph->drivers.first; link; link = link->next) {
        gso_node_driver *driver = driver_at(link);
        GSO_TRY(driver->prepare ? driver->prepare(ctx, driver) : GSO_OK);
    }
    return GSO_OK;
}
