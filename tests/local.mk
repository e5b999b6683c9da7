# make check

TESTS = $(UNIT_TESTS) $(SHELL_TESTS)
TEST_EXTENSIONS = .sh
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(srcdir)/build-aux/tap-driver.sh
SH_LOG_DRIVER = $(LOG_DRIVER)
SH_LOG_COMPILER = $(SHELL)
AM_TESTS_ENVIRONMENT = export SOURCE='$(abs_srcdir)' BUILD='$(abs_builddir)' \
	CC='$(CC)' CFLAGS='$(CFLAGS)' LIBS='$(LDFLAGS) $(LIBS)';

if HAVE_CHECK
UNIT_TESTS = tests/unit/run
endif
check_PROGRAMS += $(UNIT_TESTS) tests/stacks
tests_unit_run_CFLAGS = $(AM_CFLAGS) $(CHECK_CFLAGS)
tests_unit_run_LDFLAGS = $(LTO_LDFLAGS)
tests_unit_run_LDADD = libmodels.a libtaxisim.a $(CHECK_LIBS)
tests_unit_run_SOURCES = \
	tests/unit/bound.c \
	tests/unit/control.c \
	tests/unit/cover.c \
	tests/unit/dispatch.c \
	tests/unit/erlang.c \
	tests/unit/gaps.c \
	tests/unit/invariants.c \
	tests/unit/line.c \
	tests/unit/main.c \
	tests/unit/matching.c \
	tests/unit/misuse.c \
	tests/unit/on_roads.c \
	tests/unit/plans.c \
	tests/unit/pool.c \
	tests/unit/process.c \
	tests/unit/queue.c \
	tests/unit/random.c \
	tests/unit/reading.c \
	tests/unit/records.c \
	tests/unit/roads.c \
	tests/unit/router.c \
	tests/unit/sharing.c \
	tests/unit/stage.c tests/unit/stage.h \
	tests/unit/statistics.c \
	tests/unit/streets.c \
	tests/unit/test.h \
	tests/unit/town.c tests/unit/town.h \
	tests/unit/travel.c \
	tests/unit/values.c \
	tests/unit/wants.c \
	tests/unit/world.c tests/unit/world.h \
	tests/unit/zones.c

SHELL_TESTS = \
	tests/shell/answer.sh \
	tests/shell/bookings.sh \
	tests/shell/classic.sh \
	tests/shell/depots.sh \
	tests/shell/electric.sh \
	tests/shell/examples.sh \
	tests/shell/files.sh \
	tests/shell/fleet.sh \
	tests/shell/library.sh \
	tests/shell/manifests.sh \
	tests/shell/misreads.sh \
	tests/shell/outputs.sh \
	tests/shell/pool.sh \
	tests/shell/program.sh \
	tests/shell/reports.sh \
	tests/shell/reposition.sh \
	tests/shell/roads.sh \
	tests/shell/shifts.sh \
	tests/shell/stacks.sh \
	tests/shell/study.sh \
	tests/shell/usage.sh

EXTRA_DIST += $(SHELL_TESTS) tests/data tests/library \
	tests/shell/auditor.py \
	tests/shell/batteries.py \
	tests/shell/promises.py \
	tests/shell/tables tests/shell/tap \
	tests/shell/town

# The checks against real files and other programs, which .ci/run runs

EXTRA_DIST += \
	tests/peers/classic.py \
	tests/peers/engine.sh \
	tests/peers/misreads.py \
	tests/peers/peers.sh \
	tests/peers/probe.html \
	tests/peers/real_trips.py \
	tests/peers/roads.sh \
	tests/peers/routes.py \
	tests/peers/shifts.py \
	tests/peers/simpy_examples.py

# make bench

EXTRA_PROGRAMS = tests/bench/engine tests/bench/router
tests_bench_router_LDFLAGS = $(LTO_LDFLAGS)
tests_bench_router_LDADD = libmodels.a libtaxisim.a
EXTRA_DIST += \
	tests/bench/features.py \
	tests/bench/inputs.py \
	tests/bench/run.py \
	tests/bench/simpy_peer.py \
	tests/bench/systemc.cpp

bench: all $(EXTRA_PROGRAMS)
	python3 -B $(srcdir)/tests/bench/run.py '$(MAKE)' $(BENCH)

# make fuzz

FUZZERS = tests/fuzz/reader tests/fuzz/replies tests/fuzz/streets
EXTRA_DIST += \
	tests/fuzz/reader.c tests/fuzz/seeds \
	tests/fuzz/replies.c tests/fuzz/reply_seeds \
	tests/fuzz/streets.c tests/fuzz/street_seeds

FUZZ_CC = clang
FUZZ_SECONDS = 60
FUZZ_LINK = $(FUZZ_CC) -g -O1 -fsanitize=fuzzer,address,undefined \
	-fno-sanitize-recover=all -I. $(AM_CPPFLAGS)
FUZZ_FLAGS = -max_total_time=$(FUZZ_SECONDS) -artifact_prefix=fuzz-corpus/
FUZZED_INPUT = $(srcdir)/src/base/*.c $(srcdir)/src/input/*.c \
	$(srcdir)/src/engine/random.c
FUZZED_ROADS = \
	$(srcdir)/src/travel/roads/digraph.c \
	$(srcdir)/src/travel/roads/finder.c \
	$(srcdir)/src/travel/roads/hierarchy.c \
	$(srcdir)/src/travel/roads/labels.c \
	$(srcdir)/src/travel/roads/learn.c \
	$(srcdir)/src/travel/roads/pace.c \
	$(srcdir)/src/travel/roads/roadmap.c \
	$(srcdir)/src/travel/roads/router.c

fuzz: fuzz-reader fuzz-replies fuzz-streets

fuzz-reader: config.h
	$(MKDIR_P) tests/fuzz fuzz-corpus/reader
	$(FUZZ_LINK) -o tests/fuzz/reader $(srcdir)/tests/fuzz/reader.c \
	    $(FUZZED_INPUT) $(LIBS)
	tests/fuzz/reader $(FUZZ_FLAGS) -max_len=2048 fuzz-corpus/reader \
	    $(srcdir)/tests/fuzz/seeds

fuzz-replies: config.h
	$(MKDIR_P) tests/fuzz fuzz-corpus/replies
	$(FUZZ_LINK) -o tests/fuzz/replies $(srcdir)/tests/fuzz/replies.c \
	    $(srcdir)/src/policy/program_reply.c $(LIBS)
	tests/fuzz/replies $(FUZZ_FLAGS) -max_len=256 fuzz-corpus/replies \
	    $(srcdir)/tests/fuzz/reply_seeds

fuzz-streets: config.h
	$(MKDIR_P) tests/fuzz fuzz-corpus/streets
	$(FUZZ_LINK) -o tests/fuzz/streets $(srcdir)/tests/fuzz/streets.c \
	    $(FUZZED_INPUT) $(FUZZED_ROADS) $(LIBS)
	tests/fuzz/streets $(FUZZ_FLAGS) -max_len=1024 fuzz-corpus/streets \
	    $(srcdir)/tests/fuzz/street_seeds

CLEANFILES = $(EXTRA_PROGRAMS) $(FUZZERS)
.PHONY: bench fuzz fuzz-reader fuzz-replies fuzz-streets
