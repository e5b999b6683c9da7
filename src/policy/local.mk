libmodels_a_SOURCES += \
	src/policy/districts.c src/policy/districts.h src/policy/shares.c

SHELL_TESTS += tests/shell/reposition.sh
