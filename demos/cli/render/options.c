#include "options.h"

#include "../paths.h"
#include "system.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define LARGEST_NUMBER 1e30
#define THUMBNAIL_FOV 30.0 /* since a wider one distorts what it is near */
#define RADIANS_IN_DEGREE (3.14159265358979 / 180.0)

enum {
    MOST_USUAL_THREADS = 8,
    MOST_PIXELS = 1 << 30,
    SMALLEST_TILE = 16
};

const char *const view_names[VIEW_COUNT] = {"lit", "base-color", "normal", "depth", "id", "motion"};

const char render_usage[] =
    "usage: gesso render MODEL -o OUT [OPTION...]\n"
    "       gesso render MODEL... -o FOLDER/ [OPTION...]\n"
    "Draws .gltf or .glb files. OUT's extension picks the format; .hdr and .exr hold linear\n"
    "light, and .npy is a NumPy array. A folder gets STEM.png for each model.\n"
    "\n"
    "  --thumbnail             frames tightly, exposes, and adds occlusion and shadows\n"
    "  --size WxH              default 1024x1024\n"
    "  --eye X,Y,Z             default: far enough away to frame the model\n"
    "  --target X,Y,Z          default: the model's centre\n"
    "  --fov DEGREES           vertical; default 45\n"
    "  --camera INDEX          one of the file's cameras, in place of those three\n"
    "  --cameras FILE.json     or a list of your own: OUT-NAME.png for each\n"
    "  --frame box|tight       tight fits the silhouette; --eye then gives only the direction\n"
    "  --write-cameras         saves the matrices, as OUT.cameras.json\n"
    "  --env FILE              a panorama, such as .hdr or .exr, or what `gesso environment`\n"
    "                          wrote; default: a studio, unless the file has lights\n"
    "  --sky HEIGHT,BEARING    in place of that, a sky and its sun, in degrees: up from the\n"
    "                          horizon, and from -Z toward +X\n"
    "  --haze DEPTH            of that sky, from 0 to 1; default 0.03\n"
    "  --background WHAT       transparent (default), env or #RRGGBB\n"
    "  --view WHAT[,WHAT...]   lit (default), base-color, normal, depth, id or motion; each but\n"
    "                          the first is saved as OUT-WHAT.png or OUT-WHAT.npy\n"
    "  --format NAME           in a folder: png, jpg, webp, avif, hdr, exr or npy\n"
    "  --bit-depth 8|16|32     of pictures; 32 is linear light, for .exr and .npy\n"
    "  --depth-scale FACTOR    multiplies depth in a PNG, which has 16 bits; default 1000\n"
    "  --exposure FACTOR|auto  default 1\n"
    "  --tone-map CURVE        neutral (default), aces, agx or none\n"
    "  --samples COUNT         of multisampling; default 4, or 1 with either of the next two\n"
    "  --accumulate COUNT      averages this many pictures, each shifted within a pixel\n"
    "  --taa                   temporal antialiasing, as a game would show it\n"
    "  --fxaa                  smooths the edges in the finished picture\n"
    "  --alpha-to-coverage     multisampling smooths the edges that masks cut\n"
    "  --specular-antialiasing widens highlights that are smaller than a pixel\n"
    "  --dither                hides banding\n"
    "  --bloom                 bright things glow\n"
    "  --bloom-strength SHARE  of the light that is scattered; default 0.05\n"
    "  --depth-of-field        blurs what is out of focus; each of the next three implies it\n"
    "  --focus DISTANCE        default: the target's\n"
    "  --focus-blur SHARE      of the picture's height, at infinity; default 0.03\n"
    "  --f-number N            in place of that, for a model in metres\n"
    "  --lut FILE.cube         grades the colours\n"
    "  --shadows               the file's directional and spot lights cast shadows\n"
    "  --point-shadows         its point lights do\n"
    "  --ambient-occlusion     darkens the light from all around in creases and corners\n"
    "  --ground-shadow         a soft shadow under the model, on any background\n"
    "  --bounce-light          bakes and uses indirect light, the sky's included\n"
    "  --reflections           glossy surfaces reflect what is in the picture\n"
    "  --mirror HEIGHT         and level ones at this height reflect everything\n"
    "  --fog DENSITY           in the sky's colour; 1 / DENSITY away, 37% of the light is left\n"
    "  --no-lights             leaves out the file's lights\n"
    "  --scene INDEX           default: the file's default scene\n"
    "  --variant NAME          of KHR_materials_variants\n"
    "  --animation INDEX       default: none\n"
    "  --time SECONDS          within that animation; default 0\n"
    "  --turntable COUNT       circles the target in this many pictures: OUT-0000.png and on\n"
    "  --fps RATE              at which a turntable plays the animation; default 30\n"
    "  --tile-size SIDE        draws larger pictures in tiles; default: the device's limit\n"
    "  --jobs COUNT            threads that parse, draw and save; default: cores + 1, up to 8\n"
    "  --mikktspace            generates the tangents that the file leaves out\n"
    "  --allow-outside-folder  lets the model's URIs leave its folder\n"
    "  --strict                refuses the model's faults that are otherwise mended with a "
    "warning\n";

