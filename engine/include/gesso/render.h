/* Drawing a scene through a camera, into any target.
 *
 *     gso_scene_render(ctx, scene, &(gso_render_desc){
 *         .target = target, .camera = {.eye = {3, 2, 5}, .look_at = {0, 1, 0}}});
 */
#ifndef GESSO_RENDER_H
#define GESSO_RENDER_H

#include <gesso/custom_draw.h>
#include <gesso/data_outputs.h>
#include <gesso/fog.h>
#include <gesso/indirect_light.h>
#include <gesso/outline.h>
#include <gesso/post.h>
#include <gesso/reflections.h>
#include <gesso/scene.h>
#include <gesso/shadows.h>
#include <gesso/target.h>
#include <gesso/tone_map.h>

GSO_BEGIN_DECLARATIONS

/* A camera is a plain value. With no `node` or `view`, and `eye` equal to `look_at`, as when it is
 * zeroed, it frames the whole scene. */
typedef struct gso_camera {
    gso_vec3 eye;
    gso_vec3 look_at;
    gso_vec3 up;   /* Default: +Y */
    gso_node node; /* instead of the three above: looks along this node's -Z */

    float fov;                 /* vertical, in radians. Default: pi / 4 */
    float orthographic_height; /* above 0, the view is orthographic and this tall */
    float near_plane;          /* Default for both: fitted to the scene at each render */
    float far_plane;

    /* A host's own matrices, in GL's convention (depth from -1 near to 1 far). Each one that is
     * not all zeroes takes the place of its group of fields above. */
    gso_mat4 view;
    gso_mat4 projection;

    uint32_t layers; /* it sees meshes and lights that have any of these bits. Default: all */
    uint64_t reserved[4];
} gso_camera;

/* Moves a camera along its line of sight, so that `bounds` just fill a view whose width is `aspect`
 * times its height. A camera with no line of sight looks from the front, above and to the right. */
GSO_API gso_camera gso_camera_frame(gso_camera camera, gso_bounds bounds, float aspect);

/* The ray through a point of a view. The point is in the units of `size`, from the top left. */
GSO_API gso_result gso_camera_ray(gso_context *ctx, gso_scene scene, const gso_camera *camera,
                                  gso_vec2 size, gso_vec2 point, gso_ray *ray);

/* The reverse: x and y of `point` are where `position` appears, and z is its distance in front of
 * the camera, negative if it is behind. */
GSO_API gso_result gso_camera_project(gso_context *ctx, gso_scene scene, const gso_camera *camera,
                                      gso_vec2 size, gso_vec3 position, gso_vec3 *point);

/* In GL's convention, as a camera's own `view` and `projection` are. */
typedef struct gso_camera_matrices {
    gso_mat4 view;
    gso_mat4 projection;
    gso_mat4 view_projection;
    gso_vec3 eye;
    gso_vec3 forward;
    float near_plane; /* these two are distances along `forward`; the second may be infinite */
    float far_plane;
    uint64_t reserved[8];
} gso_camera_matrices;

/* What a render of the scene as it is now would use, for a view of that size, with the planes that
 * it would fit. */
GSO_API gso_result gso_camera_get_matrices(gso_context *ctx, gso_scene scene,
                                           const gso_camera *camera, gso_vec2 size,
                                           gso_camera_matrices *matrices);

/* A camera that sees only part of another's view, for drawing a picture in tiles. `corner` is the
 * part's top left, in the units of `size`. It has the planes that the whole view would fit now.
 * An environment behind an orthographic view is not cropped with it. */
GSO_API gso_result gso_camera_crop(gso_context *ctx, gso_scene scene, const gso_camera *camera,
                                   gso_vec2 size, gso_vec2 corner, gso_vec2 part_size,
                                   gso_camera *cropped);

/* What the data outputs would hold at a point of a view. Unlike gso_scene_pick() it sees masks,
 * vertex functions and copies. `normal` is the shading normal, and `triangle` is -1. It renders one
 * pixel and waits for it, so call it outside any pass. Needs the float_targets capability. */
GSO_API gso_result gso_scene_pick_pixel(gso_context *ctx, gso_scene scene, const gso_camera *camera,
                                        gso_vec2 size, gso_vec2 point, gso_pick *pick);

typedef enum gso_background {
    GSO_BACKGROUND_COLOR = 0,
    GSO_BACKGROUND_ENVIRONMENT = 1, /* without one, the studio, which then lights the scene too */
    GSO_BACKGROUND_KEEP = 2         /* draws over what the target holds */
} gso_background;

typedef enum gso_render_view {
    GSO_VIEW_LIT = 0,
    GSO_VIEW_BASE_COLOR = 1, /* unlit, and not tone mapped */
    GSO_VIEW_NORMAL = 2      /* the world-space shading normal as n * 0.5 + 0.5, not encoded */
} gso_render_view;

