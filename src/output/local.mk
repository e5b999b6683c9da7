libmodels_a_SOURCES += \
	src/output/assumptions.c src/output/assumptions.h \
	src/output/bound.c src/output/bound.h \
	src/output/cautions.c src/output/cautions.h \
	src/output/column_notes.c src/output/column_notes.h \
	src/output/comparison.c src/output/comparison.h \
	src/output/csv_order.c src/output/csv_order.h \
	src/output/data.c src/output/data.h \
	src/output/digits.h \
	src/output/energy.c src/output/energy.h \
	src/output/escape.c src/output/escape.h \
	src/output/fields.c src/output/fields.h \
	src/output/findings.h \
	src/output/fleet_files.c src/output/fleet_files.h \
	src/output/logs.c src/output/logs.h \
	src/output/notes.c src/output/notes.h \
	src/output/plot.c \
	src/output/promise.c src/output/promise.h \
	src/output/reading.c src/output/reading.h \
	src/output/record.c src/output/record.h \
	src/output/setup.c src/output/setup.h \
	src/output/shard.h \
	src/output/shard_format.h \
	src/output/shard_reader.c \
	src/output/shard_writer.c \
	src/output/shifts.c src/output/shifts.h \
	src/output/terminal.c src/output/terminal.h \
	src/output/trace.c src/output/trace.h \
	src/output/vehicles.c src/output/vehicles.h \
	src/output/verdict.c src/output/verdict.h \
	src/output/words.c src/output/words.h \
	src/output/report/charging.c \
	src/output/report/chart.c src/output/report/chart.h \
	src/output/report/classic.c \
	src/output/report/drawn.c \
	src/output/report/grades.c src/output/report/grades.h \
	src/output/report/ground.c \
	src/output/report/hours.c \
	src/output/report/inks.def \
	src/output/report/map.c src/output/report/map.h \
	src/output/report/opening.c \
	src/output/report/page.c src/output/report/page.h \
	src/output/report/pins.c \
	src/output/report/places.c \
	src/output/report/plans.c \
	src/output/report/report.c src/output/report/report.h \
	src/output/report/run.c \
	src/output/report/study.c \
	src/output/report/style.c src/output/report/style.h \
	src/output/report/ticks.c
