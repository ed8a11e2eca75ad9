/* The icons of `paths-kept`, in the styles that icon sets come in: line, solid and two-tone. */
#include "drawings.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* A layer starts with its style: `t` fills with a tint, `f` fills, `s` strokes, and `w` strokes in
 * white. Then come SVG's M, L, C and Z, and three shapes, of which two are holes in lower case:
 *
 *     O x y radius
 *     R left top right bottom radius
 *     A x y radius start sweep           an arc, in degrees */
static const char *const sources[ICON_DESIGN_COUNT][ICON_MAX_LAYERS] = {
    /* clock */ {"t O12 12 10", "s O12 12 10", "s M12 6.5 L12 12 L15.5 14.5"},
    /* magnifier */ {"t O10 10 7.5", "s O10 10 7.5 M15.5 15.5 L22 22", "s A10 10 4 190 80"},
    /* heart */
    {"f M12 22 C6 17.5 1.5 13.5 1.5 8.5 C1.5 2.5 9 1 12 6.5 C15 1 22.5 2.5 22.5 8.5 "
     "C22.5 13.5 18 17.5 12 22 Z",
     "w M5 9 C5 7.5 6 6.4 7.5 6.4"},
    /* house */
    {"t M4.5 10 L12 3 L19.5 10 L19.5 21.5 L4.5 21.5 Z",
     "s M1.5 12 L12 2.5 L22.5 12 M4.5 10 L4.5 19.5 C4.5 21 5 21.5 6.5 21.5 L17.5 21.5 "
     "C19 21.5 19.5 21 19.5 19.5 L19.5 10",
     "s M9.5 21 L9.5 16 C9.5 12.7 14.5 12.7 14.5 16 L14.5 21"},
    /* person */
    {"f O12 6.5 5", "f M3 21 C3 11 21 11 21 21 C21 22 20.5 22.5 19.5 22.5 L4.5 22.5 "
                    "C3.5 22.5 3 22 3 21 Z"},
    /* padlock */
    {"s M7.5 10 L7.5 7 C7.5 0.7 16.5 0.7 16.5 7 L16.5 10", "f R3.5 10 20.5 23 3 o12 16.5 2.2"},
    /* bell */
    {"f M12 1.5 C16.5 1.5 19 5 19 9 C19 14 20 15 21.5 17 C22 18 21.5 18.5 20.5 18.5 L3.5 18.5 "
     "C2.5 18.5 2 18 2.5 17 C4 15 5 14 5 9 C5 5 7.5 1.5 12 1.5 Z",
     "s A12 19.5 3 30 120"},
    /* camera */
    {"f R1 6 23 21.5 3 o12 13.7 5.2 o19.5 9.3 1", "f O12 13.7 3",
     "s M8 6.5 L9.5 3.5 L14.5 3.5 L16 6.5"},
    /* envelope */
    {"t R2 4 22 20 3", "s R2 4 22 20 3",
     "s M2.5 7 L10.5 12.8 C11.5 13.5 12.5 13.5 13.5 12.8 L21.5 7"},
    /* cloud and rain */
    {"f M6.5 16 C0 16 -0.5 7.5 6 7 C7.5 0 17.5 0 18.3 7.5 C24.5 8 24 16 18 16 Z",
     "s M7.5 19 L6.5 22 M12.5 19 L11.5 22 M17.5 19 L16.5 22"},
    /* sun */
    {"f O12 12 5.2", "s M12 1.5 L12 3.5 M12 20.5 L12 22.5 M1.5 12 L3.5 12 M20.5 12 L22.5 12 "
                     "M4.5 4.5 L6 6 M18 18 L19.5 19.5 M4.5 19.5 L6 18 M18 6 L19.5 4.5"},
    /* moon */
    {"f M10 2 C6 10.5 13.5 18 22 14 C20.5 20 15.5 23 10.5 22.4 C0 21 -1.5 5 10 2 Z",
     "s M18 3 L18 8 M15.5 5.5 L20.5 5.5"},
    /* map pin */
    {"t M4 21.5 C4 18.5 20 18.5 20 21.5 C20 24.5 4 24.5 4 21.5 Z",
     "f M12 22 C8 17.5 4 13.5 4 9 C4 -1.7 20 -1.7 20 9 C20 13.5 16 17.5 12 22 Z o12 9 3.2"},
    /* signal */
    {"s A12 19 15 225 90 A12 19 10.3 225 90 A12 19 5.6 225 90", "f O12 19.3 2"},
    /* battery */
    {"s R1.5 6.5 19.5 17.5 2.5 M22.6 10.5 L22.6 13.5", "f R4.2 9.2 13 14.8 1"},
    /* tick in a disc */ {"f O12 12 11", "w M6.8 12.5 L10.5 16 L17.2 8.5"},
    /* warning */
    {"f M10 3 C11 1.3 13 1.3 14 3 L23 18.5 C24 20.3 23 22 21 22 L3 22 C1 22 0 20.3 1 18.5 Z "
     "o12 18 1.4",
     "w M12 8 L12 13.8"},
    /* speech */
    {"t O12 11.5 9.5",
     "s M2.5 21.5 L4 16.5 C-1 8 7 -0.5 15 2.5 C25.5 7 23 21 12 21 C10 21 8.8 20.7 7.5 20 Z",
     "f O7.8 11.5 1.3 O12 11.5 1.3 O16.2 11.5 1.3"},
    /* eye */
    {"s M1.2 12 C6 2.5 18 2.5 22.8 12 C18 21.5 6 21.5 1.2 12 Z", "f O12 12 4.4 o13.3 10.7 1.4"},
    /* notes */
    {"s M9 18 L9 5 L21 2.5 L21 16 M9 9.5 L21 7", "f O6 18.5 4 O18 16.5 4"},
    /* bin */
    {"t M5 6 L19 6 L18 22 L6 22 Z",
     "s M2.5 6 L21.5 6 M5 6 L5.8 20 C5.9 21.3 6.7 22 8 22 L16 22 C17.3 22 18.1 21.3 18.2 20 L19 6 "
     "M8.5 6 C8.5 0.5 15.5 0.5 15.5 6",
     "s M10 10.5 L10 17.5 M14 10.5 L14 17.5"},
    /* folder */
    {"t R1.5 5.5 21 20 2",
     "f M1 5 C1 3.7 1.7 3 3 3 L8.5 3 C10.5 3 10.5 8 13 8 L21 8 C22.3 8 23 8.7 23 10 L23 19 "
     "C23 20.3 22.3 21 21 21 L3 21 C1.7 21 1 20.3 1 19 Z r4 15.5 11 18 1"},
    /* shield */
    {"f M12 1 C15 3.3 18 4 21.5 4.2 C22 14 19.5 20 12 23 C4.5 20 2 14 2.5 4.2 C6 4 9 3.3 12 1 Z",
     "w M12 7.5 L12 15.5 M8 11.5 L16 11.5"},
    /* reload */
    {"s A12 12 9 200 135 M21 3 L21 8.5 L15.5 8.5", "s A12 12 9 20 135 M3 21 L3 15.5 L8.5 15.5"},
    /* power */ {"s A12 13 9.3 -52 284", "s M12 1.5 L12 12"},
    /* globe */
    {"t O12 12 10", "s O12 12 10 M2 12 L22 12",
     "s M12 2 C17.7 7.5 17.7 16.5 12 22 C6.3 16.5 6.3 7.5 12 2 Z"},
    /* cog */
    {"s M12 1.8 L12 4 M12 20 L12 22.2 M1.8 12 L4 12 M20 12 L22.2 12 M4.8 4.8 L6.4 6.4 "
     "M17.6 17.6 L19.2 19.2 M4.8 19.2 L6.4 17.6 M17.6 6.4 L19.2 4.8",
     "f O12 12 8.6 o12 12 3.8"},
    /* key */
    {"f O7.5 16.5 6.5 o6.5 17.5 2.3", "s M12 12 L21.5 2.5 M19 5 L22 8 M15.8 8.2 L18 10.4"},
    /* game pad */
    {"f M7 5 L17 5 C21.5 5 22.7 9 23.4 16 C23.8 21 19 21.5 16.5 16.5 L7.5 16.5 C5 21.5 0.2 21 0.6 "
     "16 "
     "C1.3 9 2.5 5 7 5 Z o15.7 12.2 1.3 o18.5 9.4 1.3",
     "w M7.3 8.5 L7.3 12.9 M5.1 10.7 L9.5 10.7"},
    /* flask */
    {"t M7 14 C10 12.5 14 16 17 14 L20.5 21.5 L3.5 21.5 Z",
     "s M8 2 L16 2 M9.7 2 L9.7 9 L3.8 19 C3 20.5 3.8 22 5.5 22 L18.5 22 C20.2 22 21 20.5 20.2 19 "
     "L14.3 9 L14.3 2",
     "f O10 18 1.2 O14 17.2 0.8"},
    /* flame */
    {"f M11 0.8 C13 6 20.5 8.5 20.5 15 C20.5 26 3.5 26 3.5 15 C3.5 12 5 9.5 6.7 8 "
     "C7 10 7.7 10.8 8.7 11 C10.5 8 9 4.5 11 0.8 Z",
     "w A12 15 4.8 10 75"},
    /* trolley */
    {"t M6 6 L22 6 L19.5 15.5 L8 15.5 Z",
     "s M1.5 2.5 L4.8 2.5 L7.5 14 C7.8 15.2 8.5 15.7 9.7 15.7 L18 15.7 C19.2 15.7 19.9 15.2 20.2 "
     "14 "
     "L22 6.3 L5.8 6.3",
     "f O9.3 20.5 2 O18.3 20.5 2"},
    /* microphone */
    {"f R8 1 16 15 3.9", "s A12 11 7.5 0 180 M12 18.5 L12 22.5 M8 22.5 L16 22.5"},
    /* loudspeaker */
    {"f M1 10 C1 8.7 1.7 8 3 8 L6 8 L11 3.6 C12 2.8 13 3.3 13 4.5 L13 19.5 C13 20.7 12 21.2 11 "
     "20.4 "
     "L6 16 L3 16 C1.7 16 1 15.3 1 14 Z",
     "s A12.5 12 5.3 -42 84 A12.5 12 10 -46 92"},
    /* picture */
    {"s R2 2.5 22 21.5 3.5",
     "t M2 18 C9 8 10 19 14 14 C17 10 19 12 22 15 L22 20 L20 21.5 L4 21.5 Z", "f O8.3 8.5 2.3"},
    /* smile */
    {"t O12 12 10", "s O12 12 10 A12 12 5.5 30 120", "f O8.6 9.5 1.5 O15.4 9.5 1.5"},
};

