#include "field.h"

#include <math.h>
#include <string.h>

#define CARET_WIDTH 2.0f
#define DOUBLE_CLICK_SECONDS 0.4

static gso_text_desc desc_of(const text_field *field)
{
    gso_text_desc desc = field->look;
    desc.text = field->text;
    desc.position = (gso_vec2){field->box.x + field->left, field->box.y + field->box.height / 2};
    desc.pivot = (gso_vec2){0.0f, 0.5f};
    return desc;
}

static gso_text_range selection_of(const text_field *field)
{
    const size_t caret = field->caret.offset;
    return caret < field->anchor ? (gso_text_range){caret, field->anchor}
                                 : (gso_text_range){field->anchor, caret};
}

static gso_caret placed(const text_field *field, gso_caret caret)
{
    const gso_text_desc desc = desc_of(field);
    gso_text_place_caret(field->ctx, &desc, &caret);
    return caret;
}

static void move(text_field *field, gso_caret_move how)
{
    const gso_text_desc desc = desc_of(field);
    gso_text_move_caret(field->ctx, &desc, how, &field->caret);
}

/* Text that fits starts at the side that it is read from. Longer text leaves no gap at either. */
static void scroll_to_caret(text_field *field)
{
    const gso_text_desc desc = desc_of(field);
    gso_text_metrics metrics = {0};
    gso_text_measure(field->ctx, &desc, &metrics);
    const float room = field->box.width - CARET_WIDTH;
    const float x = placed(field, field->caret).position.x - field->box.x;
    const float left = field->left + fminf(fmaxf(x, 0.0f), room) - x;
    if (metrics.width <= room) {
        field->left = metrics.right_to_left ? room - metrics.width : 0.0f;
    } else {
        field->left = fmaxf(fminf(left, 0.0f), room - metrics.width);
    }
    field->caret = placed(field, field->caret);
}

void field_insert(text_field *field, const char *text)
{
    const gso_text_range old = selection_of(field);
    const size_t rest = strlen(field->text + old.end) + 1;
    const size_t room = sizeof field->text - old.start - rest;
    size_t length = strlen(text);
    while (length > room || (length > 0 && (text[length] & 0xc0) == 0x80)) {
        length--;
    }
    memmove(field->text + old.start + length, field->text + old.end, rest);
    for (size_t index = 0; index < length; index++) {
        field->text[old.start + index] =
            (char)((unsigned char)text[index] < ' ' ? ' ' : text[index]);
    }
    /* The new text may have joined the cluster after it. */
    field->caret = placed(field, (gso_caret){old.start + length, .is_trailing = true});
    if (field->caret.offset < old.start + length) {
        move(field, GSO_CARET_NEXT);
    }
    field->anchor = field->caret.offset;
    scroll_to_caret(field);
}

static void select_range(text_field *field, gso_text_range range)
{
    field->anchor = range.start;
    field->caret = (gso_caret){range.end, .is_trailing = true};
}

static void erase(text_field *field, gso_caret_move how)
{
    if (field->anchor == field->caret.offset) {
        move(field, how);
    }
    field_insert(field, "");
}

/* An arrow that ends a selection goes to that side of it. */
static void go(text_field *field, gso_caret_move how, bool selects)
{
    const bool is_arrow = how == GSO_CARET_LEFT || how == GSO_CARET_RIGHT;
    if (is_arrow && !selects && field->anchor != field->caret.offset) {
        const gso_text_range range = selection_of(field);
        const gso_caret start = placed(field, (gso_caret){range.start});
        const gso_caret end = placed(field, (gso_caret){range.end, .is_trailing = true});
        field->caret = (start.position.x < end.position.x) == (how == GSO_CARET_LEFT) ? start : end;
    } else {
        move(field, how);
    }
    field->anchor = selects ? field->anchor : field->caret.offset;
}

static void press_shortcut(text_field *field, int key)
{
    const gso_text_range range = selection_of(field);
    if ((key == 'C' || key == 'X') && range.end > range.start) {
        char selected[sizeof field->text] = "";
        memcpy(selected, field->text + range.start, range.end - range.start);
        field->clipboard.set(field->clipboard.user, selected);
    }
    if (key == 'X' || key == 'V') {
        field_insert(field, key == 'V' ? field->clipboard.get(field->clipboard.user) : "");
    } else if (key == 'A') {
        select_range(field, (gso_text_range){0, strlen(field->text)});
    }
}

