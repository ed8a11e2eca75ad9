/* What happens to a scene's picture after it is lit: smoother edges, and a camera's effects.
 *
 *     const gso_history history = gso_history_create(ctx, NULL);
 *     gso_scene_render(ctx, scene, &(gso_render_desc){
 *         .target = target,
 *         .antialiasing = &(gso_antialiasing){.temporal = true},
 *         .effects = &(gso_camera_effects){.bloom = &(gso_bloom){0}},
 *         .history = history});
 */
#ifndef GESSO_POST_H
#define GESSO_POST_H

#include <gesso/lut.h>

GSO_BEGIN_DECLARATIONS

#define GSO_MAX_ACCUMULATED_SAMPLES 4096

/* What one camera remembers from frame to frame: its picture and where things were, for temporal
 * antialiasing, and the exposure that it has adapted to. Each view needs its own. */
typedef struct gso_history {
    uint64_t id;
} gso_history;

typedef struct gso_history_desc {
    const char *label;
    bool internal; /* another object owns it: it is in no scope and no leak report */
    uint64_t reserved[8];
} gso_history_desc;

/* `desc` may be NULL. It takes its size from the renders that use it. */
GSO_API gso_history gso_history_create(gso_context *ctx, const gso_history_desc *desc);

/* For a cut: the next render takes nothing from those before it. A context loss or a trim does this
 * too, and a render that runs out of memory may. After a change of size or of scene, only the
 * exposure is remembered. */
GSO_API gso_result gso_history_reset(gso_context *ctx, gso_history history);
GSO_API gso_result gso_history_destroy(gso_context *ctx, gso_history history);

/* Each kind is off until it is set. For plain multisampling, give the render `samples`. */
typedef struct gso_antialiasing {
    bool alpha_to_coverage; /* with `samples`, smooths the edges that masks cut */
    bool specular;          /* widens highlights that are smaller than a pixel */
    /* TAA: takes one sample of each pixel in a frame, and averages them over time. It needs the
     * render's `history`, and half_float_targets. */
    bool temporal;
    bool fxaa;   /* smooths the edges that it finds in the finished picture */
    bool dither; /* hides the steps of an 8-bit target in gradients; needs half_float_targets */
    /* For stills, in place of `temporal`: above 1, the scene is drawn this many times at different
     * places within a pixel, and the pictures are averaged. */
    int accumulated_samples;
    uint64_t reserved[8];
} gso_antialiasing;

/* A glow around bright things: a lens scatters a share of the light that enters it. The picture's
 * total stays the same. */
typedef struct gso_bloom {
    gso_optional_float strength; /* that share, up to 1. Default: 0.05 */
    gso_optional_float spread;   /* from 0, a tight glow, to 1, a haze. Default: 0.5 */
    /* Only the light between these two is scattered, where 1 is white at the render's exposure.
     * The limit keeps a few blinding pixels from flashing. */
    float threshold;
    float limit; /* Default: 50 above the threshold */
    uint64_t reserved[8];
} gso_bloom;

/* Blurs what is nearer or farther than the focus. */
typedef struct gso_depth_of_field {
    /* Along the view's axis. Default: that of the camera's `look_at`, or for a camera that has none
     * the middle of the scene's depths. */
    float focus_distance;
    /* How wide a point at infinity becomes, as a share of the view's height, up to 0.1. In an
     * orthographic view, a point that is the view's height from the focus. Nothing becomes more
     * than twice as wide. Default: 0.03 */
    gso_optional_float blur;
    /* In place of `blur`, for a perspective view of a scene in metres: the aperture of the lens
     * that has the camera's fov on a sensor 24 mm high. */
    float f_number;
    uint64_t reserved[8];
} gso_depth_of_field;

/* Brings the picture's typical light to middle grey. Where nothing was drawn does not count. With
 * the render's `history` it adapts over time, and otherwise at once. */
typedef struct gso_auto_exposure {
    float compensation; /* in stops: 1 is twice as bright */
    float min_exposure; /* these two are factors, as a render's `exposure` is. Default: no bounds */
    float max_exposure;
    gso_optional_float adaptation_time; /* seconds to go 63% of the way, in stops. Default: 0.5 */
    gso_optional_float elapsed_time;    /* seconds since the history's last render. Default: 1/60 */
    uint64_t reserved[8];
} gso_auto_exposure;

/* Each is off while it is null, and all apply to GSO_VIEW_LIT alone. The first three imply
 * `hdr_buffer`. */
typedef struct gso_camera_effects {
    const gso_bloom *bloom;
    const gso_depth_of_field *depth_of_field;
    const gso_auto_exposure *auto_exposure;
    gso_lut lut;                     /* grades the finished picture, from sRGB to sRGB */
    gso_optional_float lut_strength; /* 0 changes nothing. Default: 1 */
    uint64_t reserved[16];
} gso_camera_effects;

GSO_END_DECLARATIONS

#endif
