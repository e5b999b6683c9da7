libmodels_a_SOURCES += \
	src/study/bound.c src/study/bound.h \
	src/study/breakdown.c src/study/breakdown.h \
	src/study/chains.c src/study/chains.h \
	src/study/cover.c src/study/cover.h \
	src/study/detail.c src/study/detail.h \
	src/study/grid.c src/study/grid.h \
	src/study/interval.h \
	src/study/line.c src/study/line.h \
	src/study/petrol.c src/study/petrol.h \
	src/study/ranges.c src/study/ranges.h \
	src/study/runner.c src/study/runner.h \
	src/study/shifts.c src/study/shifts.h \
	src/study/sizing.c src/study/sizing.h \
	src/study/sweep.c src/study/sweep.h \
	src/study/target.c src/study/target.h \
	src/study/trials.c src/study/trials.h \
	src/study/week.c src/study/week.h
