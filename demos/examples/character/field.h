/* A field for one line of text. It takes a window's events, but needs no window. */
#ifndef GESSO_EXAMPLES_FIELD_H
#define GESSO_EXAMPLES_FIELD_H

#include <gesso/caret.h>
#include <gesso/window.h>

typedef struct field_clipboard {
    const char *(*get)(void *user);
    void (*set)(void *user, const char *text);
    void *user;
} field_clipboard;

/* Fill in the first four members, and leave the rest zero. */
typedef struct text_field {
    gso_context *ctx;
    gso_box box;        /* that the text scrolls in */
    gso_text_desc look; /* its font, size and colour */
    field_clipboard clipboard;

    char text[512];
    gso_caret caret;
    size_t anchor; /* the selection is from here to the caret */
    float left;    /* of the text, from that of the box */
    bool is_dragging;
    int click_count; /* in quick succession */
    double click_time;
    double change_time; /* the caret blinks from then */
} text_field;

/* Puts text in place of the selection, as much as fits. Line ends and tabs become spaces. */
void field_insert(text_field *field, const char *text);

/* Times are in seconds. */
void field_handle(text_field *field, const gso_window_event *event, double time);

/* Call it in each frame: a drag past the field's side goes on scrolling while the mouse is still.
 */
void field_follow_drag(text_field *field, gso_vec2 mouse);

void field_draw(const text_field *field, bool has_focus, double time);

#endif
