/* A live wallpaper that costs next to nothing, on the floor profile. The forest is a batch that
 * stays on the GPU, and only the fireflies are streamed. They wake when the pointer moves, at no
 * more than 30 frames a second. Once they have faded, or while the window is minimised, nothing is
 * drawn. On closing it prints the CPU time that it took.
 *
 *     wallpaper           in a window
 *     wallpaper OUT.png   one frame, without a display */
#include <gesso/gesso.h>
#include <gesso/headless.h>
#include <gesso/window.h>

#include <math.h>
#include <stdio.h>
#include <time.h>

#define FRAME_SECONDS (1.0 / 30.0)
#define AWAKE_SECONDS 4.0
#define WIDTH 960.0f
#define HEIGHT 540.0f

enum {
    SIDE = 64
};

typedef struct wallpaper {
    gso_batch forest;
    gso_sprite glow;
} wallpaper;

/* From 0 to 1, and always the same for the same numbers. */
static float scatter(int index, uint32_t salt)
{
    uint32_t bits = ((uint32_t)index + salt * 7919u) * 2654435769u;
    bits = (bits ^ bits >> 15) * 2246822519u;
    return (float)((bits ^ bits >> 13) >> 8) / 16777216.0f;
}

static float glow_alpha(float x, float y)
{
    return powf(fmaxf(1.0f - 2.0f * hypotf(x - 0.5f, y - 0.5f), 0.0f), 3.0f);
}

static float pine_alpha(float x, float y)
{
    const float half_width = 0.36f * y + 0.12f * y * fmodf(y * 6.0f, 1.0f);
    return (half_width - fabsf(x - 0.5f)) * SIDE;
}

static float dusk_alpha(float x, float y)
{
    (void)x;
    return y * y;
}

/* Adds a white picture of that shape to the atlas. */
static gso_sprite paint(gso_context *ctx, gso_atlas atlas, float (*alpha_at)(float x, float y))
{
    gso_color pixels[SIDE][SIDE];
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const float alpha = alpha_at(((float)x + 0.5f) / SIDE, ((float)y + 0.5f) / SIDE);
            pixels[y][x] = (gso_color){1.0f, 1.0f, 1.0f, fminf(fmaxf(alpha, 0.0f), 1.0f)};
        }
    }
    gso_sprite sprite = {0};
    gso_atlas_add(ctx, atlas, &(gso_image){SIDE, SIDE, GSO_FORMAT_RGBA32F, .pixels = pixels},
                  &sprite);
    return sprite;
}

static void place(gso_context *ctx, gso_sprite sprite, gso_vec2 center, gso_vec2 size,
                  gso_color tint)
{
    sprite.position = center;
    sprite.pivot = (gso_vec2){0.5f, 0.5f};
    sprite.size = size;
    sprite.tint = (gso_optional_color){tint, true};
    gso_canvas_sprite(ctx, &sprite);
}

static wallpaper create_wallpaper(gso_context *ctx)
{
    const gso_atlas atlas = gso_atlas_create(ctx, &(gso_atlas_desc){.page_size = 2 * SIDE});
    const gso_sprite glow = paint(ctx, atlas, glow_alpha);
    const gso_sprite pine = paint(ctx, atlas, pine_alpha);
    const gso_sprite dusk = paint(ctx, atlas, dusk_alpha);
    gso_batch_begin(ctx, &(gso_batch_desc){.label = "forest"});
    place(ctx, dusk, (gso_vec2){WIDTH / 2, HEIGHT / 2}, (gso_vec2){WIDTH, HEIGHT},
          (gso_color){0.95f, 0.5f, 0.45f, 1.0f});
    for (int star = 0; star < 200; star++) {
        const gso_vec2 center = {WIDTH * scatter(star, 1), 0.6f * HEIGHT * scatter(star, 2)};
        place(ctx, glow, center, (gso_vec2){7.0f, 7.0f}, (gso_color){1, 1, 1, scatter(star, 3)});
    }
    for (int tree = 0; tree < 120; tree++) {
        const float haze = 1.0f - (float)tree / 120.0f;
        const float height = 190.0f - 110.0f * haze + 40.0f * scatter(tree, 4);
        place(ctx, pine, (gso_vec2){WIDTH * scatter(tree, 5), HEIGHT + 8.0f - 0.5f * height},
              (gso_vec2){0.6f * height, height},
              (gso_color){0.02f + 0.25f * haze, 0.03f + 0.14f * haze, 0.08f + 0.22f * haze, 1.0f});
    }
    return (wallpaper){gso_batch_end(ctx), glow};
}

