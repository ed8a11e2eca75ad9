#include "canvas/text/unicode.h"

bool gso_is_breaking_space(uint32_t character)
{
    const uint32_t figure_space = 0x2007;
    return character == ' ' || character == '\t' || character == 0x3000 ||
           (gso_is_within(character, 0x2000, 0x200b) && character != figure_space);
}

bool gso_is_mark(uint32_t character)
{
    const hb_unicode_general_category_t category = gso_category_of(character);
    return category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK;
}

bool gso_is_invisible(uint32_t character)
{
    return gso_is_within(character, 0xfe00, 0xfe0f) || gso_is_within(character, 0xe0100, 0xe01ef) ||
           gso_category_of(character) == HB_UNICODE_GENERAL_CATEGORY_FORMAT;
}

bool gso_is_skin_tone(uint32_t character)
{
    return gso_is_within(character, 0x1f3fb, 0x1f3ff);
}

bool gso_is_flag_letter(uint32_t character)
{
    return gso_is_within(character, 0x1f1e6, 0x1f1ff);
}

bool gso_is_wordlike(uint32_t character)
{
    const hb_unicode_general_category_t category = gso_category_of(character);
    return (category >= HB_UNICODE_GENERAL_CATEGORY_LOWERCASE_LETTER &&
            category <= HB_UNICODE_GENERAL_CATEGORY_CONNECT_PUNCTUATION) ||
           category == HB_UNICODE_GENERAL_CATEGORY_OTHER_SYMBOL;
}
