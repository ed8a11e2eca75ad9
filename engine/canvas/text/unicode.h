/* The kinds of character that layout treats apart. */
#ifndef GESSO_CANVAS_TEXT_UNICODE_H
#define GESSO_CANVAS_TEXT_UNICODE_H

#include <gesso/base.h>

#include <hb.h>

#define GSO_SOFT_HYPHEN 0xad
#define GSO_OBJECT_CHARACTER 0xfffc

static inline bool gso_is_within(uint32_t character, uint32_t first, uint32_t last)
{
    return character >= first && character <= last;
}

static inline bool gso_is_line_end(uint32_t character)
{
    return gso_is_within(character, '\n', '\r') || character == 0x85 ||
           gso_is_within(character, 0x2028, 0x2029);
}

static inline hb_unicode_general_category_t gso_category_of(uint32_t character)
{
    return hb_unicode_general_category(hb_unicode_funcs_get_default(), character);
}

/* A space that a line may break after, and that is dropped there. */
bool gso_is_breaking_space(uint32_t character);

bool gso_is_mark(uint32_t character);

/* A joiner, a selector or another character that a font need not have. */
bool gso_is_invisible(uint32_t character);

bool gso_is_skin_tone(uint32_t character);
bool gso_is_flag_letter(uint32_t character);

/* Not a space, a control or punctuation. */
bool gso_is_wordlike(uint32_t character);

#endif