static gso_vec3 take_point(arguments *line)
{
    double numbers[3] = {0};
    arguments_take_numbers(line, numbers, 3);
    return (gso_vec3){(float)numbers[0], (float)numbers[1], (float)numbers[2]};
}

static bool read_camera_option(arguments *line, render_options *options)
{
    gso_camera *camera = &options->viewpoint.camera;
    if (arguments_is(line, "--eye")) {
        camera->eye = take_point(line);
        options->viewpoint.has_eye = true;
    } else if (arguments_is(line, "--target")) {
        camera->look_at = take_point(line);
        options->viewpoint.has_target = true;
    } else if (arguments_is(line, "--fov")) {
        camera->fov = (float)(arguments_take_number(line, 0.001, 179.9) * RADIANS_IN_DEGREE);
    } else if (arguments_is(line, "--camera")) {
        options->camera = arguments_take_int(line, 0, INT32_MAX);
    } else if (arguments_is(line, "--cameras")) {
        options->camera_list = arguments_take_text(line);
    } else if (arguments_is(line, "--frame")) {
        static const char *const ways[] = {"box", "tight"};
        options->frames_tightly = arguments_take_choice(line, ways, GSO_COUNT(ways));
        options->has_framing = true;
    } else if (arguments_is(line, "--turntable")) {
        options->turntable_frames = arguments_take_int(line, 1, 10000);
    } else {
        return false;
    }
    return true;
}

static void take_background(arguments *line, gso_render_desc *render)
{
    const char *text = arguments_take_text(line);
    render->background =
        strcmp(text, "env") == 0 ? GSO_BACKGROUND_ENVIRONMENT : GSO_BACKGROUND_COLOR;
    render->background_color = (gso_color){0};
    if (!line->finished && render->background == GSO_BACKGROUND_COLOR &&
        strcmp(text, "transparent") != 0 && !parse_hex_color(text, &render->background_color)) {
        arguments_fail(line, "--background takes transparent, env or #RRGGBB, not \"%s\"", text);
    }
}

static void take_views(arguments *line, render_options *options)
{
    unsigned taken = 0;
    options->view_count = 0;
    for (const char *rest = arguments_take_text(line); !line->finished; rest++) {
        char *name = format_text("%.*s", (int)strcspn(rest, ","), rest);
        const int view = arguments_find_choice(line, name, view_names, VIEW_COUNT);
        rest += strlen(name);
        free(name);
        if (!(taken & 1U << view)) {
            options->views[options->view_count++] = (view_kind)view;
        }
        taken |= 1U << view;
        if (!*rest) {
            break;
        }
    }
}

