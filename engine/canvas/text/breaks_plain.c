/* Breaks in a build without ICU. There is no dictionary, so Thai breaks only at spaces. */
#include "canvas/text/breaks.h"

#include "canvas/text/unicode.h"

#define ZERO_WIDTH_JOINER 0x200d

static bool is_one_of(uint32_t character, const uint16_t *list, int count)
{
    for (int index = 0; index < count; index++) {
        if (list[index] == character) {
            return true;
        }
    }
    return false;
}

/* With kana, Hangul, full-width forms and emoji, which break in the same way. */
static bool is_ideograph(uint32_t character)
{
    return gso_is_within(character, 0x2e80, 0x9fff) || gso_is_within(character, 0xac00, 0xd7a3) ||
           gso_is_within(character, 0xf900, 0xfaff) || gso_is_within(character, 0xff01, 0xff60) ||
           gso_is_within(character, 0x1f300, 0x1faff) ||
           gso_is_within(character, 0x20000, 0x3ffff) || character == GSO_OBJECT_CHARACTER;
}

/* Katakana lie 0x60 after their hiragana. */
static bool is_small_kana(uint32_t character)
{
    static const uint16_t small[] = {0x3041, 0x3043, 0x3045, 0x3047, 0x3049, 0x3063, 0x3083,
                                     0x3085, 0x3087, 0x308e, 0x3095, 0x3096, 0x309d, 0x309e};
    return is_one_of(character, small, GSO_COUNT(small)) ||
           is_one_of(character - 0x60, small, GSO_COUNT(small)) ||
           gso_is_within(character, 0x31f0, 0x31ff) || gso_is_within(character, 0xff67, 0xff70);
}

static bool cannot_start_line(uint32_t character)
{
    static const uint16_t closing[] = {
        '!',    ',',    '.',    ':',    ';',    '?',    0x00a0, 0x2019, 0x201d, 0x2025, 0x2026,
        0x203c, 0x2047, 0x2048, 0x2049, 0x2060, 0x3001, 0x3002, 0x3005, 0x301c, 0x303b, 0x309b,
        0x309c, 0x30a0, 0x30fb, 0x30fc, 0xfe50, 0xfe52, 0xfe54, 0xfe55, 0xfe56, 0xfe57, 0xff01,
        0xff0c, 0xff0e, 0xff1a, 0xff1b, 0xff1f, 0xff61, 0xff64, 0xff65};
    return is_one_of(character, closing, GSO_COUNT(closing)) || is_small_kana(character) ||
           gso_category_of(character) == HB_UNICODE_GENERAL_CATEGORY_CLOSE_PUNCTUATION;
}

static bool cannot_end_line(uint32_t character)
{
    static const uint16_t opening[] = {0x00a0, 0x2018, 0x201c, ZERO_WIDTH_JOINER, 0x2060};
    return is_one_of(character, opening, GSO_COUNT(opening)) ||
           gso_category_of(character) == HB_UNICODE_GENERAL_CATEGORY_OPEN_PUNCTUATION;
}

/* A sign that stays with the ideograph that it follows, or that follows it. */
static bool is_affixed(uint32_t before, uint32_t after)
{
    static const uint16_t prefixes[] = {'$', '"', 0xa3, 0xa5, 0xab, 0x20ac, 0xff04, 0xffe1, 0xffe5};
    static const uint16_t postfixes[] = {'%',    '"',    0xa2,   0xb0,   0xbb,  0x2030,
                                         0x2032, 0x2033, 0x2103, 0xff05, 0xffe0};
    return is_one_of(before, prefixes, GSO_COUNT(prefixes)) ||
           is_one_of(after, postfixes, GSO_COUNT(postfixes));
}

static bool breaks_line(uint32_t before, uint32_t after)
{
    if (gso_is_breaking_space(after) || cannot_start_line(after) || cannot_end_line(before)) {
        return false;
    }
    const bool is_dash = before == 0x2010 || gso_is_within(before, 0x2012, 0x2014) ||
                         before == GSO_SOFT_HYPHEN ||
                         (before == '-' && !gso_is_within(after, '0', '9'));
    return gso_is_breaking_space(before) || is_dash ||
           ((is_ideograph(before) || is_ideograph(after)) && !is_affixed(before, after));
}

static bool extends_cluster(uint32_t before, uint32_t after)
{
    const bool is_tag = gso_is_within(after, 0xe0020, 0xe007f);
    const bool is_joiner = gso_is_within(after, 0x200c, ZERO_WIDTH_JOINER);
    const bool ends_syllable = gso_is_within(after, 0x1160, 0x11ff) || after == 0x0e33 ||
                               after == 0x0eb3 || gso_is_within(after, 0xff9e, 0xff9f);
    const bool is_joined_emoji =
        before == ZERO_WIDTH_JOINER &&
        (gso_category_of(after) == HB_UNICODE_GENERAL_CATEGORY_OTHER_SYMBOL ||
         gso_is_shown_as_emoji(after));
    return is_tag || is_joiner || ends_syllable || is_joined_emoji || gso_is_mark(after) ||
           gso_is_skin_tone(after);
}

static bool is_letter(uint32_t character)
{
    return gso_is_wordlike(character) && !is_ideograph(character) &&
           gso_category_of(character) != HB_UNICODE_GENERAL_CATEGORY_OTHER_SYMBOL;
}

/* As is_letter(), and true of an apostrophe or a point between two. */
static bool is_in_word(const uint32_t *code_points, size_t count, size_t index)
{
    const uint32_t character = code_points[index];
    if (character != '\'' && character != 0x2019 && character != '.') {
        return is_letter(character);
    }
    return index > 0 && index + 1 < count && is_letter(code_points[index - 1]) &&
           is_letter(code_points[index + 1]);
}

static bool breaks_word(const uint32_t *code_points, size_t count, size_t index)
{
    const bool is_in_spaces = code_points[index - 1] == ' ' && code_points[index] == ' ';
    return !is_in_spaces &&
           !(is_in_word(code_points, count, index - 1) && is_in_word(code_points, count, index));
}

gso_result gso_breaks_find(gso_context *ctx, gso_break_kind kind, const char *language,
                           const uint32_t *code_points, size_t count, uint8_t *flags)
{
    (void)ctx;
    (void)language;
    size_t flag_letters_before = 0;
    for (size_t index = 0; index < count; index++) {
        const uint32_t after = code_points[index];
        bool breaks = index == 0;
        const bool ends_flag = gso_is_flag_letter(after) && flag_letters_before % 2;
        if (index > 0 && !ends_flag && !extends_cluster(code_points[index - 1], after)) {
            breaks = kind == GSO_BREAK_CLUSTER ||
                     (kind == GSO_BREAK_WORD ? breaks_word(code_points, count, index)
                                             : breaks_line(code_points[index - 1], after));
        }
        flags[index] |= breaks ? (uint8_t)kind : 0;
        flag_letters_before = gso_is_flag_letter(after) ? flag_letters_before + 1 : 0;
    }
    return GSO_OK;
}

bool gso_is_shown_as_emoji(uint32_t character)
{
    return gso_is_flag_letter(character) || gso_is_within(character, 0x1f300, 0x1faff);
}
