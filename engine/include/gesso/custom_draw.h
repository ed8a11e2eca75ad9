/* A place within a scene's render for draws of your own, which meet the scene's depth. */
#ifndef GESSO_CUSTOM_DRAW_H
#define GESSO_CUSTOM_DRAW_H

#include <gesso/binding.h>

GSO_BEGIN_DECLARATIONS

/* Give these to each draw whose shaders include <gesso/scene/custom.glsl>. It has
 *
 *     vec4 gso_scene_clip_position(vec3 position)       from world space, for gl_Position
 *     float gso_scene_depth_of(vec3 position)           along the view's axis
 *
 * in a vertex shader, and in a fragment shader
 *
 *     vec4 gso_scene_output(vec3 light, float alpha)    what to output: premultiplied
 *     float gso_scene_depth()                           of the opaque nodes here, or 1e30
 */
typedef struct gso_custom_view {
    const gso_binding *bindings;
    int binding_count;
    bool mirrored; /* the picture is drawn upside down, so anticlockwise faces turn clockwise */
    uint64_t reserved[8];
} gso_custom_view;

/* It is called within the render's own pass, for the main view, and may call gso_draw(). It must
 * not change the scene. Its failure ends the render. */
typedef gso_result (*gso_custom_draw)(gso_context *ctx, const gso_custom_view *view, void *user);

typedef struct gso_custom_draws {
    gso_custom_draw after_opaque;  /* before glass and blended nodes */
    gso_custom_draw after_blended; /* before antialiasing and the camera's effects */
    void *user;
    bool reads_depth; /* for gso_scene_depth(), whose gso_screen_map is otherwise not bound */
    uint64_t reserved[8];
} gso_custom_draws;

GSO_END_DECLARATIONS

#endif