static void add_box(figure *layer, const float *numbers, bool is_hole)
{
    const float first = numbers[is_hole ? 2 : 0];
    const float second = numbers[is_hole ? 0 : 2];
    const figure_point corners[] = {
        {first, numbers[1]}, {second, numbers[1]}, {second, numbers[3]}, {first, numbers[3]}};
    figure_add_rounded(layer, corners, 4, numbers[4]);
}

static void add_command(figure *layer, char letter, const float *numbers)
{
    static const char verbs[] = "ZMLC"; /* in the order of figure_verb */
    const float degree = FIGURE_TURN / 360.0f;
    const figure_point points[] = {
        {numbers[0], numbers[1]}, {numbers[2], numbers[3]}, {numbers[4], numbers[5]}};
    if (letter == 'O' || letter == 'o') {
        figure_add_arc(layer, points[0], numbers[2], 0, letter == 'O' ? FIGURE_TURN : -FIGURE_TURN);
        figure_add(layer, FIGURE_CLOSE, NULL);
    } else if (letter == 'R' || letter == 'r') {
        add_box(layer, numbers, letter == 'r');
    } else if (letter == 'A') {
        figure_add_arc(layer, points[0], numbers[2], numbers[3] * degree, numbers[4] * degree);
    } else {
        assert(strchr(verbs, letter));
        figure_add(layer, (figure_verb)(strchr(verbs, letter) - verbs), points);
    }
}

