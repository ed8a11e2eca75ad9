#include "image/checksum.h"

#include "base/numbers.h"

/* Row n holds the CRC of a byte followed by n zeroes, so that eight bytes are taken at a time. */
void gso_crc_table_init(gso_crc_table *table)
{
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t crc = byte;
        for (int bit = 0; bit < 8; bit++) {
            crc = (crc >> 1) ^ (crc & 1 ? 0xEDB88320U : 0);
        }
        table->entries[0][byte] = crc;
    }
    for (int row = 1; row < 8; row++) {
        for (int byte = 0; byte < 256; byte++) {
            const uint32_t shorter = table->entries[row - 1][byte];
            table->entries[row][byte] = (shorter >> 8) ^ table->entries[0][shorter & 255];
        }
    }
}

uint32_t gso_crc32(const gso_crc_table *table, gso_span bytes)
{
    const uint32_t(*rows)[256] = table->entries;
    uint32_t crc = UINT32_MAX;
    for (; bytes.size >= 8; bytes = gso_span_from(bytes, 8)) {
        const unsigned char *next = bytes.data;
        crc = rows[7][(crc ^ next[0]) & 255] ^ rows[6][((crc >> 8) ^ next[1]) & 255] ^
              rows[5][((crc >> 16) ^ next[2]) & 255] ^ rows[4][(crc >> 24) ^ next[3]] ^
              rows[3][next[4]] ^ rows[2][next[5]] ^ rows[1][next[6]] ^ rows[0][next[7]];
    }
    for (size_t index = 0; index < bytes.size; index++) {
        crc = (crc >> 8) ^ rows[0][(crc ^ bytes.data[index]) & 255];
    }
    return ~crc;
}

uint32_t gso_adler32(gso_span bytes)
{
    enum {
        MODULUS = 65521,
        LONGEST_RUN_WITHOUT_OVERFLOW = 5552
    };
    uint32_t low = 1;
    uint32_t high = 0;
    while (bytes.size > 0) {
        const size_t length = gso_min_size(bytes.size, LONGEST_RUN_WITHOUT_OVERFLOW);
        for (size_t index = 0; index < length; index++) {
            low += bytes.data[index];
            high += low;
        }
        low %= MODULUS;
        high %= MODULUS;
        bytes = gso_span_from(bytes, length);
    }
    return high << 16 | low;
}
