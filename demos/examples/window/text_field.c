/* A text field: typing, held keys, a selection, the mouse and the clipboard. F11 is fullscreen. */
#include "system_font.h"

#include <gesso/gesso.h>
#include <gesso/window.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct field {
    char text[256];
    size_t caret; /* the selection lies between these two offsets */
    size_t anchor;
    gso_box box;
    gso_text_desc look;
} field;

static size_t selection_start(const field *self)
{
    return self->caret < self->anchor ? self->caret : self->anchor;
}

static size_t selection_end(const field *self)
{
    return self->caret + self->anchor - selection_start(self);
}

/* The offset one character to the left (-1) or the right (1), in UTF-8. */
static size_t step(const field *self, size_t offset, int direction)
{
    while (direction < 0 ? offset > 0 : self->text[offset] != '\0') {
        offset += (size_t)direction;
        if ((self->text[offset] & 0xC0) != 0x80) {
            break;
        }
    }
    return offset;
}

static float x_of(gso_context *ctx, const field *self, size_t offset)
{
    gso_text_desc before = self->look;
    before.text = offset ? self->text : "";
    before.length = offset;
    gso_text_metrics metrics = {0};
    gso_text_measure(ctx, &before, &metrics);
    return before.position.x + metrics.width;
}

static size_t offset_at(gso_context *ctx, const field *self, float x)
{
    size_t offset = 0;
    while (self->text[offset] &&
           x_of(ctx, self, offset) + x_of(ctx, self, step(self, offset, 1)) < 2.0f * x) {
        offset = step(self, offset, 1);
    }
    return offset;
}

static void move_caret(field *self, size_t offset, bool selects)
{
    self->caret = offset;
    self->anchor = selects ? self->anchor : offset;
}

/* Takes the first line of `text`, if there is room. */
static void replace_selection(field *self, const char *text)
{
    const size_t start = selection_start(self);
    const size_t length = strcspn(text, "\r\n");
    const char *rest = self->text + selection_end(self);
    if (start + length + strlen(rest) < sizeof self->text) {
        memmove(self->text + start + length, rest, strlen(rest) + 1);
        memcpy(self->text + start, text, length);
        move_caret(self, start + length, false);
    }
}

static void press_shortcut(field *self, gso_window *window, int key)
{
    if ((key == 'C' || key == 'X') && self->caret != self->anchor) {
        char selected[sizeof self->text] = "";
        const size_t start = selection_start(self);
        memcpy(selected, self->text + start, selection_end(self) - start);
        gso_window_set_clipboard(window, selected);
    }
    if (key == 'X' || key == 'V') {
        replace_selection(self, key == 'V' ? gso_window_get_clipboard(window) : "");
    } else if (key == 'A') {
        self->anchor = 0;
        self->caret = strlen(self->text);
    }
}

static void press_key(field *self, gso_window *window, const gso_window_event *event)
{
    const int key = event->key;
    const bool selects = event->modifiers & GSO_MODIFIER_SHIFT;
    const bool has_selection = self->caret != self->anchor;
    const int direction = key == GSO_KEY_LEFT || key == GSO_KEY_BACKSPACE ? -1 : 1;
    const size_t next = step(self, self->caret, direction);
    if (event->modifiers & (GSO_MODIFIER_CONTROL | GSO_MODIFIER_SUPER)) {
        press_shortcut(self, window, event->layout_key);
    } else if (key == GSO_KEY_BACKSPACE || key == GSO_KEY_DELETE) {
        move_caret(self, has_selection ? self->caret : next, true);
        replace_selection(self, "");
    } else if (key == GSO_KEY_LEFT || key == GSO_KEY_RIGHT) {
        const size_t edge = direction < 0 ? selection_start(self) : selection_end(self);
        move_caret(self, has_selection && !selects ? edge : next, selects);
    } else if (key == GSO_KEY_HOME || key == GSO_KEY_END) {
        move_caret(self, key == GSO_KEY_HOME ? 0 : strlen(self->text), selects);
    } else if (key == GSO_MOUSE_LEFT) {
        move_caret(self, offset_at(gso_window_context(window), self, event->mouse.x), selects);
    } else if (key == GSO_KEY_F1 + 10 && !event->repeat) {
        gso_window_set_fullscreen(window, !gso_window_is_fullscreen(window));
    }
}