/* Drawing depth first spares shading the pixels that turn out hidden. It changes no pixel. */
typedef enum gso_depth_prepass {
    GSO_DEPTH_PREPASS_AUTOMATIC = 0, /* of the nodes that hide much, in views that overlap much */
    GSO_DEPTH_PREPASS_OFF = 1,
    GSO_DEPTH_PREPASS_ON = 2 /* of every opaque node without a mask or a surface function */
} gso_depth_prepass;

typedef struct gso_render_desc {
    /* It has one colour attachment. Colours are encoded and premultiplied to suit its tags. */
    gso_target target;
    gso_rect area; /* the part of it to draw in. Default: all */
    gso_camera camera;

    /* With neither of the next two, a scene that has no light node is lit by a photographer's
     * studio. One that has a light gets only that, so its shadows and its metals are black. */
    gso_environment environment;
    gso_optional_color ambient;               /* linear light from every direction */
    gso_optional_float environment_intensity; /* Default: 1 */
    float environment_rotation;               /* about +Y */
    gso_shadow_settings shadows;

    gso_background background;
    gso_color background_color; /* sRGB, straight alpha. Default: transparent */
    float background_blur;      /* of the environment, from 0 to 1 */
    /* Tests against the depth that the target holds, such as a host's. The camera must then have
     * the projection that wrote it. */
    bool keep_depth;

    gso_optional_float exposure; /* multiplies the light. Default: 1 */
    gso_tone_map tone_map;
    gso_render_view view;

    /* The cheapest path draws straight into the target. A target without depth, glass in view
     * without keep_depth, or any of these three draws into a buffer of the scene's, and copies its
     * colour and depth over. */
    int samples;        /* multisampling, at most the device's. Default: the target's own */
    float render_scale; /* pixels drawn for each of the target's, along an axis. Default: 1 */
    bool hdr_buffer;    /* blends in linear light and tone maps last; needs half_float_targets */

    bool no_culling; /* these two are for debugging, and change no pixel of a rasteriser */
    bool no_instancing;
    uint64_t reserved[3];
    const gso_data_outputs *data_outputs; /* with these, `target` may be null: nothing is shaded */
    const gso_custom_draws *custom_draws;
    const gso_outline *outlines; /* later ones go over earlier ones */
    int outline_count;
    float lod_scale; /* multiplies the sizes that levels of detail are chosen by. Default: 1 */
    const gso_camera_effects *effects;
    gso_history history; /* of this view: for TAA, exposure that adapts, and fading detail */

    /* Each of these is off while it is null. To switch one on with good settings, point at a zeroed
     * struct: `.fog = &(gso_fog){0}`. Bounce light is a handle instead, and has to be baked. */
    const gso_fog *fog;
    const gso_ambient_occlusion *ambient_occlusion;
    gso_bounce_light bounce_light;
    const gso_reflections *reflections;
    const gso_antialiasing *antialiasing;
    /* Nothing will use the target's depth afterwards, so it may be lost. A tiled GPU then need not
     * store it, and a buffer's depth is neither resolved nor copied over. */
    bool discard_depth;
    bool reserved_flags[4];
    /* Averages the blended surfaces over each pixel, weighing the nearer more, in place of sorting
     * them. So they may cross each other. It implies `hdr_buffer`. */
    bool order_independent;
    /* With the compute capability, the GPU skips nodes that large ones hide. It changes no pixel.
     */
    bool occlusion_culling;
    bool no_sun_disc; /* leaves an atmosphere's sun out of the background */
    gso_depth_prepass depth_prepass;
    uint32_t reserved_word;
} gso_render_desc;

/* Runs passes of its own, so call it outside any. A scene may be drawn any number of times in a
 * frame. The shaders that a combination of material, mesh and lights needs are compiled when it is
 * first drawn, unless the scene was prepared. */
GSO_API gso_result gso_scene_render(gso_context *ctx, gso_scene scene, const gso_render_desc *desc);

/* How many nodes `occlusion_culling` left out of the scene's latest render. Waits for the GPU. */
GSO_API gso_result gso_scene_count_occluded(gso_context *ctx, gso_scene scene, uint64_t *count);

typedef struct gso_prepare_progress {
    int ready; /* programs that are compiled, */
    int total; /* of those that the scene needs */
    bool done;
    uint64_t reserved[4];
} gso_prepare_progress;

/* Compiles all that renders with this desc can need for the scene's present meshes and materials,
 * hidden ones included, and uploads them. Cameras, lights, shadows, environments and fog can then
 * come, go and change without compiling anything, until the context is trimmed or lost. The next
 * two renders take the memory that any view can need, so that moving the camera then allocates
 * nothing.
 *
 * With `progress` it does a little and returns: call it once a frame until `done`. The driver
 * compiles in the background if it can. With NULL it waits. Call it outside any pass. */
GSO_API gso_result gso_scene_prepare(gso_context *ctx, gso_scene scene, const gso_render_desc *desc,
                                     gso_prepare_progress *progress);

GSO_END_DECLARATIONS

#endif
