/* The party's chat, with a field to write in. */
#include "panels.h"

#include <string.h>

void party_start(party_chat *chat, const screen_look *look, field_clipboard clipboard)
{
    *chat = (party_chat){
        .field = {look->ctx,
                  {904, 624, 308, 40},
                  {.font = look->regular, .size = 17, .color.value = PALE},
                  clipboard},
        .messages = {{"Scout", MOSS, "Dragon on the east ridge 🐉 Stay low."},
                     {"Healer", SKY, "שלום! Two minutes away 🏃🏽‍♀️"},
                     {"Smith", VIOLET, "مرحبا بالجميع ⚔️"},
                     {"Scout", MOSS,
                      "Whoever has the vault key goes in first, and no arguing this time 😅"}},
    };
}

void party_send(party_chat *chat)
{
    const size_t last = GSO_COUNT(chat->messages) - 1;
    text_field *field = &chat->field;
    if (field->text[0] != '\0') {
        memmove(chat->messages, chat->messages + 1, last * sizeof *chat->messages);
        chat->messages[last] = (struct party_message){"Warden", GOLD};
        memcpy(chat->messages[last].text, field->text, sizeof field->text);
        *field = (text_field){field->ctx, field->box, field->look, field->clipboard};
    }
}

/* Newest at the bottom. Isolates keep a message's direction from its speaker's name. */
static void draw_messages(const screen_look *look, const party_chat *chat)
{
    float bottom = 608;
    for (int index = GSO_COUNT(chat->messages) - 1; index >= 0; index--) {
        const struct party_message *message = &chat->messages[index];
        const gso_text_span spans[] = {
            {message->speaker, .font = look->bold, .color.value = message->color},
            {"  \xe2\x81\xa8"},
            {message->text},
        };
        const gso_text_desc text = {.font = look->regular,
                                    .size = 15,
                                    .position = {892, bottom},
                                    .pivot = {0, 1},
                                    .wrap_width = 332,
                                    .line_spacing = 1.15f,
                                    .color.value = PALE,
                                    .spans = spans,
                                    .span_count = GSO_COUNT(spans),
                                    .max_lines = 3};
        gso_text_metrics metrics;
        if (gso_text_measure(look->ctx, &text, &metrics) != GSO_OK || metrics.box.y < 448) {
            return;
        }
        gso_canvas_text(look->ctx, &text);
        bottom = metrics.box.y - 13;
    }
}

void draw_party(const screen_look *look, const party_chat *chat, bool has_focus, double time)
{
    const gso_box frame = {892, 624, 332, 40};
    draw_panel(look, (gso_box){868, 404, 380, 284});
    draw_heading(look, "PARTY", 892, 424);
    draw_messages(look, chat);
    if (has_focus) {
        gso_canvas_blurred_rectangle(look->ctx,
                                     &(gso_blurred_rectangle){frame, 10, 5, {faded(SKY, 0.55f)}});
    }
    gso_canvas_rectangle(look->ctx, &(gso_rectangle){frame, 10, .color.value = WELL,
                                                     .border = {1.5f, {has_focus ? SKY : MUTED}}});
    field_draw(&chat->field, has_focus, time);
}
