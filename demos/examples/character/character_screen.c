/* A game's character screen, of paths, SVG, layers and rich text. Point at an item to see its card,
 * and type to the party. Given a file's name, it saves a picture there and opens no window. */
#include "panels.h"

#include <gesso/headless.h>

#include <math.h>
#include <stdio.h>

#define WIDTH 1280
#define HEIGHT 720
#define FADE_SECONDS 0.25

typedef struct character_screen {
    screen_look look;
    party_chat chat;
    int chosen;
    double chosen_time;
} character_screen;

static gso_camera_2d camera_for(gso_vec2 size)
{
    return (gso_camera_2d){{WIDTH / 2.0f, HEIGHT / 2.0f}, fminf(size.x / WIDTH, size.y / HEIGHT)};
}

static void draw_backdrop(const screen_look *look)
{
    const gso_gradient dusk = {GSO_GRADIENT_RADIAL,
                               {300, -100},
                               .radius = 1200,
                               .stops = {{0, {0.2f, 0.14f, 0.36f, 1}}, {1, WELL}}};
    gso_canvas_rectangle(look->ctx, &(gso_rectangle){{-4000, -4000, 9000, 9000}, .gradient = dusk});

    const gso_gradient_stop gilt[] = {{0, {1, 0.96f, 0.8f, 1}}, {1, EMBER}};
    gso_path_add_text(look->ctx, look_new_shape(look),
                      &(gso_text_desc){"CHARACTER", .font = look->bold, .size = 32,
                                       .position = {34, 44}, .pivot = {0, 0.5f},
                                       .letter_spacing = 5});
    gso_canvas_fill(look->ctx, look->shape,
                    &(gso_paint){.kind = GSO_PAINT_LINEAR,
                                 .from = {0, 32},
                                 .to = {0, 64},
                                 .stops = gilt,
                                 .stop_count = 2});

    const gso_text_span purse[] = {{.picture = look->coin}, {" 12,480     💎 36"}};
    gso_canvas_text(look->ctx, &(gso_text_desc){.font = look->bold,
                                                .size = 20,
                                                .position = {1246, 44},
                                                .pivot = {1, 0.5f},
                                                .color.value = PALE,
                                                .spans = purse,
                                                .span_count = GSO_COUNT(purse)});
}

static bool draw(const character_screen *screen, gso_target target, bool has_focus, double time)
{
    const screen_look *look = &screen->look;
    gso_canvas_begin(look->ctx, &(gso_canvas_desc){target, {WELL}});
    const gso_camera_2d camera = camera_for(gso_canvas_size(look->ctx));
    gso_canvas_camera(look->ctx, &camera);
    draw_backdrop(look);
    draw_hero(look, time);
    draw_inventory(look, screen->chosen);
    draw_combat(look, time);
    draw_item_card(look, screen->chosen,
                   (float)fmin((time - screen->chosen_time) / FADE_SECONDS, 1));
    draw_party(look, &screen->chat, has_focus, time);
    return gso_canvas_end(look->ctx) == GSO_OK;
}

static void take_input(character_screen *screen, gso_window *window)
{
    const gso_window_frame *frame = gso_window_get_frame(window);
    const gso_vec2 size = {(float)frame->width, (float)frame->height};
    const gso_camera_2d camera = camera_for(size);
    text_field *field = &screen->chat.field;
    for (int index = 0; index < gso_window_event_count(window); index++) {
        gso_window_event event = *gso_window_get_event(window, index);
        event.mouse = gso_camera_2d_to_world(&camera, size, event.mouse);
        const int pressed = event.type == GSO_EVENT_KEY_DOWN ? event.key : 0;
        if (pressed == GSO_KEY_ENTER) {
            party_send(&screen->chat);
        } else if (pressed != GSO_MOUSE_LEFT || box_holds(field->box, event.mouse)) {
            field_handle(field, &event, frame->time);
        }
    }
    const gso_vec2 mouse = gso_camera_2d_to_world(&camera, size, frame->mouse);
    field_follow_drag(field, mouse);
    gso_window_set_cursor(window,
                          box_holds(field->box, mouse) ? GSO_CURSOR_TEXT : GSO_CURSOR_ARROW);
    const int pointed_at = item_at(mouse, screen->chosen);
    if (pointed_at != screen->chosen) {
        screen->chosen = pointed_at;
        screen->chosen_time = frame->time;
    }
}

static bool show(character_screen *screen, gso_window *window)
{
    while (gso_window_next_frame(window) && !gso_window_key_pressed(window, GSO_KEY_ESCAPE)) {
        const gso_window_frame *frame = gso_window_get_frame(window);
        take_input(screen, window);
        if (!draw(screen, gso_window_target(window), frame->focused, frame->time) ||
            gso_window_present(window) != GSO_OK) {
            return false;
        }
    }
    return true;
}

static bool save(character_screen *screen, const char *path)
{
    const double time = 2.0;
    const gso_window_event select_word = {GSO_EVENT_KEY_DOWN, GSO_KEY_LEFT,
                                          .modifiers = GSO_MODIFIER_SHIFT | GSO_MODIFIER_CONTROL};
    field_insert(&screen->chat.field, "On my way, תודה 👍🏽 keys ready");
    field_handle(&screen->chat.field, &select_word, time);
    gso_context *ctx = screen->look.ctx;
    const gso_target target = gso_target_create(ctx, &(gso_target_desc){WIDTH, HEIGHT});
    return draw(screen, target, true, time) && gso_target_save(ctx, target, path) == GSO_OK;
}

static const char *get_clipboard(void *window)
{
    return gso_window_get_clipboard(window);
}

static void set_clipboard(void *window, const char *text)
{
    gso_window_set_clipboard(window, text);
}

int main(int argc, char **argv)
{
    gso_error error;
    gso_window *window = NULL;
    gso_context *ctx = NULL;
    if (argc > 1) {
        ctx = gso_headless_create(&(gso_headless_desc){0}, &error);
    } else {
        window = gso_window_create(&(gso_window_desc){"Character", WIDTH, HEIGHT}, &error);
        ctx = gso_window_context(window);
    }
    character_screen screen = {.chosen = 1};
    bool ok = ctx && look_create(ctx, &screen.look);
    if (ok) {
        party_start(&screen.chat, &screen.look,
                    (field_clipboard){get_clipboard, set_clipboard, window});
        ok = window ? show(&screen, window) : save(&screen, argv[1]);
    }
    if (!ok) {
        fprintf(stderr, "%s\n", ctx ? gso_last_error(ctx)->message : error.message);
    }
    gso_context_destroy(ctx);
    return ok ? 0 : 1;
}