static void press_key(text_field *field, const gso_window_event *event)
{
    const bool selects = event->modifiers & GSO_MODIFIER_SHIFT;
    const bool by_word = event->modifiers & (GSO_MODIFIER_CONTROL | GSO_MODIFIER_ALT);
    /* AltGr comes as Control and Alt, and types a character. */
    const bool is_shortcut = (event->modifiers & (GSO_MODIFIER_CONTROL | GSO_MODIFIER_SUPER)) &&
                             !(event->modifiers & GSO_MODIFIER_ALT);
    if (event->key == GSO_KEY_LEFT) {
        go(field, by_word ? GSO_CARET_WORD_LEFT : GSO_CARET_LEFT, selects);
    } else if (event->key == GSO_KEY_RIGHT) {
        go(field, by_word ? GSO_CARET_WORD_RIGHT : GSO_CARET_RIGHT, selects);
    } else if (event->key == GSO_KEY_HOME || event->key == GSO_KEY_END) {
        go(field, event->key == GSO_KEY_HOME ? GSO_CARET_LINE_START : GSO_CARET_LINE_END, selects);
    } else if (event->key == GSO_KEY_BACKSPACE) {
        erase(field, by_word ? GSO_CARET_PREVIOUS_WORD : GSO_CARET_PREVIOUS);
    } else if (event->key == GSO_KEY_DELETE) {
        erase(field, by_word ? GSO_CARET_NEXT_WORD : GSO_CARET_NEXT);
    } else if (is_shortcut) {
        press_shortcut(field, event->layout_key);
    }
}

/* A second click selects a word, and a third all. */
static void click(text_field *field, const gso_window_event *event, double time)
{
    const gso_text_desc desc = desc_of(field);
    gso_caret caret = {0};
    gso_text_caret_at_point(field->ctx, &desc, event->mouse, &caret);
    const gso_text_range old = selection_of(field);
    const bool is_again = time - field->click_time < DOUBLE_CLICK_SECONDS &&
                          caret.offset >= old.start && caret.offset <= old.end;
    field->click_count = is_again ? field->click_count % 3 + 1 : 1;
    field->click_time = time;
    field->is_dragging = field->click_count == 1;
    field->caret = caret;
    gso_text_range range = {0, strlen(field->text)};
    if (field->click_count == 2) {
        gso_text_get_word(field->ctx, &desc, &caret, &range);
    }
    if (field->click_count > 1) {
        select_range(field, range);
    } else if (!(event->modifiers & GSO_MODIFIER_SHIFT)) {
        field->anchor = caret.offset;
    }
}

void field_follow_drag(text_field *field, gso_vec2 mouse)
{
    if (!field->is_dragging) {
        return;
    }
    const gso_text_desc desc = desc_of(field);
    const float reach = field->box.width / 2 + desc.size;
    const float middle = field->box.x + field->box.width / 2;
    mouse.x = fminf(fmaxf(mouse.x, middle - reach), middle + reach);
    gso_text_caret_at_point(field->ctx, &desc, mouse, &field->caret);
    scroll_to_caret(field);
}

void field_handle(text_field *field, const gso_window_event *event, double time)
{
    const bool is_button = event->key == GSO_MOUSE_LEFT;
    if (event->type == GSO_EVENT_TEXT) {
        field_insert(field, event->text);
    } else if (event->type == GSO_EVENT_KEY_DOWN && is_button) {
        click(field, event, time);
    } else if (event->type == GSO_EVENT_KEY_DOWN) {
        press_key(field, event);
    } else if (event->type == GSO_EVENT_KEY_UP && is_button) {
        field_follow_drag(field, event->mouse);
        field->is_dragging = false;
    } else {
        return;
    }
    field->change_time = time;
    scroll_to_caret(field);
}

void field_draw(const text_field *field, bool has_focus, double time)
{
    gso_context *ctx = field->ctx;
    const gso_text_desc desc = desc_of(field);
    gso_canvas_save(ctx);
    gso_canvas_clip(ctx, field->box);
    gso_box boxes[sizeof field->text / 2];
    int count = 0;
    gso_text_get_selection(ctx, &desc, selection_of(field), boxes, GSO_COUNT(boxes), &count);
    for (int index = 0; has_focus && index < count; index++) {
        gso_canvas_rectangle(
            ctx, &(gso_rectangle){boxes[index], 2, .color.value = {0.3f, 0.5f, 1, 0.5f}});
    }
    gso_canvas_text(ctx, &desc);
    if (has_focus && fmod(time - field->change_time, 1.0) < 0.6) {
        const gso_caret caret = placed(field, field->caret);
        const gso_box bar = {roundf(caret.position.x), caret.position.y, CARET_WIDTH, caret.height};
        gso_canvas_rectangle(ctx, &(gso_rectangle){bar, .color = desc.color});
    }
    gso_canvas_restore(ctx);
}
