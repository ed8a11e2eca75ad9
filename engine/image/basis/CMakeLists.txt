target_sources(gesso PRIVATE
    basis.c
    basislz.c
    bc.c
    choice.c
    etc.c
    etc1s.c
    huffman.c
    line_fit.c
    mipmaps.c
    transcode.c
    uastc.c
    uastc_astc.c
    uastc_bc7.c
    uastc_etc.c
    uastc_fit.c
    uastc_tables.c
)

gesso_optional_dependency(ZSTD "Zstandard in KTX2 (libzstd)" MODULES libzstd)