static bool draw(gso_context *ctx, const wallpaper *picture, gso_target target, double time,
                 float brightness)
{
    gso_canvas_begin(ctx, &(gso_canvas_desc){target, GSO_GIVEN_COLOR(0.04f, 0.06f, 0.18f, 1.0f)});
    const gso_vec2 size = gso_canvas_size(ctx);
    const float zoom = fmaxf(size.x / WIDTH, size.y / HEIGHT);
    gso_canvas_camera(ctx, &(gso_camera_2d){{WIDTH / 2, HEIGHT - 0.5f * size.y / zoom}, zoom});
    gso_canvas_batch(ctx, picture->forest);
    gso_canvas_set_blend(ctx, GSO_CANVAS_ADD);
    for (int fly = 0; fly < 60; fly++) {
        const double phase = time * (0.3 + scatter(fly, 6)) + fly;
        const gso_vec2 center = {WIDTH * scatter(fly, 7) + 40.0f * (float)sin(phase),
                                 HEIGHT - 200.0f * scatter(fly, 8) +
                                     20.0f * (float)cos(1.7 * phase)};
        const float alpha = brightness * (0.6f + 0.4f * (float)sin(3.0 * phase));
        place(ctx, picture->glow, center, (gso_vec2){26.0f, 26.0f},
              (gso_color){0.9f, 1, 0.4f, alpha});
    }
    return gso_canvas_end(ctx) == GSO_OK;
}

static bool show(gso_window *window, const wallpaper *picture)
{
    double woken = 0.0;
    double drawn = -FRAME_SECONDS;
    double now = 0.0;
    bool is_stale = true;
    int frame_count = 0;
    while (gso_window_next_frame(window)) {
        const gso_window_frame *frame = gso_window_get_frame(window);
        now = frame->time;
        woken = frame->mouse_delta.x != 0.0f || frame->mouse_delta.y != 0.0f ? now : woken;
        is_stale = is_stale || frame->resized || frame->damaged || drawn < woken + AWAKE_SECONDS;
        if (!is_stale || now < drawn + FRAME_SECONDS) {
            gso_window_wait(window, is_stale ? drawn + FRAME_SECONDS - now : 3600.0);
            continue;
        }
        const float brightness = (float)fmin(fmax(woken + AWAKE_SECONDS - now, 0.0), 1.0);
        if (!draw(gso_window_context(window), picture, gso_window_target(window), now,
                  brightness) ||
            gso_window_present(window) != GSO_OK) {
            return false;
        }
        drawn = now;
        is_stale = false;
        frame_count++;
    }
    printf("%d frames in %.1f s took %.2f s of CPU\n", frame_count, now,
           (double)clock() / CLOCKS_PER_SEC);
    return true;
}

static bool save(gso_context *ctx, const wallpaper *picture, const char *path)
{
    const gso_target target = gso_target_create(ctx, &(gso_target_desc){960, 540});
    return draw(ctx, picture, target, 0.0, 1.0f) && gso_target_save(ctx, target, path) == GSO_OK;
}

int main(int argc, char **argv)
{
    gso_error error;
    const gso_context_desc options = {.profile = GSO_PROFILE_GLES30, .logger = gso_logger_stderr()};
    gso_window *window = NULL;
    gso_context *ctx = NULL;
    if (argc > 1) {
        ctx = gso_headless_create(&(gso_headless_desc){.context = options}, &error);
    } else {
        window = gso_window_create(&(gso_window_desc){"Wallpaper", .context = options}, &error);
        ctx = window ? gso_window_context(window) : NULL;
    }
    if (!ctx) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    const wallpaper picture = create_wallpaper(ctx);
    const bool ok =
        picture.forest.id && (window ? show(window, &picture) : save(ctx, &picture, argv[1]));
    gso_context_destroy(ctx);
    return ok ? 0 : 1;
}