static void edit(field *self, gso_window *window)
{
    for (int index = 0; index < gso_window_event_count(window); index++) {
        const gso_window_event *event = gso_window_get_event(window, index);
        if (event->type == GSO_EVENT_TEXT) {
            replace_selection(self, event->text);
        } else if (event->type == GSO_EVENT_KEY_DOWN) {
            press_key(self, window, event);
        }
    }
    const gso_vec2 mouse = gso_window_get_frame(window)->mouse;
    if (gso_window_key_down(window, GSO_MOUSE_LEFT)) {
        move_caret(self, offset_at(gso_window_context(window), self, mouse.x), true);
    }
    const bool is_over = fabsf(mouse.y - self->look.position.y) < 0.5f * self->box.height;
    gso_window_set_cursor(window, is_over ? GSO_CURSOR_TEXT : GSO_CURSOR_ARROW);
}

static void draw(field *self, gso_context *ctx, gso_target target)
{
    const gso_color blue = {0.2f, 0.45f, 0.95f, 1.0f};
    gso_canvas_begin(ctx, &(gso_canvas_desc){target, GSO_GIVEN_COLOR(0.92f, 0.93f, 0.96f, 1.0f)});
    self->box = (gso_box){24.0f, 24.0f, gso_canvas_size(ctx).x - 48.0f, 52.0f};
    gso_canvas_rectangle(ctx, &(gso_rectangle){self->box, 10.0f, .color.value = {1, 1, 1, 1},
                                               .border = {2.0f, {blue}}});
    gso_canvas_clip(ctx, (gso_box){32.0f, 24.0f, self->box.width - 16.0f, 52.0f});
    const float caret = x_of(ctx, self, self->caret);
    const float anchor = x_of(ctx, self, self->anchor);
    const gso_box selection = {fminf(caret, anchor), 35.0f, fabsf(caret - anchor), 30.0f};
    gso_canvas_rectangle(ctx, &(gso_rectangle){selection, .color.value = {0.7f, 0.82f, 1, 1}});
    gso_canvas_rectangle(ctx, &(gso_rectangle){{caret, 35.0f, 2.0f, 30.0f}, .color.value = blue});
    gso_canvas_text(ctx, &self->look);
    gso_canvas_end(ctx);
}

/* Scrolls a long text so that the caret stays in view. */
static void follow_caret(field *self, gso_context *ctx)
{
    const float caret = x_of(ctx, self, self->caret);
    const float in_view = fmaxf(40.0f, fminf(caret, self->box.width + 8.0f));
    self->look.position.x += in_view - caret;
}

int main(void)
{
    gso_error error;
    gso_window *window = gso_window_create(&(gso_window_desc){"Text field", 560, 100}, &error);
    gso_context *ctx = gso_window_context(window);
    field name = {.box.width = 512.0f};
    name.look = (gso_text_desc){.text = name.text,
                                .font = gso_font_create(ctx, &(gso_font_desc){system_font_path()}),
                                .size = 22.0f,
                                .position = {40.0f, 50.0f},
                                .pivot = {0.0f, 0.5f},
                                .color.value = {0.1f, 0.12f, 0.18f, 1.0f}};
    if (!name.look.font.id) {
        fprintf(stderr, "%s\n", window ? gso_last_error(ctx)->message : error.message);
        gso_window_destroy(window);
        return 1;
    }
    while (gso_window_next_frame(window) && !gso_window_key_pressed(window, GSO_KEY_ESCAPE)) {
        edit(&name, window);
        follow_caret(&name, ctx);
        draw(&name, ctx, gso_window_target(window));
        gso_window_present(window);
        gso_window_wait(window, 1.0);
    }
    gso_window_destroy(window);
    return 0;
}
