target_sources(gesso PRIVATE
    compare.c
    golden.c patches.c
    report.c
    report_index.c
    report_page.c
)