static void make_layer(figure *layer, const char *source, figure_color ink)
{
    const char style = *source++;
    *layer = (figure){.stroke_width = 2.0f, .is_round = true};
    ink = style == 'w' ? (figure_color){255, 255, 255, 255} : ink;
    ink.a = style == 't' ? 64 : 255;
    *(style == 't' || style == 'f' ? &layer->fill : &layer->stroke) = ink;
    while (*source) {
        source += strspn(source, " ");
        const char letter = *source++;
        float numbers[6];
        for (int index = 0; index < 6; index++) {
            char *end;
            numbers[index] = strtof(source, &end); /* 0 once they run out */
            source = end;
        }
        add_command(layer, letter, numbers);
    }
}

void drawing_make_designs(icon_design designs[ICON_DESIGN_COUNT])
{
    static const figure_color inks[] = {
        {36, 44, 60}, {24, 96, 200}, {204, 48, 64}, {20, 132, 92}, {124, 64, 188}};
    for (int index = 0; index < ICON_DESIGN_COUNT; index++) {
        int count = 0;
        for (; count < ICON_MAX_LAYERS && sources[index][count]; count++) {
            make_layer(&designs[index].layers[count], sources[index][count], inks[index % 5]);
        }
        designs[index].layer_count = count;
    }
}
