#include "art/letters.h"

#include <gesso/shape.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define CAPITAL_HEIGHT 9.0f
#define GAP 2.6f
#define CURVE_STEPS 4

#define BOWL "2.6,6 ~5.2,6 5.2,3 ~5.2,0 2.6,0 ~0,0 0,3 ~0,6 2.6,6"
#define OVAL "4,9 ~8,9 8,4.5 ~8,0 4,0 ~0,0 0,4.5 ~0,9 4,9"
#define ARCH "0,3.5 ~0,6 2.4,6 ~4.6,6 4.6,3.8 4.6,0"
#define LOBE "0,0 0,9 2.8,9 ~5.6,9 5.6,6.4 ~5.6,3.8 2.8,3.8 0,3.8"

/* Points are "x,y", with y up from the baseline. "~" marks a corner that a quarter of an ellipse
 * rounds, and "|" lifts the pen. */
/* NOLINTBEGIN(bugprone-suspicious-missing-comma): letters share their parts */
static const char *const strokes[128] = {
    ['a'] = BOWL " | 5.2,6 5.2,0",
    ['b'] = BOWL " | 0,9.4 0,0",
    ['c'] = "4.4,5.3 3.6,5.85 2.7,6 ~0,6 0,3 ~0,0 2.7,0 3.6,0.15 4.4,0.7",
    ['d'] = BOWL " | 5.2,9.4 5.2,0",
    ['e'] = "0.1,3.1 5,3.1 ~5,6 2.6,6 ~0,6 0,3 ~0,0 2.8,0 3.7,0.15 4.5,0.6",
    ['f'] = "3.6,9.4 3,9.4 ~1.2,9.4 1.2,7.4 1.2,0 | 0,6 3.3,6",
    ['g'] = BOWL " | 5.2,6 5.2,-0.4 ~5.2,-3 2.5,-3 1.5,-2.85 0.7,-2.4",
    ['h'] = "0,9.4 0,0 | " ARCH,
    ['i'] = "0,6 0,0 | 0,8.7 0,8.9",
    ['j'] = "1.4,6 1.4,-1.4 ~1.4,-3 0,-3 | 1.4,8.7 1.4,8.9",
    ['k'] = "0,9.4 0,0 | 4,6 0,2.4 | 1.5,3.6 4.3,0",
    ['l'] = "0,9.4 0,1.4 ~0,0 1.2,0",
    ['m'] = "0,6 0,0 | 0,3.8 ~0,6 2,6 ~3.9,6 3.9,4 3.9,0 | 3.9,3.8 ~3.9,6 5.9,6 ~7.8,6 7.8,4 7.8,0",
    ['n'] = "0,6 0,0 | " ARCH,
    ['o'] = BOWL,
    ['p'] = BOWL " | 0,6 0,-3",
    ['q'] = BOWL " | 5.2,6 5.2,-3",
    ['r'] = "0,6 0,0 | 0,3.2 ~0,6 2.9,6",
    ['s'] = "3.7,5.6 2,6 ~0.1,6 0.1,4.5 ~0.1,3.4 2,3.05 ~4,2.7 4,1.5 ~4,0 2,0 1,0.15 0,0.6",
    ['t'] = "1.2,8.2 1.2,1.8 ~1.2,0 2.9,0 3.4,0.1 | 0,6 3.3,6",
    ['u'] = "0,6 0,2.2 ~0,0 2.2,0 ~4.6,0 4.6,2.5 | 4.6,6 4.6,0",
    ['v'] = "0,6 2.4,0 4.8,6",
    ['w'] = "0,6 1.9,0 3.9,5.4 5.9,0 7.8,6",
    ['x'] = "0,6 4.4,0 | 4.4,6 0,0",
    ['y'] = "0,6 2.5,0 | 4.8,6 1.8,-1.9 ~1.4,-3 0.3,-3",
    ['z'] = "0.1,6 4.3,6 0,0 4.4,0",
    ['A'] = "0,0 3.6,9 7.2,0 | 1.2,2.8 6,2.8",
    ['B'] =
        "0,4.8 2.8,4.8 ~5.2,4.8 5.2,6.9 ~5.2,9 2.8,9 0,9 0,0 3,0 ~5.7,0 5.7,2.4 ~5.7,4.8 2.8,4.8",
    ['C'] = "6.8,8.1 5.6,8.8 4.2,9 ~0,9 0,4.5 ~0,0 4.2,0 5.6,0.2 6.8,0.9",
    ['D'] = "0,0 0,9 2.6,9 ~6.8,9 6.8,4.5 ~6.8,0 2.6,0 0,0",
    ['E'] = "5,9 0,9 0,0 5,0 | 0,4.6 4.4,4.6",
    ['F'] = "5,9 0,9 0,0 | 0,4.5 4.4,4.5",
    ['G'] = "6.8,8.1 5.6,8.8 4.2,9 ~0,9 0,4.5 ~0,0 4,0 ~7.4,0 7.4,4.2 4.4,4.2",
    ['H'] = "0,9 0,0 | 6.2,9 6.2,0 | 0,4.6 6.2,4.6",
    ['I'] = "0,9 0,0",
    ['J'] = "3.8,9 3.8,2.2 ~3.8,0 1.7,0 0.8,0.15 0,0.7",
    ['K'] = "0,9 0,0 | 5.4,9 0,3.4 | 1.9,5.2 5.8,0",
    ['L'] = "0,9 0,0 4.8,0",
    ['M'] = "0,0 0.3,9 4,2 7.7,9 8,0",
    ['N'] = "0,0 0,9 6.4,0 6.4,9",
    ['O'] = OVAL,
    ['P'] = LOBE,
    ['Q'] = OVAL " | 4.8,2.4 7.8,-0.6",
    ['R'] = LOBE " | 2.8,3.8 5.7,0",
    ['S'] = "5.2,8.3 4.1,8.85 2.9,9 ~0.2,9 0.2,6.8 ~0.2,5.1 2.9,4.6 ~5.6,4.1 5.6,2.3 ~5.6,0 2.8,0 "
            "1.3,0.2 0,1",
    ['T'] = "0,9 6.4,9 | 3.2,9 3.2,0",
    ['U'] = "0,9 0,3.2 ~0,0 3.1,0 ~6.2,0 6.2,3.2 6.2,9",
    ['V'] = "0,9 3.5,0 7,9",
    ['W'] = "0,9 2.6,0 5.3,7.4 8,0 10.6,9",
    ['X'] = "0,9 6.2,0 | 6.2,9 0,0",
    ['Y'] = "0,9 3.2,4 6.4,9 | 3.2,4 3.2,0",
    ['Z'] = "0.1,9 5.9,9 0,0 6,0",
    ['0'] = "2.7,9 ~5.4,9 5.4,4.5 ~5.4,0 2.7,0 ~0,0 0,4.5 ~0,9 2.7,9",
    ['1'] = "0,7.4 2.4,9 2.4,0",
    ['2'] = "0.2,7.2 ~0.4,9 2.6,9 ~5,9 5,6.7 4.5,5.1 0,0 5.2,0",
    ['3'] = "0.4,9 4.8,9 2,5.5 ~5.2,5.6 5.2,2.8 ~5.2,0 2.4,0 1.1,0.2 0,1",
    ['4'] = "4.3,0 4.3,9 0,2.6 5.8,2.6",
    ['5'] = "4.7,9 0.9,9 0.5,5.2 2.4,5.6 ~5.2,5.6 5.2,2.8 ~5.2,0 2.4,0 1.1,0.2 0,1",
    ['6'] = "4,9 ~0,9 0,2.8 ~0,0 2.6,0 ~5.2,0 5.2,2.8 ~5.2,5.5 2.6,5.5 ~0,5.5 0,2.8",
    ['7'] = "0,9 5.2,9 1.6,0",
    ['8'] = "2.6,5 ~0.3,5 0.3,7 ~0.3,9 2.6,9 ~4.9,9 4.9,7 ~4.9,5 2.6,5 ~0,5 0,2.5 ~0,0 2.6,0 "
            "~5.2,0 5.2,2.5 ~5.2,5 2.6,5",
    ['9'] = "1.2,0 ~5.2,0 5.2,6.2 ~5.2,9 2.6,9 ~0,9 0,6.2 ~0,3.5 2.6,3.5 ~5.2,3.5 5.2,6.2",
    ['.'] = "0,0 0,0.2",
    [','] = "0.6,0.3 0,-1.5",
    [':'] = "0,0 0,0.2 | 0,5 0,5.2",
    ['!'] = "0,9 0,3 | 0,0 0,0.2",
    ['\''] = "0,9.4 0,7.2",
    ['-'] = "0,3.6 3,3.6",
    ['/'] = "0,-1 3.6,9.4",
};
/* NOLINTEND(bugprone-suspicious-missing-comma) */

