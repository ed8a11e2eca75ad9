#include "canvas/path/workspace.h"

#include "base/memory.h"

#include <gesso/extension.h>

static void empty_workspace(gso_context *ctx, void *data)
{
    gso_path_workspace *work = data;
    const void *const lists[] = {
        work->polygons.points,    work->polygons.ends,
        work->pressed.points,     work->stroker.contour.items,
        work->stroker.dash.items, work->stroker.first_dash.items,
        work->chains.points,      work->chains.items,
        work->boundary.points,    work->boundary.items,
        work->sweep.chains,       work->sweep.order,
        work->sweep.events,       work->bins.tiles,
        work->bins.spans,         work->bins.runs,
        work->grid.band,          work->grid.blocks,
        work->stroker.detours,    work->loops.points,
        work->loops.items,
    };
    for (int index = 0; index < GSO_COUNT(lists); index++) {
        gso_deallocate(gso_context_allocator(ctx), lists[index]);
    }
    gso_path_data_free(&work->line);
    *work = (gso_path_workspace){0};
}

static const gso_object_type workspace_type = {
    .name = "path workspace",
    .size = sizeof(gso_path_workspace),
    .destroy = empty_workspace,
    .trim = empty_workspace,
};

gso_path_workspace *gso_path_workspace_get(gso_context *ctx)
{
    gso_path_workspace *work = gso_object_singleton(ctx, &workspace_type);
    if (work && !work->polygons.allocator) {
        const gso_allocator *allocator = gso_context_allocator(ctx);
        work->polygons.allocator = allocator;
        work->pressed.allocator = allocator;
        work->loops.allocator = allocator;
        work->chains.allocator = allocator;
        work->boundary.allocator = allocator;
        work->line.allocator = allocator;
    }
    return work;
}

gso_result gso_path_work_fail(gso_context *ctx, gso_result failure)
{
    if (failure == GSO_ERROR_LIMIT) {
        return gso_context_fail(ctx, failure,
                                "path: what is in view of it takes more than %zu points or dashes",
                                GSO_MAX_POLYGON_POINTS);
    }
    return gso_context_fail(ctx, failure, "path: out of memory");
}
