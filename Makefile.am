AM_CPPFLAGS = -I$(srcdir)/src -I$(srcdir)/src/engine
AM_CFLAGS = $(BASE_CFLAGS) $(STACK_CFLAGS)
SOURCE_CFLAGS = $(AM_CFLAGS) $(STRICT_CFLAGS)
LDADD = libtaxisim.a

# The engine

lib_LIBRARIES = libtaxisim.a
include_HEADERS = src/engine/taxisim.h

pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = src/engine/taxisim.pc

# The command, and the models that it shares with the tests

noinst_LIBRARIES = libmodels.a
libmodels_a_CFLAGS = $(SOURCE_CFLAGS)
libmodels_a_SOURCES = \
	src/base/ascii.h src/base/calendar.c src/base/calendar.h \
	src/base/failure.c src/base/failure.h src/base/geo.h src/base/graph.c \
	src/base/graph.h src/base/keymap.c src/base/keymap.h src/base/memory.c \
	src/base/memory.h src/base/minheap.c src/base/minheap.h \
	src/base/order.c src/base/order.h src/base/progress.h \
	src/base/quantity.h src/base/select.h src/base/words.c \
	src/base/words.h \
	src/classic/classic.c src/classic/classic.h src/classic/pyrandom.c \
	src/classic/pyrandom.h \
	src/input/placed.c src/input/placed.h src/input/stations.c \
	src/input/stations.h src/input/weekdays.c src/input/weekdays.h \
	src/travel/centres.c src/travel/centres.h src/travel/coordinates.c \
	src/travel/curve.c src/travel/curve.h src/travel/gaps.c \
	src/travel/gaps.h src/travel/layout.c src/travel/layout.h \
	src/travel/locator.c src/travel/locator.h src/travel/matrix.c \
	src/travel/models.h src/travel/network.c src/travel/network.h \
	src/travel/outside.c src/travel/outside.h src/travel/pairs.c \
	src/travel/pairs.h src/travel/plane.c src/travel/plane.h \
	src/travel/plane_fit.c src/travel/regions.c src/travel/regions.h \
	src/travel/rides.c src/travel/rides.h src/travel/search.c \
	src/travel/spot.h src/travel/travel.c src/travel/travel.h \
	src/travel/zone_plane.c src/travel/zone_plane.h src/travel/zones.c \
	src/fleet/arrivals.c src/fleet/arrivals.h src/fleet/available.c \
	src/fleet/battery.c src/fleet/battery.h src/fleet/charger.c \
	src/fleet/electric.c src/fleet/electric.h src/fleet/energy.c \
	src/fleet/energy.h src/fleet/fleet.h src/fleet/groups.c \
	src/fleet/groups.h src/fleet/ledger.c src/fleet/ledger.h \
	src/fleet/metrics.def src/fleet/observer.h src/fleet/period.c \
	src/fleet/period.h src/fleet/plan.c src/fleet/profile.c \
	src/fleet/profile.h src/fleet/range.c src/fleet/recorded.c \
	src/fleet/recorded.h src/fleet/request.h src/fleet/requests.c \
	src/fleet/requests.h src/fleet/result.h src/fleet/riders.c \
	src/fleet/room.c src/fleet/room.h src/fleet/rule.h \
	src/fleet/scenario.h src/fleet/schedule.c src/fleet/settings.def \
	src/fleet/settings.h src/fleet/simulate.c src/fleet/simulate.h \
	src/fleet/sites.c src/fleet/sites.h src/fleet/state.h \
	src/fleet/states.def src/fleet/tables.c src/fleet/taxi.c \
	src/fleet/view.c src/fleet/view.h \
	src/policy/batch.c src/policy/bookings.c src/policy/candidates.c \
	src/policy/candidates.h src/policy/charging.c src/policy/charging.h \
	src/policy/demand.c src/policy/fifo.c src/policy/insertion.c \
	src/policy/insertion.h src/policy/long_rides.c src/policy/lull.c \
	src/policy/matching.c src/policy/matching.h src/policy/nearest.c \
	src/policy/pool.c src/policy/reservations.c src/policy/reservations.h \
	src/policy/rules.c src/policy/rules.def src/policy/rules.h \
	src/policy/stay.c src/policy/threshold.c \
	src/study/breakdown.c src/study/breakdown.h src/study/detail.c \
	src/study/detail.h src/study/grid.c src/study/grid.h \
	src/study/interval.h src/study/petrol.c src/study/petrol.h \
	src/study/runner.c src/study/runner.h src/study/sizing.c \
	src/study/sizing.h src/study/sweep.c src/study/sweep.h \
	src/study/target.c src/study/target.h \
	src/output/columns.c src/output/columns.h src/output/comparison.c \
	src/output/comparison.h src/output/data.c src/output/data.h \
	src/output/digits.h src/output/energy.c src/output/energy.h \
	src/output/escape.c src/output/escape.h src/output/fields.c \
	src/output/fields.h src/output/logs.c src/output/logs.h \
	src/output/notes.c src/output/notes.h src/output/plot.c \
	src/output/record.c src/output/record.h src/output/setup.c \
	src/output/setup.h src/output/shard.h src/output/shard_format.h \
	src/output/shard_reader.c src/output/shard_writer.c \
	src/output/terminal.c src/output/terminal.h src/output/trace.c \
	src/output/trace.h src/output/verdict.c src/output/verdict.h \
	src/output/words.c src/output/words.h \
	src/output/report/charging.c src/output/report/chart.c \
	src/output/report/chart.h src/output/report/classic.c \
	src/output/report/grades.c src/output/report/grades.h \
	src/output/report/ground.c src/output/report/hours.c \
	src/output/report/inks.def src/output/report/map.c \
	src/output/report/map.h src/output/report/opening.c \
	src/output/report/page.c src/output/report/page.h \
	src/output/report/pins.c src/output/report/places.c \
	src/output/report/report.c src/output/report/report.h \
	src/output/report/run.c src/output/report/study.c \
	src/output/report/style.c src/output/report/style.h

