/* The inventory, and the card of the chosen item. */
#include "gauges.h"
#include "panels.h"

#define COLUMNS 5
#define SLOT_COUNT 15

typedef struct carried_item {
    const char *name;
    icon_name icon;
    gso_color color;
    float rating;
    const char *count;
    const char *effect;
    const char *price;
} carried_item;

static carried_item item_in(int slot)
{
    const carried_item items[SLOT_COUNT] = {
        {"Aegis of the Tide", ICON_SHIELD, SKY, 3, "", "+38 armour 🌊", "640"},
        {"Emberfang, Last Light of the Northern Watch", ICON_SWORD, EMBER, 4.5f, "",
         "+124 fire damage 🔥", "2,450"},
        {"Duskstone Ring", ICON_RING, VIOLET, 4, "", "+12% stealth 🌙", "1,180"},
        {"Healing Draught", ICON_POTION, RUBY, 1, "12", "+300 health ❤️", "25"},
        {"Mana Draught", ICON_POTION, SKY, 1, "7", "+150 mana 💧", "30"},
        {"Heart of the Grove", ICON_GEM, MOSS, 3.5f, "3", "+9 vigour 🌿", "900"},
        {"Sealed Orders", ICON_SCROLL, RUBY, 2, "", "+1 quest 📜", "5"},
        {"Key to the Deep Vault", ICON_KEY, VIOLET, 4, "", "+1 secret 🗝️", "777"},
        {"Silverleaf", ICON_LEAF, MOSS, 1, "24", "+40 health 🍃", "4"},
        {"Old Crowns", ICON_COIN, GOLD, 2, "58", "+3 luck 🍀", "58"},
        {"Rime Blade", ICON_SWORD, SKY, 3, "", "+71 frost damage ❄️", "820"},
        {"Blood Garnet", ICON_GEM, RUBY, 2.5f, "2", "+5% critical hits 💥", "410"},
    };
    return items[slot];
}

static gso_box slot_box(int slot)
{
    const int row = slot / COLUMNS;
    return (gso_box){396 + 87 * (float)(slot % COLUMNS), 132 + 78 * (float)row, 76, 68};
}

int item_at(gso_vec2 point, int otherwise)
{
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        if (item_in(slot).name && box_holds(slot_box(slot), point)) {
            return slot;
        }
    }
    return otherwise;
}

static void draw_item(const screen_look *look, carried_item item, gso_box box, bool is_chosen)
{
    gso_context *ctx = look->ctx;
    const gso_vec2 center = {box.x + box.width / 2, box.y + box.height / 2};
    const gso_gradient aura = {
        GSO_GRADIENT_RADIAL, center, .radius = 52,
        .stops = {{0, faded(item.color, 0.09f * item.rating)}, {1, faded(item.color, 0.03f)}}};
    const gso_border rim = {is_chosen ? 2.0f : 1.0f,
                            {is_chosen ? GOLD : faded(item.color, 0.14f * item.rating)}};
    gso_canvas_rectangle(ctx, &(gso_rectangle){box, 10, .gradient = aura, .border = rim});
    draw_icon(look, item.icon, center, 48, item.color);
    gso_canvas_text(ctx,
                    &(gso_text_desc){item.count, .font = look->bold, .size = 14,
                                     .position = {box.x + box.width - 7, box.y + box.height - 4},
                                     .pivot = {1, 1}, .outline = {1.4f, {WELL}}});
}

void draw_inventory(const screen_look *look, int chosen)
{
    draw_panel(look, (gso_box){372, 84, 472, 296});
    draw_heading(look, "INVENTORY", 396, 104);
    gso_canvas_blurred_rectangle(
        look->ctx, &(gso_blurred_rectangle){slot_box(chosen), 10, 9, {faded(GOLD, 0.8f)}});
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        gso_canvas_rectangle(look->ctx, &(gso_rectangle){slot_box(slot), 10, .color.value = WELL});
        if (item_in(slot).name) {
            draw_item(look, item_in(slot), slot_box(slot), slot == chosen);
        }
    }
}

static void draw_description(const screen_look *look, carried_item item)
{
    const gso_text_span spans[] = {
        {item.effect, .font = look->bold, .size = 20, .color.value = item.color},
        {"\nSells for "},
        {.picture = look->coin},
        {" "},
        {item.price, .font = look->bold, .color.value = GOLD},
        {" at any "},
        {"guild trader", .color.value = SKY, .underline = true},
        {", and for twice that under a full moon 🌕\n"},
        {"“Carried out of the burning pass, and never set down since.”", .font = look->italic,
         .color.value = MUTED},
    };
    gso_canvas_text(look->ctx, &(gso_text_desc){.font = look->regular,
                                                .size = 16,
                                                .position = {892, 220},
                                                .wrap_width = 332,
                                                .line_spacing = 1.35f,
                                                .color.value = PALE,
                                                .spans = spans,
                                                .span_count = GSO_COUNT(spans)});
}

/* It fades in as one picture, so its parts do not show through each other. */
void draw_item_card(const screen_look *look, int chosen, float opacity)
{
    gso_context *ctx = look->ctx;
    const carried_item item = item_in(chosen);
    const gso_box card = {868, 84, 380, 296};
    draw_panel(look, card);
    gso_canvas_begin_layer(ctx, &(gso_canvas_layer_desc){GSO_GIVEN(opacity), .bounds = card});
    const gso_gradient wash = {GSO_GRADIENT_RADIAL,
                               {930, 140},
                               .radius = 260,
                               .stops = {{0, faded(item.color, 0.3f)}, {1, faded(item.color, 0)}}};
    gso_canvas_rectangle(ctx, &(gso_rectangle){card, 16, .gradient = wash});
    draw_icon(look, item.icon, (gso_vec2){934, 152}, 88, item.color);
    gso_canvas_text(ctx, &(gso_text_desc){item.name, .font = look->bold, .size = 21,
                                          .position = {996, 166}, .pivot = {0, 1},
                                          .wrap_width = 228, .max_lines = 2});
    draw_stars(look, (gso_vec2){1005, 184}, 9, item.rating);
    draw_description(look, item);
    gso_canvas_end_layer(ctx);
}
