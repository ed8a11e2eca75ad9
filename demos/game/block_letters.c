#include "block_letters.h"

#include <ctype.h>
#include <string.h>

enum {
    COLUMNS = 3,
    ROWS = 5,
    ADVANCE = COLUMNS + 1,
    SQUARES_IN_EM = 7
};

/* An octal digit for each row, from the top. */
static const uint16_t digits[] = {075557, 026227, 071747, 071717, 055711,
                                  074717, 074757, 071122, 075757, 075717};
static const uint16_t capitals[] = {
    025755, 065656, 034443, 065556, 074647, 074644, 034553, 055755, 072227,
    011152, 055655, 044447, 057755, 065555, 025552, 065644, 025563, 065655,
    034216, 072222, 055557, 055552, 055775, 055255, 055222, 071247,
};

static unsigned pattern_of(unsigned char character)
{
    if (isdigit(character)) {
        return digits[character - '0'];
    }
    const int capital = toupper(character);
    return capital >= 'A' && capital <= 'Z' ? capitals[capital - 'A'] : 0;
}

void block_letters_draw(gso_context *ctx, const gso_text_desc *desc)
{
    const float side = desc->size / SQUARES_IN_EM;
    const float width = (float)(strlen(desc->text) * ADVANCE) * side - side;
    const float top = desc->position.y - desc->pivot.y * ROWS * side;
    float left = desc->position.x - desc->pivot.x * width;
    for (const char *next = desc->text; *next; next++) {
        const unsigned pattern = pattern_of((unsigned char)*next);
        for (int square = 0; square < COLUMNS * ROWS; square++) {
            const int row = square / COLUMNS;
            const gso_box box = {left + (float)(square % COLUMNS) * side, top + (float)row * side,
                                 side, side};
            if (pattern >> (COLUMNS * ROWS - 1 - square) & 1) {
                gso_canvas_rectangle(ctx, &(gso_rectangle){box, .color = desc->color});
            }
        }
        left += ADVANCE * side;
    }
}