bin_PROGRAMS = taxisim
taxisim_CFLAGS = $(SOURCE_CFLAGS)
taxisim_LDADD = libmodels.a libtaxisim.a
taxisim_SOURCES = \
	src/cli/arguments.c src/cli/cmd_classic.c src/cli/cmd_generate.c \
	src/cli/cmd_merge.c src/cli/cmd_run.c src/cli/cmd_size.c \
	src/cli/cmd_sweep.c src/cli/commands.h src/cli/complain.c \
	src/cli/complain.h src/cli/convert.c src/cli/convert.h src/cli/help.c \
	src/cli/help.h src/cli/job.c src/cli/job.h src/cli/load.c \
	src/cli/main.c src/cli/meter.c src/cli/meter.h src/cli/options.c \
	src/cli/options.h src/cli/outfile.c src/cli/outfile.h src/cli/period.c \
	src/cli/plugs.c src/cli/trips.c

completiondir = $(datadir)/bash-completion/completions
dist_completion_DATA = src/cli/completion/taxisim

# The manual

dist_man_MANS = \
	man/taxisim-speed.7 man/taxisim-trips.5 man/taxisim.1 man/taxisim.3 \
	man/taxisim-travel.7 man/taxisim.7
dist_doc_DATA = README NEWS

examplesdir = $(docdir)/examples
dist_examples_DATA = \
	man/examples/bank.c man/examples/callbacks.c \
	man/examples/machine_shop.c man/examples/mm1.c

# Tests

check_PROGRAMS = man/examples/bank man/examples/callbacks \
	man/examples/machine_shop man/examples/mm1 tests/stacks

if HAVE_CHECK
check_PROGRAMS += tests/unit/run
UNIT_TESTS = tests/unit/run
endif
tests_unit_run_CFLAGS = $(AM_CFLAGS) $(CHECK_CFLAGS)
tests_unit_run_LDADD = libmodels.a libtaxisim.a $(CHECK_LIBS)
tests_unit_run_SOURCES = \
	tests/unit/dispatch.c tests/unit/erlang.c tests/unit/gaps.c \
	tests/unit/invariants.c tests/unit/main.c tests/unit/matching.c \
	tests/unit/misuse.c tests/unit/plans.c tests/unit/pool.c \
	tests/unit/process.c tests/unit/queue.c tests/unit/random.c \
	tests/unit/sharing.c tests/unit/stage.c tests/unit/stage.h \
	tests/unit/statistics.c tests/unit/test.h tests/unit/travel.c \
	tests/unit/world.c tests/unit/world.h tests/unit/zones.c

SHELL_TESTS = \
	tests/shell/bookings.sh \
	tests/shell/answer.sh tests/shell/pool.sh \
	tests/shell/classic.sh tests/shell/examples.sh \
	tests/shell/fleet.sh tests/shell/library.sh tests/shell/outputs.sh \
	tests/shell/reports.sh \
	tests/shell/stacks.sh tests/shell/study.sh tests/shell/usage.sh

TESTS = $(UNIT_TESTS) $(SHELL_TESTS)
TEST_EXTENSIONS = .sh
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(srcdir)/build-aux/tap-driver.sh
SH_LOG_DRIVER = $(LOG_DRIVER)
SH_LOG_COMPILER = $(SHELL)
AM_TESTS_ENVIRONMENT = export SOURCE='$(abs_srcdir)' BUILD='$(abs_builddir)' \
	CFLAGS='$(CFLAGS)';

# Benchmarks and fuzzing

EXTRA_PROGRAMS = tests/bench/engine
CLEANFILES = $(EXTRA_PROGRAMS) tests/fuzz/reader

bench: all tests/bench/engine$(EXEEXT) tests/bench/router$(EXEEXT)
	python3 -B $(srcdir)/tests/bench/run.py '$(MAKE)' $(BENCH)

FUZZ_CC = clang
FUZZ_SECONDS = 60
fuzz: config.h fuzz-replies fuzz-streets
	$(MKDIR_P) tests/fuzz fuzz-corpus
	$(FUZZ_CC) -g -O1 -fsanitize=fuzzer,address,undefined \
	    -fno-sanitize-recover=all -I. $(AM_CPPFLAGS) -o tests/fuzz/reader \
	    $(srcdir)/tests/fuzz/reader.c $(srcdir)/src/base/*.c \
	    $(srcdir)/src/input/*.c $(srcdir)/src/engine/random.c $(LIBS)
	tests/fuzz/reader -max_total_time=$(FUZZ_SECONDS) -max_len=2048 \
	    -artifact_prefix=fuzz-corpus/ fuzz-corpus $(srcdir)/tests/fuzz/seeds

.PHONY: bench fuzz fuzz-replies fuzz-streets

EXTRA_DIST = bootstrap $(SHELL_TESTS) tests/data tests/fuzz/seeds \
	tests/bench/features.py tests/bench/inputs.py \
	tests/bench/run.py tests/bench/simpy_peer.py tests/bench/systemc.cpp \
	tests/fuzz/reader.c tests/peers/classic.py tests/peers/peers.sh \
	tests/peers/probe.html tests/peers/real_trips.py \
	tests/peers/simpy_examples.py tests/shell/tap

include src/input/local.mk
include src/travel/local.mk
include src/policy/local.mk
include src/engine/local.mk
include src/study/local.mk
