/* Small pictures of each look that the release's scene renderer has. This program is built with the
 * release's headers, so it may use nothing newer. */
#ifndef GESSO_TESTS_RELEASE_LOOKS_H
#define GESSO_TESTS_RELEASE_LOOKS_H

#include <gesso/gesso.h>

enum {
    LOOK_WIDTH = 128,
    LOOK_HEIGHT = 96
};

/* An empty scene, and a camera that looks down at the four metres around the origin. */
typedef struct studio {
    gso_context *ctx;
    gso_scene scene;
    gso_render_desc render;
    gso_environment panorama; /* a sky with coloured windows, which show in reflections */
} studio;

/* Both save NAME.png. The first renders the scene before it does. */
void shoot(const studio *set, const char *name);
void save(const studio *set, gso_target target, const char *name);

gso_target create_target(const studio *set, gso_target_desc desc);
gso_mesh create_shape(const studio *set, gso_mesh_shape shape, gso_vec3 size);
gso_texture create_checks(const studio *set, gso_color even, gso_color odd);
gso_node add(const studio *set, gso_node_desc desc);
gso_node add_shape(const studio *set, gso_mesh_shape shape, gso_vec3 size, gso_vec3 position,
                   gso_material_desc material);
void add_floor(const studio *set, float side);
gso_node add_sun(const studio *set, bool shadows);

void shoot_cascades(studio *set);
void shoot_spot_shadows(studio *set);
void shoot_many_lamps(studio *set);
void shoot_metals(studio *set);
void shoot_skies(studio *set);

void shoot_glass(studio *set);
void shoot_blending(studio *set);
void shoot_masks(studio *set);
void shoot_extensions(studio *set);
void shoot_surface_functions(studio *set);
void shoot_coplanar_surfaces(studio *set);
void shoot_deformed_meshes(studio *set);

void shoot_outputs(studio *set);
void shoot_cameras(studio *set);
void shoot_lines(studio *set);

#endif
