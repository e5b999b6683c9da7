libmodels_a_SOURCES += \
	src/input/cell.h src/input/city.c src/input/city.h src/input/clean.c \
	src/input/columns.c src/input/columns.h src/input/csv.c \
	src/input/csv.h src/input/demand.c src/input/demand.h \
	src/input/converter.c src/input/converter.h src/input/header.c \
	src/input/moment.c src/input/number.c src/input/repair.c \
	src/input/roster.c src/input/roster.h src/input/sort.c \
	src/input/source.c src/input/source.h src/input/table.c \
	src/input/table.h src/input/trips.c src/input/values.h \
	src/input/zones.c src/input/zones.h \
	src/output/reading.c src/output/reading.h

tests_unit_run_SOURCES += tests/unit/reading.c tests/unit/values.c
SHELL_TESTS += tests/shell/files.sh