static gso_vec2 read_point(const char **text)
{
    char *end = NULL;
    const float x = strtof(*text, &end);
    const float y = strtof(end + 1, &end);
    *text = end + strspn(end, " ");
    return (gso_vec2){x, y};
}

static void read_glyph(glyph *self, const char *text)
{
    int count = 0;
    while (*text) {
        if (*text == '|') {
            self->stroke_ends[self->stroke_count++] = count;
            text++;
        }
        const bool curves = *text == '~';
        text += curves;
        const gso_vec2 corner = curves ? read_point(&text) : (gso_vec2){0};
        const gso_vec2 to = read_point(&text);
        const gso_vec2 from = curves ? self->points[count - 1] : to;
        for (int step = 1; curves && step < CURVE_STEPS; step++) {
            const float angle = 1.5707963f * (float)step / CURVE_STEPS;
            const float leaving = 1.0f - sinf(angle);
            const float arriving = 1.0f - cosf(angle);
            self->points[count++] =
                (gso_vec2){corner.x + (from.x - corner.x) * leaving + (to.x - corner.x) * arriving,
                           corner.y + (from.y - corner.y) * leaving + (to.y - corner.y) * arriving};
        }
        self->points[count++] = to;
        self->width = fmaxf(self->width, to.x);
    }
    self->stroke_ends[self->stroke_count++] = count;
}

