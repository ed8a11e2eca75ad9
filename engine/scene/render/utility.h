/* Drawing with the programs that are not a mesh's, such as those of effects on the whole view. */
#ifndef GESSO_SCENE_RENDER_UTILITY_H
#define GESSO_SCENE_RENDER_UTILITY_H

#include "scene/render/variants.h"

#include <gesso/pass.h>

enum {
    GSO_MOST_UTILITIES = 64,
    GSO_MOST_UTILITY_BINDINGS = 20
};

/* The utilities that a render may use, for gso_scene_prepare(). Each stage adds its own. */
typedef struct gso_utility_list {
    gso_utility_variant items[GSO_MOST_UTILITIES];
    int count;
} gso_utility_list;

void gso_utility_list_add(gso_utility_list *list, gso_utility_variant variant);

/* The variant that gso_utility_run() takes on this context: the same, or one that is a kernel. */
gso_utility_variant gso_utility_lower(const gso_context *ctx, gso_utility_variant variant);

/* Covers the viewport of the open pass. */
gso_result gso_utility_draw(gso_context *ctx, gso_utility_variant variant,
                            const gso_binding *bindings, int binding_count);

/* The same in a pass of its own, which is named after the utility and replaces all of a target, or
 * blends with it if the variant does. A null target is taken to be the result of a failed call. */
gso_result gso_utility_run(gso_context *ctx, gso_utility_variant variant, gso_target target,
                           const gso_binding *bindings, int binding_count);

/* A desc with only the groups of this size that cover an area. */
gso_dispatch_desc gso_groups_over(gso_rect area, size_t width, size_t height);

/* Runs a utility that is a compute shader. `groups` is a desc with only those filled in. */
gso_result gso_utility_dispatch(gso_context *ctx, gso_utility_variant variant,
                                gso_dispatch_desc groups, const gso_binding *bindings,
                                int binding_count);

#endif
