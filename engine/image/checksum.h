/* The two checksums in a PNG file. */
#ifndef GESSO_IMAGE_CHECKSUM_H
#define GESSO_IMAGE_CHECKSUM_H

#include "image/bytes.h"

typedef struct gso_crc_table {
    uint32_t entries[8][256];
} gso_crc_table;

void gso_crc_table_init(gso_crc_table *table);
uint32_t gso_crc32(const gso_crc_table *table, gso_span bytes);
uint32_t gso_adler32(gso_span bytes);

#endif
