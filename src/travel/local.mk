libmodels_a_SOURCES += src/input/links.c src/input/links.h

tests_unit_run_SOURCES += tests/unit/roads.c