static bool read_output_option(arguments *line, render_options *options)
{
    static const char *const formats[] = {"png",  "jpg", "jpeg", "webp",
                                          "avif", "hdr", "exr",  "npy"};
    static const char *const extensions[] = {".png",  ".jpg", ".jpeg", ".webp",
                                             ".avif", ".hdr", ".exr",  ".npy"};
    static const char *const depths[] = {"8", "16", "32"};
    if (arguments_is(line, "-o") || arguments_is(line, "--output")) {
        options->output = arguments_take_text(line);
    } else if (arguments_is(line, "--view")) {
        take_views(line, options);
    } else if (arguments_is(line, "--format")) {
        options->format = extensions[arguments_take_choice(line, formats, GSO_COUNT(formats))];
    } else if (arguments_is(line, "--bit-depth")) {
        options->bit_depth = 8 << arguments_take_choice(line, depths, GSO_COUNT(depths));
    } else if (arguments_is(line, "--depth-scale")) {
        options->depth_scale = arguments_take_number(line, 1.0 / LARGEST_NUMBER, LARGEST_NUMBER);
    } else if (arguments_is(line, "--write-cameras")) {
        options->writes_cameras = true;
    } else if (arguments_is(line, "--tile-size")) {
        options->tile_size = arguments_take_int(line, SMALLEST_TILE, INT32_MAX);
    } else if (arguments_is(line, "--jobs")) {
        options->thread_count = arguments_take_int(line, 1, SYSTEM_MAX_THREADS);
    } else {
        return false;
    }
    return true;
}

static bool read_picture_option(arguments *line, render_options *options)
{
    static const char *const curves[] = {"neutral", "aces", "none", "agx"};
    gso_render_desc *render = &options->render;
    if (arguments_is(line, "--thumbnail")) {
        options->is_thumbnail = true;
    } else if (arguments_is(line, "--size")) {
        arguments_take_size(line, &options->width, &options->height);
    } else if (arguments_is(line, "--env")) {
        options->environment = arguments_take_text(line);
    } else if (arguments_is(line, "--background")) {
        take_background(line, render);
    } else if (arguments_is(line, "--tone-map")) {
        render->tone_map = (gso_tone_map)(GSO_TONE_MAP_NEUTRAL +
                                          arguments_take_choice(line, curves, GSO_COUNT(curves)));
    } else if (arguments_is(line, "--samples")) {
        render->samples = arguments_take_int(line, 1, 64);
    } else {
        return read_effect_option(line, &options->effects, render);
    }
    return true;
}

static gso_vec3 take_sun_direction(arguments *line)
{
    double degrees[2] = {0};
    arguments_take_numbers(line, degrees, 2);
    const double height = degrees[0] * RADIANS_IN_DEGREE;
    const double bearing = degrees[1] * RADIANS_IN_DEGREE;
    return (gso_vec3){(float)(-cos(height) * sin(bearing)), (float)-sin(height),
                      (float)(cos(height) * cos(bearing))};
}

static bool read_lighting_option(arguments *line, render_options *options)
{
    if (arguments_is(line, "--ambient-occlusion")) {
        options->has_occlusion = true;
    } else if (arguments_is(line, "--ground-shadow")) {
        options->has_ground_shadow = true;
    } else if (arguments_is(line, "--bounce-light")) {
        options->has_bounce_light = true;
    } else if (arguments_is(line, "--reflections")) {
        options->reflects_screen = true;
    } else if (arguments_is(line, "--mirror")) {
        options->mirror.point.y =
            (float)arguments_take_number(line, -LARGEST_NUMBER, LARGEST_NUMBER);
        options->has_mirror = true;
    } else if (arguments_is(line, "--sky")) {
        options->atmosphere.sun_direction = take_sun_direction(line);
        options->has_sky = true;
    } else if (arguments_is(line, "--haze")) {
        options->atmosphere.haze =
            (gso_optional_float){(float)arguments_take_number(line, 0.0, 1.0), true};
    } else if (arguments_is(line, "--fog")) {
        const float density = (float)arguments_take_number(line, 0.0, LARGEST_NUMBER);
        options->fog = (gso_fog){{0.6f, 0.65f, 0.7f}, density, .sky_color = true};
    } else {
        return false;
    }
    return true;
}

