/* The screen's panels, laid out for 1280 x 720. Times are in seconds. */
#ifndef GESSO_EXAMPLES_PANELS_H
#define GESSO_EXAMPLES_PANELS_H

#include "field.h"
#include "look.h"

/* hero.c */

void draw_hero(const screen_look *look, double time);
void draw_combat(const screen_look *look, double time);

/* items.c */

/* The item under a point, or else `otherwise`. */
int item_at(gso_vec2 point, int otherwise);
void draw_inventory(const screen_look *look, int chosen);
void draw_item_card(const screen_look *look, int chosen, float opacity);

/* party.c */

typedef struct party_chat {
    text_field field;
    struct party_message {
        const char *speaker;
        gso_color color;
        char text[sizeof((text_field){0}).text];
    } messages[4];
} party_chat;

void party_start(party_chat *chat, const screen_look *look, field_clipboard clipboard);
void party_send(party_chat *chat);
void draw_party(const screen_look *look, const party_chat *chat, bool has_focus, double time);

#endif
