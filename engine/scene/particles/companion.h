/* What emitters, lines and trails have in common. Each drives a user's node, and is drawn by a root
 * node of its own: its companion. So the user's node may have a mesh, and its rotation and scale
 * need not reach what has been left in the world. */
#ifndef GESSO_SCENE_PARTICLES_COMPANION_H
#define GESSO_SCENE_PARTICLES_COMPANION_H

#include "scene/nodes/drivers.h"
#include "scene/particles/placement.h"

#include <gesso/instances.h>

/* It is the first member of an effect's struct. */
typedef struct gso_companion {
    gso_node_driver driver;
    bool casts_shadow; /* where the user's node does */
    gso_spot anchor;   /* the companion's position, which a float can hold */
    gso_bounds bounds; /* of what it draws, relative to that */
} gso_companion;

typedef void (*gso_effect_destroy_fn)(gso_context *ctx, gso_attachment_base *effect);

/* The effect of a node, or NULL with the error set. Its kind is told by how it is destroyed, and
 * `name` is that kind for a message. */
void *gso_companion_find(gso_context *ctx, gso_node node, gso_effect_destroy_fn kind,
                         const char *name);

/* The same, with no error. */
void *gso_companion_at(const gso_node_place *place, gso_effect_destroy_fn kind);

/* Removes a node's effect, if it has one of that kind. */
gso_result gso_companion_remove(gso_context *ctx, const gso_node_place *place,
                                gso_effect_destroy_fn kind);

/* Ends the making of an effect, which had this result: the node takes it, or it is destroyed. */
gso_result gso_companion_attach(gso_context *ctx, const gso_node_place *place,
                                gso_companion *companion, gso_result result);

gso_result gso_companion_create_node(gso_context *ctx, gso_companion *companion, gso_scene scene,
                                     gso_mesh mesh, gso_material material);
void gso_companion_destroy_node(gso_context *ctx, gso_companion *companion);

/* Where the user's node is now. */
gso_placement gso_companion_locate(const gso_companion *companion);

/* Gives the companion the layers, draw order and so on that the user's node has. */
gso_result gso_companion_follow(gso_context *ctx, gso_companion *companion);

/* What it is drawn with. The default material is NULL. */
const gso_mesh_data *gso_companion_mesh(const gso_companion *companion);
gso_material_data *gso_companion_material(const gso_companion *companion);

/* These two are as of the latest gso_companion_follow(). */
bool gso_companion_is_shown(const gso_companion *companion);
bool gso_companion_casts_shadow(const gso_companion *companion);

bool gso_companion_is_in_view(const gso_companion *companion, const gso_viewpoint *view);

/* Takes a box that is relative to `origin`. The anchor moves only if that has left it far behind.
 */
gso_result gso_companion_set_bounds(gso_context *ctx, gso_companion *companion, gso_spot origin,
                                    const gso_bounds *bounds);

#endif
