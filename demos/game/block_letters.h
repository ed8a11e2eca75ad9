/* Capitals and digits made of squares, for builds that cannot draw text. */
#ifndef GESSO_GAME_BLOCK_LETTERS_H
#define GESSO_GAME_BLOCK_LETTERS_H

#include <gesso/font.h>

/* Follows the desc's text, size, position, pivot and colour. */
void block_letters_draw(gso_context *ctx, const gso_text_desc *desc);

#endif
