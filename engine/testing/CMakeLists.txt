target_sources(gesso PRIVATE
    compare.c
    golden.c
    report.c
    report_page.c
)
