#include "canvas/text/unicode.h"

static bool is_within(uint32_t value, uint32_t first, uint32_t last)
{
    return value >= first && value <= last;
}

bool gso_is_line_end(uint32_t character)
{
    return is_within(character, '\n', '\r') || character == 0x85 ||
           is_within(character, 0x2028, 0x2029);
}

bool gso_is_breaking_space(uint32_t character)
{
    const uint32_t figure_space = 0x2007;
    return character == ' ' || character == '\t' || character == 0x3000 ||
           (is_within(character, 0x2000, 0x200b) && character != figure_space);
}

/* With kana, Hangul, full-width forms and emoji, which break in the same way. */
static bool is_ideograph(uint32_t character)
{
    return is_within(character, 0x2e80, 0x9fff) || is_within(character, 0xac00, 0xd7a3) ||
           is_within(character, 0xf900, 0xfaff) || is_within(character, 0xff01, 0xff60) ||
           is_within(character, 0x1f300, 0x1faff) || is_within(character, 0x20000, 0x3ffff);
}

static bool is_one_of(uint32_t character, const uint16_t *list, int count)
{
    for (int index = 0; index < count; index++) {
        if (list[index] == character) {
            return true;
        }
    }
    return false;
}

static bool cannot_start_line(uint32_t character)
{
    static const uint16_t closing[] = {
        '!',    ')',    ',',    '.',    ':',    ';',    '?',    ']',    '}',    0x00a0,
        0x2019, 0x201d, 0x2026, 0x2060, 0x3001, 0x3002, 0x3005, 0x3009, 0x300b, 0x300d,
        0x300f, 0x3011, 0x30fb, 0x30fc, 0xff01, 0xff09, 0xff0c, 0xff0e, 0xff1a, 0xff1f};
    return is_one_of(character, closing, GSO_COUNT(closing));
}

static bool cannot_end_line(uint32_t character)
{
    static const uint16_t opening[] = {'(',    '[',    '{',    0x00a0, 0x2018, 0x201c, 0x200d,
                                       0x2060, 0x3008, 0x300a, 0x300c, 0x300e, 0x3010, 0xff08};
    return is_one_of(character, opening, GSO_COUNT(opening));
}

bool gso_can_break_between(uint32_t before, uint32_t after)
{
    if (gso_is_breaking_space(after) || cannot_start_line(after) || cannot_end_line(before)) {
        return false;
    }
    const bool is_dash = before == 0x2010 || is_within(before, 0x2012, 0x2014) ||
                         (before == '-' && !is_within(after, '0', '9'));
    return gso_is_breaking_space(before) || is_dash || is_ideograph(before) || is_ideograph(after);
}
