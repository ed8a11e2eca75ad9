target_sources(gesso PRIVATE
    compare.c
    golden.c
    report.c
    report_index.c
    report_page.c
)