void typeface_create(typeface *self)
{
    *self = (typeface){.glyphs[' '].width = 1.4f};
    for (int character = 0; character < GSO_COUNT(strokes); character++) {
        if (strokes[character]) {
            read_glyph(&self->glyphs[character], strokes[character]);
        }
    }
}

static float line_width(const typeface *face, const char *line)
{
    float width = -GAP;
    for (; *line && *line != '\n'; line++) {
        width += face->glyphs[*line & 0x7F].width + GAP;
    }
    return width;
}

gso_vec2 lettering_size(const typeface *face, const lettering *words)
{
    gso_vec2 size = {line_width(face, words->text), words->height};
    for (const char *end = strchr(words->text, '\n'); end; end = strchr(end + 1, '\n')) {
        size = (gso_vec2){fmaxf(size.x, line_width(face, end + 1)),
                          size.y + LINE_SPACING * words->height};
    }
    return (gso_vec2){size.x * words->height / CAPITAL_HEIGHT, size.y};
}

static void draw_glyph(gso_context *ctx, const glyph *shape, const lettering *words)
{
    const float weight = words->weight > 0.0f ? words->weight : 0.16f;
    int start = 0;
    for (int stroke = 0; stroke < shape->stroke_count; stroke++) {
        gso_canvas_line(ctx,
                        &(gso_line){.points = &shape->points[start],
                                    .point_count = (size_t)(shape->stroke_ends[stroke] - start),
                                    .width = {weight * CAPITAL_HEIGHT},
                                    .join = GSO_JOIN_ROUND,
                                    .cap = GSO_CAP_ROUND,
                                    .color = {words->color, true}});
        start = shape->stroke_ends[stroke];
    }
}

void lettering_draw(gso_context *ctx, const typeface *face, const lettering *words)
{
    const float scale = words->height / CAPITAL_HEIGHT;
    float baseline = words->position.y + 0.5f * words->height;
    for (const char *next = words->text; *next; next += *next == '\n') {
        gso_canvas_save(ctx);
        gso_canvas_translate(
            ctx, words->position.x - words->anchor * scale * line_width(face, next), baseline);
        gso_canvas_scale(ctx, scale, -scale);
        for (; *next && *next != '\n'; next++) {
            draw_glyph(ctx, &face->glyphs[*next & 0x7F], words);
            gso_canvas_translate(ctx, face->glyphs[*next & 0x7F].width + GAP, 0.0f);
        }
        gso_canvas_restore(ctx);
        baseline += LINE_SPACING * words->height;
    }
}
