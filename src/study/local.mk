libmodels_a_SOURCES += \
	src/fleet/distance.c src/fleet/distance.h src/fleet/odometer.c \
	src/output/vehicles.c src/output/vehicles.h \
	src/fleet/duty.c src/fleet/duty.h src/fleet/shift.c \
	src/study/bound.c src/study/bound.h src/study/chains.c \
	src/study/chains.h src/study/cover.c src/study/cover.h \
	src/study/line.c src/study/line.h src/study/shifts.c src/study/shifts.h \
	src/study/trials.c src/study/trials.h \
	src/output/bound.c src/output/bound.h src/output/shifts.c \
	src/output/shifts.h src/output/report/plans.c
taxisim_SOURCES += src/cli/cmd_bound.c src/cli/cmd_shifts.c

tests_unit_run_SOURCES += tests/unit/bound.c tests/unit/cover.c tests/unit/line.c
SHELL_TESTS += tests/shell/shifts.sh
EXTRA_DIST += tests/peers/shifts.py