static bool read_model_option(arguments *line, render_options *options)
{
    if (arguments_is(line, "--shadows")) {
        options->instance.light_shadows = true;
    } else if (arguments_is(line, "--point-shadows")) {
        options->instance.point_shadows = true;
    } else if (arguments_is(line, "--no-lights")) {
        options->instance.no_lights = true;
    } else if (arguments_is(line, "--scene")) {
        options->instance.choose_scene = true;
        options->instance.scene_index = arguments_take_int(line, 0, INT32_MAX);
    } else if (arguments_is(line, "--variant")) {
        options->variant = arguments_take_text(line);
    } else if (arguments_is(line, "--animation")) {
        options->animation = arguments_take_int(line, 0, INT32_MAX);
    } else if (arguments_is(line, "--time")) {
        options->time = arguments_take_number(line, 0.0, LARGEST_NUMBER);
    } else if (arguments_is(line, "--fps")) {
        options->frame_rate = arguments_take_number(line, 0.001, 10000.0);
    } else if (arguments_is(line, "--allow-outside-folder")) {
        options->file.allow_outside_folder = true;
    } else if (arguments_is(line, "--mikktspace")) {
        options->file.generate_tangents = true;
    } else if (arguments_is(line, "--strict")) {
        options->file.strict = true;
    } else {
        return false;
    }
    return true;
}

static void check_options(arguments *line, const render_options *options)
{
    const gso_camera *camera = &options->viewpoint.camera;
    if (options->model_count == 0 || !options->output) {
        arguments_fail(line, "it needs a MODEL and -o OUT; see --help");
    } else if ((int64_t)options->width * options->height > MOST_PIXELS) {
        arguments_fail(line, "a size of %dx%d is past %d pixels", options->width, options->height,
                       MOST_PIXELS);
    } else if (options->camera != NOT_CHOSEN &&
               (options->viewpoint.has_eye || options->viewpoint.has_target || camera->fov > 0.0f ||
                options->turntable_frames > 0)) {
        arguments_fail(line, "--camera does not go with --eye, --target, --fov or --turntable");
    } else if (options->camera != NOT_CHOSEN && options->has_framing) {
        arguments_fail(line, "--camera does not go with --frame");
    } else if (options->camera_list &&
               (options->viewpoint.has_eye || options->viewpoint.has_target ||
                options->camera != NOT_CHOSEN || options->turntable_frames > 0)) {
        arguments_fail(line, "--cameras does not go with --eye, --target, --camera or --turntable");
    } else if (options->viewpoint.has_eye && options->viewpoint.has_target &&
               camera->eye.x == camera->look_at.x && camera->eye.y == camera->look_at.y &&
               camera->eye.z == camera->look_at.z) {
        arguments_fail(line, "--eye and --target are the same point");
    } else if (options->has_sky ? options->environment != NULL : options->atmosphere.haze.given) {
        arguments_fail(line, "--haze needs --sky, which does not go with --env");
    }
}

/* What was given stays. The exposure waits for the model. */
static void imply_thumbnail(render_options *options)
{
    float *fov = &options->viewpoint.camera.fov;
    *fov = *fov > 0.0f ? *fov : (float)(THUMBNAIL_FOV * RADIANS_IN_DEGREE);
    options->frames_tightly |= !options->has_framing;
    options->instance.light_shadows = true;
    options->has_occlusion = options->has_ground_shadow = true;
}

render_options read_render_options(arguments *line)
{
    const int threads = system_core_count() + 1;
    render_options options = {
        .models = (const char **)resize_array(NULL, (size_t)line->rest_count, sizeof(char *)),
        .depth_scale = 1000.0,
        .view_count = 1,
        .thread_count = threads < MOST_USUAL_THREADS ? threads : MOST_USUAL_THREADS,
        .file.logger = warning_logger(),
        .width = 1024,
        .height = 1024,
        .camera = NOT_CHOSEN,
        .animation = NOT_CHOSEN,
        .frame_rate = 30.0,
    };
    while (arguments_next(line)) {
        if (!read_camera_option(line, &options) && !read_output_option(line, &options) &&
            !read_picture_option(line, &options) && !read_lighting_option(line, &options) &&
            !read_model_option(line, &options)) {
            options.models[options.model_count++] = arguments_take_operand(line, NULL);
        }
    }
    const gso_antialiasing *antialiasing = &options.effects.antialiasing;
    if (options.render.samples == 0) {
        options.render.samples =
            antialiasing->temporal || antialiasing->accumulated_samples > 1 ? 1 : 4;
    }
    if (!line->finished) {
        check_options(line, &options);
    }
    if (options.is_thumbnail) {
        imply_thumbnail(&options);
    }
    return options;
}
